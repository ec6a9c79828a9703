// Retargets the links of every source, and lists those that cannot be retargeted.
import { getParentPath, isWithin } from '../../fs/file-system.ts';
import type { Directory, File } from '../../fs/tree.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { hasUrl } from '../../site/site.ts';
import type { Span } from '../../text/span.ts';
import type { Edit } from '../../text/splice.ts';
import { createPathRewriter, editSources, type Rewriter } from '../edits/bulk-rewrite.ts';
import type { Change } from '../edits/change.ts';
import { createViewLookup, isIncluded, type DocumentView } from '../edits/document-views.ts';
import { listImportMapKeys } from '../edits/import-map-keys.ts';
import {
  createUnfixableReference,
  type UnfixableReason,
  type UnfixableReference,
} from '../edits/unfixable-references.ts';
import { preserveModuleNamespaces } from './module-namespaces.ts';
import { createPostMoveContext } from './post-move-context.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { retargetLink, type RetargetResult } from './retarget-link.ts';
import { getIncluderBases } from '../../resolver/includer-bases.ts';

class SourceRetargeter {
  readonly unfixableReferences: UnfixableReference[] = [];
  readonly #postMoveTree: PostMoveTree;
  readonly #rewritersByDirectory = new Map<string, Rewriter<UnfixableReason>>();
  readonly #rewritePaths = createPathRewriter<UnfixableReason>((reason, document, linkIndex) =>
    this.#addUnfixable(document, document.getLink(linkIndex), reason),
  );

  constructor(postMoveTree: PostMoveTree) {
    this.#postMoveTree = postMoveTree;
  }

  computeEdits(document: SourceDocument, otherViews: DocumentView[]): Edit[] {
    this.#listLinksLeavingSite(document);
    const edits =
      otherViews.length === 0
        ? this.#rewritePaths(document, this.#getRewriter({ document })!)
        : this.#rewriteForAllViews(document, isIncluded(document) ? otherViews : [{ document }, ...otherViews]);
    const keyEdits = otherViews.length === 0 ? this.#rewriteImportMapKeys(document) : [];
    return [...preserveModuleNamespaces(document, edits), ...keyEdits];
  }

  /** A repository that has its own file at the target's path is another checkout, and its links lead to that file. */
  listLinksFromRepository(document: SourceDocument, repository: Directory): void {
    const rewriter = this.#getRewriter({ document })!;
    const workspaceRoot = document.workspace.sites.getWorkspaceRoot(repository);
    this.#rewritePaths(document, (link, resolution) => {
      const { target } = resolution;
      if (!target || !workspaceRoot.contains(target) || rewriter(link, resolution) === undefined) return undefined;
      const hasOwnCopy = link.reference.form !== 'relative' && repository.find(workspaceRoot.getSegmentsTo(target));
      return hasOwnCopy ? undefined : { reason: 'nested-repository' };
    });
  }

  #addUnfixable(document: SourceDocument, span: Span, reason: UnfixableReason): void {
    this.unfixableReferences.push(createUnfixableReference(document, span, reason));
  }

  /** Returns `undefined` if the view ceases to exist: its file leaves the directory that a symbolic link points to. */
  #getRewriter({ document, directoryLink }: DocumentView): Rewriter<UnfixableReason> | undefined {
    const { batch } = this.#postMoveTree;
    let directory = getParentPath(batch.getPathAfter(document.file.path));
    if (directoryLink) {
      const targetPath = batch.getPathAfter(directoryLink.target.path);
      if (!isWithin(directory, targetPath)) return undefined;
      directory = batch.getPathAfter(directoryLink.symbolicLink.path) + directory.slice(targetPath.length);
    }
    let rewriter = this.#rewritersByDirectory.get(directory);
    if (!rewriter) {
      rewriter = retargetLink.bind(undefined, createPostMoveContext(this.#postMoveTree, directory));
      this.#rewritersByDirectory.set(directory, rewriter);
    }
    return rewriter;
  }

  /** A link is edited if every view from which it works needs the same text. */
  #rewriteForAllViews(document: SourceDocument, views: DocumentView[]): Edit[] {
    const hasUnknownIncluder = isIncluded(document) && getIncluderBases(document).isOpen;
    const rewriters = views.map((view) => this.#getRewriter(view));
    return document.listLinks().flatMap((link) => {
      const fromWorking = new Set<RetargetResult>();
      const fromBroken = new Set<RetargetResult>();
      for (const [viewIndex, rewriter] of rewriters.entries()) {
        if (!rewriter) continue;
        const viewLink = views[viewIndex]!.document.getLink(link.index);
        const resolution = resolveLink(viewLink);
        (resolution.verdict === 'broken' ? fromBroken : fromWorking).add(rewriter(viewLink, resolution));
        if (hasUnknownIncluder && resolution.lookupKind === 'url' && link.reference.form === 'relative') {
          fromWorking.add(undefined);
        }
      }
      const [result, ...otherResults] = fromWorking.size > 0 ? fromWorking : fromBroken;
      if (otherResults.length > 0) {
        if (fromWorking.size > 0) this.#addUnfixable(document, link, 'several-bases');
      } else if (typeof result === 'string') return [link.rewritePath(result)];
      else if (result) this.#addUnfixable(document, link, result.reason);
      return [];
    });
  }

  #rewriteImportMapKeys(document: SourceDocument): Edit[] {
    return listImportMapKeys(document).flatMap((key) => {
      const result = this.#getRewriter({ document })!(key, resolveLink(key));
      return typeof result === 'string' ? [key.rewritePath(result)] : [];
    });
  }

  /** A root-relative link is resolved against the root of the site that its source moves into. */
  #listLinksLeavingSite(document: SourceDocument): void {
    const { site, file } = document;
    const destinationSite = this.#postMoveTree.findDestinationSite(site, file);
    if (!destinationSite || (hasUrl(site) && destinationSite.origin === site.origin)) return;
    for (const link of document.listLinks()) {
      if (link.reference.form === 'rootRelative') this.#addUnfixable(document, link, 'other-site');
    }
  }
}

export function retargetSources(
  workspace: Workspace,
  postMoveTree: PostMoveTree,
  sources: File[],
  findRepository: (file: File) => Directory | undefined,
): Required<Pick<Change, 'edits' | 'skipped' | 'unfixableReferences'>> {
  const retargeter = new SourceRetargeter(postMoveTree);
  const listOtherViews = createViewLookup(workspace, (file) =>
    getParentPath(postMoveTree.batch.getPathAfter(file.path)),
  );
  const change = editSources(workspace, sources, (document) => {
    const repository = findRepository(document.file);
    if (!repository) return retargeter.computeEdits(document, listOtherViews(document));
    retargeter.listLinksFromRepository(document, repository);
    return [];
  });
  return { ...change, unfixableReferences: retargeter.unfixableReferences };
}
