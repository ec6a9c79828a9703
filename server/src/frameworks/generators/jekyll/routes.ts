// The pages, posts and collections that Jekyll builds.
import type { File } from '../../../fs/tree.ts';
import type { RouteList } from '../../../hosting/route.ts';
import { isFutureDate } from '../../content/dates.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { getDirectoryPath, listContentFiles, RouteCollector } from '../../content/route-collector.ts';
import { getEntries, getSetting, getString, getStrings, isKnown, UNKNOWN } from '../../evaluation/values.ts';
import { ProjectReader } from '../../project-reader.ts';
import { createDefaultsApplier, createExclusionTest, type JekyllSettings, readSettings } from './config.ts';
import { DATED_NAME, getOutputPath, getPageDate, MARKDOWN_EXTENSION, type JekyllPage } from './permalinks.ts';

const MAY_HAVE_FRONT_MATTER =
  /\.(?:md|markdown|mkdown|mkdn|mkd|x?html?|xml|json|txt|s[ac]ss|coffee|liquid|ics|php|adoc|textile)$/i;
/** jekyll-optional-front-matter skips these files at the top of the site. */
const REPOSITORY_FILE =
  /^(?:README|LICEN[CS]E|COPYING|CODE_OF_CONDUCT|CONTRIBUTING|ISSUE_TEMPLATE|PULL_REQUEST_TEMPLATE)\.\w+$/i;
/** Plugins that add no page, or whose pages are modelled here. */
const KNOWN_PLUGIN =
  /^(?:github-pages|jemoji|classifier-reborn|jekyll-(?:feed|sitemap|seo-tag|avatar|mentions|gist|include-cache|remote-theme|redirect-from|relative-links|optional-front-matter|readme-index|default-layout|titles-from-headings|github-metadata|paginate|archives|coffeescript|sass-converter|commonmark[\w-]*|toc|minifier|last-modified-at|compose|octicons|admin|target-blank|spaceship|email-protect|link-attributes|twitter-plugin|algolia|watch|autoprefixer|postcss|tabs|regex-replace|theme-[\w-]+))$/;
const ADDS_PAGES = /\bGenerator\b|\b(?:pages|static_files|docs)\s*(?:<<|\.push|\.concat)|permalink|:post_write/;

/** Returns the collection of the file at `path`, and its path in that collection. */
function locatePage({ collections, collectionsPath }: JekyllSettings, path: string): Omit<JekyllPage, 'data'> {
  const inner = path.startsWith(collectionsPath) ? path.slice(collectionsPath.length) : '';
  const post = /^((?:[^/]+\/)*?)_posts\/(.*)/.exec(inner);
  if (post) return { type: 'posts', path: post[2]!, directoryCategories: post[1]!.split('/').filter(Boolean) };
  const [, name = '', rest = ''] = /^_([^/]+)\/(.*)/.exec(inner) ?? [];
  return collections.has(name) ? { type: name, path: rest } : { type: 'pages', path };
}

function isPublished(settings: JekyllSettings, page: JekyllPage): boolean {
  const { config, collections } = settings;
  if (getSetting(page.data, 'published') === false && getSetting(config, 'unpublished') !== true) return false;
  if (page.type === 'pages') return true;
  // GitHub Pages publishes future posts unless `future` is false.
  const publishesFuture = getSetting(config, 'future') ?? settings.plugins.includes('jekyll-default-layout');
  if (publishesFuture !== true && isFutureDate(getPageDate(settings, page))) return false;
  return page.type === 'posts' || getSetting(collections.get(page.type), 'output') === true;
}

const hasIndexPage = ({ parent }: File) =>
  ['md', 'markdown', 'html', 'htm', 'xhtml', 'xml'].some((extension) => parent.entries.has(`index.${extension}`));

function addGaps(routes: RouteCollector, { config, plugins, pluginCode, sourceDirectory }: JekyllSettings): void {
  const plugin = plugins.find((name) => !KNOWN_PLUGIN.test(name));
  if (plugin) routes.addGap(`the plugin ${plugin}`);
  if (ADDS_PAGES.test(pluginCode)) routes.addGap('a plugin in _plugins');
  if (config === UNKNOWN || !sourceDirectory) routes.addGap('a setting that is not known');
  routes.addGap('a plugin', /\.(?:xml|atom)$|^\/(?:robots\.txt|redirects\.json|404\.html)$/);
  const toPrefix = (template: string) => template.replace(/:.*/, '');
  if (getSetting(config, 'paginate') !== undefined) {
    routes.addGap('pagination', toPrefix([getString(config, 'paginate_path')].find(isKnown) ?? '/page:num'));
  }
  if (plugins.includes('jekyll-archives')) {
    const permalinks = {
      tag: '/tag/',
      category: '/category/',
      ...Object.fromEntries(getEntries(config, 'jekyll-archives', 'permalinks')),
    };
    const prefixes = Object.values(permalinks)
      .map((template) => toPrefix(String(template)))
      .filter((prefix) => prefix.length > 1);
    for (const prefix of [...prefixes, /^\/[\d/]+$/]) routes.addGap('jekyll-archives', prefix);
  }
}

export function listRoutes(project: ProjectReader): RouteList {
  const settings = readSettings(project);
  const { config, plugins, sourceDirectory } = settings;
  const routes = new RouteCollector();
  const applyDefaults = createDefaultsApplier(settings);
  const isEnabled = (plugin: string) =>
    plugins.includes(`jekyll-${plugin}`) && getSetting(config, plugin.replaceAll('-', '_'), 'enabled') !== false;
  const included = getStrings(config, 'include');

  for (const { file, path } of listContentFiles(sourceDirectory, createExclusionTest(settings))) {
    const location = locatePage(settings, path);
    const isPost = location.type === 'posts';
    if (isPost && !DATED_NAME.test(file.name)) continue;
    let frontMatter = MAY_HAVE_FRONT_MATTER.test(path) ? readFrontMatter(file, project) : undefined;
    if (location.type === 'pages' && MARKDOWN_EXTENSION.test(path)) {
      const isReadme = /^readme\.\w+$/i.test(file.name) && isEnabled('readme-index') && !hasIndexPage(file);
      if (isReadme && (frontMatter === undefined || getSetting(config, 'readme_index', 'with_frontmatter') === true)) {
        routes.addPage(`/${getDirectoryPath(path)}`, file);
        routes.addAlias(path, file);
        if (!REPOSITORY_FILE.test(path)) routes.addAlias(path.replace(MARKDOWN_EXTENSION, '.html'), file);
        continue;
      }
      if (
        frontMatter === undefined &&
        isEnabled('optional-front-matter') &&
        (!REPOSITORY_FILE.test(path) || included.includes(path))
      ) {
        frontMatter = {};
        // The Markdown file is copied too.
        routes.addAlias(path, file);
      }
    }
    const page = { ...location, data: applyDefaults(frontMatter ?? {}, path, location.type) };
    if (!isPublished(settings, page)) continue;
    if (frontMatter === undefined && !isPost) {
      routes.hasStaticPages ||= path.endsWith('.html');
      if (page.type === 'pages') continue;
      // A collection's static file follows the collection's permalink, but keeps its extension.
      const template =
        [getString(settings.collections.get(page.type), 'permalink')].find(isKnown) ?? '/:collection/:path';
      const url = template.replace(':collection', page.type).replace(/:path.*/, () => page.path);
      if (url.includes(':')) {
        routes.addGap(`the collection ${page.type}`, new RegExp(`${RegExp.escape(file.name.replace(/.*\./, '.'))}$`));
      } else routes.addPage(url, file);
      continue;
    }
    const outputPath = getOutputPath(settings, page);
    if (outputPath === UNKNOWN) routes.addGap(`the URL of ${path}, which is not known`);
    else routes.addPage(outputPath, file);
    for (const alias of getStrings(page.data, 'redirect_from').filter(isKnown)) {
      routes.addAlias(/\/$|\.html?$/.test(alias) ? alias : `${alias}.html`, file);
    }
  }
  addGaps(routes, settings);
  return routes.toRouteList();
}
