// The aliases that the nearest tsconfig.json or jsconfig.json gives the scripts of a directory.
import { readCompilerImports } from '../frameworks/aliases.ts';
import { isKnown } from '../frameworks/evaluation/values.ts';
import { ProjectReader } from '../frameworks/project-reader.ts';
import type { Directory } from '../fs/tree.ts';
import { splitSegments, type UrlPath } from '../url/path.ts';
import type { Workspace } from './workspace.ts';

export interface DirectoryAliases {
  prefixes: [prefix: string, Directory][];
  /** For a specifier that stands for one file: the paths to try. */
  files: Map<string, [Directory, UrlPath][]>;
}

const NO_ALIASES: DirectoryAliases = { prefixes: [], files: new Map() };

export function findImportAliases(directory: Directory, workspace: Workspace): DirectoryAliases {
  const { sites } = workspace;
  if (!directory.peek('tsconfig.json') && !directory.peek('jsconfig.json')) {
    const isBelowRoot = directory.depth > sites.getWorkspaceRoot(directory).depth;
    return isBelowRoot ? workspace.query(findImportAliases, directory.parent!) : NO_ALIASES;
  }
  const project = new ProjectReader(directory, sites.files);
  const { prefixes, files } = readCompilerImports(project);
  const result: DirectoryAliases = { prefixes: [], files: new Map() };
  for (const [prefix, path] of prefixes) {
    for (const target of project.findDirectories(path)) result.prefixes.push([prefix, target]);
  }
  for (const [specifier, path] of files) {
    if (isKnown(path)) {
      result.files.set(specifier, [...(result.files.get(specifier) ?? []), [directory, splitSegments(path)]]);
    }
  }
  return result;
}
