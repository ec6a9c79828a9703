// The baselines of a selection: one for each workspace directory that has the file.
import { BASELINE_FILE_NAME } from '../../../../shared/settings.ts';
import type { Directory } from '../../fs/tree.ts';
import type { Selection } from '../selection.ts';
import type { BaselineEntries, BaselineEntry } from './baseline-file.ts';
import { readBaseline } from './baseline.ts';

/** Returns `undefined` if `directory` has no baseline. */
export function readDirectoryBaseline(selection: Selection, directory: Directory): BaselineEntries | undefined {
  const file = directory.peek(BASELINE_FILE_NAME);
  return file && readBaseline(selection.service.workspace, file, selection.formatPath(file.path));
}

/** Maps the absolute path of each file to its entries. Returns `undefined` if there is no baseline. */
export function readBaselines(selection: Selection): Map<string, BaselineEntry[]> | undefined {
  let entriesByPath: Map<string, BaselineEntry[]> | undefined;
  for (const directory of selection.workspaceDirectories) {
    const baseline = readDirectoryBaseline(selection, directory);
    if (baseline) entriesByPath ??= new Map();
    for (const [key, entries] of baseline ?? []) entriesByPath!.set(directory.getChildPath(key), entries);
  }
  return entriesByPath;
}

/** Whether the file at `path` is below a PATH operand, but no longer exists. */
export const isDeletedSource = (selection: Selection, path: string): boolean =>
  selection.containsPath(path) && !selection.service.tree.findEntry(path);
