// Converts edits to the hunks of a unified diff.
import { LINE_FEED } from '../text/ascii.ts';
import type { Span } from '../text/span.ts';
import { applyEdits, type Edit } from '../text/splice.ts';

export type Sign = '-' | '+' | ' ';

export interface Hunk {
  header: string;
  rows: [sign: Sign, lines: string[]][];
}

/** A range of whole lines, and the edits in it. */
interface LineRange extends Span {
  edits: Edit[];
}

const findLineStart = (bytes: Buffer, offset: number) =>
  offset === 0 ? 0 : bytes.lastIndexOf(LINE_FEED, offset - 1) + 1;
const findLineEnd = (bytes: Buffer, offset: number) => bytes.indexOf(LINE_FEED, offset) + 1 || bytes.length;
const splitLines = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Merges the ranges that overlap or are adjacent. */
function mergeRanges(ranges: LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const range of ranges) {
    const last = merged.at(-1);
    if (last && range.start <= last.end) {
      last.end = range.end;
      for (const edit of range.edits) last.edits.push(edit);
    } else merged.push({ ...range, edits: [...range.edits] });
  }
  return merged;
}

/** `edits` determine which lines change, so no diff algorithm is needed. */
function findChangedLines(bytes: Buffer, edits: Edit[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const edit of edits) {
    // Reusing the previous range keeps many edits on one long line linear.
    const last = ranges.at(-1);
    const { start, end } =
      last && edit.end < last.end
        ? last
        : { start: findLineStart(bytes, edit.start), end: findLineEnd(bytes, edit.end) };
    ranges.push({ start, end, edits: [edit] });
  }
  return mergeRanges(ranges);
}

/** Adds one line on each side. */
function addContext(bytes: Buffer, { start, end, edits }: LineRange): LineRange {
  return { start: findLineStart(bytes, Math.max(0, start - 1)), end: findLineEnd(bytes, end), edits };
}

/** A side with no lines is numbered by the line before it. */
const formatLineRange = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;

/** `byteOrderMark` precedes `bytes` in the file, or is empty. */
export function* computeHunks(bytes: Buffer, edits: Edit[], byteOrderMark: string): Generator<Hunk> {
  const splitHunkLines = (start: number, text: string) =>
    splitLines(start === 0 && text !== '' ? byteOrderMark + text : text);
  const readLines = (start: number, end: number) => splitHunkLines(start, bytes.toString('utf8', start, end));
  let [offset, oldLine, newLine] = [0, 1, 1];
  for (const hunk of mergeRanges(findChangedLines(bytes, edits).map((range) => addContext(bytes, range)))) {
    const rows: Hunk['rows'] = [];
    const skippedCount = readLines(offset, hunk.start).length;
    offset = hunk.start;
    for (const changed of findChangedLines(bytes, hunk.edits)) {
      rows.push([' ', readLines(offset, changed.start)]);
      rows.push(['-', readLines(changed.start, changed.end)]);
      rows.push(['+', splitHunkLines(changed.start, applyEdits(bytes, changed.edits, changed))]);
      offset = changed.end;
    }
    rows.push([' ', readLines(offset, hunk.end)]);
    offset = hunk.end;
    const countLinesExcept = (excluded: Sign) =>
      rows.reduce((sum, [sign, { length }]) => sum + (sign === excluded ? 0 : length), 0);
    const [oldCount, newCount] = [countLinesExcept('+'), countLinesExcept('-')];
    const oldRange = formatLineRange(oldLine + skippedCount, oldCount);
    yield { header: `@@ -${oldRange} +${formatLineRange(newLine + skippedCount, newCount)} @@`, rows };
    oldLine += skippedCount + oldCount;
    newLine += skippedCount + newCount;
  }
}
