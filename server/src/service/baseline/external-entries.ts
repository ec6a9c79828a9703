import { checkExternalLink, isExternal } from '../../resolver/external-links.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { BaselineEntry } from './baseline-file.ts';
import { getProblemSubject } from './baseline.ts';

const EXTERNAL_CODES = new Set<string>(['dead-link', 'moved-link', 'missing-fragment']);

/** Returns the `entries` whose external link is still in `document`, and was not verified in this run. */
export function listUnverifiedEntries(document: SourceDocument, entries: BaselineEntry[]): BaselineEntry[] {
  const candidates = entries.filter(({ code }) => EXTERNAL_CODES.has(code));
  if (candidates.length === 0) return [];
  const unverifiedLinks = document.listLinks().filter((link) => {
    const resolution = resolveLink(link);
    const status = checkExternalLink(link, resolution)?.result?.status ?? 'unchecked';
    return isExternal(resolution) && status === 'unchecked';
  });
  const subjects = new Set(unverifiedLinks.map((link) => getProblemSubject(link.displayText)));
  return candidates.filter(({ link }) => subjects.has(link));
}
