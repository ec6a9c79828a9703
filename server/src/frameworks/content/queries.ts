// Memoization for the generators. Each result is recomputed only when a file that it read changes.
import type { File } from '../../fs/tree.ts';
import type { ProjectReader } from '../project-reader.ts';

export const memoizeByProject =
  <Value>(compute: (project: ProjectReader) => Value) =>
  (project: ProjectReader): Value =>
    project.query(compute);

export function memoizeByFile<Value>(compute: (file: File) => Value): (file: File, project: ProjectReader) => Value {
  return (file, project) => project.directory.tree.queries.get(compute, file);
}
