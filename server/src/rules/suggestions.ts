// What a broken link may have meant. It is computed only when a fix is requested, in bounded time for each link.
import type { File, Directory } from '../fs/tree.ts';
import { findId } from '../languages/ids.ts';
import { getLanguage } from '../languages/registry.ts';
import { Link } from '../resolver/link.ts';
import { getRenderedAnchors } from '../resolver/markdown/anchors.ts';
import { findSpelling } from '../resolver/markdown/spellings.ts';
import { Resolution } from '../resolver/resolution.ts';
import { getSiteDirectory, type Site } from '../site/site.ts';
import { SimilarNameIndex } from '../text/similar-names.ts';
import { getRelativeSegments, type UrlPath } from '../url/path.ts';
import { findFilesNamed } from '../resolver/files-by-name.ts';
import { locateMissingPath } from '../resolver/heuristics/missing-path.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import { resolveLink } from '../resolver/resolve.ts';
import { rewriteLinkPath, rewriteUrlPath } from '../resolver/rewrite.ts';
import { walkDirectories } from '../site/walk.ts';
import type { Workspace } from '../resolver/workspace.ts';
import type { Form } from '../../../shared/protocol.ts';
import { getRouteTable } from '../site/route-table.ts';

export const MAX_SUGGESTIONS = 3;
const MAX_CANDIDATE_COUNT = 16;
const MAX_SEARCHED_FILE_COUNT = 1000;

/** Returns the text of the link, rewritten to reach `file` by the same kind of lookup. */
export function createLinkTo({ link, resolution }: LinkCheck, file: File): string | undefined {
  const { site, language } = link.document;
  if (language.isMarkdown && !link.reference.hasHost) {
    const original = resolution.lookupKind === 'document' ? new Resolution('file') : resolution;
    const path = findSpelling(link, file, link.reference.form as Form, original);
    return path && path + link.text.slice(link.reference.text.length);
  }
  if (resolution.lookupKind === 'url' || resolution.lookupKind === 'document') {
    const path = getRouteTable(site).getAddress(file);
    return path && rewriteUrlPath(link, link.text, path, resolution.base?.path);
  }
  const { directory } = resolution.mount!;
  const names = getRelativeSegments(directory.path.split('/'), file.path.split('/'));
  return resolution.lookupKind === 'file' || directory.contains(file)
    ? rewriteLinkPath(link, resolution, names)
    : undefined;
}

const indexNames = (directory: Directory, omittedPart = /^/) =>
  new SimilarNameIndex(directory.entries.keys().map((name) => name.replace(omittedPart, '')));
const indexFullNames = (directory: Directory) => indexNames(directory);
const indexPageNames = (directory: Directory) => indexNames(directory, /\.html$/);
const indexModuleNames = (directory: Directory) => indexNames(directory, /^_|\.(?:s[ac]ss|less|css)$/g);

const toRouteName = (path: UrlPath) => path.join('/').replace(/\/$/, '');

function indexRouteNames(site: Site): SimilarNameIndex {
  const routes = getRouteTable(site).getRouteList()?.routes ?? [];
  const paths = routes.flatMap((route) =>
    route.kind === 'static' && !route.isAlias ? [[...site.subpath, ...route.urlPath]] : [],
  );
  return new SimilarNameIndex(paths.map(toRouteName));
}

/** Returns links to the routes whose path differs from the link's by a typo. */
function findSimilarRoutes(link: Link, resolution: Resolution): string[] {
  const { site, workspace } = link.document;
  const getSlash = (name: string) => (resolution.path!.at(-1) === '' && !name.endsWith('.html') ? [''] : []);
  return workspace
    .query(indexRouteNames, site)
    .find(toRouteName(resolution.path!), MAX_SUGGESTIONS)
    .flatMap((name) => rewriteLinkPath(link, resolution, [...name.split('/'), ...getSlash(name)]) ?? []);
}

/** Returns working links that differ from the broken one by a typo in its first missing segment. */
export function findSimilarLinks({ link, resolution }: LinkCheck): string[] {
  const { mount, path } = resolution;
  const similarRoutes = resolution.lookupKind === 'url' ? findSimilarRoutes(link, resolution) : [];
  if (!mount || !path || similarRoutes.length > 0) return similarRoutes;
  const { directory, rest } = locateMissingPath(mount.directory, path.slice(mount.prefix.length));
  const [name = ''] = rest;
  const shortNameIndexers = name.includes('.') ? [] : [link.role.module ? indexModuleNames : indexPageNames];
  const similarNames = [...shortNameIndexers, indexFullNames].flatMap((createIndex) =>
    link.document.workspace.query(createIndex, directory).find(name, MAX_CANDIDATE_COUNT),
  );
  return new Set(similarNames)
    .values()
    .flatMap((similar) =>
      [rewriteLinkPath(link, resolution, path.with(path.length - rest.length, similar)) ?? []].flat(),
    )
    .filter((text) => resolveLink(link.cloneWithText(text)).target)
    .take(MAX_SUGGESTIONS)
    .toArray();
}

function selectNearestFiles({ file: { parent } }: SourceDocument, files: File[]): File[] {
  const ancestors = new Set(parent.getAncestors());
  const getDistance = (file: File) => {
    let shared: Directory | undefined = file.parent;
    while (shared && !ancestors.has(shared)) shared = shared.parent;
    return parent.depth + file.parent.depth - 2 * (shared?.depth ?? 0);
  };
  return [...Map.groupBy(files, getDistance)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, equallyNear]) => equallyNear.slice(0, MAX_SUGGESTIONS))
    .slice(0, MAX_SUGGESTIONS);
}

export function findFilesByName(document: SourceDocument, name: string): File[] {
  const files = findFilesNamed(getSiteDirectory(document.site), name, document.workspace);
  return selectNearestFiles(document, files.slice(0, MAX_SEARCHED_FILE_COUNT));
}

const isPage = (file: File) => getLanguage(file)?.isStaticPage === true || getLanguage(file)?.isMarkdown === true;

/** The first pages in or below `directory`, which is listed no further than that takes. */
const listFirstPages = (directory: Directory, { sites }: Workspace): File[] =>
  walkDirectories(sites, directory, isPage)
    .flatMap(([, files]) => files)
    .take(MAX_SEARCHED_FILE_COUNT)
    .toArray();

/** Searches the largest directory around `target` that has a bounded number of pages, so the cost is bounded too. */
export function findPagesWithId(document: SourceDocument, target: File, id: string): File[] {
  const { workspace } = document;
  const top = getSiteDirectory(document.site);
  let pages: File[] = [];
  for (const directory of target.parent.getAncestors()) {
    if (!top.contains(directory)) break;
    const candidates = workspace.query(listFirstPages, directory);
    if (candidates.length < MAX_SEARCHED_FILE_COUNT || pages.length === 0) pages = candidates;
    if (candidates.length === MAX_SEARCHED_FILE_COUNT) break;
  }
  const name = workspace.strings.internText(id);
  const getScan = (page: File) =>
    getLanguage(page)!.isMarkdown ? getRenderedAnchors(page, workspace) : (page.scan ?? workspace.getScan(page));
  return selectNearestFiles(
    document,
    pages.filter((page) => findId(getScan(page), name) >= 0),
  );
}
