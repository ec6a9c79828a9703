// https://wicg.github.io/scroll-to-text-fragment/#find-a-range-from-a-text-directive, as Chromium runs it.
import { toSourceSpan, type RenderedText } from './rendered-text.ts';
import type { Span } from '../../text/span.ts';
import { findOccurrences } from './occurrences.ts';
import type { TextTerms } from './terms.ts';
import { isWordBoundary, skipBlanks } from './word-boundaries.ts';

/** Finds the first match, in offsets of the source. */
export function findText(page: RenderedText, terms: TextTerms): Span | undefined {
  const match = matchTerms(page, terms);
  return match && toSourceSpan(page, match);
}

/** Finds the first match, in offsets of the rendered text. */
export function matchTerms(page: RenderedText, { prefix, start, end, suffix }: TextTerms): Span | undefined {
  // Context may meet the passage in the middle of a word.
  const starts = new Search(page, start, { start: !prefix, end: !!end || !suffix });
  const prefixes = prefix ? new Search(page, prefix, { start: true, end: false }) : undefined;
  const ends = end ? new Search(page, end, { start: true, end: !suffix }) : undefined;
  const suffixes = suffix ? new Search(page, suffix, { start: false, end: true }) : undefined;
  const hasSuffix = (match: Span) => !suffixes || suffixes.findAdjacent(match) !== undefined;

  const leads = prefixes ?? starts;
  for (let lead = leads.from(0); lead; lead = leads.from(getNextSearchOffset(page, lead.start))) {
    const first = prefixes ? starts.findAdjacent(lead) : lead;
    if (first && ends) {
      let last = ends.from(first.end);
      while (last && !hasSuffix(last)) last = ends.from(last.end);
      // A later start would find no end either.
      return last && { start: first.start, end: last.end };
    }
    if (first && hasSuffix(first)) return first;
  }
  return undefined;
}

/** Chromium goes on from one unit past the word, within a text node, so `.-,b` fails where two dots precede `b`. */
function getNextSearchOffset(page: RenderedText, wordStart: number): number {
  let end = wordStart + 1;
  while (!isWordBoundary(page, end)) end++;
  return page.sourceEnds[end - 1] === page.sourceStarts[end] ? end + 1 : end;
}

/** Which ends of a match must be at a word boundary. */
type Bounds = Record<keyof Span, boolean>;

/** The matches of one term. It only ever moves forward, which keeps a whole search linear. */
class Search {
  readonly #text: string;
  readonly #matches: Iterator<Span, undefined>;
  #match: Span | undefined;
  #offset = 0;

  constructor(page: RenderedText, term: string, bounds: Bounds) {
    this.#text = page.text;
    this.#matches = findOccurrences(page, term).filter(
      ({ start, end }) =>
        start >= this.#offset &&
        (!bounds.start || isWordBoundary(page, start)) &&
        (!bounds.end || isWordBoundary(page, end)),
    );
  }

  /** The first match at or after an offset. */
  from(offset: number): Span | undefined {
    this.#offset = offset;
    if (!this.#match || this.#match.start < offset) this.#match = this.#matches.next().value;
    return this.#match;
  }

  /** The match that only blanks part from a span. */
  findAdjacent({ end }: Span): Span | undefined {
    const offset = skipBlanks(this.#text, Math.max(end, this.#offset));
    const match = this.from(offset);
    return match?.start === offset ? match : undefined;
  }
}
