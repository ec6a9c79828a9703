// What git ignores and tracks. Each method is about the innermost work tree that contains its argument.
import type { QueryCache } from '../../query/query-cache.ts';
import { isWithin } from '../file-system.ts';
import type { ProjectFiles } from '../project-files.ts';
import { Directory, type Entry } from '../tree.ts';
import { IgnoreRules } from './ignore-rules.ts';
import { getPathStem, hasGit, readCommonFile, readGitIndex, type GitIndex } from './repository.ts';

/** The rules that apply in a directory, innermost first. */
interface RuleChain {
  directory: Directory;
  rules: IgnoreRules;
  outer: RuleChain | undefined;
}

const toRelativePath = (directory: Directory, path: string) => path.slice(directory.getChildPath('').length);

export class GitState {
  /** Returns the outermost directory that a rule ignores and that is or contains `directory`. */
  readonly findIgnoredDirectory: (directory: Directory) => Directory | undefined;
  readonly findWorkTree: (directory: Directory) => Directory | undefined;
  readonly #getRuleChain: (directory: Directory) => RuleChain | undefined;
  readonly #getIndex: (workTree: Directory) => GitIndex;

  constructor(queries: QueryCache, files: ProjectFiles, isWorkspaceRoot: (directory: Directory) => boolean) {
    // A workspace directory inside a repository is still subject to that repository's rules.
    const getParentInRepository = (directory: Directory) =>
      hasGit(directory) || (isWorkspaceRoot(directory) && !this.findWorkTree(directory)) ? undefined : directory.parent;

    this.findWorkTree = queries.memoize((directory) =>
      hasGit(directory) ? directory : directory.parent && this.findWorkTree(directory.parent),
    );
    this.findIgnoredDirectory = queries.memoize((directory) => {
      const parent = getParentInRepository(directory);
      if (!parent) return undefined;
      return this.findIgnoredDirectory(parent) ?? (this.matches(parent, directory.name, true) ? directory : undefined);
    });
    this.#getRuleChain = queries.memoize((directory) => {
      const parent = getParentInRepository(directory);
      const outer = parent && this.#getRuleChain(parent);
      const excludeText = hasGit(directory) ? readCommonFile(directory, 'info/exclude') : '';
      const rules = IgnoreRules.parse(`${excludeText}\n${files.readText(directory.peek('.gitignore'))}`);
      return rules ? { directory, rules, outer } : outer;
    });
    this.#getIndex = queries.memoize((workTree) => readGitIndex(workTree));
  }

  hasRules(directory: Directory): boolean {
    return this.#getRuleChain(directory) !== undefined;
  }

  /** Whether a rule may apply in `directory` and not in its cousins: one that is in, or names, it or its parent. */
  hasSpecificRules(directory: Directory): boolean {
    const parent = directory.parent ?? directory;
    for (let chain = this.#getRuleChain(directory); chain; chain = chain.outer) {
      if (chain.directory.depth >= parent.depth || chain.rules.segments.has(parent.name)) return true;
    }
    return false;
  }

  /** Whether a rule ignores `relativePath` below `directory` by its own name. The path need not exist. */
  matches(directory: Directory, relativePath: string, isDirectory: boolean): boolean {
    const path = directory.getChildPath(relativePath);
    for (let chain = this.#getRuleChain(directory); chain; chain = chain.outer) {
      const isIgnored = chain.rules.matchPath(toRelativePath(chain.directory, path), isDirectory);
      if (isIgnored !== undefined) return isIgnored;
    }
    return false;
  }

  /** Whether git ignores `entry`: a rule matches it or an ancestor, and it neither is nor contains a tracked file. */
  ignores(entry: Entry): boolean {
    const isMatched =
      entry instanceof Directory
        ? this.findIgnoredDirectory(entry) !== undefined
        : this.findIgnoredDirectory(entry.parent) !== undefined || this.matches(entry.parent, entry.name, false);
    return isMatched && !this.isTracked(entry);
  }

  /** Whether the index has the file `entry`, or a file below the directory `entry`. */
  isTracked(entry: Entry): boolean {
    const found = entry.parent && this.#locate(entry.parent, entry.path);
    return found !== undefined && (found.index.entries.has(found.path) || found.index.directories.has(found.path));
  }

  /** Whether git expects a file in the work tree at the absolute `path`, which is below `directory`. */
  expectsFile(directory: Directory, path: string): boolean {
    const found = this.#locate(directory, path);
    const kind = found?.index.entries.get(found.path);
    return kind === 'file' || kind === 'intent-to-add';
  }

  /**
   * Whether a sparse checkout may omit what the absolute `path` below `directory` names: a file with that path but for
   * its extensions, a directory, or anything in a directory whose contents a sparse index does not list.
   */
  isOmittedBySparseCheckout(directory: Directory, path: string): boolean {
    const found = this.#locate(directory, path);
    if (!found?.index.sparseDirectories.size) return false;
    const { entries, sparseDirectories, sparseStems } = found.index;
    if (sparseDirectories.has(found.path) || sparseStems.has(getPathStem(found.path))) return true;
    return found.path
      .matchAll(/\//g)
      .some(({ index }) => entries.get(found.path.slice(0, index)) === 'sparse-directory');
  }

  /** Whether a sparse checkout omits part of `directory` and, if `name` is given, may omit a file with its stem. */
  isPartlyCheckedOut(directory: Directory, name?: string): boolean {
    const found = this.#locate(directory, directory.path);
    if (!found?.index.sparseDirectories.has(found.path)) return false;
    return name === undefined || (found.index.sparseNames?.has(getPathStem(name)) ?? true);
  }

  /** The absolute paths below `directory` that a sparse checkout omits: files, and a sparse index's directories. */
  listOmittedPaths(directory: Directory): string[] {
    if (!this.isPartlyCheckedOut(directory)) return [];
    const workTree = this.findWorkTree(directory)!;
    // `git update-index --skip-worktree` also marks a file that is present.
    return [...this.#getIndex(workTree).entries]
      .filter(([, kind]) => kind === 'skip-worktree' || kind === 'sparse-directory')
      .filter(([path]) => isWithin(workTree.getChildPath(path), directory.path) && !workTree.find(path.split('/')))
      .map(([path]) => workTree.getChildPath(path));
  }

  #locate(directory: Directory, path: string): { index: GitIndex; path: string } | undefined {
    const workTree = this.findWorkTree(directory);
    return workTree && { index: this.#getIndex(workTree), path: toRelativePath(workTree, path) };
  }
}
