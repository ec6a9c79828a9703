// How Jekyll resolves `link`, `post_url` and relative links, and which ids kramdown creates.
import { getBaseName } from '../../../fs/file-system.ts';
import { findDirectories } from '../../../fs/project-files.ts';
import type { Directory, File } from '../../../fs/tree.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { memoizeByProject } from '../../content/queries.ts';
import type { ContentLink, ContentPage, LinkHandling, MarkdownRenderer } from '../../content/renderer.ts';
import { listContentFiles, removeExtension } from '../../content/route-collector.ts';
import { createSlugger, removeSmartDashes, type Slugify } from '../../content/sluggers.ts';
import { findIdTemplate, findTemplate } from '../../content/templates.ts';
import { getSetting, getString, isKnown } from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { createExclusionTest, getPath, readSettings, type JekyllSettings } from './config.ts';
import { MARKDOWN_EXTENSION } from './permalinks.ts';

const slugifyLikeGfmParser: Slugify = (text, source) =>
  removeSmartDashes(text, source)
    .toLowerCase()
    .replace(/[^\p{Alphabetic}\p{M}\p{Nd}\p{Pc} \t-]/gu, '')
    .replace(/[ \t]/g, '-');

const slugifyLikeKramdown: Slugify = (_, source) =>
  source
    .replace(/^[^a-z]+|[^a-z\d -]/gi, '')
    .replaceAll(' ', '-')
    .toLowerCase() || 'section';

function selectSlugger({ config }: JekyllSettings): MarkdownRenderer['createSlugger'] {
  const getOption = (key: string) => getSetting(config, 'kramdown', key);
  const converter = getPath(config, 'markdown', 'kramdown').toLowerCase();
  const isKnownConverter = ['kramdown', 'gfm', 'commonmarkghpages'].includes(converter);
  if (
    !isKnownConverter ||
    getOption('auto_ids') === false ||
    getOption('auto_id_prefix') ||
    getOption('transliterated_header_ids')
  ) {
    return undefined;
  }
  const slugify = /^(?:kramdown|markdown)$/i.test(String(getOption('input')))
    ? slugifyLikeKramdown
    : slugifyLikeGfmParser;
  return () => createSlugger({ slugify, explicitIds: 'sameOrNextLine', ignoresExplicitIds: true });
}

/** The posts by the names that `post_url` accepts: the file name without its extension, with or without directories. */
const readPostsByName = memoizeByProject((project: ProjectReader): Map<string, File> => {
  const settings = readSettings(project);
  const posts = listContentFiles(settings.sourceDirectory, createExclusionTest(settings)).filter(({ path }) =>
    path.includes('_posts/'),
  );
  return new Map(posts.map(({ file }) => [removeExtension(file.name), file]));
});

function findAnchorSource(
  { prose, frontMatter }: ContentPage,
  name: string,
  directories: Directory[],
  project: ProjectReader,
) {
  for (const [tag, tagName, argument] of prose.matchAll(/\{%-?\s*(\w+)\s*([\w./-]*)|\{\{-?\s*[\w.]*content\b/g)) {
    if (
      /^(?:link|post_url|raw|highlight|comment|if|unless|else|elsif|assign|capture|avatar|gist|octicon|end\w+)$/.test(
        tagName ?? '',
      )
    ) {
      continue;
    }
    const template = tagName?.startsWith('include') ? findTemplate(argument!, directories) : undefined;
    if (!template || findIdTemplate(template, name, directories, project)) return `${tag.trim()} %}`;
  }
  // The layouts that wrap every page of a collection have only literal ids, which the caller searches.
  const layoutName = getString(frontMatter, 'layout');
  const layout =
    isKnown(layoutName) && !/^(?:default|page|post|docs?|single|article)$/.test(layoutName) ? layoutName : undefined;
  const template = layout === undefined ? undefined : findTemplate(layout, directories);
  return layout !== undefined && (!template || findIdTemplate(template, name, directories, project))
    ? `the layout ${layout}`
    : undefined;
}

export function createRenderer(project: ProjectReader): MarkdownRenderer | undefined {
  const settings = readSettings(project);
  const { config, sourceDirectory: source, plugins, collectionsPath } = settings;
  if (!source) return undefined;
  const isExcluded = createExclusionTest(settings);
  const templateDirectories = [
    getPath(config, 'includes_dir', '_includes'),
    getPath(config, 'layouts_dir', '_layouts'),
  ].flatMap((path) => findDirectories(source, path));
  const rewritesLinks =
    plugins.includes('jekyll-relative-links') && getSetting(config, 'relative_links', 'enabled') !== false;
  const rewritesCollections = getSetting(config, 'relative_links', 'collections') === true;

  function getLinkHandling({ file, syntax, path }: ContentLink): LinkHandling {
    if (syntax === 'reference') {
      const post = readPostsByName(project).get(getBaseName(path));
      if (post) return { sourceDirectories: [post.parent], findSource: () => post };
      const sourceDirectories = [source!, ...findDirectories(source!, collectionsPath)];
      return { sourceDirectories: [...new Set(sourceDirectories)], requiresSource: true };
    }
    const isMarkdownSyntax = syntax === 'markdownLink' || syntax === 'markdownImage';
    const isInCollection = source!.getSegmentsTo(file).some((name) => name.startsWith('_'));
    if (!rewritesLinks || !isMarkdownSyntax || (isInCollection && !rewritesCollections)) return {};
    return { sourceDirectories: [path.startsWith('/') ? source! : file.parent] };
  }

  return {
    isContent(file) {
      if (!source.contains(file) || !MARKDOWN_EXTENSION.test(file.name)) return false;
      if (templateDirectories.some((directory) => directory.contains(file))) return true;
      const segments = source.getSegmentsTo(file);
      if (segments.includes('_drafts')) return true;
      if (
        segments.some((name, index) => name.startsWith('.') || isExcluded(name, segments.slice(0, index + 1).join('/')))
      ) {
        return false;
      }
      return readFrontMatter(file, project) !== undefined;
    },
    createSlugger: selectSlugger(settings),
    hasAttributeIds: true,
    sharesReadmes: true,
    getLinkHandling,
    findAnchorSource: (page, name) =>
      getSetting(page.frontMatter, 'redirect_to') === undefined
        ? findAnchorSource(page, name, templateDirectories, project)
        : 'the page that it redirects to',
  };
}
