// The pages that MkDocs builds.
import type { RouteList } from '../../../hosting/route.ts';
import { loadGitignore, loadPicomatch } from '../../../libraries.ts';
import { getDirectoryPath, listContentFiles, removeExtension, RouteCollector } from '../../content/route-collector.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isUnknown,
  UNKNOWN,
} from '../../evaluation/values.ts';
import { ProjectReader } from '../../project-reader.ts';
import { createBlog, getPostPath, listViewPrefixes } from './blog.ts';
import { findPlugin, findUnknownPlugin, type MkDocsSettings, readSettings } from './config.ts';
import type { File } from '../../../fs/tree.ts';

export const PAGE_EXTENSION = /\.(?:md|markdown|mdown|mkdn|mkd)$/;
const HOOK_ADDS_FILES = /\bFile(?:\.generated)?\(|\.dest_(?:path|uri)\s*=|def on_(?:post|pre)_build\b/;

function createExclusionTest(settings: MkDocsSettings): (path: string) => boolean {
  const patterns = ['exclude_docs', 'draft_docs'].map((key) => getString(settings.config, key)).filter(isKnown);
  const globs = getStrings(findPlugin(settings, 'exclude'), 'glob').filter(isKnown);
  const ignored =
    patterns.length > 0
      ? loadGitignore()({ ignoreCase: false }).add(patterns.join('\n').replace(/[ \t]+#.*/g, ''))
      : undefined;
  const matchesGlob = globs.length > 0 ? loadPicomatch()(globs, { bash: true }) : undefined;
  return (path) => path.startsWith('templates/') || ignored?.ignores(path) === true || matchesGlob?.(path) === true;
}

/** mkdocs-static-i18n: `locales` has the default locale first. */
function readLocales(settings: MkDocsSettings): { locales: string[]; usesDirectories: boolean } {
  const options = findPlugin(settings, 'i18n');
  const languages = getList(options, 'languages').toSorted(
    (first, second) => Number(getSetting(second, 'default') === true) - Number(getSetting(first, 'default') === true),
  );
  const locales = languages.map((language) => getString(language, 'locale')).filter(isKnown);
  return { locales, usesDirectories: getSetting(options, 'docs_structure') === 'folder' };
}

/** Returns the locale of the file at `path`, and its path without that locale. */
function splitLocale(
  path: string,
  locales: string[],
  usesDirectories: boolean,
): [locale: string | undefined, path: string] {
  const match = (usesDirectories ? /^([^/]+)\// : /\.([\w-]+)(?=\.\w+$)/).exec(path);
  return match && locales.includes(match[1]!) ? [match[1], path.replace(match[0], '')] : [locales[0], path];
}

function addGaps(routes: RouteCollector, settings: MkDocsSettings): void {
  const { config, docsDirectory, hookCode } = settings;
  const plugin = findUnknownPlugin(settings);
  if (plugin) routes.addGap(plugin === 'UNKNOWN' ? 'a plugin' : `the plugin ${plugin}`);
  if (HOOK_ADDS_FILES.test(hookCode)) routes.addGap('a hook');
  if (!docsDirectory || ['docs_dir', 'use_directory_urls'].some((key) => isUnknown(getSetting(config, key)))) {
    routes.addGap('a setting that is not known');
  }
  if (findPlugin(settings, 'i18n') && readLocales(settings).locales.length === 0) routes.addGap('the plugin i18n');
  if (findPlugin(settings, 'rss') ?? findPlugin(settings, 'llmstxt')) routes.addGap('a plugin', /\.(?:xml|json|txt)$/);
  for (const url of ['404.html', 'search.html', 'sitemap.xml', 'sitemap.xml.gz', 'objects.inv']) routes.addPage(url);
  for (const url of getStrings(config, 'theme', 'static_templates').filter(isKnown)) routes.addPage(url);
}

export function listRoutes(project: ProjectReader): RouteList {
  const settings = readSettings(project);
  const routes = new RouteCollector();
  const usesDirectoryUrls =
    getSetting(settings.config, 'use_directory_urls') !== false && !findPlugin(settings, 'offline');
  const toUrl = (stem: string) =>
    /(?:^|\/)(?:index|README)$/.test(stem) ? getDirectoryPath(stem) : stem + (usesDirectoryUrls ? '/' : '.html');
  const isExcluded = createExclusionTest(settings);
  const blogs = settings.plugins.filter(([name]) => name === 'blog').map(([, options]) => createBlog(options));
  const { locales, usesDirectories } = readLocales(settings);
  const isPage = (path: string) =>
    PAGE_EXTENSION.test(path) || (path.endsWith('.ipynb') && findPlugin(settings, 'mkdocs-jupyter'));

  const translatedUrls = new Set<string>();
  const fallbacks: [url: string, file: File][] = [];
  for (const { file, path: fullPath } of listContentFiles(settings.docsDirectory)) {
    if (isExcluded(fullPath) || (file.name === 'README.md' && file.parent.entries.has('index.md'))) continue;
    const [locale, path] = splitLocale(fullPath, locales, usesDirectories);
    const blog = blogs.find(({ postsPath }) => path.startsWith(postsPath));
    let url = path;
    if (isPage(path)) {
      const stem = blog ? getPostPath(blog, file, project) : removeExtension(path);
      if (stem === UNKNOWN) routes.addGap(`the post ${path}`, blog!.blogPath);
      if (!isKnown(stem)) continue;
      url = toUrl(stem);
    } else if (blog) url = blog.blogPath + path.slice(blog.postsPath.length);
    else if (locales.length === 0) continue;
    if (locale !== locales[0]) translatedUrls.add(`${locale}/${url}`);
    routes.addPage(locale === locales[0] ? url : `${locale}/${url}`, file);
    if (locale === locales[0]) for (const other of locales.slice(1)) fallbacks.push([`${other}/${url}`, file]);
  }
  for (const [url, file] of fallbacks) if (!translatedUrls.has(url)) routes.addPage(url, file);
  for (const blog of blogs) {
    routes.addRedirectPage(blog.blogPath);
    for (const prefix of listViewPrefixes(blog)) routes.addGap('the blog plugin', prefix);
  }
  for (const [path] of getEntries(findPlugin(settings, 'redirects'), 'redirect_maps')) {
    routes.addRedirectPage(toUrl(removeExtension(path)));
  }
  addGaps(routes, settings);
  return routes.toRouteList();
}
