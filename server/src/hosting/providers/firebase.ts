// Firebase Hosting: `redirects`, then files, then `rewrites`.
import { resolveFilePath } from '../../fs/file-system.ts';
import { asArray, asString, getProperty, type ProjectFiles } from '../../fs/project-files.ts';
import type { File } from '../../fs/tree.ts';
import {
  ANY_PATH,
  createLiteralPattern,
  createRegexPattern,
  escapeRegex,
  type PathPattern,
} from '../patterns/path-pattern.ts';
import { parsePathToRegexp } from '../patterns/path-to-regexp.ts';
import type { HostingConfig, HostingContext, HostingProvider } from '../provider.ts';
import { createServerRule, REWRITE_STATUS, type RedirectRule } from '../redirect-rule.ts';
import { createRuleDataLanguage } from '../rule-file-languages.ts';
import { createSpanFinder } from '../source-spans.ts';
import { createCanonicalUrlStyle, PLAIN_URL_STYLE, type UrlStyle } from '../url-style.ts';
import { insertRedirectObjects } from '../rule-edits.ts';

const GLOB_TOKEN = /\/\*\*(?=\/)|(?<=\/)\*\*(?=$|[,}])|[@?*+!]\(|\[[^\]]+\]|./gs;
const GLOB_REGEXES = new Map([
  ['/**', '(?:/.*)?'],
  ['**', '.*'],
  ['?', '[^/]'],
]);

function convertGlobToRegex(glob: string): string {
  // For each open `{` or extglob: the token that separates its alternatives, the one that ends it, and its regex end.
  const openGroups: [separator: string, closer: string, regex: string][] = [];
  return glob.replace(GLOB_TOKEN, (token, offset: number) => {
    const [separator, closer] = openGroups.at(-1) ?? [];
    if (token === separator) return '|';
    if (token === closer) return openGroups.pop()![2];
    if (token === '{') return (openGroups.push([',', '}', ')']), '(?:');
    if (token === '!(') return (openGroups.push(['|', ')', ')(?:/|$))[^/]*']), '(?!(?:');
    if (/^.\($/.test(token)) return (openGroups.push(['|', ')', `)${token[0]!.replace('@', '')}`]), '(?:');
    if (token === '*') return glob[offset - 1] === '/' && /^\/?$/.test(glob[offset + 1] ?? '') ? '[^/]+' : '[^/]*';
    if (/^\[.+\]$/.test(token)) return token.replace(/^\[!/, '[^');
    return GLOB_REGEXES.get(token) ?? escapeRegex(token);
  });
}

/** A glob's `:name` is a capture only if the destination of its redirect uses one. */
function parseGlob(source: string, hasCaptures: boolean): PathPattern {
  const isNegated = source.startsWith('!');
  const glob = source.replace(/^!?\/*/, '/');
  if (hasCaptures) return parsePathToRegexp(glob.replace(/(?<!:\w+)\*+/g, '(.*)'), true);
  if (!isNegated && !/[*?[{(]/.test(glob)) return createLiteralPattern(glob, !glob.endsWith('/'));
  const regex = `${convertGlobToRegex(glob)}/?$`;
  return createRegexPattern(isNegated ? `^(?!${regex}).*` : `^${regex}`);
}

function getUrlStyle(cleanUrls: boolean, trailingSlash: unknown): UrlStyle {
  const form = trailingSlash ? 'slash' : 'bare';
  if (typeof trailingSlash !== 'boolean') {
    if (!cleanUrls) return PLAIN_URL_STYLE;
    const index = { extension: 'bare', stem: 'bare', bare: 'bare', slash: 'slash' } as const;
    return { page: { extension: 'bare', bare: 'bare' }, index, indexAddress: 'slash', prefersIndex: true };
  }
  if (cleanUrls) return { ...createCanonicalUrlStyle(form, form), prefersIndex: true };
  const index = { extension: 'extension', bare: form, slash: form } as const;
  return { page: PLAIN_URL_STYLE.page, index, ...(!trailingSlash && { indexAddress: form }) };
}

/** `hosting` is one site, or a list of them. */
const listSiteConfigs = (configFile: File | undefined, files: ProjectFiles) =>
  [getProperty(files.readData(configFile), 'hosting') ?? []].flat();

function readRules(siteConfig: unknown, file: File, findSpan: ReturnType<typeof createSpanFinder>): RedirectRule[] {
  return ['redirects', 'rewrites'].flatMap((listKey) =>
    asArray(getProperty(siteConfig, listKey)).flatMap((rule): RedirectRule[] => {
      const isRedirect = listKey === 'redirects';
      const sourceKey = ['glob', 'source', 'regex'].find((key) => asString(getProperty(rule, key)));
      if (!sourceKey) return [];
      const source = asString(getProperty(rule, sourceKey))!;
      const destination = asString(getProperty(rule, 'destination'));
      const hasCaptures = isRedirect && /(?:^|\/):/.test(destination ?? '');
      return [
        {
          pattern: sourceKey === 'regex' ? createRegexPattern(source) : parseGlob(source, hasCaptures),
          destination,
          status: isRedirect ? Number(getProperty(rule, 'type') ?? 301) : REWRITE_STATUS,
          isForced: isRedirect,
          isConditional: false,
          file,
          sourceSpan: findSpan(sourceKey, source),
          destinationSpan: findSpan('destination', destination),
        },
      ];
    }),
  );
}

function readConfig({ files, configFile, root, cleanUrls, isBuilt }: HostingContext): HostingConfig {
  const siteConfigs = listSiteConfigs(configFile, files);
  const publishesRoot = (config: unknown) =>
    resolveFilePath(configFile!.parent.path, `./${asString(getProperty(config, 'public')) ?? ''}`) === root.path;
  const siteIndex = Math.max(0, siteConfigs.findIndex(publishesRoot));
  const siteConfig = siteConfigs[siteIndex];
  const urlStyle = getUrlStyle(
    cleanUrls ?? getProperty(siteConfig, 'cleanUrls') === true,
    getProperty(siteConfig, 'trailingSlash'),
  );
  if (!configFile) return { urlStyle, rules: [] };

  // The earlier sites' rules are read too, so that equal values are located in order.
  const findSpan = createSpanFinder(files.readText(configFile));
  const rules = siteConfigs.map((config) => readRules(config, configFile, findSpan))[siteIndex] ?? [];
  // Localized content is served from another directory, by the visitor's language and country.
  if (getProperty(siteConfig, 'i18n')) rules.push(createServerRule(ANY_PATH, configFile));
  // Each glob is relative to the public directory.
  const patterns = asArray(getProperty(siteConfig, 'ignore')).flatMap(
    (glob) => asString(glob)?.replace(/^\/?/, '/') ?? [],
  );
  // `**/.*` leaves out a hidden file, but not the files in a hidden directory such as `.well-known`.
  const unpublished = { directory: root, patterns: [...patterns, '!.*/'], cause: configFile.name };
  return { urlStyle, rules, ...(!isBuilt && patterns.length > 0 && { unpublished }) };
}

export const firebase: HostingProvider = {
  id: 'firebase',
  configFileNames: ['firebase.json'],
  isOwnConfig: (configFile, files) => listSiteConfigs(configFile, files).length > 0 || !files.readData(configFile),
  ruleLanguages: [createRuleDataLanguage('firebase.json', ['destination'])],
  domainSuffixes: ['.web.app', '.firebaseapp.com'],
  reservedSegments: ['cdn-cgi', '__'],
  listPublishDirectories: (configFile, files) =>
    listSiteConfigs(configFile, files).flatMap((config) => {
      const path = asString(getProperty(config, 'public'));
      return path ? [{ path }] : [];
    }),
  readConfig,
  addRedirects: (redirects, context) =>
    context.configFile &&
    insertRedirectObjects(context.configFile, redirects, context, {
      escapeSource: (path) => path.replace(/[*(]/g, '[$&]'),
      objectPath: ['hosting'],
      statusProperty: '"type": 301',
    }),
};
