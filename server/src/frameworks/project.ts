// Merges the configurations of a directory's frameworks, and resolves their paths to directories.
import { resolveFilePath } from '../fs/file-system.ts';
import type { ProjectFiles } from '../fs/project-files.ts';
import type { Directory } from '../fs/tree.ts';
import type { RouteList } from '../hosting/route.ts';
import { splitSegments, type UrlPath } from '../url/path.ts';
import { readCompilerAliases } from './aliases.ts';
import type { MarkdownRenderer } from './content/renderer.ts';
import { getCopyEffects, listCopiedRoutes } from './copies.ts';
import { isKnown, UNKNOWN, type Setting } from './evaluation/values.ts';
import type { Framework, FrameworkConfig, MissingFile, MountSetting } from './framework.ts';
import { ProjectReader } from './project-reader.ts';
import type { FrameworkReason } from './reasons.ts';

const INSTALLED_OR_BUILT_PATH = /(?:^|\/)(?:node_modules|bower_components|dist|build)(?:\/|$)/;
const SOURCE_DIRECTORY_NAME = /^(?:src|app|pages|lib|components|content|views)$/i;

export interface DetectedFramework {
  framework: Framework;
  /** The file that shows that the framework is used. */
  marker: string;
  config: FrameworkConfig;
}

interface ProjectMount {
  prefix: UrlPath;
  directory: Directory;
}

/** The settings that are `UNKNOWN`, by their effect on links. */
export interface UnknownSettings {
  /** URL prefixes at which an unknown directory is served. */
  mountPrefixes: UrlPath[];
  /** Directories that are served at an unknown prefix. */
  mountedDirectories: Directory[];
  /** Aliases whose directory is unknown or does not exist. */
  aliases: string[];
  hasUnknownBasePath: boolean;
}

/** The fields are those of `FrameworkConfig`. URL prefixes are relative to `basePath`. */
export interface Project {
  directory: Directory;
  frameworks: DetectedFramework[];
  /** Each framework's name and marker. */
  description: string;
  mounts: ProjectMount[];
  helperMounts: ProjectMount[];
  templateDirectories: Directory[];
  hasRootBasedTemplates: boolean;
  ownedDirectories: Directory[];
  nestedDirectories: Directory[];
  relocatedDirectories: Directory[];
  bundleDirectories: Directory[];
  stylesheetUrlRoots: Directory[];
  loadPaths: Directory[];
  /** Absolute paths, because the directories need not exist yet. */
  outputPaths: string[];
  aliases: [prefix: string, Directory][];
  generatedPrefixes: UrlPath[];
  themePrefixes: UrlPath[];
  url: string | undefined;
  basePath: string | undefined;
  unknown: UnknownSettings;
  isRouted: boolean;
  addsBasePathToPages: boolean;
  addsBasePathToStylesheets: boolean;
  avoidsRepeatedBasePath: boolean;
  isBundler: boolean;
  isServer: boolean;
  hasScriptedBuild: boolean;
  usesDirectoryUrls: boolean;
  hasGuessedMounts: boolean;
  hasFileRelativeHelpers: boolean;
  /** The documentation that another framework builds from the same directory. */
  documentation?: Project | undefined;
}

type KeyOfType<Value> = {
  [Key in keyof FrameworkConfig]-?: FrameworkConfig[Key] extends Value | undefined ? Key : never;
}[keyof FrameworkConfig];

/** An application's `docs` directory is a site of its own, unless a framework names it. */
export function ownsDirectory(project: Project, directory: Directory): boolean {
  const { directory: top, isBundler, isServer } = project;
  const { owned } = top.tree.queries.get(indexDirectories, project);
  const isDocumentation =
    (isBundler || isServer) && top !== directory && /^docs?$/.test(top.getSegmentsTo(directory)[0]!);
  return directory.getAncestors().some((ancestor) => owned.has(ancestor) && !(isDocumentation && ancestor === top));
}

/** Whether `directory` is owned only because the framework owns the whole project, which it does not serve. */
export function isOwnedByDefault(project: Project, directory: Directory): boolean {
  const top = project.directory;
  if (SOURCE_DIRECTORY_NAME.test(top.getSegmentsTo(directory)[0]!)) return false;
  const { owned, mounted, ancestorsOfNamed } = top.tree.queries.get(indexDirectories, project);
  const isClaimed = (ancestor: Directory) => mounted.has(ancestor) || (ancestor !== top && owned.has(ancestor));
  return !ancestorsOfNamed.has(directory) && !directory.getAncestors().some(isClaimed);
}

function indexDirectories({ directory: top, ownedDirectories, mounts }: Project) {
  const named = ownedDirectories.filter((directory) => directory !== top);
  return {
    owned: new Set(ownedDirectories),
    mounted: new Set(mounts.map(({ directory }) => directory)),
    ancestorsOfNamed: new Set(named.flatMap((directory) => [...directory.getAncestors()])),
  };
}

/** The first framework serves the site. A bundler beside it only builds assets, unless it has a page. */
function listServingFrameworks(directory: Directory, frameworks: DetectedFramework[]): DetectedFramework[] {
  return frameworks.filter(
    ({ config }, index) =>
      index === 0 || !(config.isBundler || config.hasScriptedBuild) || directory.entries.has('index.html'),
  );
}

function resolveMounts(reader: ProjectReader, settings: MountSetting[]): ProjectMount[] {
  return settings.flatMap(([urlPrefix, ...paths]) =>
    urlPrefix === UNKNOWN
      ? []
      : [...new Set(reader.findDirectories(...paths))].map((directory) => ({
          prefix: splitSegments(urlPrefix),
          directory,
        })),
  );
}

/** A mounted directory that is not installed or built yet may supply any file under its prefix. */
function getAbsentMountEffects(reader: ProjectReader, [urlPrefix, ...paths]: MountSetting): FrameworkConfig {
  const isAbsent = paths.some(
    (path) => isKnown(path) && INSTALLED_OR_BUILT_PATH.test(reader.toRelativePath(path)) && !reader.hasDirectory(path),
  );
  return isAbsent
    ? { [paths.length === 1 && urlPrefix !== '/' ? 'generatedPrefixes' : 'themePrefixes']: [urlPrefix] }
    : {};
}

/** Returns `undefined` if the frameworks have no directory here. */
export function createProject(
  reader: ProjectReader,
  frameworks: DetectedFramework[],
  publishedPath: string | undefined,
): Project | undefined {
  const { directory } = reader;
  const servingConfigs = listServingFrameworks(directory, frameworks).map(({ config }) => config);
  const copyEffects = servingConfigs.flatMap(({ copies = [] }) => copies.map((copy) => getCopyEffects(reader, copy)));
  const mountSettings = [...servingConfigs, ...copyEffects].flatMap((config) => config.mounts ?? []);
  const configs: FrameworkConfig[] = [
    ...frameworks.map(({ config }) => config),
    ...copyEffects,
    ...mountSettings.map((setting) => getAbsentMountEffects(reader, setting)),
  ];
  const listSettings = (key: KeyOfType<Setting[]>) => configs.flatMap((config) => config[key] ?? []);
  const findDirectories = (key: KeyOfType<Setting[]>) => reader.findDirectories(...listSettings(key));
  const isSet = (key: KeyOfType<boolean>) => configs.some((config) => config[key]);
  const getFirst = (key: 'url' | 'basePath') => configs.find((config) => config[key])?.[key];

  const mounts = resolveMounts(reader, mountSettings);
  const mounted = mounts.map((mount) => mount.directory);
  const templateDirectories = findDirectories('templateDirectories');
  const ownedDirectories = [
    ...frameworks.flatMap(({ config: { ownedDirectories = ['.'] } }) =>
      reader.findDirectories(...ownedDirectories.map((path) => (path === UNKNOWN ? '.' : path))),
    ),
    ...templateDirectories,
    ...mounted.filter((other) => other !== directory),
  ];
  if (ownedDirectories.length === 0 && mounted.length === 0) return undefined;

  const aliases = [
    ...(isSet('isBundler') ? readCompilerAliases(reader) : []),
    ...configs.flatMap((config) => config.aliases ?? []),
  ];
  const helperMounts = resolveMounts(
    reader,
    configs.flatMap((config) => config.helperMounts ?? []),
  );
  const [url, basePath] = [getFirst('url'), getFirst('basePath')];
  return {
    directory,
    frameworks,
    description: [...new Set(frameworks.map(({ framework, marker }) => `${framework.name} (${marker})`))].join(', '),
    mounts,
    helperMounts: helperMounts.length > 0 ? helperMounts : mounted.map((other) => ({ prefix: [], directory: other })),
    templateDirectories,
    hasRootBasedTemplates: isSet('hasRootBasedTemplates'),
    ownedDirectories,
    nestedDirectories: findDirectories('nestedDirectories'),
    relocatedDirectories: findDirectories('relocatedDirectories'),
    bundleDirectories: findDirectories('bundleDirectories'),
    stylesheetUrlRoots: findDirectories('stylesheetUrlRoots'),
    loadPaths: findDirectories('loadPaths'),
    outputPaths: listSettings('outputDirectories')
      .filter(isKnown)
      .map((path) => resolveFilePath(directory.path, reader.toRelativePath(path)))
      .concat(publishedPath ?? [])
      .filter((path) => path !== directory.path && !mounted.some((other) => other.path === path)),
    aliases: aliases.flatMap(([prefix, path]) =>
      reader.findDirectories(path).map((target): [string, Directory] => [prefix, target]),
    ),
    generatedPrefixes: listSettings('generatedPrefixes').filter(isKnown).map(splitSegments),
    themePrefixes: listSettings('themePrefixes').map((prefix) => (prefix === UNKNOWN ? [] : splitSegments(prefix))),
    url: isKnown(url) ? url : undefined,
    basePath: isKnown(basePath) ? basePath : undefined,
    unknown: {
      mountPrefixes: mountSettings
        .filter(([, ...paths]) => paths.includes(UNKNOWN))
        .map(([prefix]) => (prefix === UNKNOWN ? [] : splitSegments(prefix))),
      mountedDirectories: mountSettings.flatMap(([prefix, ...paths]) =>
        prefix === UNKNOWN ? reader.findDirectories(...paths) : [],
      ),
      aliases: aliases.filter(([, path]) => !reader.hasDirectory(path)).map(([prefix]) => prefix),
      hasUnknownBasePath: basePath === UNKNOWN,
    },
    isRouted: frameworks.some(({ config }) => !config.hasStaticPages),
    addsBasePathToPages: isSet('addsBasePathToPages'),
    addsBasePathToStylesheets: isSet('addsBasePathToStylesheets'),
    avoidsRepeatedBasePath: isSet('avoidsRepeatedBasePath'),
    isBundler: isSet('isBundler'),
    isServer: isSet('isServer'),
    hasScriptedBuild: isSet('hasScriptedBuild'),
    usesDirectoryUrls: isSet('usesDirectoryUrls'),
    hasGuessedMounts: isSet('hasGuessedMounts'),
    hasFileRelativeHelpers: isSet('hasFileRelativeHelpers'),
  };
}

/**
 * Returns the routes of the project's frameworks and its copied files, or `undefined` if it has none. The list is
 * complete only if no other server in the project can answer more.
 */
export function listProjectRoutes(
  { directory, frameworks, mounts }: Project,
  files: ProjectFiles,
): RouteList | undefined {
  const reader = new ProjectReader(directory, files);
  const lists = frameworks.flatMap(({ framework }) => framework.listRoutes?.(reader) ?? []);
  // A copy of a mounted file is a second address of it.
  const copiedRoutes = listServingFrameworks(directory, frameworks)
    .flatMap(({ config: { copies = [] } }) => copies.flatMap((copy) => listCopiedRoutes(reader, copy)))
    .map((route) => ({ ...route, isAlias: mounts.some((mount) => mount.directory.contains(route.source!)) }));
  if (lists.length === 0 && copiedRoutes.length === 0) return undefined;
  const hasOtherServer = frameworks.some(({ framework, config }) => config.isServer && !framework.listRoutes);
  return {
    ...lists[0],
    routes: [...lists.flatMap(({ routes }) => routes), ...copiedRoutes],
    redirects: lists.flatMap(({ redirects = [] }) => redirects),
    gaps: lists.flatMap(({ gaps = [] }) => gaps),
    isComplete: lists.length > 0 && !hasOtherServer && lists.every(({ isComplete }) => isComplete),
  };
}

/** Returns the renderers of the project's generators. */
export function listProjectRenderers({ directory, frameworks }: Project, files: ProjectFiles): MarkdownRenderer[] {
  const reader = new ProjectReader(directory, files);
  return frameworks.flatMap(
    ({ framework: { createRenderer } }) => (createRenderer && reader.query(createRenderer)) ?? [],
  );
}

/** Returns the first reason that one of the project's frameworks gives for `missing`. */
export function explainByFramework(
  project: Project,
  missing: MissingFile,
  files: ProjectFiles,
): FrameworkReason | undefined {
  const reader = new ProjectReader(project.directory, files);
  return project.frameworks
    .values()
    .map(({ framework }) => framework.explainMissingFile?.(missing, reader))
    .find(Boolean);
}
