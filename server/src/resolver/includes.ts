// Which templates include which, by a literal path.
import type { Project } from '../frameworks/project.ts';
import { Directory, File } from '../fs/tree.ts';
import { HAS_BASE } from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import { getSiteDirectory, type Site } from '../site/site.ts';
import { listFiles } from '../site/walk.ts';
import { getExtension } from '../text/file-extension.ts';
import { splitSegments } from '../url/path.ts';
import { findFilesEndingWith } from './files-by-name.ts';
import type { Workspace } from './workspace.ts';

const PARTIAL_DIRECTORY_NAMES = ['_includes', 'partials'];
const MAX_INCLUDED_FILE_COUNT = 256;
const MAX_UNCONDITIONAL_SEARCH_LENGTH = 16;

const isMarkup = (entry: unknown): entry is File => entry instanceof File && getLanguage(entry)?.isMarkup === true;

/** Maps each path below a template directory to its file in the first such directory. */
function indexTemplates({ templateDirectories }: Project, { sites }: Workspace): Map<string, File> {
  const templates = new Map<string, File>();
  for (const directory of templateDirectories.toReversed()) {
    for (const file of listFiles(sites, directory, isMarkup)) {
      templates.set(directory.getSegmentsTo(file).join('/'), file);
    }
  }
  return templates;
}

/** In `APP_PATH . '/a.php'` the prefix is computed, so this returns the outermost file that ends with `path`, if unique. */
function findBySuffix(scope: Directory, path: string, workspace: Workspace): File | undefined {
  const [first, second] = findFilesEndingWith(scope, path, workspace)
    .filter(isMarkup)
    .sort((a, b) => a.parent.depth - b.parent.depth);
  return first?.parent.depth === second?.parent.depth ? undefined : first;
}

function resolveIncludes(file: File, workspace: Workspace): File[] {
  const paths = workspace.getScan(file).extras?.includes;
  if (!paths) return [];
  const site = workspace.sites.getFileSite(file);
  const scope = getSiteDirectory(site);
  const ancestors = file.parent
    .getAncestors()
    .take(Math.max(0, file.parent.depth - scope.depth) + 1)
    .toArray();
  const directories = [
    ...ancestors,
    ...ancestors.flatMap((directory) => PARTIAL_DIRECTORY_NAMES.map((name) => directory.entries.get(name))),
  ].filter((entry) => entry instanceof Directory);
  return paths.flatMap((path) => {
    const candidates = [path, `${path}.${getExtension(file.name)}`].map(splitSegments);
    const findTemplate = (project: Project) =>
      candidates
        .map((segments) =>
          workspace.query(indexTemplates, project).get(segments.filter((name) => name !== '.').join('/')),
        )
        .find(Boolean);
    return (
      directories
        .values()
        .flatMap((directory) => candidates.map((segments) => directory.find(segments)))
        .find(isMarkup) ??
      (site.project && findTemplate(site.project)) ??
      (getLanguage(file)!.isServerPage && path.startsWith('/') ? findBySuffix(scope, path, workspace) : undefined) ??
      []
    );
  });
}

export const findIncludedFiles = (file: File, workspace: Workspace): File[] => workspace.query(resolveIncludes, file);

function indexIncluders(scope: Directory, workspace: Workspace): Map<File, File[]> {
  const includers = new Map<File, File[]>();
  for (const file of listFiles(
    workspace.sites,
    scope,
    (source) => isMarkup(source) && !getLanguage(source)!.markup?.xml,
  )) {
    for (const included of findIncludedFiles(file, workspace)) {
      if (!includers.has(included)) includers.set(included, []);
      includers.get(included)!.push(file);
    }
  }
  return includers;
}

/** Returns the files of `site` that include `file` directly. */
export const findIncluders = (file: File, site: Site, workspace: Workspace): File[] =>
  workspace.tree.queries.isolate(() =>
    workspace.isIndexing ? [] : (workspace.query(indexIncluders, getSiteDirectory(site)).get(file) ?? []),
  );

const hasBaseElement = (file: File, workspace: Workspace) => (workspace.getScan(file).traits & HAS_BASE) !== 0;

const isAnyBaseIncluded = (scope: Directory, workspace: Workspace) =>
  !workspace.isIndexing &&
  workspace
    .query(indexIncluders, scope)
    .keys()
    .some((file) => workspace.query(hasBaseElement, file));

/** Searches `file` and what it includes, depth first. */
function searchForBase(file: File, workspace: Workspace): File | undefined {
  const visited = new Set<File>();
  const pending = [file];
  for (let next = pending.pop(); next && visited.size < MAX_INCLUDED_FILE_COUNT; next = pending.pop()) {
    if (visited.has(next)) continue;
    visited.add(next);
    if (workspace.query(hasBaseElement, next)) return next;
    // A long search is worthwhile only if some partial has a base, which costs a scan of the whole site to find out.
    const isLong = visited.size === MAX_UNCONDITIONAL_SEARCH_LENGTH;
    if (isLong && !workspace.query(isAnyBaseIncluded, getSiteDirectory(workspace.sites.getFileSite(file)))) break;
    pending.push(...findIncludedFiles(next, workspace).slice(0, MAX_INCLUDED_FILE_COUNT).reverse());
  }
  return undefined;
}

/** Returns the first file with a `<base href>` that `file` includes, at any depth. */
export const findIncludedBaseSource = (file: File, workspace: Workspace): File | undefined =>
  findIncludedFiles(file, workspace)
    .values()
    .map((included) => workspace.query(searchForBase, included))
    .find(Boolean);
