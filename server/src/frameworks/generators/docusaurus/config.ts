// Reads docusaurus.config.js into the content roots of its docs, blog and pages plugins:
// https://docusaurus.io/docs/api/docusaurus-config
import type { Directory } from '../../../fs/tree.ts';
import { getPluginName } from '../../content/mdx-components.ts';
import { memoizeByProject } from '../../content/queries.ts';
import {
  Call,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isUnknown,
  UNKNOWN,
  Closure,
  getReturnValue,
} from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';

export type ContentKind = 'docs' | 'blog' | 'pages';

/** One plugin instance's content, or one version of it, in one locale. */
export interface ContentRoot {
  kind: ContentKind;
  options: unknown;
  /** The localized directory if it exists, then the default locale's. */
  directories: Directory[];
  /** The URL prefix below `baseUrl`, with a slash at each end. */
  urlPrefix: string;
  /** The locale's URL segment. It is empty for the default locale. */
  localePath: string[];
}

export interface DocusaurusSettings {
  config: unknown;
  roots: ContentRoot[];
  /** The plugins that add no Markdown content. */
  otherPlugins: [name: string, options: unknown][];
  /** The URL prefix of each locale. */
  localePrefixes: string[];
  /** The settings that decide URLs, but whose values are not known. */
  unknownSettings: string[];
}

const DEFAULTS = {
  docs: { path: 'docs', routeBasePath: 'docs' },
  blog: { path: 'blog', routeBasePath: 'blog' },
  pages: { path: 'src/pages', routeBasePath: '/' },
};

function getModuleName(entry: unknown): string {
  const [module] = getList(entry);
  // `require.resolve('name')`
  return getPluginName(module instanceof Call && typeof module.args[0] === 'string' ? module.args[0] : module);
}

/** A plugin that the configuration defines adds routes and files only in these lifecycle methods. */
function isRoutelessPlugin(plugin: unknown): boolean {
  const methods = plugin instanceof Closure ? getReturnValue(plugin) : UNKNOWN;
  return ['contentLoaded', 'allContentLoaded', 'postBuild'].every((name) => getSetting(methods, name) === undefined);
}

function listPlugins(config: unknown): [name: string, options: unknown][] {
  const toEntry = (entry: unknown): [string, unknown] => [getModuleName(entry), getList(entry)[1] ?? {}];
  const fromPresets = getList(config, 'presets')
    .filter(Boolean)
    .map(toEntry)
    .flatMap(([name, options]): [string, unknown][] => {
      if (!/classic$|preset-openapi|internaldocs/.test(name) && options !== UNKNOWN) return [[name, options]];
      return Object.keys(DEFAULTS).flatMap((kind) =>
        getSetting(options, kind) === false ? [] : [[`content-${kind}`, getSetting(options, kind) ?? {}]],
      );
    });
  const plugins = getList(config, 'plugins').filter((entry) => entry && !isRoutelessPlugin(getList(entry)[0]));
  return [...fromPresets, ...plugins.map(toEntry)];
}

/** Returns each version of a docs plugin: its name, its directory's path and its URL segment. */
function listVersions(options: unknown, id: string | undefined, path: string, project: ProjectReader) {
  const prefix = id === undefined ? '' : `${id}_`;
  const released =
    getSetting(options, 'disableVersioning') === true
      ? []
      : getStrings(project.readData(project.findFile(`${prefix}versions.json`))).filter(isKnown);
  const all = [...(getSetting(options, 'includeCurrentVersion') === false ? [] : ['current']), ...released];
  const included = getSetting(options, 'onlyIncludeVersions');
  const names =
    Array.isArray(included) && !included.some(isUnknown) ? all.filter((name) => included.includes(name)) : all;
  const lastVersion =
    [getString(options, 'lastVersion')].find(isKnown) ?? names.find((name) => name !== 'current') ?? 'current';
  return names.map((name) => {
    const segment = getSetting(options, 'versions', name, 'path');
    const defaultSegment = name === lastVersion ? '' : name.replace(/^current$/, 'next');
    return {
      name: name === 'current' ? name : `version-${name}`,
      path: name === 'current' ? path : `${prefix}versioned_docs/version-${name}`,
      segment: typeof segment === 'string' ? segment : defaultSegment,
    };
  });
}

export const readSettings = memoizeByProject((project: ProjectReader): DocusaurusSettings => {
  const file = project.findScript('docusaurus.config');
  const { config } = project.evaluateScript(file);
  const unknownSettings: string[] = [];
  const getKnownString = (data: unknown, key: string, defaultValue: string) => {
    const value = getSetting(data, key);
    if (isUnknown(value)) unknownSettings.push(key);
    return typeof value === 'string' ? value : defaultValue;
  };
  const i18n = getSetting(config, 'i18n');
  const defaultLocale = [getString(i18n, 'defaultLocale')].find(isKnown) ?? 'en';
  const i18nPath = [getString(i18n, 'path')].find(isKnown) ?? 'i18n';
  const listed = getStrings(i18n, 'locales');
  const translated = listed.includes(UNKNOWN) ? project.findDirectories(`${i18nPath}/*`).map(({ name }) => name) : [];
  const locales = [...new Set([defaultLocale, ...listed.filter(isKnown), ...translated])];
  const getLocalePrefix = (locale: string) => (locale === defaultLocale ? '/' : `/${locale}/`);

  const roots: ContentRoot[] = [];
  const otherPlugins: DocusaurusSettings['otherPlugins'] = [];
  for (const [name, options] of listPlugins(config)) {
    const kind = /content-(docs|blog|pages)$/.exec(name)?.[1] as ContentKind | undefined;
    if (!kind) {
      otherPlugins.push([name, options]);
      continue;
    }
    const id = [getString(options, 'id')].find((value): value is string => isKnown(value) && value !== 'default');
    const path = getKnownString(options, 'path', DEFAULTS[kind].path);
    const routeBasePath = getKnownString(options, 'routeBasePath', DEFAULTS[kind].routeBasePath);
    if (kind === 'docs') {
      unknownSettings.push(
        ...['versions', 'lastVersion', 'numberPrefixParser'].filter((key) => isUnknown(getSetting(options, key))),
      );
    }
    const versions = kind === 'docs' ? listVersions(options, id, path, project) : [{ name: '', path, segment: '' }];
    for (const locale of locales) {
      const localeDirectory = [getString(i18n, 'localeConfigs', locale, 'path')].find(isKnown) ?? locale;
      for (const version of versions) {
        const localizedPath = `${i18nPath}/${localeDirectory}/docusaurus-plugin-content-${kind}${id ? `-${id}` : ''}/${version.name}`;
        roots.push({
          kind,
          options,
          directories: [localizedPath, version.path].flatMap((directory) => project.findDirectories(directory)),
          urlPrefix: `${getLocalePrefix(locale)}${routeBasePath}/${version.segment}/`.replace(/\/+/g, '/'),
          localePath: locale === defaultLocale ? [] : [locale],
        });
      }
    }
  }
  return { config, roots, otherPlugins, localePrefixes: locales.map(getLocalePrefix), unknownSettings };
});
