// Lists and reads the sources of a selection.
import { UserError } from '../features/edits/change.ts';
import { Directory, type Entry, type File } from '../fs/tree.ts';
import { getExtension } from '../text/file-extension.ts';
import { NOT_A_SOURCE } from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import { StaleSourceError } from '../resolver/workspace.ts';
import { createFileTest } from '../site/configuration.ts';
import { isExcluded, isSource, walkDirectories } from '../site/walk.ts';
import type { Selection } from './selection.ts';
import { listSkippedSites } from './skipped-directories.ts';
import { isOutsideLink } from './source-set.ts';

/** Page and stylesheet types that a report names if no language reads them. */
const NOTABLE_EXTENSIONS = new Set(
  'md mdx rst adoc pug jade haml slim jsx tsx jsp aspx razor mustache handlebars sass styl'.split(' '),
);
const REPOSITORY_DOCUMENT = /^(?:readme|changelog|contributing|license)\b/i;

const isSourceOrNotable = (file: File) => isSource(file) || NOTABLE_EXTENSIONS.has(getExtension(file.name));

/** Yields the sources and notable files at or below `entry`, and records the directories that it does not read. */
function* walkEntry(selection: Selection, entry: Entry): Generator<File[]> {
  const { sites } = selection.service.workspace;
  if (!(entry instanceof Directory)) {
    // Only the listing of its directory resolves a file that is a symbolic link.
    if (!entry.parent.isListed) entry.parent.listChildren();
    yield [entry].filter(isSourceOrNotable);
    return;
  }
  for (const [directory, files] of walkDirectories(sites, entry, isSourceOrNotable)) {
    if (directory.failure) selection.reportUnreadable(directory, directory.failure);
    for (const skipped of listSkippedSites(sites, directory)) {
      const isSelected = selection.entries.some((other) => skipped.contains(other));
      if (!isSelected) selection.notices.addSkippedDirectory(selection.formatPath(skipped.path));
    }
    yield files;
  }
}

function listSourcesUnder(selection: Selection, entry: Entry): File[] {
  const { notices, service } = selection;
  const sources: File[] = [];
  for (const files of walkEntry(selection, entry)) {
    for (const file of files) {
      if (isOutsideLink(service.workspace, file)) notices.addOutsideLink(selection.formatPath(file.path));
      else if (isSource(file)) sources.push(file);
      else if (!REPOSITORY_DOCUMENT.test(file.name)) {
        notices.addUnsupportedType(`.${getExtension(file.name)}`, selection.formatPath(file.path));
      }
    }
  }
  return sources;
}

/** Sorts by the path that the report shows. */
export function sortByPath(selection: Selection, files: File[]): File[] {
  const prefixes = new Map<Directory, string>();
  const keyedFiles = files.map((file) => {
    const { parent, name } = file;
    if (!prefixes.has(parent)) prefixes.set(parent, selection.formatPath(parent.getChildPath('_')).slice(0, -1));
    return { file, key: prefixes.get(parent)! + name };
  });
  return keyedFiles.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ file }) => file);
}

/** Returns whether the `exclude` setting or an `--exclude` glob matches a file. */
export function createExclusionTest({
  service,
  options,
  cwd,
  workspaceDirectories,
}: Selection): (file: File) => boolean {
  const bases = options.exclude.length > 0 ? [...new Set([cwd, ...workspaceDirectories])] : [];
  const tests = bases.map((directory) => createFileTest(options.exclude, directory));
  return (file) => isExcluded(service.workspace.sites, file) || tests.some((test) => test(file));
}

/** Lists the sources at or below `entries`, sorted by path. */
export function listSources(selection: Selection, entries: Entry[], { includeExcluded = false } = {}): File[] {
  const { workspace } = selection.service;
  // Only its scan tells whether an XML or JSON file is a source.
  const hasLinks = (file: File) =>
    !getLanguage(file)!.isSourceByContent || !(workspace.getScan(file).traits & NOT_A_SOURCE);
  const isExcludedFile = createExclusionTest(selection);
  const found = entries.flatMap((entry) => listSourcesUnder(selection, entry));
  const files = (entries.length > 1 ? [...new Set(found)] : found).filter(
    (file) => (includeExcluded || !isExcludedFile(file)) && hasLinks(file),
  );
  selection.requireValidSettings();
  return sortByPath(selection, files);
}

/** Lists the sources that the PATH operands select. Throws if there is none. */
export function listSelectedSources(selection: Selection): File[] {
  const sources = listSources(selection, selection.entries);
  if (sources.length > 0) return sources;
  const { unsupportedTypes } = selection.notices;
  const paths = selection.entries.map(({ path }) => selection.formatPath(path)).join(', ');
  const detail = unsupportedTypes.length > 0 ? ` (${unsupportedTypes.join(', ')} files are not read)` : '';
  throw new UserError(`no source found in ${paths}${detail}`);
}

function* scanInOrder({ platform, service, observer }: Selection, sources: File[]): Generator<File> {
  let scannedCount = 0;
  for (const batch of platform.scanInOrder(service.workspace, sources)) {
    observer.onProgress?.((scannedCount += batch.length) / sources.length);
    yield* batch;
  }
}

/** Scans `sources` in parallel and returns them, for an operation that does not visit them in order. */
export const scanSources = (selection: Selection, sources: File[]): File[] => [...scanInOrder(selection, sources)];

/** Yields `transform` of each source in order. A source that cannot be read is reported, and the rest still follow. */
export function* mapDocuments<Result>(
  selection: Selection,
  sources: File[],
  transform: (document: SourceDocument) => Result,
): Generator<Result> {
  for (const file of scanInOrder(selection, sources)) {
    try {
      const document = selection.service.getDocument(file);
      const failure = document.scan.extras?.failure;
      if (failure) selection.reportUnreadable(file, failure);
      yield transform(document);
    } catch (error) {
      if (!(error instanceof StaleSourceError)) throw error;
      selection.reportUnreadable(error.file, error.message);
    }
  }
}
