// Which URL paths reach, after a batch of moves, what a URL path reaches now.
import { isWithin } from '../../fs/file-system.ts';
import { File, type Entry } from '../../fs/tree.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { toFilePath, type Site } from '../../site/site.ts';
import { startsWith, type UrlPath } from '../../url/path.ts';
import type { UnfixableReason } from '../edits/unfixable-references.ts';
import { becomesBuildInput } from './build-inputs.ts';
import { listPatternRoutes, replaceRouteLiterals } from './pattern-routes.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { getPostMovePaths } from './retarget-file-link.ts';
import { followRules } from '../../site/follow-rules.ts';
import { getRedirectDestination } from '../../site/redirect-destinations.ts';
import { getRouteTable } from '../../site/route-table.ts';

export type UrlLookup = Pick<Resolution, 'path' | 'mount' | 'target' | 'added' | 'rule' | 'verdict'> &
  Partial<Pick<Resolution, 'route'>>;

export interface UrlGoal {
  isReachedBy(path: UrlPath): boolean;
  /** The path that is closest in style to the original. Returns `undefined` if no path reaches the goal. */
  findBestPath(): UrlPath | undefined;
  /** Why `findBestPath` finds none. */
  getFailureReason(): UnfixableReason;
}

const isSamePath = (a: UrlPath, b: UrlPath) => a.length === b.length && startsWith(a, b);
const getTrailingSlash = (path: UrlPath) => (path.at(-1) === '' ? [''] : []);
const toDirectoryPath = (segments: UrlPath, slash: UrlPath) => (segments.length === 0 ? [''] : [...segments, ...slash]);

/** The paths that may reach the file at `fullPath`, those in the original's style (directory, clean URL) first. */
function listCandidatePaths(site: Site, { path, added, target }: UrlLookup, fullPath: string[]): UrlPath[] {
  const slash = getTrailingSlash(path!);
  if (!(target instanceof File)) return [toDirectoryPath(fullPath, slash)];
  if (added === 'nothing') return [fullPath];
  const name = fullPath.at(-1)!;
  const byDirectory = site.index.includes(name)
    ? [toDirectoryPath(fullPath.slice(0, -1), added === 'index' ? slash : [''])]
    : [];
  const isCleanUrl = added === 'extension' && name.endsWith('.html');
  const byCleanUrl = isCleanUrl ? [[...fullPath.with(-1, name.slice(0, -'.html'.length)), ...slash]] : [];
  return [...byDirectory, ...byCleanUrl, getRouteTable(site).toAddress(fullPath), fullPath];
}

/** A route's `address`, first with the trailing slash or the lack of an extension that `oldPath` has. */
function listRouteForms(address: UrlPath, oldPath: UrlPath): UrlPath[] {
  const bare = address.filter(Boolean);
  const name = bare.at(-1);
  if (name === undefined || oldPath.at(-1)!.endsWith('.html')) return [address];
  return [[...bare.with(-1, name.replace(/\.html$/, '')), ...getTrailingSlash(oldPath)], address];
}

function createTargetGoal(postMoveTree: PostMoveTree, site: Site, lookup: UrlLookup, target: Entry): UrlGoal {
  const postMoveSite = postMoveTree.getSite(site);
  const hasFileAt = (path: UrlPath) => {
    const match = getRouteTable(postMoveSite).findTarget(path);
    // A link that worked on every host must not become host-dependent.
    const isHostDependent =
      match?.added === 'extension' && lookup.added !== 'extension' && (site.urlStyle.isAssumed ?? false);
    return !isHostDependent && postMoveTree.isSuccessor(match?.target, target);
  };
  const isReachedBy = (path: UrlPath) => hasFileAt(path) && !followRules(postMoveSite, path, true).rule;
  const listCandidates = () => {
    const { route } = lookup;
    if (route?.kind === 'pattern') {
      const movedRoutes = listPatternRoutes(postMoveSite, postMoveTree.getEntry(target) as File);
      return movedRoutes.map((movedRoute) => replaceRouteLiterals(site, lookup.path!, route, movedRoute));
    }
    const address = target instanceof File ? postMoveTree.getRouteAddress(site, target) : undefined;
    if (address) return listRouteForms(address, lookup.path!);
    // The source of a page is not what its route serves.
    if (!lookup.mount && lookup.path!.at(-1) !== target.name) return [];
    const filePaths = lookup.mount
      ? getPostMovePaths(postMoveTree.batch, lookup)
      : [postMoveTree.batch.getPathAfter(target.path)];
    return filePaths
      .map((filePath) => postMoveTree.getUrlPath(site, filePath, lookup.mount?.prefix))
      .flatMap((fullPath) => (fullPath ? listCandidatePaths(site, lookup, fullPath) : []));
  };
  return {
    isReachedBy,
    findBestPath: () => listCandidates().find(isReachedBy),
    getFailureReason() {
      const servedPaths = listCandidates().filter(hasFileAt);
      return servedPaths.length > 0 && !servedPaths.some(isReachedBy) ? 'captured-by-redirect' : 'no-equivalent-path';
    },
  };
}

/** Whether the path still leads to `target`, because the rule that it matches is retargeted or needs no change. */
function followsTarget({ batch }: PostMoveTree, site: Site, { rule, mount }: UrlLookup, target: Entry): boolean {
  if (!batch.movesPath(target.path)) return true;
  const destination = rule?.destinationSpan && getRedirectDestination(site, rule);
  if (rule?.destinationSpan && !destination?.hasPlaceholder) return true;
  const directoryPath =
    destination && isWithin(target.path, destination.filePath)
      ? destination.filePath
      : (mount?.directory ?? site.root).path;
  return !batch.movesPathWithin(directoryPath, target.path);
}

/** For a path that no file answers directly: the location that it names moves with the directories above it. */
function createLocationGoal(postMoveTree: PostMoveTree, site: Site, lookup: UrlLookup): UrlGoal {
  const { path, rule, verdict, target } = lookup;
  const { batch } = postMoveTree;
  const mount = rule ? undefined : (lookup.mount ?? site.mounts.find(({ prefix }) => startsWith(path!, prefix)));
  const filePath = mount && toFilePath(mount, path!);
  let bestPath = path;
  if (filePath !== undefined && batch.movesPath(filePath)) {
    const segments = postMoveTree.getUrlPath(site, batch.getPathAfter(filePath), mount!.prefix);
    bestPath = segments && toDirectoryPath(segments, getTrailingSlash(path!));
  } else if (target && !followsTarget(postMoveTree, site, lookup, target)) bestPath = undefined;
  // A page that is moved back to its original directory keeps the broken links that then work again.
  const isRepairedAt = (candidate: UrlPath) => {
    const match =
      verdict === 'broken' && !target ? getRouteTable(postMoveTree.getSite(site)).findTarget(candidate) : undefined;
    return match?.target !== undefined && !batch.movesPath(batch.getPathBefore(match.target.path) ?? '');
  };
  return {
    isReachedBy: (candidate) => (bestPath !== undefined && isSamePath(candidate, bestPath)) || isRepairedAt(candidate),
    findBestPath: () => bestPath,
    getFailureReason: () => 'no-equivalent-path',
  };
}

export function createUrlGoal(postMoveTree: PostMoveTree, site: Site, lookup: UrlLookup): UrlGoal {
  const { target, path, rule } = lookup;
  return target && !rule && getRouteTable(site).findTarget(path!)?.target === target
    ? createTargetGoal(postMoveTree, site, lookup, target)
    : createLocationGoal(postMoveTree, site, lookup);
}

export interface RetargetedPath {
  isChanged: boolean;
  /** Omitted if `isChanged` and no path reaches the target. */
  urlPath?: UrlPath | undefined;
}

/** Retargets a path that is not in a link. Returns `undefined` if `path` reaches no file of `site`. */
export function retargetUrlPath(postMoveTree: PostMoveTree, site: Site, path: UrlPath): RetargetedPath | undefined {
  const match = getRouteTable(site).findTarget(path);
  if (!(match?.target instanceof File)) return undefined;
  if (followRules(site, path, true).rule) return { isChanged: false, urlPath: path };
  if (becomesBuildInput(postMoveTree.batch, site, match.target)) return { isChanged: true };
  const goal = createTargetGoal(
    postMoveTree,
    site,
    { ...match, mount: match.mount, path, rule: undefined, verdict: 'ok' },
    match.target,
  );
  return goal.isReachedBy(path)
    ? { isChanged: false, urlPath: path }
    : { isChanged: true, urlPath: goal.findBestPath() };
}

/** The post-move URL path of the directory at `prefix`. Returns `undefined` if it has none, or if that is `prefix`. */
export function retargetUrlPrefix(postMoveTree: PostMoveTree, site: Site, prefix: UrlPath): UrlPath | undefined {
  const mount = site.mounts.find(
    (candidate) =>
      startsWith(prefix, candidate.prefix) && candidate.directory.find(prefix.slice(candidate.prefix.length)),
  );
  const path =
    mount && postMoveTree.getUrlPath(site, postMoveTree.batch.getPathAfter(toFilePath(mount, prefix)), mount.prefix);
  return path && !isSamePath(path, prefix) ? path : undefined;
}
