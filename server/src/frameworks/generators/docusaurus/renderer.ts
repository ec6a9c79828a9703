// How Docusaurus rewrites links: https://docusaurus.io/docs/markdown-features/links
import { findDirectories } from '../../../fs/project-files.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { findComponentAnchorSource, getPluginName } from '../../content/mdx-components.ts';
import {
  hasFileExtension,
  type ContentLink,
  type LinkHandling,
  type MarkdownRenderer,
} from '../../content/renderer.ts';
import { createSlugger, slugifyLikeGitHub, type Slugger } from '../../content/sluggers.ts';
import { getList, getSetting } from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { readSettings, type ContentRoot } from './config.ts';
import { identifyDoc, listRootFiles } from './routes.ts';

const SITE_ALIAS = '@site/';

const isDefaultLocaleDocs = ({ kind, localePath }: ContentRoot) => kind === 'docs' && localePath.length === 0;

/** A sidebar names a doc by its id. The current version comes first. */
function indexDocIds(project: ProjectReader) {
  const roots = readSettings(project).roots.filter(isDefaultLocaleDocs);
  const docs = roots.flatMap((root) =>
    listRootFiles(root).map(
      ([path, file]) => [file, identifyDoc(path, readFrontMatter(file, project), root.options).id] as const,
    ),
  );
  return { idsByFile: new Map(docs), filesById: new Map(docs.toReversed().map(([file, id]) => [id, file])) };
}

export function createRenderer(project: ProjectReader): MarkdownRenderer {
  const { config, roots } = readSettings(project);
  const keepsCase = getSetting(config, 'markdown', 'anchors', 'maintainCase') === true;
  const pluginNames = roots.flatMap(({ options }) =>
    ['remarkPlugins', 'rehypePlugins', 'beforeDefaultRemarkPlugins'].flatMap((key) =>
      getList(options, key).map(getPluginName),
    ),
  );
  const linkPlugin = pluginNames.find((name) => /(?<!auto|external.?)link|replace|variable/i.test(name));
  const includePlugin = pluginNames.find((name) => /include|import|snippet|docblock|anchor|heading/i.test(name));
  const hasPreprocessor = getSetting(config, 'markdown', 'preprocessor') !== undefined;
  /** A file's own locale comes first: the default locale's directory is the last of every root. */
  const findRoot = ({ file }: Pick<ContentLink, 'file'>) =>
    roots.find(({ directories }) => directories.some((directory) => directory.contains(file)));

  function getLinkHandling(link: ContentLink): LinkHandling {
    const { file, syntax, path } = link;
    if (syntax === 'reference') {
      const { filesById, idsByFile } = project.query(indexDocIds);
      const docsRoots = roots.filter(isDefaultLocaleDocs);
      return {
        sourceDirectories: docsRoots.flatMap(({ directories }) => directories).slice(0, 1),
        findSource: (_, segments) => filesById.get(segments.join('/')),
        getSourceName: (target) => idsByFile.get(target),
        requiresSource: true,
      };
    }
    if (syntax === 'htmlLink' || syntax === 'htmlAsset') return {};
    if (path.startsWith(SITE_ALIAS)) {
      return { sourceDirectories: [project.directory], prefix: SITE_ALIAS, requiresSource: true };
    }
    const root = findRoot(link);
    const handling = {
      addsBasePath: true,
      localePath: root?.localePath ?? [],
      infersPageExtension: path.endsWith('.html'),
      rewrittenBy: linkPlugin ?? (hasPreprocessor && /[%@$]/.test(path) ? 'the preprocessor' : undefined),
    };
    const isRootRelative = path.startsWith('/');
    if (!/\.mdx?$/.test(path)) {
      const isAsset = syntax === 'markdownImage' || (hasFileExtension(path) && !path.endsWith('.html'));
      return isAsset && !isRootRelative ? { ...handling, sourceDirectories: [file.parent] } : handling;
    }
    const contentDirectories = root?.directories ?? [];
    const own = contentDirectories.find((directory) => directory.contains(file));
    // A translation may link to a page that is not translated.
    const counterparts = contentDirectories
      .filter((directory) => directory !== own)
      .flatMap((directory) => findDirectories(directory, own!.getSegmentsTo(file.parent).join('/')));
    const fromRoots = /^\.\.?\//.test(path) ? [] : [...contentDirectories, project.directory];
    return {
      ...handling,
      sourceDirectories: [...new Set([...(isRootRelative ? [] : [file.parent, ...counterparts]), ...fromRoots])],
    };
  }

  function createPageSlugger(): Slugger {
    const getId = createSlugger({
      slugify: (text) => slugifyLikeGitHub(text, keepsCase),
      explicitIds: 'sameLine',
      ignoresExplicitIds: true,
    });
    // The theme renders no id on an h1, although its slug counts as used.
    return (heading) => [getId(heading)].find(() => heading.level !== 1);
  }

  return {
    isContent: (file) => /\.mdx?$/.test(file.name) && findRoot({ file }) !== undefined,
    createSlugger: createPageSlugger,
    linksBareUrls: true,
    getLinkHandling,
    findAnchorSource: (page, name) => includePlugin ?? findComponentAnchorSource(page, name, project),
  };
}
