// The verdicts that one pass caches for each path in a directory, so that it does not check an equal link again.
import { NO_FRAGMENT } from '../languages/records.ts';
import type { Scan } from '../languages/scan.ts';
import { getIdScan } from '../resolver/fragments.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import type { Link } from '../resolver/link.ts';
import { getFragmentTarget } from '../resolver/markdown/fragments.ts';
import type { Verdict } from '../resolver/resolution.ts';
import type { CachedResolution } from '../resolver/resolution-cache.ts';
import type { Finding } from './findings.ts';
import type { SourceDocument } from '../resolver/source-document.ts';

interface CachedFindings {
  linkCheck: LinkCheck;
  findings: Finding[];
}

export interface VerdictCache {
  /** The verdict with no fragment, from a link that had no problem. */
  plain: Verdict | undefined;
  /** Likewise with a fragment: for one that `ids` contains or, if `ids` is `undefined`, for any. */
  withFragment: Verdict | undefined;
  ids: Scan | undefined;
  /** No rule reports the link with a fragment, unless the fragment is broken. */
  isQuiet: boolean;
  /** By fragment: the links that had a problem. */
  findingsByFragment: Map<number, CachedFindings> | undefined;
  /** The last document that recorded its dependency on this entry. A second check of a file has a new document. */
  source: SourceDocument | undefined;
}

/** Bounds the memory for a path that has many distinct broken fragments. */
const MAX_CACHED_FINDINGS = 4096;

export const createVerdictCache = (): VerdictCache => ({
  plain: undefined,
  withFragment: undefined,
  ids: undefined,
  isQuiet: false,
  findingsByFragment: undefined,
  source: undefined,
});

export function cacheVerdict(cache: VerdictCache, { link, resolution, fragment, external, verdict }: LinkCheck): void {
  // Each fragment of an external URL has a verdict of its own.
  if (external && link.fragmentId !== NO_FRAGMENT) return;
  if (resolution.verdict === 'broken' || link.document.site.configuration.ignore?.readsFragments) return;
  cache.isQuiet ||= link.fragmentId > 0;
  if (link.fragmentId === NO_FRAGMENT) cache.plain = verdict;
  else if (!fragment && link.pathId !== 0) cache.withFragment = verdict;
  else if (fragment && fragment.id >= 0 && fragment.isExact) {
    cache.withFragment = verdict;
    cache.ids = getIdScan(link.document.workspace, getFragmentTarget(link, resolution));
  }
}

/** A suppression comment applies to one position, and a partial's link to itself differs from another page's link to it. */
function isShareable({ document }: Link, entry: CachedResolution<VerdictCache>): boolean {
  return (
    !document.scan.extras?.suppressions && (entry.document === document || entry.resolution.target !== document.file)
  );
}

export function cacheFindings(entry: CachedResolution<VerdictCache>, linkCheck: LinkCheck, findings: Finding[]): void {
  const { link } = linkCheck;
  // A message may quote a link as it is written.
  if (link.hasEscapes || !isShareable(link, entry)) return;
  const findingsByFragment = (entry.data.findingsByFragment ??= new Map());
  if (findingsByFragment.size < MAX_CACHED_FINDINGS) findingsByFragment.set(link.fragmentId, { linkCheck, findings });
}

/** Returns the findings of an earlier link with the same source text. */
export function getCachedFindings(link: Link, entry: CachedResolution<VerdictCache>): CachedFindings | undefined {
  const earlier = entry.data.findingsByFragment?.get(link.fragmentId);
  if (!earlier || !isShareable(link, entry)) return undefined;
  const { start, end } = earlier.linkCheck.link;
  return end - start === link.end - link.start ? earlier : undefined;
}
