// Writes a new value back into its syntax, changing as few bytes as it can.
import { fromBinary, toBinary } from './ascii.ts';
import { escapeText, unescapeBinary } from './escapes.ts';
import type { Span } from './span.ts';

export interface Edit extends Span {
  text: string;
}

const continuesCharacter = (binary: string, index: number) => (binary.charCodeAt(index) & 0xc0) === 0x80;

/** The edit after which the `span` of `source`, under `layers` of escaping, reads as `value`. */
export function createMinimalEdit(source: Buffer, { start, end }: Span, layers: number, value: string): Edit {
  const raw = source.toString('latin1', start, end);
  const { binary: before, toRaw } = unescapeBinary(raw, /[&\\}]/.test(raw) ? layers : 0);
  const expected = toBinary(value);
  const shorter = Math.min(before.length, expected.length);
  let tail = 0;
  while (
    tail < shorter &&
    before.charCodeAt(before.length - 1 - tail) === expected.charCodeAt(expected.length - 1 - tail)
  ) {
    tail++;
  }
  while (tail > 0 && continuesCharacter(before, before.length - tail)) tail--;
  let head = 0;
  while (head < shorter - tail && before.charCodeAt(head) === expected.charCodeAt(head)) head++;
  while (head > 0 && continuesCharacter(before, head)) head--;

  const from = toRaw(head);
  const to = toRaw(before.length - tail);
  const text = escapeText(fromBinary(expected.slice(head, expected.length - tail)), layers);
  // New text may run into an escape beside it, as `amp;` would after `&`.
  const result = raw.slice(0, from) + toBinary(text) + raw.slice(to);
  if (result !== expected || /[&\\]/.test(result)) {
    if (unescapeBinary(result, layers).binary !== expected) return { start, end, text: escapeText(value, layers) };
  }
  return { start: start + from, end: start + to, text };
}

/** Applies ordered edits to UTF-8 text. */
export function applyEdits(
  source: Buffer,
  edits: Edit[],
  { start, end }: Span = { start: 0, end: source.length },
): string {
  let result = '';
  let done = start;
  for (const edit of edits) {
    result += source.toString('utf8', done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + source.toString('utf8', done, end);
}

export const compareByPosition = (a: Span, b: Span): number => a.start - b.start || a.end - b.end;
