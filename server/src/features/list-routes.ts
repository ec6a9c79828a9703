// The pages that generators and file-based routers are predicted to serve.
import type { File } from '../fs/tree.ts';
import type { Route, RouteSegment } from '../hosting/route.ts';
import { getIdName, listIdIndices } from '../languages/ids.ts';
import { getLanguage } from '../languages/registry.ts';
import { getRenderedScan } from '../resolver/markdown/anchors.ts';
import { hasUnpredictableAnchors } from '../resolver/markdown/missing-anchor.ts';
import type { Workspace } from '../resolver/workspace.ts';
import { getRouteTable } from '../site/route-table.ts';
import type { Site } from '../site/site.ts';
import { isAsset } from '../url/content-types.ts';
import { encodeName, encodePath } from '../url/path.ts';

export interface PredictedRoute {
  url: string;
  source: File | undefined;
}

const PARAMETER_NOTATIONS = {
  dynamic: '[param]',
  optional: '[[param]]',
  rest: '[...rest]',
  'optional-rest': '[[...rest]]',
};

const formatSegment = (segment: RouteSegment) =>
  typeof segment === 'string'
    ? encodeName(segment)
    : `${segment.prefix ?? ''}${PARAMETER_NOTATIONS[segment.kind]}${segment.suffix ?? ''}`;

function formatRoute(site: Site, route: Route): string {
  const { subpath } = site;
  if (route.kind === 'static') return encodePath(getRouteTable(site).toAddress([...subpath, ...route.urlPath]));
  return `/${[...subpath, ...route.segments].map(formatSegment).join('/')}`;
}

/** Leaves out redirects and copied assets. */
export function listSiteRoutes(site: Site): PredictedRoute[] {
  return (getRouteTable(site).getRouteList()?.routes ?? [])
    .filter((route) => route.kind === 'pattern' || (!route.isAlias && !isAsset(route.urlPath.at(-1) ?? '')))
    .map((route) => ({ url: formatRoute(site, route), source: route.source }));
}

/** Returns the ids of the page that `source` is rendered to, or `undefined` if they cannot be predicted. */
export function listPredictedAnchors(source: File, workspace: Workspace): string[] | undefined {
  if (!getLanguage(source)?.isMarkdown || !workspace.sites.findContentSite(source)?.renderer.createSlugger) {
    return undefined;
  }
  const scan = getRenderedScan(source, workspace);
  const names = new Set(listIdIndices(scan).map((index) => workspace.strings.getText(getIdName(scan, index))));
  return scan.extras?.failure === undefined && !hasUnpredictableAnchors(source, workspace) ? [...names] : undefined;
}

/** Returns the source from which a generator built `file`, if `file` is in that generator's output. */
export function findBuiltPageSource(file: File, { sites }: Workspace): File | undefined {
  const { root } = sites.getFileSite(file);
  const sourceSite = sites.findOutputOwner(root);
  if (!sourceSite || !root.contains(file)) return undefined;
  const path = root.getSegmentsTo(file);
  const urlPaths =
    file.name === 'index.html' ? [path.with(-1, '')] : [path, path.with(-1, file.name.replace(/\.html$/, ''))];
  const matches = urlPaths.map((urlPath) => getRouteTable(sourceSite).findTarget([...sourceSite.subpath, ...urlPath]));
  return matches.find((match) => match?.route)?.route!.source;
}
