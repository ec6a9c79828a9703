// Applies the results of the HTTP pass to links. The engine itself never makes a request.
import type { ReachableUrl, UncheckedUrlReason, UrlFailure, UrlResult } from '../../../shared/external-links.ts';
import { hasUrl } from '../site/site.ts';
import { containsSecret } from '../url/secrets.ts';
import type { Link } from './link.ts';
import type { Resolution } from './resolution.ts';

export interface ExternalTarget {
  /** Without a fragment. */
  url: string;
  /** With its `#`. `undefined` if there is no id to look up. */
  fragment: string | undefined;
  /** Set if this link must not cause a request. */
  skipReason: UncheckedUrlReason | undefined;
}

export const isExternal = ({ reason }: Resolution): boolean =>
  reason?.code === 'external' || reason?.code === 'other-site-on-host';

function getSkipReason({ role, document }: Link, url: string): UncheckedUrlReason | undefined {
  if (role.needsNoFile || role.endpoint) return 'not-a-page-request';
  // A canonical link names the page's own URL, which may not be published yet.
  if (role.name === 'canonical' && !hasUrl(document.site)) return 'own-url';
  return containsSecret(url) ? 'secret-in-url' : undefined;
}

/** `resolution` is one for which `isExternal` holds. */
export function getExternalTarget(link: Link, resolution: Resolution): ExternalTarget {
  const url = resolution.url!.href.replace(/#.*/s, '');
  const fragment = new URL(`#${link.fragment ?? ''}`, url).hash.replace(/:~:.*/s, '');
  const hasId = !/^(?:#(?:top)?)?$/i.test(fragment);
  return { url, fragment: hasId ? fragment : undefined, skipReason: getSkipReason(link, url + fragment) };
}

export type ExternalCheck =
  | { verdict: 'ok'; result: ReachableUrl }
  | { verdict: 'broken'; ruleId: 'missing-fragment'; result: ReachableUrl }
  | { verdict: 'broken'; ruleId: 'dead-link'; result: UrlFailure }
  | { verdict: 'unchecked'; reasonCode: UncheckedUrlReason; result: UrlResult | undefined };

/** Returns `undefined` if no pass has checked `target`. */
export function checkExternalTarget(
  { url, fragment, skipReason }: ExternalTarget,
  results: ReadonlyMap<string, UrlResult>,
): ExternalCheck | undefined {
  if (skipReason) return { verdict: 'unchecked', reasonCode: skipReason, result: undefined };
  const result = results.get(url);
  if (!result) return undefined;
  if (result.status === 'dead') return { verdict: 'broken', ruleId: 'dead-link', result };
  if (result.status === 'unchecked') return { verdict: 'unchecked', reasonCode: result.reason, result };
  const fragmentStatus = fragment === undefined ? 'found' : (result.fragments[fragment] ?? 'fragment-unread');
  if (fragmentStatus === 'found') return { verdict: 'ok', result };
  return fragmentStatus === 'missing'
    ? { verdict: 'broken', ruleId: 'missing-fragment', result }
    : { verdict: 'unchecked', reasonCode: fragmentStatus, result };
}

/** Returns `undefined` for a link that is not external, or that no pass has checked. */
export function checkExternalLink(link: Link, resolution: Resolution): ExternalCheck | undefined {
  if (!isExternal(resolution)) return undefined;
  const { results } = link.document.workspace.externalResults;
  return results.size > 0 ? checkExternalTarget(getExternalTarget(link, resolution), results) : undefined;
}
