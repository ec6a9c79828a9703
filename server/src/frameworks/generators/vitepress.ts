// VitePress: https://vitepress.dev/reference/site-config and https://vitepress.dev/guide/routing
import { type File, Directory } from '../../fs/tree.ts';
import { renderInlineText } from '../../languages/markdown/headings.ts';
import { loadPicomatch } from '../../libraries.ts';
import { readViteResolution } from '../bundlers/vite.ts';
import { findInclude } from '../content/includes.ts';
import { memoizeByProject } from '../content/queries.ts';
import { hasFileExtension, type MarkdownRenderer } from '../content/renderer.ts';
import { listContentFiles, RouteCollector } from '../content/route-collector.ts';
import { createSlugger, removeEmojiShortcodes } from '../content/sluggers.ts';
import {
  Closure,
  getEntries,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isUnknown,
  UNKNOWN,
  type Setting,
  isPlainObject,
} from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

/** The components of the default theme, and Vue's own. None of them creates an id that a link would name. */
const BUILT_IN_COMPONENT = /^(?:Badge|ClientOnly|VP\w+|Transition\w*|KeepAlive|Teleport|Suspense)$/;

const INCLUDE = /<!--\s*@(?:include:\s*@?([^\s#{>]+?\.md)|include|content)|\s(?:v-for|v-html|:id)=/g;

const readSiteConfig = memoizeByProject((project): unknown => {
  const file = project.findScript('.vitepress/config', '.vitepress/config/index');
  const config = file ? project.evaluateScript(file).config : {};
  const parent = getSetting(config, 'extends');
  return isPlainObject(config) && isPlainObject(parent) ? { ...parent, ...config } : config;
});

const getSourcePath = (config: unknown) => getString(config, 'srcDir') ?? '.';

function findSourceDirectory(project: ProjectReader, config: unknown): Directory | undefined {
  const path = getSourcePath(config);
  return project.findDirectories(isKnown(path) ? path : '.')[0];
}

function createExclusionTest(config: unknown): (path: string) => boolean {
  const globs = getStrings(config, 'srcExclude').filter(isKnown);
  return loadPicomatch()(['**/dist/**', ...globs.map((glob) => glob.replace(/^\.\//, ''))]);
}

/** Returns the function that applies `rewrites` to a page's path. */
function createRewriter(rewrites: unknown): (path: string) => Setting {
  if (rewrites instanceof Closure) {
    return (path) => getString(rewrites.invoke([path])) ?? path;
  }
  if (isUnknown(rewrites)) return () => UNKNOWN;
  try {
    // `URLPattern` has the syntax of path-to-regexp 6, which VitePress uses.
    const rules = getEntries(rewrites).map(([from, to]) => ({ pattern: new URLPattern({ pathname: `/${from}` }), to }));
    if (rules.some(({ pattern, to }) => pattern.pathname.startsWith('/%5E') || typeof to !== 'string')) {
      return () => UNKNOWN;
    }
    return (path) => {
      for (const { pattern, to } of rules) {
        const groups = pattern.exec({ pathname: `/${path}` })?.pathname.groups;
        if (groups) {
          return (to as string).replace(
            /:(\w+)(?:\([^()]*\))?[*+?]?|\(\.\*\)/g,
            (_, name: string = '0') => groups[name] ?? '',
          );
        }
      }
      return path;
    };
  } catch {
    return () => UNKNOWN;
  }
}

/** VitePress leaves a character reference as it is written. */
const restoreReferences = (text: string, source: string) =>
  /&#?\w+;/.test(source)
    ? renderInlineText(source.replace(/`[^`]*`|&(?=#?\w+;)/g, (match) => (match === '&' ? '&amp;' : match)))
    : text;

const slugify = (text: string, source: string) =>
  removeEmojiShortcodes(restoreReferences(text, source))
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\p{Cc}]/gu, '')
    .replace(/[\s~`!@#$%^&*()_+=[\]{}|\\;:"'“”‘’<>,.?/-]+/g, '-')
    .replace(/^-|-$/g, '')
    .replace(/^\d/, '_$&')
    .toLowerCase();

function createRenderer(project: ProjectReader): MarkdownRenderer | undefined {
  const config = readSiteConfig(project);
  const source = findSourceDirectory(project, config);
  if (!source) return undefined;
  const isExcluded = createExclusionTest(config);
  const publicDirectory = source.find(['public']);
  const isPublic = (file: File) => publicDirectory instanceof Directory && publicDirectory.contains(file);
  const hasCustomIds = [
    ['anchor', 'slugify'],
    ['anchor', 'slugifyWithState'],
    ['anchor', 'getTokensText'],
    ['attrs', 'leftDelimiter'],
  ].some((keys) => getSetting(config, 'markdown', ...keys) !== undefined);
  return {
    isContent(file) {
      if (!source.contains(file) || !file.name.endsWith('.md') || isPublic(file)) return false;
      const path = source.getSegmentsTo(file).join('/');
      // An excluded file is usually a partial, but a README is not.
      return !/(?:^|\/)\./.test(path) && !(/^[A-Z_]+\.md$/.test(file.name) && isExcluded(path));
    },
    createSlugger: hasCustomIds ? undefined : () => createSlugger({ slugify, explicitIds: 'sameLine' }),
    hasAttributeIds: true,
    linksBareUrls: true,
    getLinkHandling({ file, syntax, path }) {
      const isRootRelative = path.startsWith('/');
      if (syntax === 'reference') return { addsBasePath: true, infersPageExtension: true };
      // Vite bundles images. The router opens any other link.
      if (syntax === 'markdownImage' || syntax === 'htmlAsset') {
        if (isRootRelative) return { addsBasePath: true };
        return { sourceDirectories: [file.parent], rewrittenBy: /^[@~]/.test(path) ? 'a Vite alias' : undefined };
      }
      const isPage = !hasFileExtension(path) || /\.(?:md|html)$/.test(path);
      return {
        addsBasePath: syntax === 'markdownLink',
        infersPageExtension: isPage || !file.parent.find(path.split('/')),
      };
    },
    findAnchorSource({ file, prose, frontMatter }, id) {
      const layout = getString(frontMatter, 'layout');
      const components = prose.matchAll(/<([A-Z]\w+)(?:\s[^<>]*)?\/>|<([A-Z]\w+)[^<>]*>\s*<\//g);
      const component = components.map((match) => match[1] ?? match[2]!).find((name) => !BUILT_IN_COMPONENT.test(name));
      return (
        findInclude(prose, INCLUDE, [file.parent, source], id, project) ??
        (component && `the component ${component}`) ??
        (layout !== undefined && layout !== 'doc' ? 'its layout' : undefined)
      );
    },
  };
}

export const vitepress: Framework = {
  id: 'vitepress',
  name: 'VitePress',
  markers: { files: ['.vitepress'] },

  readConfig(project) {
    const config = readSiteConfig(project);
    const source = getSourcePath(config);
    const publicDirectory = project.resolvePath(source, getString(config, 'vite', 'publicDir') ?? 'public');
    return {
      mounts: [['/', source, publicDirectory]],
      templateDirectories: ['.vitepress/theme'],
      ...readViteResolution(project, getSetting(config, 'vite'), source),
      outputDirectories: [getString(config, 'outDir') ?? '.vitepress/dist'],
      basePath: getString(config, 'base'),
      addsBasePathToStylesheets: true,
      isBundler: true,
    };
  },

  listRoutes(project) {
    const config = readSiteConfig(project);
    const routes = new RouteCollector();
    const isExcluded = createExclusionTest(config);
    const rewritePath = createRewriter(getSetting(config, 'rewrites'));
    const extension = getSetting(config, 'cleanUrls') === true ? '' : '.html';
    if (getSourcePath(config) === UNKNOWN) routes.addGap('the computed srcDir');
    for (const { file, path } of listContentFiles(
      findSourceDirectory(project, config),
      (_, path) => path === 'public',
    )) {
      if (!path.endsWith('.md') || isExcluded(path)) continue;
      const rewritten = rewritePath(path);
      if (rewritten === UNKNOWN) routes.addGap('the computed rewrites');
      else if (/\[\w+\]/.test(path)) {
        routes.addGap(`the dynamic route ${path}`, rewritten.slice(0, rewritten.indexOf('[')));
      } else routes.addPage(rewritten.replace(/(?<=^|\/)index\.md$/, '').replace(/\.md$/, extension), file);
    }
    routes.addPage('404.html');
    routes.addGap('a build hook or a plugin', /\.(?:xml|rss|atom|json|txt)$/);
    return routes.toRouteList();
  },

  createRenderer,
};
