// `check --staged`: a view of the file system in which only what git's index records exists, as in a fresh clone.
import { BASELINE_FILE_NAME, SETTINGS_FILE } from '../../../shared/settings.ts';
import { UserError } from '../features/edits/change.ts';
import { getBaseName, isWithin, resolveFilePath, type FileSystem } from '../fs/file-system.ts';
import { hasGit, readGitIndex, type GitIndex } from '../fs/git/repository.ts';
import { FileTree } from '../fs/tree.ts';

/** These apply whether or not they are staged. */
const CONFIGURATION_NAMES = new Set(['.git', '.gitignore', SETTINGS_FILE, BASELINE_FILE_NAME]);

export interface StagedView {
  workTreePath: string;
  /** The index file that git names to a hook; the default is the work tree's own. */
  indexPath: string | undefined;
}

function isStaged({ entries, directories }: GitIndex, relativePath: string): boolean {
  const kind = entries.get(relativePath);
  if (kind !== undefined) return kind !== 'intent-to-add';
  if (directories.has(relativePath) || CONFIGURATION_NAMES.has(getBaseName(relativePath))) return true;
  // The index does not list what is below a submodule or a symbolic link.
  return relativePath.matchAll(/\//g).some(({ index }) => {
    const ancestor = relativePath.slice(0, index);
    return ancestor === '.git' || entries.has(ancestor);
  });
}

/** File contents are still those of the work tree. */
export function createStagedFileSystem(fileSystem: FileSystem, { workTreePath, indexPath }: StagedView): FileSystem {
  const workTree = new FileTree(fileSystem).getDirectoryNode(workTreePath);
  if (!hasGit(workTree)) throw new UserError(`--staged needs a git repository, but ${workTreePath} is not in one`);
  const index = readGitIndex(workTree, indexPath);
  if (index.error) throw new UserError(`--staged cannot read git's index: ${index.error}`);
  const prefixLength = workTree.getChildPath('').length;
  const isVisible = (path: string) =>
    path === workTreePath || !isWithin(path, workTreePath) || isStaged(index, path.slice(prefixLength));
  return {
    ...fileSystem,
    list: (directory) =>
      fileSystem.list(directory).filter((entry) => {
        const path = resolveFilePath(directory, `./${entry.name}`);
        return isVisible(path) && (!entry.isSymbolicLink() || isVisible(fileSystem.getRealPath(path)));
      }),
    stat: (path) => (isVisible(path) ? fileSystem.stat(path) : undefined),
  };
}
