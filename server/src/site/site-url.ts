// Infers where a site is published.
import { ROLES } from '../languages/roles.ts';
import { decodePath, encodePath, startsWith, type UrlPath } from '../url/path.ts';
import { getOwnerProject, withSubpath, type Layout } from './layout.ts';
import { getProperty, findFileAt, asString, type ProjectFiles } from '../fs/project-files.ts';
import { isRootRelative, filterPathIds, sampleSubdirectories, sampleSources, type ScanIndex } from './samples.ts';
import type { File, Directory } from '../fs/tree.ts';
import { filterResolvedPaths } from './infer-root.ts';

export interface InferredUrl {
  origin: string;
  subpath: UrlPath;
  evidence: string;
}

const SAMPLED_DEPTH = 4;

export function parseSiteUrl(text: string | undefined, evidence: string): InferredUrl | undefined {
  const url = URL.parse(text ?? '');
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return { origin: url.origin, subpath: decodePath(url.pathname).filter((name) => name !== ''), evidence };
}

export function inferUrl(layout: Layout, scans: ScanIndex, files: ProjectFiles): InferredUrl | undefined {
  const { root } = layout;
  const project = getOwnerProject(layout);
  const pages = [...sampleSources(root), ...sampleSubdirectories(root, SAMPLED_DEPTH)];
  const name = files.readText(findFileAt(root, 'CNAME') ?? (project && findFileAt(project.directory, 'CNAME'))).trim();
  const stated = project && parseSiteUrl(project.url, project.description);
  // A CNAME has no scheme, so the framework's URL supplies it.
  const scheme = stated?.origin === `http://${name}` ? 'http' : 'https';
  const found =
    (/^[\w-]+(?:\.[\w-]+)+$/.test(name) ? parseSiteUrl(`${scheme}://${name}`, 'CNAME') : undefined) ??
    (stated && { ...stated, subpath: layout.subpath }) ??
    inferCanonicalUrl(root, pages, scans) ??
    inferHomepageUrl(layout, pages, scans, files);
  return found && found.evidence !== 'CNAME' && isContradictedByLinks(found, layout, pages, scans) ? undefined : found;
}

/** Whether more links resolve under the layout's subpath than under the URL's. */
function isContradictedByLinks({ subpath }: InferredUrl, layout: Layout, pages: File[], scans: ScanIndex): boolean {
  const showsSubpath = layout.confidence === 'linked' || layout.subpath.length > 0;
  if (!showsSubpath || subpath.join('/') === layout.subpath.join('/')) return false;
  const ids = pages.flatMap((page) =>
    filterPathIds(scans.getScan(page), (path) => isRootRelative(scans.strings, path)),
  );
  const paths = Array.from(new Set(ids), (id) => scans.getReference(id).segments);
  const countResolved = (prefix: UrlPath) => filterResolvedPaths(withSubpath(layout.mounts, prefix), paths).length;
  return countResolved(subpath) < Math.max(1, countResolved(layout.subpath));
}

/** Returns the URL that each page's canonical link implies, if three in four agree. */
function inferCanonicalUrl(root: Directory, pages: File[], scans: ScanIndex): InferredUrl | undefined {
  const implied = pages.flatMap((page) => {
    const [path] = filterPathIds(scans.getScan(page), (_, role) => role === ROLES.canonical);
    const url = path === undefined ? null : URL.parse(scans.getReference(path).text);
    if (!url) return [];
    const own = encodePath(root.getSegmentsTo(page));
    const forms = [own, own.replace(/index\.\w+$/, ''), own.replace(/\/index\.\w+$/, ''), own.replace(/\.html$/, '')];
    const form = forms.find((candidate) => url.pathname.endsWith(candidate));
    return form === undefined ? [] : [url.origin + url.pathname.slice(0, url.pathname.length - form.length)];
  });
  const agreed = implied.find((url) => 4 * implied.filter((other) => other === url).length >= 3 * implied.length);
  return parseSiteUrl(agreed, 'canonical links');
}

/** `homepage` usually names the repository, so it counts only if links to files of this site start with it. */
function inferHomepageUrl(
  layout: Layout,
  pages: File[],
  scans: ScanIndex,
  files: ProjectFiles,
): InferredUrl | undefined {
  const { root } = layout;
  const directories = root.getAncestors().take(Math.max(0, root.depth - layout.limit.depth) + 1);
  const manifest = directories.map((directory) => findFileAt(directory, 'package.json')).find(Boolean);
  const url = parseSiteUrl(asString(getProperty(files.readData(manifest), 'homepage')), 'the homepage in package.json');
  if (!url || /\/\/(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org|codeberg\.org|npmjs\.com)$/.test(url.origin)) {
    return undefined;
  }
  if (layout.subpath.length > 0) return url;
  const linked = pages
    .flatMap((page) => filterPathIds(scans.getScan(page), () => true))
    .map((path) => scans.getReference(path))
    // A root-relative link is evidence of a subpath, but not of a host.
    .map(({ text, form }) =>
      URL.parse(text, form === 'rootRelative' && url.subpath.length > 0 ? url.origin : undefined),
    )
    .flatMap((link) => (link?.origin === url.origin ? [decodePath(link.pathname)] : []))
    .filter((path) => startsWith(path, url.subpath) && Boolean(path[url.subpath.length]));
  return filterResolvedPaths([{ prefix: url.subpath, directory: root }], linked).length > 0 ? url : undefined;
}
