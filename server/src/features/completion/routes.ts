// The next segments of a framework's routes, for completion.
import type { RouteList } from '../../hosting/route.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { Site } from '../../site/site.ts';
import { startsWith, type UrlPath } from '../../url/path.ts';

/** A node of the tree of the routes' literal segments. */
export interface RouteNode {
  /** A route's path ends with this segment, with no slash after it. */
  isRoute: boolean;
  /** A route's path continues after this segment, if only with a slash. */
  isDirectory: boolean;
  children: Map<string, RouteNode>;
}

const createNode = (): RouteNode => ({ isRoute: false, isDirectory: false, children: new Map() });
const treesByRouteList = new WeakMap<RouteList, RouteNode>();

function buildTree({ routes }: RouteList): RouteNode {
  const root = createNode();
  for (const route of routes) {
    if (route.kind === 'static' && route.isAlias) continue;
    const segments = route.kind === 'static' ? route.urlPath : route.segments;
    let node = root;
    for (const [index, segment] of segments.entries()) {
      node.isDirectory = true;
      if (typeof segment !== 'string' || segment === '') break;
      if (!node.children.has(segment)) node.children.set(segment, createNode());
      node = node.children.get(segment)!;
      node.isRoute ||= index === segments.length - 1;
    }
  }
  return root;
}

/** The segments that routes have directly below `directoryPath`, which starts at the host's root. */
export function listRouteSegments(site: Site, directoryPath: UrlPath): Map<string, RouteNode> {
  const routeList = startsWith(directoryPath, site.subpath) ? getRouteTable(site).getRouteList() : undefined;
  if (routeList && !treesByRouteList.has(routeList)) treesByRouteList.set(routeList, buildTree(routeList));
  let node = routeList && treesByRouteList.get(routeList);
  for (const segment of directoryPath.slice(site.subpath.length)) node = node?.children.get(segment);
  return node?.children ?? new Map();
}
