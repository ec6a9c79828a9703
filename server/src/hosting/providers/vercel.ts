// Vercel: path normalization, `routes`, `redirects`, then files and functions, then `rewrites`.
import { asArray, asString, findMatchingFiles, getProperty, isRecord } from '../../fs/project-files.ts';
import { Directory, type File } from '../../fs/tree.ts';
import type { UrlPath } from '../../url/path.ts';
import { createFunctionRule, listFunctionFiles } from '../function-routes.ts';
import { ANY_PATH, createRegexPattern } from '../patterns/path-pattern.ts';
import { parsePathToRegexp } from '../patterns/path-to-regexp.ts';
import type { HostingConfig, HostingContext, HostingProvider } from '../provider.ts';
import { createServerRule, REWRITE_STATUS, type RedirectRule } from '../redirect-rule.ts';
import { createRuleDataLanguage } from '../rule-file-languages.ts';
import { createSpanFinder } from '../source-spans.ts';
import type { UrlStyle } from '../url-style.ts';
import { insertRedirectObjects } from '../rule-edits.ts';

function addTrailingSlash(urlPath: UrlPath): UrlPath | undefined {
  if (urlPath[0] === '.well-known') return undefined;
  if (urlPath.at(-1) !== '') return urlPath.at(-1)!.includes('.') ? undefined : [...urlPath, ''];
  return /.\.\w+$/.test(urlPath.at(-2) ?? '') ? urlPath.slice(0, -1) : undefined;
}

const removeTrailingSlash = (urlPath: UrlPath) =>
  urlPath.length > 1 && urlPath.at(-1) === '' ? urlPath.slice(0, -1) : undefined;

function removeHtmlExtension(urlPath: UrlPath): UrlPath | undefined {
  const barePath = removeTrailingSlash(urlPath) ?? urlPath;
  const name = barePath.at(-1)!;
  if (name === 'index' || name === 'index.html') return barePath.length > 1 ? barePath.slice(0, -1) : [''];
  return name.endsWith('.html') ? barePath.with(-1, name.slice(0, -'.html'.length)) : undefined;
}

function createUrlStyle(cleanUrls: boolean, trailingSlash: boolean | undefined): UrlStyle {
  const allForms = { extension: 'extension', bare: 'bare', slash: 'slash' } as const;
  const normalizeSlash = trailingSlash ? addTrailingSlash : removeTrailingSlash;
  return {
    page: cleanUrls ? allForms : { extension: 'extension' },
    index: cleanUrls ? { ...allForms, stem: 'stem' } : allForms,
    ...((cleanUrls || trailingSlash === false) && { indexAddress: 'slash' }),
    normalizePath(urlPath) {
      const cleanPath = cleanUrls ? removeHtmlExtension(urlPath) : undefined;
      return (trailingSlash === undefined ? undefined : normalizeSlash(cleanPath ?? urlPath)) ?? cleanPath;
    },
  };
}

/** Created once, so that equal configurations compare equal. Indexed by `cleanUrls`, then by `trailingSlash`. */
const URL_STYLES = [false, true].map(
  (cleanUrls) =>
    new Map<unknown, UrlStyle>([undefined, false, true].map((slash) => [slash, createUrlStyle(cleanUrls, slash)])),
);

type SpanFinder = ReturnType<typeof createSpanFinder>;

const hasConditions = (rule: unknown) => ['has', 'missing'].some((key) => asArray(getProperty(rule, key)).length > 0);
/** A redirect for one host name is for another domain than the site's own. */
const isForOtherHost = (rule: unknown) =>
  asArray(getProperty(rule, 'has')).some((condition) => getProperty(condition, 'type') === 'host');

/** A computed list or entry, in a script, may answer any path. */
function readRuleList(list: unknown, file: File, readRule: (rule: object) => RedirectRule[]): RedirectRule[] {
  return [list ?? []].flat().flatMap((rule) => (isRecord(rule) ? readRule(rule) : [createServerRule(ANY_PATH, file)]));
}

function readPathRule(rule: object, isRedirect: boolean, file: File, findSpan: SpanFinder): RedirectRule[] {
  const [source, destination] = [asString(getProperty(rule, 'source')), asString(getProperty(rule, 'destination'))];
  const spans = { sourceSpan: findSpan('source', source), destinationSpan: findSpan('destination', destination) };
  if (isRedirect && isForOtherHost(rule)) return [];
  const redirectStatus = getProperty(rule, 'permanent') === false ? 307 : 308;
  return [
    {
      pattern: source ? parsePathToRegexp(source, false) : ANY_PATH,
      destination: source && destination,
      status: Number(asStatus(getProperty(rule, 'statusCode')) ?? (isRedirect ? redirectStatus : REWRITE_STATUS)),
      isForced: isRedirect && source !== undefined,
      isConditional: hasConditions(rule),
      continuesOnMiss: !isRedirect,
      file,
      ...spans,
    },
  ];
}

const asStatus = (value: unknown) => (typeof value === 'number' ? value : undefined);

/** The routes before `{"handle": "filesystem"}` precede files. */
function readRoutes(routes: unknown, file: File, findSpan: SpanFinder): RedirectRule[] {
  let phase: unknown;
  return readRuleList(routes, file, (route) => {
    phase = getProperty(route, 'handle') ?? phase;
    const source = asString(getProperty(route, 'src') ?? getProperty(route, 'source'));
    const location = asString(getProperty(route, 'headers', 'Location') ?? getProperty(route, 'headers', 'location'));
    const destination = location ?? asString(getProperty(route, 'dest') ?? getProperty(route, 'destination'));
    const status = asStatus(getProperty(route, 'status')) ?? REWRITE_STATUS;
    const continues = getProperty(route, 'continue') === true;
    if (!source || phase === 'hit' || phase === 'error' || (continues && !destination)) return [];
    if (location && isForOtherHost(route)) return [];
    const regex = `^${source.replace(/^\^|(?<!\\)\$$/g, '')}$`;
    return [
      {
        pattern: createRegexPattern(regex, getProperty(route, 'caseSensitive') !== true),
        destination: destination ?? '$0',
        status,
        isForced: phase === undefined,
        isConditional: hasConditions(route) || getProperty(route, 'methods') !== undefined,
        continuesOnMiss: continues || getProperty(route, 'check') === true,
        file,
        sourceSpan: findSpan('src', source),
        destinationSpan: findSpan(location ? 'Location' : 'dest', destination),
      },
    ];
  });
}

/** A file in `api/` is a function, with and without its extension. Routing middleware may answer what it matches. */
function readFunctionRules(directory: Directory, { readExport, isBuilt }: HostingContext): RedirectRule[] {
  const functionRules = listFunctionFiles(directory.find(['api'])).flatMap((file) => {
    const names = directory.getSegmentsTo(file);
    return [names, names.with(-1, file.name.replace(/\.\w+$/, ''))].map((path) => createFunctionRule(path, file));
  });
  // A framework's middleware is accounted for in its own route list.
  const middlewareRules = (isBuilt ? [] : findMatchingFiles(directory, /^middleware\.[jt]s$/)).flatMap((file) =>
    [getProperty(readExport(file, 'config'), 'matcher')]
      .flat()
      .map((matcher) =>
        createServerRule(typeof matcher === 'string' ? parsePathToRegexp(matcher, true) : ANY_PATH, file),
      ),
  );
  return [...functionRules, ...middlewareRules];
}

function readConfig(context: HostingContext): HostingConfig {
  const { files, configFile, siteDirectories, readExport } = context;
  const config = configFile?.name.endsWith('.ts') ? readExport(configFile, 'config') : files.readData(configFile);
  const cleanUrls = context.cleanUrls ?? getProperty(config, 'cleanUrls') === true;
  const urlStyles = URL_STYLES[Number(cleanUrls)]!;
  const urlStyle = urlStyles.get(getProperty(config, 'trailingSlash')) ?? urlStyles.get(undefined)!;
  const functionRules = readFunctionRules(configFile?.parent ?? siteDirectories.at(-1)!, context);
  if (!configFile) return { urlStyle, rules: functionRules };

  const findSpan = createSpanFinder(files.readText(configFile));
  const readPathRules = (key: string) =>
    readRuleList(getProperty(config, key), configFile, (rule) =>
      readPathRule(rule, key === 'redirects', configFile, findSpan),
    );
  const routes = readRoutes(getProperty(config, 'routes'), configFile, findSpan);
  // Builders other than the static one, and files of bulk redirects, are not read.
  const hasUnreadRoutes =
    getProperty(config, 'bulkRedirectsPath') !== undefined ||
    asArray(getProperty(config, 'builds')).some((build) => getProperty(build, 'use') !== '@vercel/static');
  const ignoreFile = context.isBuilt ? undefined : configFile.parent.peek('.vercelignore');
  return {
    urlStyle,
    rules: [
      ...routes.filter(({ isForced }) => isForced),
      ...readPathRules('redirects'),
      ...functionRules,
      ...routes.filter(({ isForced }) => !isForced),
      ...readPathRules('rewrites'),
      ...(hasUnreadRoutes || !isRecord(config) ? [createServerRule(ANY_PATH, configFile)] : []),
    ],
    ...(ignoreFile && {
      unpublished: {
        directory: ignoreFile.parent,
        patterns: files.readText(ignoreFile).split(/\r?\n/),
        cause: ignoreFile.name,
      },
    }),
  };
}

export const vercel: HostingProvider = {
  id: 'vercel',
  configFileNames: ['vercel.json', 'vercel.ts'],
  ruleLanguages: [createRuleDataLanguage('vercel.json', ['destination', 'dest', 'Location'])],
  domainSuffixes: ['.vercel.app'],
  reservedSegments: ['cdn-cgi', '_vercel'],
  listPublishDirectories(configFile, files) {
    const config = configFile.name.endsWith('.json') ? files.readData(configFile) : undefined;
    const path = asString(getProperty(config, 'outputDirectory'));
    if (path) return [{ path }];
    if (getProperty(config, 'builds') !== undefined) return [];
    if (configFile.parent.find(['public']) instanceof Directory) return [{ path: 'public', isDefault: true }];
    return configFile.parent.peek('index.html') ? [{ path: '.', isDefault: true }] : [];
  },
  readConfig,
  addRedirects: (redirects, context) =>
    context.configFile?.name === 'vercel.json'
      ? insertRedirectObjects(context.configFile, redirects, context, {
          escapeSource: (path) => path.replace(/[():*+?{}]/g, '\\$&'),
          objectPath: [],
          statusProperty: '"permanent": true',
        })
      : undefined,
};
