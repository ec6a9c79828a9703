// Which files an operation reads and may edit.
import { formatCount } from '../../../../shared/wording.ts';
import { isWithin } from '../../fs/file-system.ts';
import { hasGit } from '../../fs/git/repository.ts';
import type { Directory, Entry, File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { listAllFiles } from '../../site/walk.ts';
import type { UnfixableReference } from './unfixable-references.ts';

/** Every file of the workspace that git does not ignore, and those of an ignored directory that holds one of `entries`. */
export function listWorkspaceFiles({ sites, options }: Workspace, entries: Entry[]): File[] {
  const ignoredDirectories = entries.flatMap(({ parent }) => (parent && sites.git.findIgnoredDirectory(parent)) ?? []);
  const roots = new Set([...options.directories, ...ignoredDirectories]);
  return [...new Set([...roots].flatMap((root) => listAllFiles(sites, root)))];
}

/** The absolute paths of the workspace that are in git's index, and that a sparse checkout omits. */
export const listOmittedPaths = ({ sites, options }: Workspace): string[] =>
  [...options.directories].flatMap((directory) => sites.git.listOmittedPaths(directory));

/** One reference that stands for all those in the files that a sparse checkout omits, if it omits any. */
export function listOmittedReferences(workspace: Workspace): UnfixableReference[] {
  const paths = listOmittedPaths(workspace);
  if (paths.length === 0) return [];
  const start = { line: 0, character: 0 };
  const text = `the sparse checkout omits ${formatCount(paths.length, 'path')}`;
  return [{ path: paths[0]!, range: { start, end: start }, text, reason: 'unreadable' }];
}

/**
 * Returns a function that finds the nested repository, work tree or submodule around a file, or `undefined` if there is
 * none or if one of `selectedPaths` lies in it. A file for which it finds a directory must not be edited.
 */
export function createRepositoryLookup(
  { sites }: Workspace,
  selectedPaths: string[],
): (file: File) => Directory | undefined {
  const repositories = new Map<Directory, Directory | undefined>();
  const isSelected = (repository: Directory) => selectedPaths.some((path) => isWithin(path, repository.path));
  function findRepository(directory: Directory): Directory | undefined {
    if (repositories.has(directory)) return repositories.get(directory);
    let repository: Directory | undefined;
    if (directory === sites.getWorkspaceRoot(directory)) repository = undefined;
    else if (hasGit(directory)) repository = isSelected(directory) ? undefined : directory;
    else repository = findRepository(directory.parent!);
    repositories.set(directory, repository);
    return repository;
  }
  return (file) => findRepository(file.parent);
}
