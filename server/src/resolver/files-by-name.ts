import type { Directory, File } from '../fs/tree.ts';
import { listAllFiles } from '../site/walk.ts';
import type { Workspace } from './workspace.ts';

const groupFilesByName = (directory: Directory, { sites }: Workspace): Map<string, File[]> =>
  Map.groupBy(listAllFiles(sites, directory), ({ name }) => name);

/** Returns the files named `name` at any depth below `directory`, except those that git ignores. */
export const findFilesNamed = (directory: Directory, name: string, workspace: Workspace): File[] =>
  // Isolated, so that the caller does not depend on files of other names.
  workspace.tree.queries.isolate(() => workspace.query(groupFilesByName, directory).get(name) ?? []);

const groupByParentName = (files: File[]) => Map.groupBy(files, ({ parent }) => parent.name);

/** Like `findFilesNamed`, for the files whose path ends with `suffix`, which includes the whole file name. */
export function findFilesEndingWith(directory: Directory, suffix: string, workspace: Workspace): File[] {
  const segments = suffix.split('/');
  const files = findFilesNamed(directory, segments.at(-1)!, workspace);
  const hasParentName = segments.length > 2 && files.length > 1;
  const candidates = hasParentName ? (workspace.query(groupByParentName, files).get(segments.at(-2)!) ?? []) : files;
  return candidates.filter(({ path }) => path.endsWith(suffix));
}
