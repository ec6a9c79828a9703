// mdBook: https://rust-lang.github.io/mdBook/format/
import { insertLines } from '../../hosting/rule-edits.ts';
import { replaceLinkPath } from '../../url/format-link.ts';
import { decodePath } from '../../url/path.ts';
import { findFileAt } from '../../fs/project-files.ts';
import type { Directory, File } from '../../fs/tree.ts';
import { parseMarkdown } from '../../languages/markdown/parse.ts';
import { decodeName } from '../../url/path.ts';
import { findInclude } from '../content/includes.ts';
import type { MarkdownRenderer } from '../content/renderer.ts';
import { removeExtension, RouteCollector } from '../content/route-collector.ts';
import { createSlugger, removeSmartDashes } from '../content/sluggers.ts';
import { getEntries, getSetting, getString, getStrings, isKnown, UNKNOWN } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

/** Preprocessors that add no chapters, and no ids that a link would name. */
const INERT_PREPROCESSOR =
  /^(?:links|index|mermaid|katex|toc|alerts|gettext|graphviz|plantuml|svgbob|last-changed|open-on-gh|linkcheck2?|pagetoc|emojicodes|quiz|d2|tabs|guide-helper|i18n|external-links|embedify)$/;
/** Preprocessors that add ids, but no chapters. */
const ID_PREPROCESSOR = /^(?:admonish|footnote|cmdrun|template|variables|spec|trpl-.*)$/;

const readBook = (project: ProjectReader) => project.readData(project.findFile('book.toml'));
const getSourcePath = (book: unknown) => getString(book, 'book', 'src') ?? 'src';

function findSourceDirectory(project: ProjectReader): Directory | undefined {
  const path = getSourcePath(readBook(project));
  return isKnown(path) ? project.findDirectories(path)[0] : undefined;
}

const listPreprocessors = (book: unknown) =>
  getEntries(book, 'preprocessor').flatMap(([name]) => (INERT_PREPROCESSOR.test(name) ? [] : name));

function listChapterPaths(summary: File, project: ProjectReader): string[] {
  const text = project.readText(summary);
  return parseMarkdown(text, 'markdown')
    .links.filter(({ kind, start, end }) => kind === 'link' && start < end)
    .map(({ start, end }) => decodeName(text.slice(start, end)));
}

function findSource(directory: Directory, segments: readonly string[]): File | undefined {
  const path = segments.join('/').replace(/(?<=^|\/)$/, 'index.html');
  const paths = [path, path.replace(/\.html$/, '.md'), path.replace(/(?<=^|\/)index\.(?:html|md)$/, 'README.md')];
  return paths.map((candidate) => findFileAt(directory, candidate)).find(Boolean);
}

function createRenderer(project: ProjectReader): MarkdownRenderer | undefined {
  const book = readBook(project);
  const source = findSourceDirectory(project);
  if (!source) return undefined;
  const [preprocessor] = listPreprocessors(book);
  const hasSmartPunctuation = getSetting(book, 'output', 'html', 'smart-punctuation') !== false;
  const slugify = (text: string, markup: string) =>
    (hasSmartPunctuation ? removeSmartDashes(text, markup) : text)
      .trim()
      .toLowerCase()
      .replace(/[^\p{Alphabetic}\p{N}_\s-]/gu, '')
      .replace(/\s/g, '-');
  return {
    isContent: (file) => source.contains(file) && file.name.endsWith('.md'),
    createSlugger: () =>
      createSlugger({ slugify, explicitIds: 'sameLine', ignoresExplicitIds: true, includesTerms: true }),
    getLinkHandling({ file, path }) {
      const isSummary = file.parent === source && file.name === 'SUMMARY.md';
      // The output mirrors the sources, so a link to an output file names a source too.
      return {
        sourceDirectories: [path.startsWith('/') ? source : file.parent],
        findSource,
        requiresSource: isSummary,
      };
    },
    findAnchorSource: ({ file, prose }, name) =>
      findInclude(prose, /\{\{\s*#(?!title)(?:include\s+([^\s:}]+)|\w+)/g, [file.parent], name, project) ??
      (preprocessor && `the preprocessor ${preprocessor}`),
  };
}

export const mdbook: Framework = {
  id: 'mdbook',
  name: 'mdBook',
  markers: { files: ['book.toml'] },
  isDocumentation: true,

  readConfig(project) {
    const book = readBook(project);
    const source = getSourcePath(book);
    const theme = getString(book, 'output', 'html', 'theme') ?? 'theme';
    const output = getString(book, 'build', 'build-dir') ?? 'book';
    // With several renderers, each writes to a directory of its own name.
    const hasSubdirectories = output !== UNKNOWN && getEntries(book, 'output').length > 1;
    return {
      mounts: [['/', source, theme]],
      ownedDirectories: [source, theme],
      templateDirectories: [theme],
      outputDirectories: [hasSubdirectories ? `${output}/html` : output],
      themePrefixes: ['/css/', '/fonts/', '/FontAwesome/'],
      basePath: getString(book, 'output', 'html', 'site-url'),
    };
  },

  listRoutes(project) {
    const book = readBook(project);
    const source = findSourceDirectory(project);
    const summary = source?.peek('SUMMARY.md');
    const routes = new RouteCollector();
    if (!source || !summary) routes.addGap('the build, which has no SUMMARY.md yet');
    const chapterPaths = summary ? listChapterPaths(summary, project) : [];
    for (const [index, path] of chapterPaths.entries()) {
      const file = findFileAt(source!, path);
      if (!file) continue;
      routes.addPage(`${removeExtension(path).replace(/(?<=^|\/)readme$/i, 'index')}.html`, file);
      if (index === 0) routes.addPage('/', file);
    }
    for (const [url] of getEntries(book, 'output', 'html', 'redirect')) routes.addRedirectPage(url.replace(/#.*/, ''));
    for (const url of ['print.html', '404.html', 'toc.html', 'favicon.png', 'favicon.svg']) routes.addPage(url);
    for (const path of ['additional-css', 'additional-js'].flatMap((key) => getStrings(book, 'output', 'html', key))) {
      if (isKnown(path)) routes.addPage(path);
    }
    for (const name of listPreprocessors(book)) {
      if (!ID_PREPROCESSOR.test(name)) routes.addGap(`the preprocessor ${name}`);
    }
    return routes.toRouteList();
  },

  createRenderer,

  /** A destination is relative to the old page, so that it holds under any base path. */
  addRedirects(project, redirects, getText) {
    const file = project.findFile('book.toml');
    if (!file) return undefined;
    const text = getText(file);
    const header = /^\[output\.html\.redirect\].*\r?\n/m.exec(text.bytes.toString('latin1'));
    if (!header && getEntries(readBook(project), 'output', 'html', 'redirect').length > 0) return undefined;
    const lines = redirects.map(({ from, to }) => {
      // The moved chapter has no route until SUMMARY.md is updated, so `to` is its source's path.
      const destination = replaceLinkPath('', {
        path: decodePath(to.replace(/(?<=\/)readme\.md$/i, 'index.md').replace(/\.md$/, '.html')),
        form: 'relative',
        base: decodePath(from),
      });
      return `${JSON.stringify(decodeURI(from))} = ${JSON.stringify(destination)}`;
    });
    const offset = header ? header.index + header[0].length : undefined;
    return [insertLines(file, text, header ? lines : ['', '[output.html.redirect]', ...lines], offset)];
  },
};
