// Reads Hugo's configuration, from one file and from config/: https://gohugo.io/configuration/introduction/
import { posix } from 'node:path';
import { File, type Directory } from '../../../fs/tree.ts';
import { splitSegments } from '../../../url/path.ts';
import { mergeSettings } from '../../content/merge-settings.ts';
import { memoizeByProject } from '../../content/queries.ts';
import { removeExtension } from '../../content/route-collector.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isPlainObject,
  UNKNOWN,
} from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';

const FORMATS = ['toml', 'yaml', 'yml', 'json'];
export const listConfigNames = (stem: string): string[] => FORMATS.map((format) => `${stem}.${format}`);

export interface HugoMount {
  /** A path from the project's directory. */
  source: string;
  /** The component, such as `content`, and the path below it. */
  component: string;
  target: string;
  language?: string | undefined;
}

export interface HugoSettings {
  /** Its keys are in lower case, as Hugo ignores their case. */
  config: unknown;
  /** The enabled languages, the default one first. */
  languages: string[];
  /** The project's mounts, then those of its themes. */
  mounts: HugoMount[];
  /** The themes and modules that are not in the workspace. */
  missingModules: string[];
}

/** Returns `data` with its keys in lower case, at every depth. */
export function lowerCaseKeys(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(lowerCaseKeys);
  if (!isPlainObject(data)) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key.toLowerCase(), lowerCaseKeys(value)]));
}

function readConfigFile(file: File, project: ProjectReader): unknown {
  const data = lowerCaseKeys(project.readData(file));
  const [key, language] = removeExtension(file.name).toLowerCase().split('.') as [string, string?];
  // A file may repeat the root key that its name stands for.
  const isWrapped =
    key === 'hugo' || key === 'config' || (getEntries(data).length === 1 && getSetting(data, key) !== undefined);
  const rooted = isWrapped || (key === 'languages' && language) ? data : { [key]: data };
  return language ? { languages: { [language]: rooted } } : rooted;
}

function readConfig(root: string, project: ProjectReader): unknown {
  const rootFile = project.findFile(...['hugo', 'config'].flatMap((stem) => listConfigNames(`${root}/${stem}`)));
  const directoryFiles = ['_default', 'production']
    .flatMap((environment) => project.findDirectories(`${root}/config/${environment}`))
    .flatMap((directory) => directory.listChildren())
    .filter((entry): entry is File => entry instanceof File && /\.(?:toml|ya?ml|json)$/.test(entry.name));
  return [rootFile ?? [], directoryFiles]
    .flat()
    .map((file) => readConfigFile(file, project))
    .reduce(mergeSettings, {});
}

/** The flags of the host's build command that publish further pages. */
function readBuildFlags(project: ProjectReader): Record<string, true> {
  const command = String(getSetting(project.readData(project.findFile('netlify.toml')), 'build', 'command'));
  const flags = { builddrafts: /\s(?:-D|--buildDrafts)\b/, buildfuture: /\s(?:-F|--buildFuture)\b/ };
  return Object.fromEntries(
    Object.entries(flags).flatMap(([key, pattern]) => (pattern.test(command) ? [[key, true]] : [])),
  );
}

const DIRECTORY_SETTINGS = { content: 'contentdir', static: 'staticdir', layouts: 'layoutdir', assets: 'assetdir' };

/** Returns the mounts of the module in `root`. A component with no entry in `declared` has its default directory. */
function listMounts(root: string, config: unknown, declared: unknown[]): HugoMount[] {
  const mounts = declared.flatMap((mount): HugoMount[] => {
    const [source, target] = [getString(mount, 'source'), getString(mount, 'target')];
    if (!isKnown(source) || !isKnown(target)) return [];
    const [component = '', ...segments] = splitSegments(target);
    const language = [getString(mount, 'lang'), ...getStrings(mount, 'sites', 'matrix', 'languages')].find(isKnown);
    return [
      { source: posix.join(root, source), component, target: segments.join('/'), language: language?.toLowerCase() },
    ];
  });
  const defaults = Object.entries(DIRECTORY_SETTINGS).flatMap(([component, key]) => {
    if (mounts.some((mount) => mount.component === component)) return [];
    const toMounts = (settings: unknown, language?: string) =>
      getEntries(settings)
        .filter(([name]) => name.replace(/\d+$/, '') === key)
        .flatMap(([, paths]) => getStrings(paths).filter(isKnown))
        .map((path) => ({ source: posix.join(root, path), component, target: '', language }));
    const languages = getEntries(config, 'languages');
    const localized = languages.flatMap(([language, settings]) => toMounts(settings, language));
    const shared = toMounts(config);
    if (component === 'content' && localized.length > 0 && localized.length === languages.length) return localized;
    return [...localized, ...(shared.length > 0 ? shared : toMounts({ [key]: component }))];
  });
  return [...mounts, ...defaults];
}

export const readSettings = memoizeByProject((project: ProjectReader): HugoSettings => {
  const config = mergeSettings(readConfig('.', project), readBuildFlags(project));
  const mounts = listMounts('.', config, getList(config, 'module', 'mounts'));
  const missingModules: string[] = [];
  const themesPath = [getString(config, 'themesdir')].find(isKnown) ?? 'themes';
  const listImports = (settings: unknown) => [
    ...getStrings(settings, 'theme').map((path) => ({ path })),
    ...getList(settings, 'module', 'imports'),
  ];
  const visited = new Set<Directory>([project.directory]);
  const imports = listImports(config);
  for (const entry of imports) {
    const name = [getString(entry, 'path')].find(isKnown) ?? '';
    const root = [`${themesPath}/${name}`, `_vendor/${name}`].find(
      (path) => project.findDirectories(path)[0]?.entries.size,
    );
    const declared = getList(entry, 'mounts');
    const directory = root === undefined ? undefined : project.findDirectories(root)[0]!;
    if (!directory) missingModules.push(name);
    else if (!visited.has(directory)) {
      visited.add(directory);
      const moduleConfig = readConfig(root!, project);
      mounts.push(...listMounts(root!, {}, declared.length > 0 ? declared : getList(moduleConfig, 'module', 'mounts')));
      imports.push(...listImports(moduleConfig));
    }
  }

  const defaultLanguage = getString(config, 'defaultcontentlanguage') ?? 'en';
  const disabled = getStrings(config, 'disablelanguages')
    .filter(isKnown)
    .map((name) => name.toLowerCase());
  const enabled = getEntries(config, 'languages')
    .filter(([name, settings]) => !disabled.includes(name) && getSetting(settings, 'disabled') !== true)
    .map(([name]) => name);
  const languages = [...new Set([defaultLanguage === UNKNOWN ? 'en' : defaultLanguage.toLowerCase(), ...enabled])];
  return { config, languages, mounts, missingModules };
});

/** Returns the setting at `keys` for `language`, which may override the site's. */
export const getLanguageSetting = ({ config }: HugoSettings, language: string, ...keys: string[]): unknown =>
  getSetting(config, 'languages', language, ...keys) ?? getSetting(config, ...keys);

export const findComponentDirectories = (
  { mounts }: HugoSettings,
  component: string,
  project: ProjectReader,
): Directory[] =>
  mounts.filter((mount) => mount.component === component).flatMap(({ source }) => project.findDirectories(source));
