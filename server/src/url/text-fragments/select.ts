// "Copy link to highlight": the shortest directive that finds a selected passage.
import { findPartitionPoint } from '../../text/binary-search.ts';
import { toRenderedSpan, BREAK, type RenderedText } from './rendered-text.ts';
import type { Span } from '../../text/span.ts';
import { matchTerms } from './match.ts';
import { writeTerms, type TextTerms } from './terms.ts';
import { isBlank, isWordBoundary, skipBlanks, skipBlanksBack } from './word-boundaries.ts';

/** A term grows word by word this many times, and then by doubling, so that a long block costs few searches. */
const SINGLE_STEPS = 10;

/** The directive, `text=…`, for a selection in offsets of the source. Part words are widened to whole ones. */
export function createDirective(page: RenderedText, start: number, end: number): string | undefined {
  const passage = findPassage(page, { start, end });
  if (!passage) return undefined;
  const { text } = page;
  const prefixes = [undefined, ...listGrowingTerms(page, skipBlanksBack(text, passage.start), 0)];
  const suffixes = [undefined, ...listGrowingTerms(page, skipBlanks(text, passage.end), text.length)];
  let shortest: string | undefined;

  const isShorter = (terms: TextTerms) => !shortest || writeTerms(terms).length < shortest.length;
  const matchesStart = (terms: TextTerms) => matchTerms(page, terms)?.start === passage.start;
  const findsPassage = (terms: TextTerms) => {
    const match = matchTerms(page, terms);
    return match?.start === passage.start && match.end === passage.end;
  };
  const tryWithSuffix = (terms: TextTerms) => {
    const [found] = dropFailingOptions(
      suffixes.map((suffix) => ({ ...terms, suffix })).filter(isShorter),
      findsPassage,
    );
    if (found) shortest = writeTerms(found);
  };

  // The range form comes first: for a long passage it is far shorter, and rules out the rest without a search.
  const ends = listGrowingTerms(page, passage.end, passage.start);
  for (const first of listGrowingTerms(page, passage.start, passage.end)) {
    const [head] = dropFailingOptions(
      prefixes.map((prefix) => ({ prefix, start: first })).filter(isShorter),
      matchesStart,
    );
    if (!head) continue;
    const ranges = ends
      .filter((last) => first.length + last.length <= passage.end - passage.start)
      .map((last) => ({ ...head, end: last }))
      .filter(isShorter);
    dropFailingOptions(ranges, (range) => findsPassage({ ...range, suffix: suffixes.at(-1) })).forEach(tryWithSuffix);
  }
  const whole = text.slice(passage.start, passage.end);
  if (!whole.includes(BREAK)) for (const prefix of prefixes) tryWithSuffix({ prefix, start: whole });
  return shortest;
}

function findPassage(page: RenderedText, selection: Span): Span | undefined {
  const span = toRenderedSpan(page, selection);
  if (!span) return undefined;
  let start = skipBlanks(page.text, span.start);
  let end = skipBlanksBack(page.text, span.end);
  if (start >= end) return undefined;
  while (!isWordBoundary(page, start)) start--;
  while (!isWordBoundary(page, end)) end++;
  return { start, end };
}

/** Ever longer runs of whole words from an offset towards a limit on either side of it, within one block. */
function listGrowingTerms(page: RenderedText, from: number, limit: number): string[] {
  const { text } = page;
  const forward = limit > from;
  const block = forward
    ? text.slice(from, limit).split(BREAK, 1)[0]!.trimEnd()
    : text.slice(Math.max(limit, text.lastIndexOf(BREAK, from - 1) + 1), from).trimStart();
  const terms: string[] = [];
  for (let length = 1; length < block.length; length++) {
    const term = forward ? block.slice(0, length) : block.slice(-length);
    if (isBlank(term.at(forward ? -1 : 0)) || !isWordBoundary(page, forward ? from + length : from - length)) continue;
    terms.push(term);
    if (terms.length >= SINGLE_STEPS) length *= 2;
  }
  return block ? [...terms, block] : [];
}

/** The options from the first that works. It bisects: each is longer than the last, and so finds no more. */
function dropFailingOptions<Option>(options: Option[], isValid: (option: Option) => boolean): Option[] {
  const lastIndex = options.length - 1;
  if (lastIndex < 0 || !isValid(options[lastIndex]!)) return [];
  return options.slice(findPartitionPoint(lastIndex, (index) => !isValid(options[index]!)));
}
