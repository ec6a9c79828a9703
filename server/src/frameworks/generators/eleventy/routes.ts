// The pages that Eleventy writes, and the files that it copies: https://www.11ty.dev/docs/permalinks/
import { posix } from 'node:path';
import { getBaseName } from '../../../fs/file-system.ts';
import type { RouteList } from '../../../hosting/route.ts';
import { loadGitignore } from '../../../libraries.ts';
import { getDirectoryPath, listContentFiles, RouteCollector, type ContentFile } from '../../content/route-collector.ts';
import {
  Closure,
  getSetting,
  getStrings,
  isKnown,
  isUnknown,
  HAS_UNKNOWN_KEYS,
  isPlainObject,
} from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { findCalls, readSettings, type EleventySettings } from './config.ts';
import { DataCascade, findValue } from './data-cascade.ts';

/** Plugins that add no page, or only a feed, images or bundles. */
const INERT_PLUGIN =
  /markdown-it|rss|feed|navigation|syntax-?highlight|toc|img|image|bundle|webc|HtmlBase|InputPathToUrl|IdAttribute|I18n|Render|reading-?time|time-to-read|embed|youtube|sitemap|sass|postcss|lightningcss|minif|svg|icon|favicon|metagen|directory-output|mermaid|mathjax|shiki|external-links|vite/i;
const TEMPLATE_TAG = /\{\{-?\s*(.*?)\s*-?\}\}|\{%.*%\}/gs;

const normalizePath = (filePath: string) => posix.normalize(filePath).replace(/^\.$|\/$/, '');

/** Returns the test for whether Eleventy skips the entry at a path from the input directory. */
export function createExclusionTest(settings: EleventySettings, project: ProjectReader): (filePath: string) => boolean {
  const { calls, input, output, includesPath, layoutsPath, dataPath } = settings;
  const inputPath = isKnown(input) ? normalizePath(project.toRelativePath(input)) : '';
  const readLines = (filePath: string) => project.readText(project.findFile(filePath)).split(/\r?\n/);
  const usesGitignore = findCalls(calls, 'setUseGitIgnore')[0]?.args[0] !== false;
  const added = calls
    .filter(({ callee }) => callee.endsWith('.ignores.add'))
    .flatMap(({ args }) => getStrings(args[0]).filter(isKnown));
  const fromInput = [
    includesPath,
    layoutsPath,
    dataPath,
    ...(inputPath ? readLines(`${inputPath}/.eleventyignore`) : []),
  ].filter((line) => /^[^#]/.test(line));
  const anchored = [
    ...readLines('.eleventyignore'),
    ...added,
    ...[output].filter(isKnown),
    ...fromInput.map((line) => posix.join(inputPath, line)),
  ];
  const ignored = loadGitignore()({ ignoreCase: false, allowRelativePaths: true })
    .add(usesGitignore ? readLines('.gitignore') : [])
    .add(
      anchored.filter((line) => /^[^#]/.test(line)).map((line) => `/${normalizePath(line.trim()).replace(/^\//, '')}`),
    );
  return (filePath) => ignored.ignores(posix.join(inputPath, filePath));
}

/** Returns the variables of a template that a permalink may use, and that do not depend on its data. */
function getPageVariables(stem: string): { fileSlug: string; filePathStem: string } {
  const removeDate = (name: string) => name.replace(/^.*?\d{4}-\d\d-\d\d-/, '');
  const name = removeDate(getBaseName(stem));
  const fileSlug = name === 'index' ? removeDate(stem.split('/').at(-2) ?? '') : name;
  return { fileSlug, filePathStem: `/${getDirectoryPath(stem)}${name}` };
}

/** Returns the value of an expression such as `title | slugify`, or `undefined` if it is not certain. */
function evaluateExpression(expression: string, sources: unknown[]): string | undefined {
  const [variable, ...filters] = expression.split('|').map((part) => part.trim());
  const value = findValue(sources, ...variable!.split('.'));
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  if (filters.length === 0) return String(value);
  // Slug functions differ on all but letters, digits and single separators.
  const isPlain =
    filters.every((filter) => /^slug(?:ify)?$/.test(filter)) && /^[a-z\d]+(?:[ -][a-z\d]+)*$/i.test(String(value));
  return isPlain ? String(value).toLowerCase().replaceAll(' ', '-') : undefined;
}

function addTemplate(
  routes: RouteCollector,
  { file, path: filePath }: ContentFile,
  stem: string,
  sources: unknown[],
): void {
  const page = getPageVariables(stem);
  let permalink = findValue(sources, 'eleventyComputed', 'permalink') ?? findValue(sources, 'permalink');
  if (permalink instanceof Closure) {
    const data = Object.assign({}, ...sources.filter(isPlainObject).toReversed(), {
      page: { ...page, [HAS_UNKNOWN_KEYS]: true },
    }) as unknown;
    permalink = permalink.invoke([data]);
  }
  if (permalink === false) return;
  const directory = getDirectoryPath(stem);
  const isIndex = ['index', directory.split('/').at(-2)].includes(getBaseName(stem));
  const defaultUrl = isIndex ? `/${directory}` : `${stem}/`;
  const template = typeof permalink === 'string' ? permalink.trim() : defaultUrl;
  const isPaginated = findValue(sources, 'pagination') !== undefined;
  if (isUnknown(permalink)) return routes.addGap(`the permalink of ${filePath}`);

  const variables = [{ page }, ...(isPaginated ? [] : sources)];
  // A part that is not known becomes a NUL.
  const url = template.replace(
    TEMPLATE_TAG,
    (_, expression?: string) => evaluateExpression(expression ?? '', variables) ?? '\0',
  );
  if (url.includes('\0')) {
    const literals = posix
      .join('/', url)
      .replace(/\/(?:index\.html)?$/, '')
      .split('\0')
      .map((literal) => RegExp.escape(literal.replace(/\/$/, '')));
    routes.addGap(
      `the permalink of ${filePath}`,
      new RegExp(`^${literals[0]}${literals.length > 1 && literals.at(-1) ? `.*${literals.at(-1)}` : ''}`),
    );
    return;
  }
  routes.addPage(url, file);
  if (isPaginated) {
    routes.addGap(`the pagination of ${filePath}`, new RegExp(`^${RegExp.escape(posix.join('/', url))}\\d+/?$`));
  }
  for (const alias of ['redirectFrom', 'redirect_from', 'aliases'].flatMap((key) =>
    getStrings(findValue(sources, key)),
  )) {
    if (isKnown(alias)) routes.addGap(`the redirects of ${filePath}`, alias);
  }
}

export function listRoutes(project: ProjectReader): RouteList {
  const settings = readSettings(project);
  const { inputDirectory, templateFormats, pluginNames, calls } = settings;
  const routes = new RouteCollector();
  const cascade = new DataCascade(settings, project);
  const isExcluded = createExclusionTest(settings, project);
  const engineFormats = templateFormats.filter((format) =>
    /^(?:html|mdx?|liquid|njk|11ty\.\w+|ejs|hbs|mustache|haml|pug|webc|vto|adoc)$/.test(format),
  );
  for (const entry of listContentFiles(inputDirectory, (_, filePath) => isExcluded(filePath))) {
    const format = engineFormats.find((extension) => entry.path.endsWith(`.${extension}`));
    if (format) addTemplate(routes, entry, entry.path.slice(0, -format.length - 1), cascade.read(entry.file).sources);
  }
  const plugin = pluginNames.find((name) => !INERT_PLUGIN.test(name));
  if (plugin) routes.addGap(`the plugin ${plugin}`);
  if (!inputDirectory || !settings.isComplete) routes.addGap('the configuration, which is computed');
  for (const { args } of findCalls(calls, 'addTemplate')) {
    const permalink = getSetting(args[2], 'permalink') ?? args[0];
    routes.addGap('a virtual template', typeof permalink === 'string' ? permalink.replace(/[{.].*/s, '') : '/');
  }
  routes.addGap('a feed plugin', /\.(?:xml|xsl|json|rss|atom)$/);
  return routes.toRouteList();
}
