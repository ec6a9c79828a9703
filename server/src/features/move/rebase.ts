// Keeps the targets of relative links in text that is copied from one file into another.
import { LITERAL } from '../../languages/records.ts';
import { findSpelling } from '../../resolver/markdown/spellings.ts';
import type { Span } from '../../text/span.ts';
import { applyEdits } from '../../text/splice.ts';
import { replaceLinkPath } from '../../url/format-link.ts';
import type { Link } from '../../resolver/link.ts';
import { isUntitled, type SourceDocument } from '../../resolver/source-document.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { MoveBatch } from './move-batch.ts';
import { retargetLink, type RetargetResult } from './retarget-link.ts';
import { PostMoveTree } from './post-move-tree.ts';
import { isRoutedLink } from './retarget-routed-link.ts';

function rebaseLink(postMoveTree: PostMoveTree, link: Link, to: SourceDocument): RetargetResult {
  const resolution = resolveLink(link);
  if (resolution.target && (to.language.isMarkdown || isRoutedLink(link, resolution))) {
    const pasted = link.cloneWithText(link.reference.text, to);
    const isUnchanged = resolveLink(pasted).target === resolution.target;
    return isUnchanged ? undefined : findSpelling(pasted, resolution.target, 'relative', resolution);
  }
  const isSameSite = to.site.root === link.document.site.root;
  const base = isSameSite ? to.getLinkBase(link)?.path : undefined;
  // A partial has no base of its own, so only a root-relative path is safe in it.
  if (isSameSite && !base && resolution.lookupKind === 'url' && link.writing === LITERAL) {
    return replaceLinkPath(link.reference.text, { path: resolution.path!, form: 'rootRelative' });
  }
  return retargetLink({ postMoveTree, directory: to.file.parent.path, getBasePath: () => base }, link, resolution);
}

/** The text of `span` in `from`, as it must read in `to`. Returns `undefined` if no link changes. */
export function rebaseLinks(from: SourceDocument, span: Span, to: SourceDocument): string | undefined {
  if (isUntitled(to.file)) return undefined;
  const postMoveTree = new PostMoveTree(from.workspace, new MoveBatch([]));
  const edits = from
    .listLinksBetween(span.start, span.end)
    .filter(({ start, end }) => start >= span.start && end <= span.end)
    .filter(({ reference }) => reference.form === 'relative' && !reference.pathless)
    .flatMap((link) => {
      const text = rebaseLink(postMoveTree, link, to);
      return typeof text === 'string' ? [link.rewritePath(text)] : [];
    });
  return edits.length > 0 ? applyEdits(from.text.bytes, edits, span) : undefined;
}
