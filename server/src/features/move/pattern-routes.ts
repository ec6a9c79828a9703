// Paths to routes with parameters: in a move, the parameters keep their values and the literal segments follow the file.
import type { File } from '../../fs/tree.ts';
import type { PatternRoute, RouteSegment } from '../../hosting/route.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { Site } from '../../site/site.ts';
import type { UrlPath } from '../../url/path.ts';

/** The literal segments before the first parameter, and after the last. */
function splitLiterals(segments: RouteSegment[]): [prefix: string[], suffix: string[]] {
  const isParameter = (segment: RouteSegment) => typeof segment !== 'string';
  return [
    segments.slice(0, segments.findIndex(isParameter)) as string[],
    segments.slice(segments.findLastIndex(isParameter) + 1) as string[],
  ];
}

export const listPatternRoutes = (site: Site, source: File): PatternRoute[] =>
  getRouteTable(site).getRouteIndex()?.listPatternRoutesOf(source) ?? [];

/** Returns `urlPath`, which matches `route` of `site`, with the literal segments of `movedRoute`. */
export function replaceRouteLiterals(
  { subpath }: Site,
  urlPath: UrlPath,
  route: PatternRoute,
  movedRoute: PatternRoute,
): UrlPath {
  const [prefix, suffix] = splitLiterals(route.segments);
  const [movedPrefix, movedSuffix] = splitLiterals(movedRoute.segments);
  const slash = urlPath.at(-1) === '' ? [''] : [];
  const values = urlPath.slice(subpath.length + prefix.length, urlPath.length - slash.length - suffix.length);
  const segments = [...subpath, ...movedPrefix, ...values, ...movedSuffix, ...slash];
  return segments.length > 0 ? segments : [''];
}
