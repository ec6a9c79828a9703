// A link's verdict: its resolution, then its fragment, then what the settings and comments suppress.
import type { Code } from '../../../shared/problems.ts';
import { findLastAtOrBefore } from '../text/escapes.ts';
import { NEVER_FETCHED, NO_FRAGMENT, ROOT_HELPER } from '../languages/records.ts';
import type { Scan } from '../languages/scan.ts';
import { formatUrl } from '../url/display.ts';
import { encodePath } from '../url/path.ts';
import { splitLink } from '../url/format-link.ts';
import { checkExternalLink, type ExternalCheck } from './external-links.ts';
import { lookUpFragment, type FragmentResult } from './fragments.ts';
import type { Link } from './link.ts';
import type { BrokenRuleId, Resolution, Verdict } from './resolution.ts';
import { resolveLink } from './resolve.ts';
import type { LinkReason } from './reasons.ts';

export interface LinkCheck {
  link: Link;
  resolution: Resolution;
  fragment: FragmentResult | undefined;
  /** Set if the HTTP pass has checked the link. */
  external: ExternalCheck | undefined;
  verdict: Verdict;
  ruleId: BrokenRuleId | undefined;
  /** The reason for `unchecked`, or detail on `broken`. */
  reason: LinkReason | undefined;
  /** No rule applies: the settings ignore the link, or the browser never fetches it. */
  isIgnored: boolean;
}

export function checkLink(link: Link, resolution = resolveLink(link)): LinkCheck {
  let { verdict, ruleId, reason } = resolution;
  let fragment: FragmentResult | undefined;
  if (link.fragmentId !== NO_FRAGMENT && link.pathId === 0 && isMovedByBase(link, resolution)) {
    [verdict, ruleId, reason] = ['broken', 'base-moves-fragment', undefined];
  } else if ((link.fragmentId !== NO_FRAGMENT || resolution.finalUrl?.hash) && resolution.target && verdict === 'ok') {
    fragment = lookUpFragment(applyRedirectFragment(link, resolution), resolution);
    if (fragment.ruleId) [verdict, ruleId] = ['broken', fragment.ruleId];
    else if (fragment.unchecked) [verdict, reason] = ['unchecked', fragment.unchecked];
  } else if (link.fragmentId > 0 && resolution.route && verdict === 'ok') {
    [verdict, reason] = ['unchecked', { code: 'generated-page' }];
  }
  const external = checkExternalLink(link, resolution);
  if (external) {
    verdict = external.verdict;
    ruleId = external.verdict === 'broken' ? external.ruleId : undefined;
    reason = external.verdict === 'unchecked' ? { code: external.reasonCode } : undefined;
  }
  const isNeverFetched = (link.bits & NEVER_FETCHED) !== 0;
  const isIgnored = isNeverFetched || matchesIgnore(link, resolution);
  if (isNeverFetched) [verdict, ruleId, reason] = ['unchecked', undefined, { code: 'never-fetched' }];
  else if (isIgnored) [verdict, ruleId, reason] = ['unchecked', undefined, { code: 'ignored' }];
  else if (ruleId && isSuppressed(link.document.scan, link.start, ruleId)) {
    [verdict, ruleId, reason] = ['unchecked', undefined, { code: 'suppressed' }];
  }
  return { link, resolution, fragment, external, verdict, ruleId, reason, isIgnored };
}

/** A redirect that names a fragment replaces the link's own. */
export const applyRedirectFragment = (link: Link, { finalUrl }: Resolution): Link =>
  finalUrl?.hash ? link.cloneWithText(finalUrl.hash) : link;

function isMovedByBase({ document, role }: Link, { base, target, path, url, verdict }: Resolution): boolean {
  if (!role.navigates || !base?.element || !document.placement.address) return false;
  if (target || (path && verdict === 'broken')) return target !== document.file;
  // A base on a host that is not known to be this site's may still be this very page.
  const name = path?.at(-1) ?? url?.pathname.split('/').at(-1) ?? '';
  const isIndex = document.site.index.includes(document.file.name);
  return document.file.name !== name && document.file.name !== `${name}.html` && !(isIndex && !name.includes('.'));
}

function matchesIgnore(link: Link, resolution: Resolution): boolean {
  const { ignore } = link.document.site.configuration;
  if (!ignore) return false;
  const url = getResolvedUrl(link, resolution);
  const forms = [
    link.text,
    url ? formatUrl(url.href) : '',
    url && resolution.path ? url.pathname + url.search + url.hash : '',
  ];
  const withoutFragments = forms.map((form) => form.replace(/#.*/s, ''));
  const candidates = [
    ...(ignore.readsFragments ? forms : []),
    ...withoutFragments,
    ...withoutFragments.map((form) => form.replace(/\?.*/s, '')),
  ];
  return [...new Set(candidates)].some((form) => form !== '' && ignore.test(form));
}

const suppressionStarts = new WeakMap<Scan, number[]>();

export function isSuppressed(scan: Scan, offset: number, code: Code): boolean {
  const suppressions = scan.extras?.suppressions;
  if (!suppressions) return false;
  if (!suppressionStarts.has(scan)) {
    suppressionStarts.set(
      scan,
      suppressions.map(({ start }) => start),
    );
  }
  for (let index = findLastAtOrBefore(suppressionStarts.get(scan)!, offset); index >= 0; index--) {
    const { start, end, codes } = suppressions[index]!;
    if (offset < start || offset > end) break;
    if (codes.length === 0 || codes.includes(code)) return true;
  }
  return false;
}

/** What a browser requests. A link that a tool follows has no URL. */
export function getResolvedUrl(
  link: Link,
  { lookupKind, base, url, path, publishedPath }: Resolution,
  text = link.text,
): URL | undefined {
  const { document, reference } = link;
  const rewrittenPath = publishedPath ?? (link.writing === ROOT_HELPER ? path : undefined);
  if (rewrittenPath) {
    return new URL(encodePath(rewrittenPath) + splitLink(text).suffix, document.rootBase.href);
  }
  if (!url && !base && lookupKind !== 'url') return undefined;
  return (
    (base || reference.form !== 'relative' ? URL.parse(text, (base ?? document.rootBase).href) : null) ?? undefined
  );
}

/** The URL parser leaves such a fragment as it is. */
const PLAIN_FRAGMENT = /^[!#-;=?-_a-~]*$/;

const formatOptionalUrl = (url: URL | undefined) => url && formatUrl(url.href);

export function formatResolvedUrl({ link, resolution }: LinkCheck): string | undefined {
  const { fragment = '', reference } = link;
  if (!reference.plain || !PLAIN_FRAGMENT.test(fragment)) return formatOptionalUrl(getResolvedUrl(link, resolution));
  // Many links share a resolution, and differ only in their fragments.
  const upToFragment = (resolution.displayUrl ??= formatOptionalUrl(getResolvedUrl(link, resolution, reference.text)));
  return upToFragment && link.fragment !== undefined ? `${upToFragment}#${fragment}` : upToFragment;
}
