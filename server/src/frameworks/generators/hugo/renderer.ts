// How Hugo resolves `ref`, `relref` and hooked links, and which ids Goldmark creates.
import { posix } from 'node:path';
import { findFileAt } from '../../../fs/project-files.ts';
import type { Directory, File } from '../../../fs/tree.ts';
import { mayIncludeId } from '../../content/includes.ts';
import { isMarkdownPath, type ContentLink, type LinkHandling, type MarkdownRenderer } from '../../content/renderer.ts';
import { createSlugger, removeAccents, removeSmartDashes } from '../../content/sluggers.ts';
import { findIdTemplate, mayDeclareId } from '../../content/templates.ts';
import { getSetting, getString, isKnown } from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { findComponentDirectories, readSettings, type HugoSettings } from './config.ts';
import { CONTENT_EXTENSION, getPageKey, getParentPath, readContentTree, toLogicalPath } from './content-tree.ts';
import { findRenderHook, mayRewritePath, readRenderHooks } from './render-hooks.ts';

/** Shortcodes that Hugo embeds, and which create no ids. */
const EMBEDDED_SHORTCODE = /^(?:details|figure|gist|highlight|instagram|param|qr|ref|relref|tweet|vimeo|x|youtube)$/;

const slugifyLikeGoldmark = (text: string) =>
  text
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{Nd}_ -]/gu, '')
    .replaceAll(' ', '-');

const SLUG_FUNCTIONS = new Map<unknown, (text: string) => string>([
  ['github', slugifyLikeGoldmark],
  ['github-ascii', (text) => slugifyLikeGoldmark(removeAccents(text).replace(/\P{ASCII}/gu, ''))],
  ['blackfriday', (text) => (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-')],
]);

function selectSlugger({ config }: HugoSettings): MarkdownRenderer['createSlugger'] {
  const goldmark = getSetting(config, 'markup', 'goldmark');
  const getOption = (...keys: string[]) => getSetting(goldmark, 'parser', ...keys);
  const slugify = SLUG_FUNCTIONS.get(getOption('autoidtype') ?? getOption('autoheadingidtype') ?? 'github');
  if (!slugify || getOption('autoheadingid') === false) return undefined;
  const typographer = getSetting(goldmark, 'extensions', 'typographer');
  const hasSmartDashes = typographer !== false && getSetting(typographer, 'disable') !== true;
  return () =>
    createSlugger({
      slugify: (text, source) => slugify(hasSmartDashes ? removeSmartDashes(text, source) : text) || 'heading',
      explicitIds: 'sameLine',
      includesTerms: getOption('autodefinitiontermid') === true,
    });
}

function listLayoutsByStem(project: ProjectReader): Map<string, File[]> {
  const directories = findComponentDirectories(readSettings(project), 'layouts', project);
  return Map.groupBy(
    directories.flatMap((directory) => project.listFilesBelow(directory)),
    ({ name }) => name.split('.', 1)[0]!,
  );
}

export function createRenderer(project: ProjectReader): MarkdownRenderer {
  const settings = readSettings(project);
  const { config, languages } = settings;
  const [contentDirectories, layouts, assets] = ['content', 'layouts', 'assets'].map((component) =>
    findComponentDirectories(settings, component, project),
  ) as [Directory[], Directory[], Directory[]];
  const addsBasePath = ['canonifyurls', 'relativeurls'].some((key) => getSetting(config, key) === true);

  /** Hugo's `GetPage`: the extension and the letter case do not matter, and a unique name needs no directory. */
  function resolvePages({ file, path: linkPath }: ContentLink): LinkHandling {
    const tree = readContentTree(project);
    const entry = tree.entriesByFile.get(file);
    const language = entry?.language ?? languages[0]!;
    const toKey = (pagePath: string) => {
      const name = toLogicalPath(pagePath.replace(CONTENT_EXTENSION, ''));
      const stem = name.endsWith(`.${language}`) ? name.slice(0, -language.length - 1) : name;
      return getPageKey(language, stem.replace(/(?:^|\/)_?index$|\/$|^\.$/, ''));
    };
    const root = contentDirectories.findLast((directory) => directory.contains(file)) ?? contentDirectories[0];
    const ownPath = entry && (entry.kind === 'page' ? getParentPath(entry.path) : entry.path);
    const sameNamePages = linkPath.includes('/') ? [] : (tree.pagesByName.get(toKey(linkPath)) ?? []);
    const sameNameDirectory =
      sameNamePages[0] &&
      (sameNamePages[0].kind === 'page' ? sameNamePages[0].file.parent : sameNamePages[0].file.parent.parent);
    // The path in the content tree of each directory that the link is resolved from.
    const basePaths = new Map<Directory, string>();
    if (!linkPath.startsWith('/')) basePaths.set(file.parent, ownPath ?? '');
    if (root && !linkPath.startsWith('.')) basePaths.set(root, '');
    if (sameNameDirectory) basePaths.set(sameNameDirectory, getParentPath(sameNamePages[0]!.path));
    return {
      sourceDirectories: [...basePaths.keys()],
      findSource(directory, segments) {
        const base = basePaths.get(directory);
        const page = tree.pages.get(toKey(posix.join(base ?? '', ...segments)));
        return page?.file ?? (CONTENT_EXTENSION.test(linkPath) ? undefined : findFileAt(directory, segments.join('/')));
      },
    };
  }

  function findIncluded(file: File, path: string): File | undefined {
    const { sourceDirectories, findSource } = resolvePages({ file, syntax: 'reference', path });
    return path === ''
      ? undefined
      : sourceDirectories!.map((directory) => findSource!(directory, path.split('/').filter(Boolean))).find(Boolean);
  }

  function getLinkHandling(link: ContentLink): LinkHandling {
    if (link.syntax === 'reference') {
      return {
        ...resolvePages(link),
        requiresSource: true,
        rewrittenBy:
          isMarkdownPath(link.file.name) || link.path.startsWith('/') ? undefined : 'the page that uses the layout',
      };
    }
    if (link.syntax === 'htmlLink' || link.syntax === 'htmlAsset') return { addsBasePath };
    const hook = project.query(readRenderHooks)[link.syntax === 'markdownImage' ? 'image' : 'link'];
    const handling: LinkHandling = {
      addsBasePath: addsBasePath || hook.addsBasePath,
      rewrittenBy: mayRewritePath(hook, link.path) ? hook.file?.name : undefined,
    };
    if (!hook.resolvesSources) return handling;
    const pages = resolvePages(link);
    const fromAssets = (directory: Directory) => assets.includes(directory);
    return {
      ...handling,
      sourceDirectories: [...pages.sourceDirectories!, ...assets],
      findSource: (directory, segments) =>
        fromAssets(directory) ? findFileAt(directory, segments.join('/')) : pages.findSource!(directory, segments),
    };
  }

  return {
    isContent: (file) =>
      isMarkdownPath(file.name) &&
      (contentDirectories.some((directory) => directory.contains(file)) ||
        readContentTree(project).entriesByFile.has(file)),
    createSlugger: selectSlugger(settings),
    hasAttributeIds: true,
    linksBareUrls: true,
    sharesReadmes: true,
    getLinkHandling,
    findAnchorSource({ file, prose, frontMatter }, name) {
      const headingHook = findRenderHook(layouts, 'heading');
      if (headingHook && !/\bid="\{\{-? *\.Anchor\b/.test(project.readText(headingHook))) return headingHook.name;
      const names = new Set(prose.matchAll(/\{\{[<%]-?\s*([\w][\w./-]*)/g).map((match) => match[1]!));
      for (const shortcode of names) {
        const paths = ['_shortcodes', 'shortcodes'].flatMap((directory) =>
          ['html', 'md'].map((extension) => `${directory}/${shortcode}.${extension}`),
        );
        const template = layouts.flatMap((directory) =>
          paths.flatMap((templatePath) => findFileAt(directory, templatePath) ?? []),
        )[0];
        // A shortcode with a body usually wraps it, and the body's headings are known.
        const hasBody = new RegExp(`\\{\\{[<%]\\s*/\\s*${RegExp.escape(shortcode)}\\b`).test(prose);
        const mayAddId = template
          ? findIdTemplate(template, name, layouts, project)
          : !hasBody && !EMBEDDED_SHORTCODE.test(shortcode);
        if (!mayAddId) continue;
        // A shortcode that is given a page's path renders that page.
        const calls = prose
          .matchAll(new RegExp(`\\{\\{[<%]-?\\s*${RegExp.escape(shortcode)}\\s+(?:\\w+=)?(?:"([^"]+)")?`, 'g'))
          .toArray();
        const isInclude = calls.length > 0 && /include|import|insert|read/.test(shortcode);
        if (!isInclude || calls.some(([, path]) => mayIncludeId(findIncluded(file, path ?? ''), name, project))) {
          return `the shortcode ${shortcode}`;
        }
      }
      // A list page and a page with a layout of its own may render data with ids.
      const layout = getString(frontMatter, 'layout');
      const stems = file.name.startsWith('_index.') ? ['list', 'section', 'home', 'index'] : [];
      if (isKnown(layout)) stems.push(layout);
      const candidates = stems.flatMap((stem) => project.query(listLayoutsByStem).get(stem) ?? []);
      if (isKnown(layout) && candidates.length === 0) return `the layout ${layout}`;
      return candidates.find((template) => mayDeclareId(project.readText(template), name, true))?.name;
    },
  };
}
