// An edit changes every name of a file that has several hard links.
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { isSource } from '../../site/walk.ts';
import type { Change } from './change.ts';
import { listWorkspaceFiles } from './edit-scope.ts';
import { omitFiles } from './unfixable-references.ts';

/** Lists a file's edits instead of making them, if another of its names is a source with another base and other edits. */
export function omitConflictingHardLinks(workspace: Workspace, change: Change): Change {
  const getSharedInode = ({ path }: File) => {
    const stat = workspace.tree.fileSystem.stat(path);
    return stat?.nlink && stat.nlink > 1 ? `${stat.dev} ${stat.ino}` : undefined;
  };
  const linkedEdits = change.edits.filter(({ file }) => getSharedInode(file));
  if (linkedEdits.length === 0) return change;
  const editKeys = new Map(
    linkedEdits.map(({ file, edits }) => [
      file.real,
      JSON.stringify(edits.map(({ start, end, text }) => [start, end, text])),
    ]),
  );
  const sources = listWorkspaceFiles(workspace, []).filter((file) => file.real === file && isSource(file));
  const conflicting = new Set<File>();
  for (const [inode, files] of Map.groupBy(new Set([...sources, ...editKeys.keys()]), getSharedInode)) {
    const hasOneBase = !change.moves?.length && files.every(({ parent }) => parent === files[0]!.parent);
    const hasEqualEdits = files.every((file) => editKeys.get(file) === editKeys.get(files[0]!));
    if (inode && !hasOneBase && !hasEqualEdits) for (const file of files) conflicting.add(file);
  }
  return omitFiles(change, (file) => conflicting.has(file.real), 'several-bases');
}
