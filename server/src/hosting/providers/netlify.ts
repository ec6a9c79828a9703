// Netlify: `_redirects`, then netlify.toml, after the functions that declare a path.
import { asArray, asString, getEntries, getProperty, type ProjectFiles } from '../../fs/project-files.ts';
import type { File } from '../../fs/tree.ts';
import { splitSegments } from '../../url/path.ts';
import { listFunctionFiles, SCRIPT_EXTENSION } from '../function-routes.ts';
import {
  createLiteralPattern,
  createRegexPattern,
  escapeRegex,
  matchPattern,
  type PathPattern,
} from '../patterns/path-pattern.ts';
import { parsePathToRegexp } from '../patterns/path-to-regexp.ts';
import { findSiteFile, type HostingConfig, type HostingContext, type HostingProvider } from '../provider.ts';
import { createServerRule, REWRITE_STATUS, type RedirectRule } from '../redirect-rule.ts';
import { createRuleDataLanguage, createRuleLinesLanguage } from '../rule-file-languages.ts';
import { createSpanFinder, tokenizeLines } from '../source-spans.ts';
import { CLEAN_URL_STYLE, PLAIN_URL_STYLE, type UrlStyle } from '../url-style.ts';
import {
  insertRedirectLines,
  insertRedirectTables,
  type Insertion,
  type NewRedirect,
  type RedirectWriterContext,
} from '../rule-edits.ts';

const DEFAULT_STATUS = 301;
const PRETTY_URL_STYLE: UrlStyle = { ...CLEAN_URL_STYLE, page: { ...CLEAN_URL_STYLE.page, slash: 'bare' } };
/** With Pretty URLs off, every form is served and none is redirected. */
const VERBATIM_URL_STYLE: UrlStyle = {
  page: { ...CLEAN_URL_STYLE.page, slash: 'slash' },
  index: { ...CLEAN_URL_STYLE.index, bare: 'bare' },
};

/** A placeholder is a whole segment. A splat is a whole segment too, or the end of the last one. */
function parseSource(source: string): Pick<RedirectRule, 'origin' | 'pattern'> {
  const [, origin, path] = /^(https?:\/\/[^/]*)?\/?(.*?)\/?$/s.exec(source)!;
  if (!/(?:^|\/):|\*/.test(path!)) return { origin, pattern: createLiteralPattern(`/${path}`, true) };
  const regexes = path!.split('/').map((segment, index, { length }) => {
    const isLast = index === length - 1;
    if (segment.startsWith(':')) return /^:\w+$/.test(segment) ? `/(?<${segment.slice(1)}>[^/]+)` : '/([^/]+)';
    if (segment === '*') return '(?:/(?<splat>.*))?';
    const isPrefix = isLast && /^[^*]+\*$/.test(segment);
    return isPrefix ? `/${escapeRegex(segment.slice(0, -1))}/?(?<splat>.*)` : `/${escapeRegex(segment)}`;
  });
  return { origin, pattern: createRegexPattern(`^${regexes.join('')}/?$`) };
}

/** Netlify skips a splat redirect for the paths under its own destination, if the rule would match that again. */
function excludeDestination(rule: RedirectRule): RedirectRule {
  const { pattern, destination = '', status } = rule;
  const prefix = destination.replace(/:splat.*/s, '');
  const endsWithSplat = 'regex' in pattern && /\(\.\*\)(?:\)\?)?\/\?\$$/.test(pattern.regex);
  const wouldLoop =
    endsWithSplat &&
    status !== REWRITE_STATUS &&
    !destination.startsWith('/:') &&
    prefix.startsWith('/') &&
    matchPattern(pattern, prefix);
  return wouldLoop ? { ...rule, pattern: { ...pattern, excludingRegex: `^${escapeRegex(prefix)}` } } : rule;
}

/** A rule that has a splat and no destination forwards to its own path. */
const getForwardDestination = (source: string) => (source.endsWith('/*') ? `${source.slice(0, -1)}:splat` : undefined);

/** A line is `from [query=:value…] to [status[!]] [Condition=value…]`. */
function readRedirectsFile(file: File | undefined, files: ProjectFiles): RedirectRule[] {
  return tokenizeLines(files.readText(file)).flatMap(([source, ...tokens]): RedirectRule[] => {
    const isCondition = ({ value }: { value: string }) => /^[\w-]+=/.test(value);
    const operands = tokens.filter((token) => !isCondition(token));
    const destinationToken = /^\d+!?$/.test(operands[0]?.value ?? '') ? undefined : operands.shift();
    const destination = destinationToken?.value ?? getForwardDestination(source!.value);
    if (destination === undefined) return [];
    const statusText = operands[0]?.value ?? String(DEFAULT_STATUS);
    const status = Number.parseInt(statusText);
    // Netlify's parser rejects these lines, but older deployments accepted them.
    const isUnrecognized = Number.isNaN(status) || !/^(?:\/|https?:\/\/)/.test(destination);
    return [
      {
        ...parseSource(source!.value),
        destination,
        status: status || DEFAULT_STATUS,
        isForced: statusText.endsWith('!'),
        isConditional:
          isUnrecognized || tokens.some((token) => isCondition(token) && !/^Sign(?:ed)?=/i.test(token.value)),
        file: file!,
        sourceSpan: source!.span,
        destinationSpan: destinationToken?.span,
      },
    ];
  });
}

function readConfigRedirects(file: File, files: ProjectFiles): RedirectRule[] {
  const findSpan = createSpanFinder(files.readText(file));
  return asArray(getProperty(files.readData(file), 'redirects')).flatMap((rule): RedirectRule[] => {
    const sourceKey = getProperty(rule, 'from') === undefined ? 'origin' : 'from';
    const destinationKey = getProperty(rule, 'to') === undefined ? 'destination' : 'to';
    const source = asString(getProperty(rule, sourceKey));
    const destination = asString(getProperty(rule, destinationKey)) ?? getForwardDestination(source ?? '');
    if (!source || !destination) return [];
    const conditions = ['conditions', 'query', 'params', 'parameters'].flatMap((key) =>
      getEntries(getProperty(rule, key)),
    );
    return [
      {
        ...parseSource(source),
        destination,
        status: Number(getProperty(rule, 'status')) || DEFAULT_STATUS,
        isForced: getProperty(rule, 'force') === true,
        isConditional: conditions.length > 0,
        file,
        sourceSpan: findSpan(sourceKey, source),
        destinationSpan: findSpan(destinationKey, destination),
      },
    ];
  });
}

/** A declaration has `path` in URLPattern's syntax, or `pattern` as a regex. A computed value may be any path. */
function listDeclaredPatterns(declaration: unknown): PathPattern[] {
  const listValues = (key: string) => [getProperty(declaration, key) ?? []].flat();
  const toPathPattern = (path: string) => parsePathToRegexp(path.replace(/(?<![.)]|:\w+)\*/g, '(.*)'), true);
  return [
    ...listValues('path').map((path) => toPathPattern(asString(path) ?? '/*')),
    ...listValues('pattern').map((regex) => createRegexPattern(`^(?:${asString(regex) ?? '.*'})$`)),
  ];
}

function readFunctionRules({ files, configFile, siteDirectories, readExport }: HostingContext): RedirectRule[] {
  const config = files.readData(configFile);
  const getPath = (...keys: string[]) => asString(getProperty(config, ...keys));
  const functionDirectories = [
    getPath('build', 'edge_functions') ?? 'netlify/edge-functions',
    getPath('functions', 'directory') ?? getPath('build', 'functions') ?? 'netlify/functions',
  ];
  const projectDirectory = configFile?.parent ?? siteDirectories.at(-1)!;
  const scripts = functionDirectories
    .flatMap((path) =>
      listFunctionFiles(projectDirectory.find(splitSegments(`${getPath('build', 'base') ?? ''}/${path}`))),
    )
    .filter((file) => SCRIPT_EXTENSION.test(file.name) && files.readText(file).includes('config'));
  const declarations: [unknown, File][] = [
    ...asArray(getProperty(config, 'edge_functions')).map((entry): [unknown, File] => [entry, configFile!]),
    ...scripts.map((script): [unknown, File] => [readExport(script, 'config'), script]),
  ];
  return declarations.flatMap(([declaration, file]) =>
    listDeclaredPatterns(declaration).map((pattern) => createServerRule(pattern, file)),
  );
}

function readConfig(context: HostingContext): HostingConfig {
  const { files, configFile, cleanUrls } = context;
  const hasPrettyUrls = getProperty(files.readData(configFile), 'build', 'processing', 'html', 'pretty_urls') !== false;
  const ownUrlStyle = hasPrettyUrls ? PRETTY_URL_STYLE : VERBATIM_URL_STYLE;
  return {
    urlStyle: cleanUrls === false ? PLAIN_URL_STYLE : ownUrlStyle,
    // An edge function usually passes the request on, so a function only explains what no rule answers.
    rules: [
      ...readRedirectsFile(findSiteFile(context, '_redirects'), files),
      ...(configFile ? readConfigRedirects(configFile, files) : []),
      ...readFunctionRules(context),
    ].map(excludeDestination),
  };
}

function addRedirects(redirects: NewRedirect[], context: RedirectWriterContext): Insertion | undefined {
  const { configFile } = context;
  const file = context.findPublishedFile('_redirects');
  // A rule matches with and without a trailing slash.
  const distinct = [...Map.groupBy(redirects, ({ from }) => from.replace(/\/$/, '')).values()].map(([first]) => first!);
  const prefersConfigFile = configFile && !file?.parent.peek(file.name);
  return (
    (prefersConfigFile ? insertRedirectTables(configFile, distinct, context) : undefined) ??
    (file && insertRedirectLines(file, distinct, context))
  );
}

export const netlify: HostingProvider = {
  id: 'netlify',
  configFileNames: ['netlify.toml'],
  servesBothPageForms: true,
  ruleLanguages: [createRuleLinesLanguage('_redirects'), createRuleDataLanguage('netlify.toml', ['to', 'destination'])],
  domainSuffixes: ['.netlify.app'],
  reservedSegments: ['cdn-cgi', '.netlify'],
  listPublishDirectories(configFile, files) {
    const build = getProperty(files.readData(configFile), 'build');
    const [base, publish] = [asString(getProperty(build, 'base')), asString(getProperty(build, 'publish'))];
    if (base || publish) return [{ path: `${base ?? '.'}/${publish ?? '.'}` }];
    return configFile.parent.peek('index.html') ? [{ path: '.', isDefault: true }] : [];
  },
  readConfig,
  addRedirects,
};

/** Both providers read `_redirects`. Netlify's syntax includes Cloudflare's. */
export const netlifyOrCloudflare: HostingProvider = {
  id: undefined,
  markerFileNames: ['_redirects'],
  reservedSegments: netlify.reservedSegments,
  readConfig,
  addRedirects,
};
