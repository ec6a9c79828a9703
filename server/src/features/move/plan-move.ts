// Plans the edits after which every reference reaches its target, when files and directories move.
import { getBaseName, getParentPath } from '../../fs/file-system.ts';
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { isSource, listAllFiles } from '../../site/walk.ts';
import { compareByPosition } from '../../text/splice.ts';
import { mergeFileEdits, type Change, type FileEdits, type Move } from '../edits/change.ts';
import { createRepositoryLookup, listOmittedReferences, listWorkspaceFiles } from '../edits/edit-scope.ts';
import {
  createUnfixableFile,
  normalizeUnfixableReferences,
  type UnfixableReference,
} from '../edits/unfixable-references.ts';
import { planRedirects } from '../redirect/plan-redirects.ts';
import { MoveBatch } from './move-batch.ts';
import { PostMoveTree } from './post-move-tree.ts';
import { retargetMentions } from './retarget-mentions.ts';
import { retargetRules } from './retarget-rules.ts';
import { retargetSettings } from './retarget-settings.ts';
import { retargetSources } from './retarget-sources.ts';

export interface MovePlan extends Change {
  unfixableReferences: UnfixableReference[];
}

export interface MoveOptions {
  /** Keeps the old URL of each moved page alive. */
  redirect?: boolean;
}

/** An insertion may touch an edit. Inside one, which then is a deletion, it goes to that edit's end. */
function addInsertions(fileEdits: FileEdits[], insertions: FileEdits[]): FileEdits[] {
  const byFile = new Map(fileEdits.map((entry) => [entry.file, entry]));
  for (const { file, text, edits: added } of insertions) {
    const edits = byFile.get(file)?.edits ?? [];
    const shifted = added.map((insertion) => {
      const offset =
        edits.find(({ start, end }) => start < insertion.start && insertion.start < end)?.end ?? insertion.start;
      return { ...insertion, start: offset, end: offset };
    });
    byFile.set(file, { file, text, edits: [...edits, ...shifted].sort(compareByPosition) });
  }
  return [...byFile.values()];
}

/** Reads every text file of the workspace. `extraSources` adds those that git ignores, such as an editor's open files. */
export function planMove(
  workspace: Workspace,
  moves: Move[],
  extraSources: File[] = [],
  { redirect = false }: MoveOptions = {},
): MovePlan {
  const { tree, sites } = workspace;
  const postMoveTree = new PostMoveTree(workspace, new MoveBatch(moves));
  const movedEntries = moves.flatMap(
    ({ from }) => tree.getDirectoryNode(getParentPath(from)).entries.get(getBaseName(from)) ?? [],
  );
  const movedFiles = movedEntries
    .flatMap((entry) => listAllFiles(sites, entry))
    .filter(({ path }) => workspace.containsPath(path));
  const files = [...new Set([...listWorkspaceFiles(workspace, movedEntries), ...extraSources, ...movedFiles])];
  const findRepository = createRepositoryLookup(
    workspace,
    moves.flatMap(({ from, to }) => [getParentPath(from), getParentPath(to)]),
  );
  const editableFiles = files.filter((file) => !findRepository(file));

  const movedSites = new Set(movedFiles.map(({ parent }) => sites.getDirectorySite(parent)));
  const rules = retargetRules(workspace, postMoveTree, [...movedSites], movedFiles);
  const links = retargetSources(workspace, postMoveTree, files.filter(isSource), findRepository);
  const settings = retargetSettings(workspace, postMoveTree, editableFiles);
  // The deletion of a rule comes first, so that it replaces the edit of that rule's destination.
  const plannedEdits = mergeFileEdits([...rules.edits, ...links.edits, ...settings]);
  const mentions = retargetMentions(workspace, postMoveTree, {
    files: editableFiles,
    movedEntries,
    movedFiles,
    plannedEdits: mergeFileEdits([...plannedEdits, ...rules.reservedSpans]),
  });
  const unpublishedPages = [...movedSites].flatMap((site) => [...postMoveTree.getUnpublishedPages(site)]);
  const redirects = redirect ? planRedirects(workspace, postMoveTree, movedFiles) : undefined;
  return {
    edits: addInsertions(mergeFileEdits([...plannedEdits, ...mentions.edits]), redirects?.edits ?? []),
    creations: redirects?.creations ?? [],
    skipped: [...new Map(links.skipped.map((error) => [error.file, error])).values()],
    unfixableReferences: normalizeUnfixableReferences([
      ...[rules, links, mentions, redirects].flatMap((change) => change?.unfixableReferences ?? []),
      ...unpublishedPages.map((page) => createUnfixableFile(page, page.name, 'unpublished-page')),
      ...listOmittedReferences(workspace),
    ]),
  };
}
