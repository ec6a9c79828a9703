// `sites`: what was inferred, and from what.
import { getSiteFacts, listSites, type SiteFact } from '../features/list-sites.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, scanSources } from './sources.ts';

export function describeSites(selection: Selection): { sourceCount: number; facts: SiteFact[] }[] {
  const sources = scanSources(selection, listSelectedSources(selection));
  return listSites(selection.service.workspace, sources).map(({ site, sources: sourceCount }) => ({
    sourceCount,
    facts: getSiteFacts(site, ({ path }) => selection.formatPath(path)),
  }));
}
