// `check --update-baseline`.
import { BASELINE_FILE_NAME } from '../../../../shared/settings.ts';
import type { Level } from '../../../../shared/problems.ts';
import { UserError, type Change } from '../../features/edits/change.ts';
import { isWithin } from '../../fs/file-system.ts';
import { checkSources } from '../check.ts';
import { createPlan, type Plan } from '../plan.ts';
import type { Selection } from '../selection.ts';
import { editBaseline } from './baseline-edits.ts';
import { formatBaseline, type BaselineEntries } from './baseline-file.ts';
import { getBaselineKey } from './baseline.ts';
import { listUnverifiedEntries } from './external-entries.ts';
import { isDeletedSource, readDirectoryBaseline } from './selection-baselines.ts';

export interface BaselineUpdatePlan extends Plan {
  baselines: { file: string; problemCount: number }[];
}

/** Records the selected sources' problems at `level` or above. The entries of other files that still exist are kept. */
export function planBaselineUpdate(selection: Selection, level: Level): BaselineUpdatePlan {
  const results = [...checkSources(selection, { level, detail: 'none', useBaseline: false }).results];
  if (selection.notices.list().some(({ code }) => code === 'unreadable')) {
    throw new UserError('the baseline was not updated, because a source could not be read');
  }
  const change: Required<Pick<Change, 'edits' | 'creations'>> = { edits: [], creations: [] };
  const baselines = selection.workspaceDirectories.map((directory) => {
    const oldEntries = readDirectoryBaseline(selection, directory);
    const entries: BaselineEntries = new Map(
      oldEntries?.entries().filter(([key]) => !isDeletedSource(selection, directory.getChildPath(key))),
    );
    for (const { path, problems } of results.filter((result) => isWithin(result.path, directory.path))) {
      const fileEntries = problems.map(({ code, subject }) => ({ code, link: subject, count: 1 }));
      const key = getBaselineKey(directory, path);
      const { service } = selection;
      const oldFileEntries = entries.get(key);
      const keptEntries = oldFileEntries
        ? listUnverifiedEntries(service.getDocument(service.tree.getFileNode(path)), oldFileEntries)
        : [];
      entries.set(key, [...fileEntries, ...keptEntries]);
    }
    const file = directory.getFileNode(BASELINE_FILE_NAME);
    if (oldEntries) change.edits.push(...editBaseline(selection.service.workspace, file, entries));
    else change.creations.push({ path: file.path, content: formatBaseline(entries) });
    const problemCount = [...entries.values()].flat().reduce((sum, { count }) => sum + count, 0);
    return { file: selection.formatPath(file.path), problemCount };
  });
  return { ...createPlan(selection, change), baselines };
}
