// How MkDocs rewrites links, and which ids Python-Markdown creates.
import { posix } from 'node:path';
import { findFileAt } from '../../../fs/project-files.ts';
import type { Directory, File } from '../../../fs/tree.ts';
import { findInclude } from '../../content/includes.ts';
import { type ContentPage, type MarkdownRenderer, ANY_ID } from '../../content/renderer.ts';
import { createSlugger, removeEmojiShortcodes, normalizeId } from '../../content/sluggers.ts';
import { getSetting, getString } from '../../evaluation/values.ts';
import { ProjectReader } from '../../project-reader.ts';
import { findPlugin, findUnknownPlugin, readSettings } from './config.ts';
import { PAGE_EXTENSION } from './routes.ts';
import { selectSlugify } from './slugify.ts';

/** A snippet, an include or a macro. */
const INCLUDE = /(?:-+8<-+|\{!|\{%-?\s*include(?:-markdown)?)\s*["']?([^\s"':!]+\.md)?|\{[{%]|\[OAD\(/g;
const API_REFERENCE = /^[ \t]*:{3} ?(\w+)([\w.-]*)/gm;
/** A line that some plugin or extension may expand. Admonitions and tabs are known. */
const DIRECTIVE_LINE = /^[ \t]*(?:<!--|\[[[A-Z_:]{2}|!(?!!!|\[)|[:@%{$/+^]{2}|[@%$]\w|<\w+-)|\{[{%]/m;
const TAGS_LISTING = /<!-- material\/tags|\[TAGS\]/;
const BUILT_IN_EXTENSION =
  /^(?:pymdownx\.|material\.|markdown_include|mdx_(?:include|truly_sane_lists|gh_links|math)|(?:toc|abbr|admonition|attr_list|def_list|footnotes|md_in_html|tables|meta|extra|codehilite|fenced_code|sane_lists|smarty|nl2br|wikilinks|callouts|github-callouts|mkautodoc|mkdocs-click)$)/;

/** Python-Markdown counts on from a number that the id already ends with. */
function formatRepeat(slug: string, count: number): string {
  const [, stem = slug, number = 0] = /^(.*)_(\d+)$/.exec(slug) ?? [];
  return `${stem}_${Number(number) + count}`;
}

/** Whether a hook may expand `page`: its code contains the first word of one of the page's comments, or its path. */
function isExpandedByHook({ file, prose }: ContentPage, hookCode: string): boolean {
  if (!/def on_(?:page_(?:markdown|content|read_source)|post_page)\b/.test(hookCode)) return false;
  // A marker with arguments, such as a version badge, names any id that it creates.
  const markers = prose.matchAll(/<!--\s*([\w:-]+)\s*-->|^([A-Z_@%$[]{2}\S+)$/gm);
  return hookCode.includes(file.name) || markers.some(([, comment, line]) => hookCode.includes(comment ?? line!));
}

function findAnchorSource(project: ProjectReader, page: ContentPage, name: string): string | undefined {
  const settings = readSettings(project);
  const { prose, frontMatter } = page;
  const plugin = findUnknownPlugin(settings) ?? settings.extensions.keys().find((key) => !BUILT_IN_EXTENSION.test(key));
  if (plugin && DIRECTIVE_LINE.test(prose)) return plugin === 'UNKNOWN' ? 'a plugin' : plugin;
  if (
    name.startsWith('tag:') ||
    TAGS_LISTING.test(prose) ||
    getString(findPlugin(settings, 'tags'), 'tags_file') === page.file.name
  ) {
    return 'the tags plugin';
  }
  const tabTitles = getSetting(settings.extensions.get('pymdownx.tabbed'), 'slugify')
    ? prose.matchAll(/^\s*===\S* +"(.*)"/gm)
    : [];
  const tabSlugs = Array.from(tabTitles, ([, title]) => normalizeId(removeEmojiShortcodes(title!))).filter(Boolean);
  if (tabSlugs.some((slug) => normalizeId(name.replace(/_\d+$/, '')).endsWith(slug))) return 'a content tab';
  for (const [directive, root, rest] of prose.matchAll(API_REFERENCE)) {
    // The id of a Python object, and of each heading in its docstring, starts with the name of its package.
    const isPython = findPlugin(settings, 'mkdocstrings') !== undefined && !rest!.includes('-');
    if (!isPython || name === ANY_ID || name.startsWith(root!) || name.includes('.')) return directive.trim();
  }
  if (getSetting(frontMatter, 'template') !== undefined) return 'its template';
  const directories = [project.directory, page.file.parent, settings.docsDirectory!];
  return (
    findInclude(prose, INCLUDE, directories, name, project) ??
    (isExpandedByHook(page, settings.hookCode) ? 'a hook' : undefined)
  );
}

/** MkDocs normalizes the path, which drops a final slash. */
const findSource = (directory: Directory, segments: readonly string[]) =>
  findFileAt(directory, `./${segments.join('/')}`);

/** With mkdocs-static-i18n, a link names a page without its locale, and falls back to the default locale. */
function createLocalizedLookup(source: File, docsDirectory: Directory) {
  const locale = /\.[\w-]+(?=\.md$)/.exec(source.name)?.[0] ?? '';
  return (directory: Directory, segments: readonly string[]): File | undefined => {
    const path = posix.join(...docsDirectory.getSegmentsTo(directory), ...segments);
    const candidates = [path.replace(/(?=\.\w+$)/, locale), path];
    return candidates
      .values()
      .map((candidate) => findFileAt(docsDirectory, candidate))
      .find(Boolean);
  };
}

export function createRenderer(project: ProjectReader): MarkdownRenderer | undefined {
  const settings = readSettings(project);
  const { config, docsDirectory, extensions } = settings;
  if (!docsDirectory) return undefined;
  const hasAttributeIds = ['attr_list', 'extra', 'pymdownx.extra'].some((name) => extensions.has(name));
  const slugify = extensions.has('UNKNOWN') ? undefined : selectSlugify(extensions.get('toc'));
  const removeMarkup = extensions.has('pymdownx.emoji') ? removeEmojiShortcodes : String;
  const resolvesAbsoluteLinks = [['links'], []].some(
    (keys) => getSetting(config, 'validation', ...keys, 'absolute_links') === 'relative_to_docs',
  );
  const isLocalized = findPlugin(settings, 'i18n') !== undefined;
  return {
    isContent: (file) => docsDirectory.contains(file) && PAGE_EXTENSION.test(file.name),
    createSlugger:
      slugify &&
      (() =>
        createSlugger({
          slugify: (text, source) => slugify(removeMarkup(text), source),
          explicitIds: hasAttributeIds ? 'sameLine' : undefined,
          formatRepeat,
          numbersEmptySlug: true,
        })),
    hasAttributeIds,
    linksBareUrls: extensions.has('pymdownx.magiclink'),
    getLinkHandling({ file, syntax, path }) {
      if (syntax === 'reference') {
        return {
          sourceDirectories: [docsDirectory],
          requiresSource: true,
          ...(isLocalized && { rewrittenBy: 'the plugin i18n' }),
        };
      }
      if (syntax === 'htmlLink' || syntax === 'htmlAsset') return {};
      if (path.startsWith('/')) return resolvesAbsoluteLinks ? { sourceDirectories: [docsDirectory] } : {};
      return {
        sourceDirectories: [file.parent],
        findSource: isLocalized ? createLocalizedLookup(file, docsDirectory) : findSource,
      };
    },
    findAnchorSource: (page, name) => findAnchorSource(project, page, name),
  };
}
