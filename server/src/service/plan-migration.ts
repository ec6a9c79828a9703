import { planMigration as planUrlChange } from '../features/migrate/plan-migration.ts';
import { createPlan, type Plan } from './plan.ts';
import type { Selection } from './selection.ts';
import { listSources, scanSources } from './sources.ts';

/** Plans the move of the selected site from the URL `from` to the URL `to`. */
export function planMigration(selection: Selection, urls: { from: string; to: string }): Plan {
  const { service, workspaceDirectories, entries } = selection;
  scanSources(selection, listSources(selection, [...workspaceDirectories, ...entries], { includeExcluded: true }));
  return createPlan(
    selection,
    planUrlChange(
      service.workspace,
      urls,
      entries.map(({ path }) => path),
    ),
  );
}
