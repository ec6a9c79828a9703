// `routes`: the pages that are predicted from the selected sources.
import { listPredictedAnchors, listSiteRoutes } from '../features/list-routes.ts';
import type { ListedRoute } from './results.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources } from './sources.ts';

/** In the order of their URLs. A page with no source is listed if its whole project is selected. */
export function listRoutes(selection: Selection): ListedRoute[] {
  const { workspace } = selection.service;
  const sites = new Set(listSelectedSources(selection).map((file) => workspace.sites.getFileSite(file)));
  const sitesByProject = new Map([...sites].flatMap((site) => (site.project ? [[site.project, site] as const] : [])));
  const routes = [...sitesByProject].flatMap(([project, site]) =>
    listSiteRoutes(site).filter(({ source }) => selection.containsPath((source ?? project.directory).path)),
  );
  return routes
    .sort((first, second) => (first.url < second.url ? -1 : Number(first.url > second.url)))
    .map(({ url, source }) => {
      const anchors = source && listPredictedAnchors(source, workspace);
      return { url, ...(source && { source: selection.formatPath(source.path) }), ...(anchors && { anchors }) };
    });
}
