// Finds the root under which a set of root-relative links resolves.
import { startsWith, type UrlPath } from '../url/path.ts';
import { ASSUMED_URL_STYLE } from '../hosting/url-style.ts';
import { withSubpath, type Layout } from './layout.ts';
import { RouteTable } from './route-table.ts';
import { DEFAULT_INDEX, type Mount } from './site.ts';
import { Directory } from '../fs/tree.ts';

interface RootCandidate {
  root: Directory;
  subpath: UrlPath;
  resolvedCount: number;
}

/** The conventional names of a directory of static files. */
const STATIC_DIRECTORIES = ['public', 'static', 'www', 'htdocs', 'public_html', 'wwwroot'];
const MAX_SUBPATH_LENGTH = 6;

export function filterResolvedPaths(mounts: Mount[], paths: UrlPath[]): UrlPath[] {
  const table = new RouteTable({ mounts, subpath: [], index: DEFAULT_INDEX, urlStyle: ASSUMED_URL_STYLE });
  return paths.filter((path) => table.findTarget(path));
}

/** Returns the prefixes that most of the paths share, shortest first. */
function listSharedPrefixes(paths: UrlPath[]): UrlPath[] {
  const prefixes: UrlPath[] = [];
  for (let prefix: UrlPath = []; prefix.length < MAX_SUBPATH_LENGTH; prefixes.push(prefix)) {
    const depth = prefix.length;
    const deeper = paths.filter((path) => startsWith(path, prefix) && path.length > depth + 1);
    const name = Map.groupBy(deeper, (path) => path[depth]!)
      .entries()
      .find(([, group]) => 2 * group.length > paths.length)?.[0];
    if (name === undefined) break;
    prefix = [...prefix, name];
  }
  return prefixes;
}

/** Returns the root that resolves most `paths`. `directories` is outermost first; a tie prefers the outer one, and no subpath. */
function findBestRoot(directories: Directory[], paths: UrlPath[]): RootCandidate | undefined {
  const staticDirectories = directories
    .toReversed()
    .flatMap((directory) => STATIC_DIRECTORIES.map((name) => directory.entries.get(name)));
  const roots = [...directories, ...staticDirectories.filter((entry) => entry instanceof Directory)];
  let best: RootCandidate | undefined;
  for (const subpath of [[], ...listSharedPrefixes(paths)]) {
    for (const root of roots) {
      const found = filterResolvedPaths([{ prefix: subpath, directory: root }], paths);
      if (found.length <= (best?.resolvedCount ?? 0)) continue;
      if (subpath.length === 0 || isSubpathSupported(found, paths, subpath, root)) {
        best = { root, subpath, resolvedCount: found.length };
      }
    }
  }
  return best;
}

/** Requires two links, not all to an index page: with the subpath `gone`, `/gone/` always finds the root's index. */
function isSubpathSupported(found: UrlPath[], all: UrlPath[], subpath: UrlPath, root: Directory): boolean {
  if (2 * found.length <= all.length) return false;
  const isIndex = (path: UrlPath) =>
    path.length <= subpath.length + 1 && /^(?:index\.\w+)?$/.test(path[subpath.length] ?? '');
  return subpath.at(-1) === root.name || (found.length > 1 && !found.every(isIndex));
}

/** The higher the layout's confidence, the larger the share of paths that `best` must resolve. */
function shouldReplaceLayout(
  best: RootCandidate,
  { confidence, root }: Layout,
  resolvedCount: number,
  pathCount: number,
): boolean {
  if (best.resolvedCount <= resolvedCount) return false;
  if (confidence === 'assumed') return true;
  // A package with a page of its own needs only one link to show that it is served alone.
  const isPackage = best.root.depth > root.depth && best.root.entries.has('package.json') && best.subpath.length === 0;
  const isMajority = best.resolvedCount > (isPackage ? 0 : 1) && 2 * best.resolvedCount > pathCount;
  return (
    isMajority &&
    (best.root === root || resolvedCount === 0 || (confidence === 'linked' && best.resolvedCount > 2 * resolvedCount))
  );
}

/** Returns `layout`, confirmed or changed by the root-relative links of `directory`. */
export function inferRoot(
  layout: Layout,
  directory: Directory,
  paths: UrlPath[],
  areFromSubdirectories = false,
): Layout {
  if (paths.length === 0) return layout;
  // It has no counts, so that a new link which confirms the layout leaves it equal.
  const formatEvidence = (how: string) => `the root-relative links in ${directory.name}/ that find a file ${how}`;
  const resolvedCount = filterResolvedPaths(withSubpath(layout.mounts, layout.subpath), paths).length;
  const candidates = directory.getAncestors().take(directory.depth - layout.limit.depth + 1);
  const best = resolvedCount < paths.length ? findBestRoot([...candidates].reverse(), paths) : undefined;
  if (!best || !shouldReplaceLayout(best, layout, resolvedCount, paths.length)) {
    // One link in one subdirectory must not fix the root of the others.
    const isEnough = resolvedCount > (areFromSubdirectories ? paths.length / 2 : 0);
    const isConfirmed = layout.confidence === 'assumed' && isEnough && paths.some((path) => path.some(Boolean));
    return isConfirmed ? { ...layout, confidence: 'linked', rootEvidence: formatEvidence('in it') } : layout;
  }

  const { root, subpath } = best;
  // In a project, the inferred root is an additional mount.
  if (layout.project && root !== layout.root) {
    return { ...layout, mounts: [{ prefix: subpath, directory: root }, ...layout.mounts] };
  }
  const withNewSubpath = { ...layout, subpath, subpathEvidence: formatEvidence('only without it') };
  if (root === layout.root && layout.confidence === 'stated') return withNewSubpath;
  const rootEvidence = formatEvidence('in it');
  return { ...withNewSubpath, root, mounts: [{ prefix: [], directory: root }], confidence: 'linked', rootEvidence };
}
