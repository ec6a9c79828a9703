import { getRouteTable } from '../../site/route-table.ts';
import type { Site } from '../../site/site.ts';
import { isAsset } from '../../url/content-types.ts';
import type { UrlPath } from '../../url/path.ts';
import type { UncheckedReason } from '../reasons.ts';
import type { UrlHeuristic } from './heuristic.ts';

/** Returns the reason why a generator's plugin, hook or setting may add a page at `urlPath`. */
export function findRouteGap(site: Site, urlPath: UrlPath): UncheckedReason | undefined {
  const path = `/${urlPath.slice(site.subpath.length).join('/')}`;
  const needsFile = isAsset(urlPath.at(-1) ?? '');
  const gaps = site.configuration.routed === false ? undefined : getRouteTable(site).getRouteList()?.gaps;
  const gap = gaps?.find(({ pattern, includesAssets }) => (includesAssets || !needsFile) && pattern.test(path));
  return gap && { code: 'route-gap', data: { origin: gap.origin } };
}

export const explainRouteGap: UrlHeuristic = ({ document }, urlPath) => findRouteGap(document.site, urlPath);
