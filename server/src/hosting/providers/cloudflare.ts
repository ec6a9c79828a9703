// Cloudflare Pages, and Workers with static assets.
import { asArray, asString, findFileAt, getProperty, type ProjectFiles } from '../../fs/project-files.ts';
import { Directory, type File } from '../../fs/tree.ts';
import { createFunctionRule, listFunctionFiles, SCRIPT_EXTENSION } from '../function-routes.ts';
import { createLiteralPattern, createRegexPattern, escapeRegex, type PathPattern } from '../patterns/path-pattern.ts';
import { findSiteFile, type HostingConfig, type HostingContext, type HostingProvider } from '../provider.ts';
import { createServerRule, REWRITE_STATUS, type RedirectRule } from '../redirect-rule.ts';
import { tokenizeLines } from '../source-spans.ts';
import { createCanonicalUrlStyle, PLAIN_URL_STYLE, type UrlStyle } from '../url-style.ts';
import { insertRedirectLines } from '../rule-edits.ts';

const PERMITTED_STATUSES = new Set([200, 301, 302, 303, 307, 308]);
const MAX_STATIC_RULE_COUNT = 2000;
const MAX_DYNAMIC_RULE_COUNT = 100;
const DEFAULT_URL_STYLE = createCanonicalUrlStyle('bare', 'slash');
const URL_STYLE_BY_HTML_HANDLING = new Map<unknown, UrlStyle>([
  ['force-trailing-slash', createCanonicalUrlStyle('slash', 'slash')],
  ['drop-trailing-slash', createCanonicalUrlStyle('bare', 'bare')],
  ['none', { page: { extension: 'extension' }, index: { extension: 'extension' } }],
]);

function parseSource(source: string): PathPattern {
  const path = source.replace(/^\/?/, '/').replace(/[?#].*/, '');
  if (!/\*|:[a-z]/i.test(path)) return createLiteralPattern(path, false);
  const regex = path.split('*').map(escapeRegex).join('(?<splat>.*)');
  return createRegexPattern(`^${regex.replace(/:([a-z]\w*)/gi, '(?<$1>[^/]+)')}$`);
}

/** A line is `from to [status]`. Cloudflare drops any other line, and each rule past its limits. */
function readRedirectsFile(file: File | undefined, files: ProjectFiles, urlStyle: UrlStyle): RedirectRule[] {
  const rules: RedirectRule[] = [];
  let [staticCount, dynamicCount] = [0, 0];
  for (const [source, destination, statusToken, surplus] of tokenizeLines(files.readText(file))) {
    if (!source || !destination || surplus || source.value.startsWith('https://')) continue;
    const pattern = parseSource(source.value);
    // Every rule after the first dynamic one counts as dynamic.
    if (dynamicCount > 0 || 'regex' in pattern) dynamicCount++;
    else if (++staticCount > MAX_STATIC_RULE_COUNT) continue;
    if (dynamicCount > MAX_DYNAMIC_RULE_COUNT) break;

    const status = Number(statusToken?.value ?? 302);
    const isLocal = destination.value.startsWith('/');
    const isExternalRedirect = destination.value.startsWith('https://') && status !== REWRITE_STATUS;
    const matchesIndex = source.value.endsWith('/*') || (source.value.endsWith('/') && urlStyle.index.slash);
    const wouldLoop = isLocal && matchesIndex && /\/index(?:\.html)?$/.test(destination.value);
    if (!PERMITTED_STATUSES.has(status) || !(isLocal || isExternalRedirect) || wouldLoop) continue;
    rules.push({
      pattern,
      destination: destination.value,
      status,
      isForced: true,
      isConditional: false,
      file: file!,
      sourceSpan: source.span,
      destinationSpan: destination.span,
    });
  }
  return rules;
}

const createFallbackRule = (file: File): RedirectRule => ({
  ...createServerRule(parseSource('/*'), file),
  destination: '/index.html',
});

function readWorkerRules({ files, configFile, isBuilt }: HostingContext): RedirectRule[] {
  const config = files.readData(configFile);
  const main = asString(getProperty(config, 'main'));
  const firstPaths = asArray(getProperty(config, 'assets', 'run_worker_first')).flatMap((path) => asString(path) ?? []);
  const rules = firstPaths
    .filter((path) => !path.startsWith('!'))
    .map((path) => createServerRule(parseSource(path), configFile!));
  const notFoundHandling = getProperty(config, 'assets', 'not_found_handling');
  // A framework's adapter generates a script that serves that framework's own routes.
  const isAdapterScript = isBuilt && main && (!findFileAt(configFile!.parent, main) || /(?:^|\/)[._]\w/.test(main));
  if (main && !isAdapterScript) rules.push(createServerRule(parseSource('/*'), configFile!));
  if (notFoundHandling === 'single-page-application') rules.push(createFallbackRule(configFile!));
  return rules;
}

function readPagesFunctionRules(context: HostingContext): RedirectRule[] {
  const { files, configFile, siteDirectories, root } = context;
  const workerScript = findSiteFile(context, '_worker.js');
  if (workerScript) {
    const includedPaths = getProperty(files.readData(findSiteFile(context, '_routes.json')), 'include') ?? ['/*'];
    return asArray(includedPaths).map((path) => createServerRule(parseSource(asString(path) ?? '/*'), workerScript));
  }
  const projectDirectories = configFile ? [configFile.parent] : [...siteDirectories, root.parent ?? root];
  const directory = projectDirectories.map((at) => at.find(['functions'])).find((entry) => entry instanceof Directory);
  return listFunctionFiles(directory)
    .filter((file) => SCRIPT_EXTENSION.test(file.name))
    .map((file) => {
      const names = directory!.getSegmentsTo(file).with(-1, file.name.replace(SCRIPT_EXTENSION, ''));
      return createFunctionRule(names.at(-1) === '_middleware' ? names.with(-1, '[[path]]') : names, file);
    });
}

/**
 * With no 404.html, Pages answers every miss with the root page. That is the right page only in a single-page
 * application, so the fallback counts only where the root page is the only one.
 */
function readPagesFallbackRules({ root, isBuilt }: HostingContext): RedirectRule[] {
  const indexPage = root.peek('index.html');
  const isOtherPage = (entry: File | Directory) =>
    entry instanceof Directory ? entry.entries.has('index.html') : entry !== indexPage && entry.name.endsWith('.html');
  return indexPage && !isBuilt && !root.listChildren().some(isOtherPage) ? [createFallbackRule(indexPage)] : [];
}

function readConfig(context: HostingContext): HostingConfig {
  const { files, configFile, cleanUrls, root } = context;
  const config = files.readData(configFile);
  const isWorker = ['assets', 'main', 'site'].some((key) => getProperty(config, key) !== undefined);
  const ownUrlStyle =
    URL_STYLE_BY_HTML_HANDLING.get(getProperty(config, 'assets', 'html_handling')) ?? DEFAULT_URL_STYLE;
  const overridingStyle = cleanUrls ? DEFAULT_URL_STYLE : PLAIN_URL_STYLE;
  const urlStyle = cleanUrls === undefined || cleanUrls === 'bare' in ownUrlStyle.page ? ownUrlStyle : overridingStyle;
  const ignoreFile = isWorker ? root.peek('.assetsignore') : undefined;
  return {
    urlStyle,
    rules: [
      ...readRedirectsFile(findSiteFile(context, '_redirects'), files, urlStyle),
      ...(isWorker
        ? readWorkerRules(context)
        : [...readPagesFunctionRules(context), ...readPagesFallbackRules(context)]),
    ],
    ...(ignoreFile && {
      unpublished: { directory: root, patterns: files.readText(ignoreFile).split(/\r?\n/), cause: ignoreFile.name },
    }),
  };
}

export const cloudflare: HostingProvider = {
  id: 'cloudflare',
  configFileNames: ['wrangler.json', 'wrangler.jsonc', 'wrangler.toml'],
  domainSuffixes: ['.pages.dev', '.workers.dev'],
  reservedSegments: ['cdn-cgi'],
  listPublishDirectories(configFile, files) {
    const config = files.readData(configFile);
    const path = asString(
      getProperty(config, 'pages_build_output_dir') ??
        getProperty(config, 'assets', 'directory') ??
        getProperty(config, 'site', 'bucket'),
    );
    return path ? [{ path }] : [];
  },
  readConfig,
  addRedirects(redirects, context) {
    const file = context.findPublishedFile('_redirects');
    return file && insertRedirectLines(file, redirects, context);
  },
};
