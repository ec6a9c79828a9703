// The docs, blog posts and pages that Docusaurus builds.
import { posix } from 'node:path';
import { getBaseName } from '../../../fs/file-system.ts';
import { findFileAt } from '../../../fs/project-files.ts';
import type { File } from '../../../fs/tree.ts';
import type { RouteList } from '../../../hosting/route.ts';
import { loadPicomatch } from '../../../libraries.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { getDirectoryPath, listContentFiles, removeExtension, RouteCollector } from '../../content/route-collector.ts';
import {
  Closure,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isUnknown,
  UNKNOWN,
  type Setting,
} from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { readSettings, type ContentRoot, type DocusaurusSettings } from './config.ts';

const DEFAULT_EXCLUSIONS = ['**/_*.{js,jsx,ts,tsx,md,mdx}', '**/_*/**', '**/*.test.{js,jsx,ts,tsx}', '**/__tests__/**'];
const DATED_POST = /^(.*)(\d{4}[-/]\d\d?[-/]\d\d?)[-/]?(.*)$/;
/** Plugins that add no page. */
const INERT_PLUGIN =
  /sass|less|postcss|tailwind|ideal-image|pwa|google-|gtag|gtm|analytics|sitemap|zoom|svgr|rsdoctor|search|llms|umami|plausible|posthog|hotjar|matomo|sentry|dotenv|mermaid|webpack|polyfill|copy-page|css-cascade/i;

const removeNumberPrefix = (name: string): string =>
  /^\d+[-_.]\d/.test(name) ? name : name.replace(/^\d+\s*[-_.]+\s*(?=[^-_.\s])/, '');

/** Returns the id of the doc at `filePath`, which sidebars name, and its URL below the version's prefix. */
export function identifyDoc(filePath: string, frontMatter: unknown, options: unknown): { id: string; slug: Setting } {
  const parsesPrefixes =
    getSetting(frontMatter, 'parse_number_prefixes') !== false && getSetting(options, 'numberPrefixParser') !== false;
  const [directory, name] = [getDirectoryPath(filePath), getBaseName(removeExtension(filePath))];
  const cleanDirectory = parsesPrefixes ? directory.split('/').map(removeNumberPrefix).join('/') : directory;
  const baseId = [getString(frontMatter, 'id')].find(isKnown) ?? (parsesPrefixes ? removeNumberPrefix(name) : name);
  const slug = getString(frontMatter, 'slug');
  const isIndex = ['index', 'readme', directory.split('/').at(-2)?.toLowerCase()].includes(name.toLowerCase());
  const id = cleanDirectory + baseId;
  if (slug === undefined) return { id, slug: isIndex ? cleanDirectory : id };
  return { id, slug: slug === UNKNOWN || slug.startsWith('/') ? slug : posix.join('/', cleanDirectory, slug) };
}

function getSlug({ kind, options }: ContentRoot, filePath: string, frontMatter: unknown): Setting {
  if (kind === 'docs') return identifyDoc(filePath, frontMatter, options).slug;
  const stem = removeExtension(filePath);
  const slug = getString(frontMatter, 'slug');
  if (slug !== undefined || kind === 'pages') return slug ?? stem.replace(/(?<=^|\/)index$/, '');
  return stem
    .replace(/\/index$/, '')
    .replace(
      DATED_POST,
      (_, directory: string, date: string, title: string) => `${date.replaceAll('-', '/')}/${directory}${title}`,
    );
}

/** Lists the files that `root` publishes, by their path in it. A translation replaces the default locale's file. */
export function listRootFiles({ kind, options, directories }: ContentRoot): [path: string, file: File][] {
  const getGlobs = (key: string, defaults: string[]) => {
    const globs = getStrings(options, key);
    return globs.length === 0 || globs.includes(UNKNOWN)
      ? [...defaults, ...globs.filter(isKnown)]
      : (globs as string[]);
  };
  const include = getGlobs('include', [kind === 'pages' ? '**/*.{js,jsx,ts,tsx,md,mdx}' : '**/*.{md,mdx}']);
  const isIncluded = loadPicomatch()(include, { ignore: getGlobs('exclude', DEFAULT_EXCLUSIONS) });
  return listContentFiles(directories.at(-1))
    .filter((entry) => isIncluded(entry.path))
    .map((entry) => [entry.path, (directories.length > 1 && findFileAt(directories[0]!, entry.path)) || entry.file]);
}

/** Returns the `slug` of each generated category index in `data`, which is a sidebar or a _category_ file. */
function listIndexSlugs(data: unknown): string[] {
  if (typeof data !== 'object' || data === null || isUnknown(data)) return [];
  const slug = getSetting(data, 'type') === 'generated-index' ? getString(data, 'slug') : undefined;
  return isKnown(slug) ? [slug] : Object.values(data).flatMap(listIndexSlugs);
}

function addGeneratedPages(routes: RouteCollector, root: ContentRoot, project: ProjectReader): void {
  const { kind, options, directories, urlPrefix } = root;
  const getBase = (key: string, defaultBase: string) =>
    `${urlPrefix}${[getString(options, key)].find(isKnown) ?? defaultBase}/`;
  if (kind === 'pages') return;
  routes.addGap('tags', getBase('tagsBasePath', 'tags'));
  if (kind === 'blog') {
    routes.addRedirectPage(urlPrefix);
    for (const [key, base] of [
      ['pageBasePath', 'page'],
      ['archiveBasePath', 'archive'],
      ['authorsBasePath', 'authors'],
    ]) {
      routes.addGap('the blog plugin', getBase(key!, base!));
    }
    return;
  }
  routes.addGap('a generated category index', `${urlPrefix}category/`);
  const sidebarPath = getString(options, 'sidebarPath');
  const sidebarScript =
    (isKnown(sidebarPath) ? project.findFile(sidebarPath) : undefined) ?? project.findScript('sidebars');
  const dataFiles = [
    ...listContentFiles(directories.at(-1)).filter(({ file }) => file.name.startsWith('_category_.')),
    ...project.findDirectories('versioned_sidebars').flatMap((directory) => listContentFiles(directory)),
  ];
  const readSidebar = (file: File) =>
    /\.(?:json|ya?ml)$/.test(file.name) ? project.readData(file) : project.evaluateScript(file).config;
  const files = [...dataFiles.map(({ file }) => file), ...(sidebarScript ? [sidebarScript] : [])];
  for (const slug of files.flatMap((file) => listIndexSlugs(readSidebar(file)))) {
    routes.addRedirectPage(urlPrefix + slug);
  }
}

/** https://docusaurus.io/docs/api/plugins/@docusaurus/plugin-client-redirects */
function addClientRedirects(
  routes: RouteCollector,
  options: unknown,
  pages: [url: string, file: File][],
  localePrefixes: string[],
): void {
  const createRedirects = getSetting(options, 'createRedirects');
  const listed = getList(options, 'redirects').flatMap((redirect) => getStrings(redirect, 'from'));
  const extensions = getStrings(options, 'fromExtensions');
  const derived = pages.flatMap(([url]) => [
    ...getStrings(createRedirects instanceof Closure ? createRedirects.invoke([url]) : createRedirects),
    ...extensions.map((extension) => (isKnown(extension) ? `${url.replace(/\/$/, '')}.${extension}` : extension)),
  ]);
  if ([...listed, ...derived].includes(UNKNOWN)) routes.addGap('a computed redirect');
  for (const url of derived.filter(isKnown)) routes.addRedirectPage(url);
  for (const prefix of localePrefixes) for (const url of listed.filter(isKnown)) routes.addRedirectPage(prefix + url);
}

function addPluginGaps(routes: RouteCollector, { otherPlugins }: DocusaurusSettings): void {
  for (const [name] of otherPlugins) {
    if (!INERT_PLUGIN.test(name) && !name.endsWith('client-redirects')) {
      routes.addGap(name === 'a plugin' ? name : `the plugin ${name}`);
    }
  }
}

export function listRoutes(project: ProjectReader): RouteList {
  const settings = readSettings(project);
  const { config, roots, otherPlugins, localePrefixes, unknownSettings } = settings;
  const routes = new RouteCollector();
  const trailingSlash = getSetting(config, 'trailingSlash');
  const applyTrailingSlash = (url: string) =>
    typeof trailingSlash === 'boolean' ? url.replace(/\/?$/, trailingSlash ? '/' : '') || '/' : url;
  const pages: [url: string, file: File][] = [];
  for (const root of roots) {
    for (const [filePath, file] of listRootFiles(root)) {
      const frontMatter = /\.mdx?$/.test(filePath) ? readFrontMatter(file, project) : undefined;
      const slug = getSlug(root, filePath, frontMatter);
      if (slug === UNKNOWN) routes.addGap(`the front matter of ${filePath}`, root.urlPrefix);
      else if (getSetting(frontMatter, 'draft') !== true) {
        pages.push([applyTrailingSlash(posix.join(root.urlPrefix, slug)), file]);
      }
    }
    // The build may fetch or generate such a directory.
    if (root.directories.length === 0 && getSetting(root.options, 'path') !== undefined) {
      routes.addGap('content that is not in the workspace', root.urlPrefix);
    }
    addGeneratedPages(routes, root, project);
  }
  for (const [url, file] of pages) routes.addPage(url, file);
  for (const [name, options] of otherPlugins) {
    if (name.endsWith('client-redirects')) addClientRedirects(routes, options, pages, localePrefixes);
  }
  for (const key of new Set(unknownSettings)) routes.addGap(`the computed ${key}`);
  if (isUnknown(config) || config === undefined) routes.addGap('the configuration, which is computed');
  addPluginGaps(routes, settings);
  routes.addGap('a feed, the sitemap or a plugin', /\.(?:xml|json|txt)$|\/(?:404\.html|search\/?)$/);
  return routes.toRouteList('ignore');
}
