// The links that are destinations of a hosting provider's rules.
import type { File } from '../fs/tree.ts';
import { isRedirectStatus, type RedirectRule } from '../hosting/redirect-rule.ts';
import type { Link } from './link.ts';
import type { Resolution } from './resolution.ts';

const ruleLookups = new WeakMap<RedirectRule[], Map<string, RedirectRule[]>>();

const toKey = ({ path }: File, destination = '') => `${path}\0${destination.replace(/#.*/s, '')}`;

/** Adjusts `resolution`, which treats `link` as any other, to what the rules with that destination do. */
export function refineRuleDestination(link: Link, resolution: Resolution): Resolution {
  const { site, file } = link.document;
  const { rules } = site.hosting;
  if (!ruleLookups.has(rules)) {
    ruleLookups.set(
      rules,
      Map.groupBy(rules, (rule) => toKey(rule.file, rule.destination)),
    );
  }
  const ownRules = ruleLookups.get(rules)!.get(toKey(file, link.text));
  if (!ownRules) return resolution.markUnchecked({ code: 'inactive-rule' });
  if (ownRules.some(({ status }) => isRedirectStatus(status))) return resolution;
  if (!resolution.path) return resolution.markUnchecked({ code: 'proxy-destination' });
  // A build writes fallback pages that are no routes, such as 200.html.
  const mayBeBuilt = resolution.verdict === 'broken' && site.routed && resolution.path.at(-1)!.endsWith('.html');
  return mayBeBuilt ? resolution.markUnchecked({ code: 'routed' }) : resolution;
}
