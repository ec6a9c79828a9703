// Locates a work tree's git directory, and reads its index.
import { getBaseName, getErrorMessage, resolveFilePath } from '../file-system.ts';
import type { Directory } from '../tree.ts';
import { parseIndex, type IndexEntryKind } from './index-format.ts';

/** Paths are relative to the work tree, with `/` as the separator. */
export interface GitIndex {
  entries: Map<string, IndexEntryKind>;
  /** Each directory that contains an entry, at any depth; the work tree itself is the empty path. */
  directories: Set<string>;
  /** Each directory that contains, at any depth, an entry that a sparse checkout omits. */
  sparseDirectories: Set<string>;
  /** The path of each omitted entry, up to the first dot of its name. */
  sparseStems: Set<string>;
  /** The last segments of `sparseStems`; `undefined` if a sparse index hides the names in some directory. */
  sparseNames: Set<string> | undefined;
  /** Why the index file could not be read or parsed. All collections are then empty. */
  error?: string;
}

/** Whether `directory` is the root of a work tree: of a repository, a linked work tree or a submodule. */
export const hasGit = (directory: Directory): boolean => directory.peekEntry('.git') !== undefined;

export const getPathStem = (path: string): string => path.replace(/(?<=[^/])\.[^/]*$/, '');

/** A query of its own, so that an event which leaves the text unchanged affects nothing else. */
function readOptionalText({ tree }: Directory, path: string): string {
  return tree.queries.isolate(() => {
    try {
      return tree.fileSystem.read(path).toString();
    } catch {
      return '';
    }
  });
}

/** In a linked work tree or a submodule, `.git` is a file that names the git directory. */
function getGitDirectoryPath(workTree: Directory): string {
  const gitFile = workTree.peek('.git');
  const target = gitFile && /^gitdir: (.+)/.exec(readOptionalText(workTree, gitFile.path))?.[1];
  return resolveFilePath(workTree.path, target?.trim().replaceAll('\\', '/') ?? '.git');
}

/** Reads a file that all work trees of a repository share, such as `config`. Returns `''` if it is missing. */
export function readCommonFile(workTree: Directory, relativePath: string): string {
  const gitPath = getGitDirectoryPath(workTree);
  const commonPath = resolveFilePath(gitPath, readOptionalText(workTree, `${gitPath}/commondir`).trim());
  return readOptionalText(workTree, `${commonPath}/${relativePath}`);
}

function addAncestors(directories: Set<string>, path: string): void {
  do path = path.slice(0, Math.max(0, path.lastIndexOf('/')));
  while (!directories.has(path) && directories.add(path));
}

/** Reads the index of `workTree`, or the file at the absolute `indexPath`, which git passes to hooks. Never throws. */
export function readGitIndex(workTree: Directory, indexPath?: string): GitIndex {
  const { fileSystem } = workTree.tree;
  const gitPath = getGitDirectoryPath(workTree);
  const hashSize = /^\s*objectformat\s*=\s*"?sha256/im.test(readCommonFile(workTree, 'config')) ? 32 : 20;
  const index: GitIndex = {
    entries: new Map(),
    directories: new Set(),
    sparseDirectories: new Set(),
    sparseStems: new Set(),
    sparseNames: new Set(),
  };
  try {
    const bytes = fileSystem.read(indexPath ?? `${gitPath}/index`);
    for (const { path, kind } of parseIndex(bytes, hashSize, (name) => fileSystem.read(`${gitPath}/${name}`))) {
      index.entries.set(path, kind);
      addAncestors(index.directories, path);
      if (kind !== 'skip-worktree' && kind !== 'sparse-directory') continue;
      addAncestors(index.sparseDirectories, path);
      index.sparseStems.add(getPathStem(path));
      if (kind === 'sparse-directory') index.sparseNames = undefined;
      index.sparseNames?.add(getPathStem(getBaseName(path)));
    }
  } catch (error) {
    index.error = getErrorMessage(error);
  }
  return index;
}
