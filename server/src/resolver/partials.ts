// Distinguishes a layout, a partial or a component, which has no address, from a page.
import { findFileAt } from '../fs/project-files.ts';
import { sampleSources } from '../site/samples.ts';
import type { Site } from '../site/site.ts';
import type { File, Directory } from '../fs/tree.ts';
import {
  CLOSES_HTML,
  HAS_DOCTYPE,
  HAS_DOCUMENT_ELEMENT,
  HAS_FRONT_MATTER,
  HAS_PERMALINK,
  HAS_TEMPLATE_CODE,
  OPENS_HTML,
  REDIRECTS,
} from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import { findIncluders } from './includes.ts';
import type { Workspace } from './workspace.ts';
import type { AddressReason } from './reasons.ts';
import type { Project } from '../frameworks/project.ts';

const PARTIALS_DIRECTORY =
  /^_?(?:layouts?|includes?|inc|partials?|templates?|tpl|views|components|fragments|parts|snippets)$|^_(?:posts|drafts)$/i;
const PARTIAL_NAME = /^_|^(?:header|footer)\.|(?:\.(?:component|template|partial|inc|blade)|[._-]tm?pl)\.\w+$/i;
const TESTS_DIRECTORY = /^(?:tests|__snapshots__)$/;
const LAYOUT_NAME = /^(?:base|layout|master|template)\./i;
const OPENS_DOCUMENT = HAS_DOCTYPE | OPENS_HTML;
const IS_DOCUMENT = OPENS_DOCUMENT | HAS_DOCUMENT_ELEMENT;

export const isWholeDocument = (traits: number): boolean =>
  (traits & OPENS_DOCUMENT) !== 0 && (traits & CLOSES_HTML) !== 0;

interface PageCounts {
  pages: number;
  /** The pages with a doctype or `<html>`. */
  declared: number;
  /** Those, and the pages with `<head>`, `<title>` or `<body>`. */
  documents: number;
}

const samplePages = (directory: Directory) =>
  sampleSources(directory).filter(
    (file) => (getLanguage(file)!.isStaticPage || getLanguage(file)!.isServerPage) && !PARTIAL_NAME.test(file.name),
  );

function countPages(directory: Directory, workspace: Workspace): PageCounts {
  const scans = samplePages(directory).map((file) => workspace.getScan(file));
  // A page that includes others gets its doctype from one of them.
  const countWith = (mask: number) => scans.filter(({ traits, extras }) => traits & mask || extras?.includes).length;
  return { pages: scans.length, declared: countWith(OPENS_DOCUMENT), documents: countWith(IS_DOCUMENT) };
}

/**
 * Estimates whether most pages of the site are documents, from samples of `directories`. One directory of pages with
 * a doctype suffices, because a site may have more partials than pages.
 */
function areMostPagesDocuments(file: File, directories: Directory[], workspace: Workspace): boolean {
  const counts = directories.map((directory) => workspace.query(countPages, directory));
  const margin = counts.reduce((sum, { pages, documents }) => sum + 2 * documents - pages, 0);
  const isSampled = workspace.query(samplePages, file.parent).includes(file);
  return margin > (isSampled ? 0 : 1) || counts.some(({ pages, declared }) => 2 * declared > pages);
}

function hasWholeIndex(directory: Directory, workspace: Workspace): boolean {
  const index = findFileAt(directory, 'index.html');
  return index !== undefined && isWholeDocument(workspace.getScan(index).traits);
}

const indexTemplateDirectories = ({ templateDirectories }: Project) => new Set(templateDirectories);

function isInTemplateDirectory(file: File, project: Project | undefined, workspace: Workspace): boolean {
  const directories = project && workspace.query(indexTemplateDirectories, project);
  return directories !== undefined && file.parent.getAncestors().some((directory) => directories.has(directory));
}

/** Returns the reason why the markup `file` has no address, or `undefined` if it has one. */
export function explainMissingAddress(file: File, site: Site, workspace: Workspace): AddressReason | undefined {
  const language = getLanguage(file)!;
  const { traits, extras } = workspace.getScan(file);
  const { project } = site;
  if (language.isComponent) return { code: 'component' };
  if (language.isTemplate || isInTemplateDirectory(file, project, workspace)) {
    return { code: 'template' };
  }
  if (language.isImage) return undefined;
  const isMoved =
    traits & HAS_PERMALINK ||
    (traits & HAS_FRONT_MATTER && project?.usesDirectoryUrls && !file.name.startsWith('index.'));
  if (isMoved) return { code: 'generated-address' };
  if (language.isStaticPage && isWholeDocument(traits) && !(traits & HAS_TEMPLATE_CODE)) return undefined;

  if (findIncluders(file, site, workspace).length > 0) return { code: 'included' };
  const directories = file.parent
    .getAncestors()
    .take(Math.max(0, file.parent.depth - site.root.depth) + 1)
    .toArray();
  if (directories.slice(0, -1).some(({ name }) => PARTIALS_DIRECTORY.test(name))) {
    return { code: 'partial-directory' };
  }
  if (PARTIAL_NAME.test(file.name) || (traits & HAS_TEMPLATE_CODE && LAYOUT_NAME.test(file.name))) {
    return { code: 'partial-name' };
  }
  if (language.markup?.xml || traits & (IS_DOCUMENT | HAS_FRONT_MATTER | REDIRECTS) || extras?.includes) {
    return undefined;
  }
  if (directories.slice(0, -1).some(({ name }) => TESTS_DIRECTORY.test(name))) {
    return { code: 'test-markup' };
  }
  // A build may split one page into more partials than the site has pages.
  const hasDocumentNeighbours =
    areMostPagesDocuments(file, directories, workspace) ||
    (project?.isRouted && directories.some((directory) => workspace.query(hasWholeIndex, directory)));
  return hasDocumentNeighbours ? { code: 'markup-fragment' } : undefined;
}
