// Retargets a link whose resolution depends on a generator's rules or on routes, by resolving it after the moves.
import type { Form } from '../../../../shared/protocol.ts';
import { Directory, File } from '../../fs/tree.ts';
import { LITERAL } from '../../languages/records.ts';
import type { Link } from '../../resolver/link.ts';
import { findSpelling } from '../../resolver/markdown/spellings.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { rewriteUrlPath } from '../../resolver/rewrite.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { PostMoveContext } from './post-move-context.ts';
import type { RetargetResult } from './retarget-link.ts';
import { retargetUrlPath } from './url-goal.ts';

export function isRoutedLink(
  { document, role }: Link,
  { lookupKind, target, isSourceLink, rule }: Resolution,
): boolean {
  const { file, language, site } = document;
  if (role.scriptImport || rule) return false;
  if (lookupKind !== 'url') return target !== undefined && (isSourceLink || language.isMarkdown);
  const hasRoute = (entry: unknown) => entry instanceof File && getRouteTable(site).hasRoute(entry);
  return hasRoute(target) || (hasRoute(file) && document.placement.address !== undefined);
}

/** A template has no address for a check. If it is a page, its route is the base of its relative links in a move. */
export function retargetTemplateLink({ postMoveTree }: PostMoveContext, link: Link): RetargetResult {
  const { document, reference, role, writing } = link;
  const { file, site, language } = document;
  const isRelativeUrl =
    writing === LITERAL && reference.form === 'relative' && !reference.pathless && !role.scriptImport;
  if (!isRelativeUrl || !language.isMarkup || language.isComponent || document.base || document.baseElement) {
    return undefined;
  }
  const table = getRouteTable(site);
  const result =
    table.hasRoute(file) && retargetUrlPath(postMoveTree, site, reference.resolvePath(table.getAddress(file)!));
  if (!result) return undefined;
  const { urlPath } = result;
  const basePath = postMoveTree.getRouteAddress(site, file);
  if (!urlPath || !basePath) return { reason: 'no-equivalent-path' };
  if (reference.resolvePath(basePath).join('/') === urlPath.join('/')) return undefined;
  return rewriteUrlPath(link, reference.text, urlPath, basePath) ?? { reason: 'no-equivalent-path' };
}

export function retargetRoutedLink(
  { postMoveTree }: PostMoveContext,
  link: Link,
  resolution: Resolution,
): RetargetResult {
  const { batch } = postMoveTree;
  const { document, reference } = link;
  const { file, site } = document;
  const { target, lookupKind, path } = resolution;
  const isRelative = reference.form === 'relative';
  if (target instanceof File && postMoveTree.getUnpublishedPages(site).has(target)) {
    return { reason: 'no-equivalent-path' };
  }
  if (!(target && batch.movesPath(target.path)) && !(isRelative && batch.movesPath(file.path))) return undefined;
  // The configuration follows a content directory that moves as a whole, so no URL changes.
  const movedMount = site.mounts.find(
    ({ directory }) => batch.movesPath(directory.path) && directory.contains(target ?? file),
  );
  if (movedMount && (lookupKind === 'url' || (resolution.isSourceLink && lookupKind !== 'file'))) return undefined;

  const movedDocument = postMoveTree.getDocument(file);
  if (!movedDocument) return undefined;
  const movedLink = link.cloneWithText(reference.text, movedDocument);
  if (!target) {
    const basePath = movedLink.document.base?.path;
    const isUnchanged = basePath && reference.resolvePath(basePath).join('/') === path!.join('/');
    return isUnchanged
      ? undefined
      : (rewriteUrlPath(movedLink, reference.text, path!, basePath) ?? { reason: 'no-equivalent-path' });
  }
  const movedTarget = postMoveTree.getEntry(target);
  const after = resolveLink(movedLink);
  // A link that a generator rewrites must not come to depend on the page's URL instead.
  if (after.target === movedTarget && (after.lookupKind === 'url') === (lookupKind === 'url')) return undefined;
  const form = (reference.hasHost ? 'absolute' : reference.form) as Form;
  const text = findSpelling(movedLink, movedTarget, form, resolution);
  return (
    text ?? {
      reason: movedTarget instanceof Directory || lookupKind !== 'url' ? 'no-equivalent-path' : 'not-published',
    }
  );
}
