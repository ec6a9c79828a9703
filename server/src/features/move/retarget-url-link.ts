// Retargets a link that a browser requests from a server.
import { File } from '../../fs/tree.ts';
import type { Link } from '../../resolver/link.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { rewriteUrlPath } from '../../resolver/rewrite.ts';
import { hasUrl } from '../../site/site.ts';
import type { UrlPath } from '../../url/path.ts';
import { becomesBuildInput } from './build-inputs.ts';
import type { PostMoveContext } from './post-move-context.ts';
import { rewriteFromDirectory } from './retarget-file-link.ts';
import type { RetargetResult } from './retarget-link.ts';
import { createUrlGoal } from './url-goal.ts';

export function retargetUrlLink(context: PostMoveContext, link: Link, resolution: Resolution): RetargetResult {
  const { postMoveTree } = context;
  const { reference, document } = link;
  const { base, target } = resolution;
  if (
    target instanceof File &&
    becomesBuildInput(postMoveTree.batch, document.site, target, { link, directory: context.directory })
  ) {
    return { reason: 'not-published' };
  }
  const goal = createUrlGoal(postMoveTree, document.site, resolution);
  const rewriteTo = (path: UrlPath | undefined, basePath?: UrlPath) =>
    (path && rewriteUrlPath(link, reference.text, path, basePath)) ?? { reason: goal.getFailureReason() };
  if (reference.form !== 'relative' || !base?.path) {
    return goal.isReachedBy(resolution.path!) ? undefined : rewriteTo(goal.findBestPath());
  }
  // Such a link leads wherever its base does.
  if (reference.pathless && !target) return undefined;

  const basePath = context.getBasePath(link, base);
  const exceedsRoot = (path: UrlPath) => reference.parentCount >= path.length;
  // A browser ignores a surplus `../`, but a move must not introduce one.
  const isWellFormed = basePath && (!exceedsRoot(basePath) || exceedsRoot(base.path));
  if (isWellFormed && goal.isReachedBy(reference.resolvePath(basePath))) return undefined;
  const bestPath = goal.findBestPath();
  if ((basePath && bestPath) || goal.getFailureReason() === 'captured-by-redirect') {
    return rewriteTo(bestPath, basePath);
  }

  // One end leaves the served directories. A file path still relates the two, unless that end enters another site.
  const isRelativeToFile = !base.element && base.file === document.file && !resolution.rule;
  const allowsFilePath = isRelativeToFile && resolution.mount && (!basePath || !document.site.configuration.root);
  const entersOtherSite = [document.file, target].some((entry) => {
    const site = entry && postMoveTree.findDestinationSite(document.site, entry);
    return site && (site.configuration.root || hasUrl(site));
  });
  return allowsFilePath && !entersOtherSite
    ? rewriteFromDirectory(context, context.directory, link, resolution)
    : { reason: 'no-equivalent-path' };
}
