// Finds every occurrence of one term in a page.
import { SubstringSearch } from '../../text/substring-search.ts';
import { BREAK, type RenderedText } from './rendered-text.ts';
import type { Span } from '../../text/span.ts';
import { getGraphemeAt, foldText, type FoldedText } from './fold.ts';

const foldedPages = new WeakMap<RenderedText, FoldedText & { search: SubstringSearch }>();

/** Spans of the rendered text, in order. They may overlap. */
export function* findOccurrences(page: RenderedText, term: string): Generator<Span, undefined> {
  if (!foldedPages.has(page)) {
    const folded = foldText(page.text);
    foldedPages.set(page, { ...folded, search: new SubstringSearch(folded.text) });
  }
  const { search, origins } = foldedPages.get(page)!;
  const needle = foldText(term.replaceAll(BREAK, '')).text;
  if (!needle) return;

  for (const start of search.findAll(needle)) {
    const end = start + needle.length;
    // A match never takes half of what one cluster folds to, such as one `s` of `ß`.
    if (origins[start] === origins[start - 1] || origins[end] === origins[end - 1]) continue;
    const last = origins[end - 1]!;
    yield { start: origins[start]!, end: last + getGraphemeAt(page.text, last).length };
  }
}
