// The aliases of a bundler's configuration and of tsconfig.json.
import { findFileAt } from '../fs/project-files.ts';
import type { File } from '../fs/tree.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  UNKNOWN,
  type Setting,
} from './evaluation/values.ts';
import type { FrameworkConfig } from './framework.ts';
import type { ProjectReader } from './project-reader.ts';

type Aliases = NonNullable<FrameworkConfig['aliases']>;

const MAX_EXTENDS_COUNT = 16;
const TSCONFIG_NAME = /^[tj]sconfig\b.*\.json$/;

/**
 * Reads `{ '@': './src' }`, Vite's `[{ find, replacement }]` or webpack's `[{ name, alias }]`. An absolute path that
 * does not exist is taken as relative to `root`, as Vite takes it.
 */
export function readAliasTable(project: ProjectReader, table: unknown, root: Setting = '.'): Aliases {
  const entries = Array.isArray(table)
    ? table.map((entry) => [
        getString(entry, 'find') ?? getString(entry, 'name'),
        getSetting(entry, 'replacement') ?? getSetting(entry, 'alias'),
      ])
    : getEntries(table);
  return entries.flatMap(([name, targets]): Aliases => {
    if (typeof name !== 'string') return [];
    return getStrings(targets).map((target) => {
      const isFromRoot = target !== UNKNOWN && !project.hasDirectory(target);
      return [`${name.replace(/\/$/, '')}/`, isFromRoot ? project.resolvePath(root, `./${target}`) : target];
    });
  });
}

function findExtendedConfig(file: File, specifier: string): File | undefined {
  const directories = specifier.startsWith('.') ? [file.parent] : file.parent.getAncestors();
  const path = specifier.startsWith('.') ? specifier : `node_modules/${specifier}`;
  return Iterator.from(directories)
    .filter((directory) => specifier.startsWith('.') || directory.peek('package.json'))
    .flatMap((directory) => [path, `${path}.json`, `${path}/tsconfig.json`].map((name) => findFileAt(directory, name)))
    .find(Boolean);
}

/** Returns `file` and the configurations that it extends, in descending order of precedence. */
function listConfigChain(project: ProjectReader, file: File, chain = new Set<File>()): File[] {
  if (!chain.has(file) && chain.size < MAX_EXTENDS_COUNT) {
    chain.add(file);
    for (const specifier of getStrings(project.readData(file), 'extends').filter(isKnown).reverse()) {
      const extended = findExtendedConfig(file, specifier);
      if (extended) listConfigChain(project, extended, chain);
    }
  }
  return [...chain];
}

/** The mappings that apply to a script's imports. */
export interface ImportAliases {
  /** `baseUrl` has the empty prefix. */
  prefixes: Aliases;
  /** The specifiers that stand for one file. */
  files: [specifier: string, path: Setting][];
}

/** Reads a table such as `{ "@/*": ["src/*"], "config": ["src/config.ts"] }`. */
function readPatterns(table: unknown, resolve: (path: string) => Setting): ImportAliases {
  const aliases: ImportAliases = { prefixes: [], files: [] };
  for (const [pattern, targets] of getEntries(table)) {
    for (const path of getList(targets).filter((target) => typeof target === 'string')) {
      if (!pattern.includes('*')) aliases.files.push([pattern, resolve(path)]);
      else aliases.prefixes.push([pattern.slice(0, pattern.indexOf('*')), resolve(path.replace(/\*[^/]*$/, ''))]);
    }
  }
  return aliases;
}

/** A path that is named after a package of the monorepo also resolves as that package, as tools other than tsc do. */
function findPackageAlias(project: ProjectReader, [prefix, path]: Aliases[number]): Aliases {
  const parent = project.resolvePath(path, '..');
  const manifest = project.readData(project.findFile(project.resolvePath(parent, 'package.json')));
  return getString(manifest, 'name') === prefix.slice(0, -1) ? [[prefix, parent]] : [];
}

/** `baseUrl` is relative to the file that sets it, and `paths` to `baseUrl`, else to the file that sets `paths`. */
function readCompilerPaths(project: ProjectReader, file: File): ImportAliases {
  const chain = listConfigChain(project, file);
  const getOption = (config: File | undefined, key: string) =>
    getSetting(project.readData(config), 'compilerOptions', key);
  const [pathsFile, baseUrlFile] = ['paths', 'baseUrl'].map((key) => chain.find((config) => getOption(config, key)));
  const resolveFrom = (base: Setting, path: Setting | undefined) =>
    isKnown(path) && path.startsWith('${configDir}')
      ? project.resolvePath(project.getRelativePath(file.parent), path.replace('${configDir}', '.'))
      : project.resolvePath(base, path);
  const baseDirectory = project.getRelativePath((baseUrlFile ?? pathsFile ?? file).parent);
  const base = resolveFrom(baseDirectory, getString(getOption(baseUrlFile, 'baseUrl')));
  const aliases = readPatterns(getOption(pathsFile, 'paths'), (path) => resolveFrom(base, path));
  aliases.prefixes.push(...aliases.prefixes.flatMap((alias) => findPackageAlias(project, alias)));
  if (baseUrlFile) aliases.prefixes.push(['', base]);
  return aliases;
}

function mergeAliases(tables: ImportAliases[]): ImportAliases {
  const removeDuplicates = (aliases: Aliases) => [
    ...new Map(aliases.map((alias) => [`${alias[0]}\0${String(alias[1])}`, alias])).values(),
  ];
  return {
    prefixes: removeDuplicates(tables.flatMap(({ prefixes }) => prefixes)),
    files: removeDuplicates(tables.flatMap(({ files }) => files)),
  };
}

/** Reads every tsconfig and jsconfig file of the project's directory. */
export const readCompilerImports = (project: ProjectReader): ImportAliases =>
  mergeAliases(project.findFiles(TSCONFIG_NAME).map((file) => readCompilerPaths(project, file)));

/** The prefixes of `paths`, which bundlers also apply to stylesheets and to components' attributes. */
export const readCompilerAliases = (project: ProjectReader): Aliases =>
  readCompilerImports(project).prefixes.filter(([prefix]) => prefix !== '');
