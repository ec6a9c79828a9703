// The one algorithm for moves and pastes: keep a link that still reaches its target, else give it a path that does.
import { resolveFilePath } from '../../fs/file-system.ts';
import { TEMPLATED } from '../../languages/records.ts';
import type { Link } from '../../resolver/link.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { rewriteLinkPath } from '../../resolver/rewrite.ts';
import { decodePath } from '../../url/path.ts';
import type { RewriteResult } from '../edits/bulk-rewrite.ts';
import type { UnfixableReason } from '../edits/unfixable-references.ts';
import type { PostMoveContext } from './post-move-context.ts';
import { retargetFileLink } from './retarget-file-link.ts';
import { isRoutedLink, retargetRoutedLink, retargetTemplateLink } from './retarget-routed-link.ts';
import { retargetUrlLink } from './retarget-url-link.ts';

export type RetargetResult = RewriteResult<UnfixableReason>;

/** Whether the link's base is not known. The mention search covers such a link. */
function hasUnknownBase({ role, reference }: Link, { lookupKind, verdict, target }: Resolution): boolean {
  if (lookupKind === 'none') return true;
  if (lookupKind === 'url' || verdict !== 'unchecked' || target) return false;
  return role.resolvesElsewhere !== undefined || !reference.text.startsWith('.');
}

/** Whether a relative link names directories before its template code, and the moves change what they resolve to. */
function changesLiteralDirectory({ postMoveTree, directory }: PostMoveContext, link: Link): boolean {
  const { document, reference, writing } = link;
  const isRelativeToFile = writing === TEMPLATED && document.placement.address && !document.baseElement;
  const prefix = isRelativeToFile ? /^(?:[\w.-]+\/)+/.exec(reference.text)?.[0] : undefined;
  if (prefix === undefined) return false;
  const path = resolveFilePath(document.file.parent.path, prefix);
  return postMoveTree.batch.getPathAfter(path) !== resolveFilePath(directory, prefix);
}

function retargetAsWritten(context: PostMoveContext, link: Link, resolution: Resolution): RetargetResult {
  const { lookupKind, target } = resolution;
  if (lookupKind === 'document') return undefined;
  if (isRoutedLink(link, resolution)) return retargetRoutedLink(context, link, resolution);
  if (hasUnknownBase(link, resolution)) {
    return changesLiteralDirectory(context, link) ? { reason: 'mention' } : retargetTemplateLink(context, link);
  }
  if (lookupKind === 'package') {
    return target && context.postMoveTree.batch.movesPath(target.path) ? { reason: 'no-equivalent-path' } : undefined;
  }
  const result = (lookupKind === 'url' ? retargetUrlLink : retargetFileLink)(context, link, resolution);
  return result === link.reference.text ? undefined : result;
}

const foldLinkText = (text: string) => decodePath(text).join('/').normalize().toLowerCase();

/** A link in the wrong letter case works on a case-insensitive server, so it follows the one file that it matches there. */
export function retargetLink(context: PostMoveContext, link: Link, resolution: Resolution): RetargetResult {
  const result = retargetAsWritten(context, link, resolution);
  const { caseVariants } = resolution;
  const correctedText = caseVariants?.length === 1 && rewriteLinkPath(link, resolution, caseVariants[0]!);
  if (!correctedText) return result;
  const correctedLink = link.cloneWithText(correctedText);
  const correctedResult = retargetAsWritten(context, correctedLink, resolveLink(correctedLink));
  if (typeof correctedResult !== 'string' || typeof result === 'object') return result ?? correctedResult;
  return foldLinkText(correctedResult) === foldLinkText(result ?? link.reference.text) ? result : correctedResult;
}
