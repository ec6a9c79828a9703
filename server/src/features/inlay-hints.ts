// The resolved URL after each relative link.
import type { Span } from '../text/span.ts';
import { escapeControlCharacters, truncateText } from '../url/display.ts';
import { checkLink, formatResolvedUrl } from '../resolver/check-link.ts';
import type { SourceDocument } from '../resolver/source-document.ts';

export interface Hint {
  offset: number;
  label: string;
}

const MAX_HINT_LENGTH = 60;

export function getInlayHints(document: SourceDocument, { start, end }: Span): Hint[] {
  return document.listLinksBetween(start, end).flatMap((link) => {
    const mayLeavePage = link.pathId !== 0 || document.baseElement !== undefined;
    const url = link.reference.form === 'relative' && mayLeavePage && formatResolvedUrl(checkLink(link));
    return url ? [{ offset: link.end, label: `→ ${escapeControlCharacters(truncateText(url, MAX_HINT_LENGTH))}` }] : [];
  });
}
