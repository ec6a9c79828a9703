// Starlight: https://starlight.astro.build/reference/configuration/ Astro's own file reads the rest of the configuration.
import type { Directory, File } from '../../fs/tree.ts';
import { readFrontMatter } from '../content/front-matter.ts';
import { findComponentAnchorSource, getPluginName } from '../content/mdx-components.ts';
import { memoizeByProject } from '../content/queries.ts';
import type { MarkdownRenderer } from '../content/renderer.ts';
import { listContentFiles, removeExtension, RouteCollector } from '../content/route-collector.ts';
import { createSlugger, removeSmartDashes, slugifyLikeGitHub } from '../content/sluggers.ts';
import {
  Call,
  getEntries,
  getList,
  getSetting,
  getString,
  isKnown,
  isUnknown,
  UNKNOWN,
  Closure,
} from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

const PACKAGE = '@astrojs/starlight';
const CONTENT_EXTENSION = /\.(?:md|markdown|mdown|mkdn|mkd|mdwn|mdx|mdoc)$/;
/** Plugins that add no page and rewrite no link. */
const INERT_PLUGIN =
  /links-validator|image-zoom|docsearch|theme|sidebar|scroll-to-top|kbd|heading-badges|github-alerts|giscus|fullview|package-managers|showcases|lunaria|llms-txt|mermaid|catppuccin|page-actions/;
const PLUGIN_PREFIXES = new Map([
  ['starlight-blog', ['prefix', 'blog']],
  ['starlight-changelogs', ['base', 'changelog']],
  ['starlight-openapi', ['base', '']],
  ['starlight-typedoc', ['output', 'api']],
]);

const readSettings = memoizeByProject((project) => {
  const file = project.findScript('astro.config');
  const { config, calls } = file ? project.evaluateScript(file) : { config: UNKNOWN, calls: [] };
  const sourcePath = getString(config, 'srcDir') ?? 'src';
  const options = calls.find(({ module }) => module === PACKAGE)?.args[0] ?? UNKNOWN;
  const [contentDirectory]: (Directory | undefined)[] = isKnown(sourcePath)
    ? project.findDirectories(`${sourcePath}/content/docs`)
    : [];
  return { config, calls, options, sourcePath, contentDirectory };
});

function addPluginGaps(routes: RouteCollector, options: unknown, calls: Call[]): void {
  // Of a list that depends on the environment, the calls in the file still show which plugins it may hold.
  const listed = getList(options, 'plugins');
  const candidates = calls.filter(({ module }) => module !== PACKAGE && module?.includes('starlight'));
  const plugins =
    listed.includes(UNKNOWN) && candidates.length > 0 ? [...listed.filter(isKnown), ...candidates] : listed;
  for (const plugin of plugins) {
    const name = plugin instanceof Call ? (plugin.module ?? plugin.name) : 'a Starlight plugin';
    const [key, defaultPrefix] = PLUGIN_PREFIXES.get(name) ?? [];
    if (key === undefined || !(plugin instanceof Call)) {
      if (!INERT_PLUGIN.test(name)) routes.addGap(name);
      continue;
    }
    for (const entry of getList(plugin.args[0] ?? {})) {
      const prefix = getString(entry, key) ?? defaultPrefix;
      routes.addGap(
        name,
        isKnown(prefix) ? new RegExp(`^(?:/[\\w-]+)?/${RegExp.escape(prefix.replace(/^\//, ''))}`) : '/',
      );
    }
  }
}

function createRenderer(project: ProjectReader): MarkdownRenderer | undefined {
  const { config, calls, contentDirectory } = readSettings(project);
  if (!contentDirectory) return undefined;
  const pluginNames = ['remarkPlugins', 'rehypePlugins']
    .flatMap((key) => getList(config, 'markdown', key))
    .concat(calls.filter(({ module }) => module?.includes('link') && !module.includes('validator')))
    .map(getPluginName);
  const linkPlugin = pluginNames.find((name) => /(?<!auto|external.?)link|base|^a plugin$/i.test(name));
  const idPlugin = pluginNames.find((name) => /heading.?id|custom.?id|^a plugin$/i.test(name));
  const slugify = (text: string, source: string) => slugifyLikeGitHub(removeSmartDashes(text, source));
  return {
    isContent: (file) => contentDirectory.contains(file),
    createSlugger: () => createSlugger({ slugify, explicitIds: 'sameLine' }),
    linksBareUrls: true,
    listLayoutAnchors: () => ['_top'],
    getLinkHandling({ file, syntax, path }) {
      if (syntax === 'markdownImage' && !path.startsWith('/')) {
        return { sourceDirectories: [file.parent], rewrittenBy: /^[@~#]|^src\//.test(path) ? 'an alias' : undefined };
      }
      return linkPlugin
        ? { sourceDirectories: path.startsWith('/') ? [] : [file.parent], rewrittenBy: linkPlugin }
        : {};
    },
    findAnchorSource: (page, name) => idPlugin ?? findComponentAnchorSource(page, name, project),
  };
}

export const starlight: Framework = {
  id: 'starlight',
  name: 'Starlight',
  markers: { packages: [PACKAGE] },

  readConfig: () => ({ ownedDirectories: [], generatedPrefixes: ['/pagefind/'] }),

  listRoutes(project) {
    const { config, calls, options, sourcePath, contentDirectory } = readSettings(project);
    const routes = new RouteCollector();
    const locales = getEntries(options, 'locales').map(([locale]) => locale);
    const defaultLocale = getString(options, 'defaultLocale') ?? 'root';
    const isFileFormat = getSetting(config, 'build', 'format') === 'file';
    const suffix = getSetting(config, 'trailingSlash') === 'never' ? '' : '/';
    const toUrl = (slug: string) => (slug !== '' && (isFileFormat || slug === '404') ? `${slug}.html` : slug + suffix);
    const collectionConfig = isKnown(sourcePath) ? project.findScript(`${sourcePath}/content.config`) : undefined;
    if (!contentDirectory || isUnknown(getSetting(options, 'locales')) || getSetting(config, 'i18n') !== undefined) {
      routes.addGap('the configuration of Starlight, which is computed');
    }
    const loader = project.evaluateScript(collectionConfig).calls.find(({ name }) => name === 'docsLoader');
    const generateId = getSetting(loader?.args[0], 'generateId');
    if (collectionConfig && !loader) routes.addGap('the loader of the docs collection');
    addPluginGaps(routes, options, calls);

    const sources = new Map<string, File>();
    for (const { file, path } of listContentFiles(contentDirectory)) {
      if (!CONTENT_EXTENSION.test(path) || file.name.startsWith('_')) continue;
      const frontMatter = readFrontMatter(file, project);
      const defaultSlug = removeExtension(path)
        .split('/')
        .map((segment) => slugifyLikeGitHub(segment))
        .join('/');
      const customId =
        generateId instanceof Closure
          ? generateId.invoke([{ entry: path, data: frontMatter, base: UNKNOWN }])
          : generateId;
      const slug = getString(customId) ?? getString(frontMatter, 'slug') ?? defaultSlug;
      if (slug === UNKNOWN) routes.addGap(`the computed slug of ${path}`);
      else if (getSetting(frontMatter, 'draft') !== true) {
        sources.set(slug.replace(/(?:^|\/)index$|^\/|\/$/g, ''), file);
      }
    }
    for (const [slug, file] of sources) routes.addPage(toUrl(slug), file);

    // An untranslated page is built from the source of the default locale.
    for (const [slug, file] of sources) {
      const firstSegment = slug.split('/', 1)[0]!;
      const locale = locales.includes(firstSegment) ? firstSegment : 'root';
      if (locale !== defaultLocale || slug === '404') continue;
      const localSlug = locale === 'root' ? slug : slug.slice(locale.length + 1);
      for (const otherLocale of locales.filter((name) => name !== locale)) {
        const otherSlug = [otherLocale === 'root' ? '' : otherLocale, localSlug].filter(Boolean).join('/');
        if (!sources.has(otherSlug)) routes.addPage(toUrl(otherSlug), file);
      }
    }
    routes.addPage('404.html');
    routes.addGap('the sitemap or a plugin', /^\/(?:sitemap[\w-]*\.xml|llms[\w-]*\.txt)$/);
    return routes.toRouteList('ignore');
  },

  createRenderer,
};
