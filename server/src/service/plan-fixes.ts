import { fixAll } from '../features/fixes/fix-all.ts';
import { createPlan, type Plan } from './plan.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, scanSources } from './sources.ts';

/** Plans the fixes that need no guess. An unreadable source is left to the check that follows, which reports it. */
export function planFixes(selection: Selection): Plan {
  const sources = scanSources(selection, listSelectedSources(selection));
  const selectedPaths = selection.entries.map(({ path }) => path);
  return createPlan(selection, { ...fixAll(selection.service.workspace, sources, selectedPaths), skipped: [] });
}
