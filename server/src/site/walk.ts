// Lists the files of a directory tree, without those that git ignores and those that belong to other tools.
import { File, type Directory, type Entry } from '../fs/tree.ts';
import { getLanguage } from '../languages/registry.ts';
import type { Sites } from './sites.ts';

/** Where version control systems, package managers and editors keep their own data or copies of the user's files. */
const TOOL_DIRECTORY_NAME =
  /^(?:node_modules|\.(?:git|hg|svn|bzr|jj|[\w-]*cache|history|venv|tox|nox|yarn|pnpm-store|gradle|terraform|idea|vs|te?mp|Trash.*))$/;

export const isToolDirectory = ({ name, entries }: Directory): boolean =>
  TOOL_DIRECTORY_NAME.test(name) || entries.has('pyvenv.cfg') || entries.has('CACHEDIR.TAG');

export const isSource = (file: File): boolean => getLanguage(file) !== undefined;

/**
 * Returns the files that `accepts` selects in one `directory` of a walk from `start`, and the subdirectories to enter.
 * What git ignores is left out, unless a rule ignores `start` itself.
 */
export function readDirectory(
  { git }: Sites,
  directory: Directory,
  start: Directory,
  accepts = isSource,
): { files: File[]; directories: Directory[] } {
  const children = directory.listChildren();
  const hasRules = git.hasRules(directory) && !git.findIgnoredDirectory(start);
  const files: File[] = [];
  const directories: Directory[] = [];
  for (const entry of children) {
    if (entry instanceof File) {
      if (accepts(entry) && !(hasRules && git.ignores(entry))) files.push(entry);
    } else if (!(hasRules && git.ignores(entry)) && !isToolDirectory(entry)) directories.push(entry);
  }
  return { files, directories };
}

/** Yields `start` and each directory below it, with the files of `readDirectory`. */
export function* walkDirectories(sites: Sites, start: Directory, accepts = isSource): Generator<[Directory, File[]]> {
  const pending = [start];
  for (let directory = pending.pop(); directory; directory = pending.pop()) {
    const { files, directories } = readDirectory(sites, directory, start, accepts);
    yield [directory, files];
    for (const subdirectory of directories.reverse()) pending.push(subdirectory);
  }
}

export function listFiles(sites: Sites, start: Entry, accepts = isSource): File[] {
  if (start instanceof File) return accepts(start) ? [start] : [];
  return [...walkDirectories(sites, start, accepts)].flatMap(([, files]) => files);
}

export const listAllFiles = (sites: Sites, start: Entry): File[] => listFiles(sites, start, () => true);

export const isExcluded = (sites: Sites, file: File): boolean =>
  sites.configurations.getConfiguration(file.parent).exclude?.(file) ?? false;
