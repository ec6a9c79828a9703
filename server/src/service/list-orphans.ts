import { findOrphans } from '../features/orphans/orphans.ts';
import { listFiles } from '../site/walk.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, listSources, mapDocuments, sortByPath } from './sources.ts';

/** Lists the selected files that nothing in the workspace refers to. Throws if the selection has no source. */
export function listOrphans(selection: Selection): string[] {
  const { entries, workspaceDirectories, service } = selection;
  listSelectedSources(selection);
  const sources = listSources(selection, [...workspaceDirectories, ...entries], { includeExcluded: true });
  const readableSources = [...mapDocuments(selection, sources, ({ file }) => file)];
  const files = new Set(entries.flatMap((entry) => listFiles(service.workspace.sites, entry, () => true)));
  const orphans = findOrphans(service.workspace, [...files], readableSources);
  return sortByPath(selection, orphans).map(({ path }) => selection.formatPath(path));
}
