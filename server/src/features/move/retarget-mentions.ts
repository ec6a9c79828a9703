// Searches for the mentions that a move invalidates: those of what moves, and the relative ones in what moves.
import { getParentPath } from '../../fs/file-system.ts';
import { File, type Entry } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { getContentType } from '../../url/content-types.ts';
import type { Change, FileEdits } from '../edits/change.ts';
import { createEntryMatcher, MentionCollector, type MentionEffect } from '../mentions/mention-collector.ts';
import type { NameMatcher } from '../mentions/name-matcher.ts';
import type { Mention } from '../mentions/search-mentions.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { StaleMentionDetector } from './stale-mentions.ts';
import { VacatedRoutes } from './vacated-routes.ts';

/** A base without a path is on another host, and so are the links under it. */
const isResolved = ({ target, verdict, base }: Resolution) =>
  target !== undefined || verdict === 'broken' || (base !== undefined && base.path === undefined);

/** The local scripts of `page`. A relative URL in them is resolved against the page. */
function listScripts(workspace: Workspace, page: File): File[] {
  return new SourceDocument(workspace, page).listLinks().flatMap((link) => {
    const target = link.role.expects === 'script' ? resolveLink(link).target : undefined;
    return target instanceof File && workspace.containsPath(target.real.path) ? [target.real] : [];
  });
}

export interface MentionScope {
  /** The files to search. */
  files: File[];
  /** The entries that the moves name, and all the files that move. */
  movedEntries: Entry[];
  movedFiles: File[];
  /** A mention that one of these touches is already accounted for. */
  plannedEdits: FileEdits[];
}

export function retargetMentions(
  workspace: Workspace,
  postMoveTree: PostMoveTree,
  { files, movedEntries, movedFiles, plannedEdits }: MentionScope,
): Required<Pick<Change, 'edits' | 'unfixableReferences'>> {
  const { batch } = postMoveTree;
  const vacatedRoutes = new VacatedRoutes(workspace, postMoveTree, movedFiles);
  const detector = new StaleMentionDetector(workspace, postMoveTree, files, vacatedRoutes);
  const collector = new MentionCollector(workspace, plannedEdits);
  const search = (
    searched: Iterable<File>,
    matcher: NameMatcher<string>,
    getEffect: (mention: Mention) => MentionEffect,
  ) => collector.search(searched, { matcher, isResolved }, getEffect);

  // Mentions of what moves.
  const urlNames = [...movedFiles.flatMap((file) => postMoveTree.listVacatedUrlNames(file)), ...vacatedRoutes.names];
  const links = [...workspace.tree.symbolicLinks].filter(({ path }) => batch.movesPath(path));
  search(files, createEntryMatcher([...movedEntries, ...links], urlNames), (mention) => detector.getEffect(mention));

  // Relative paths in what moves.
  const leavesDirectory = (file: File) =>
    getParentPath(batch.getPathAfter(file.path)) !== batch.getPathAfter(file.parent.path);
  const searchable = new Set(files);
  const { leaving = [], staying = [] } = Object.groupBy(
    movedFiles.filter((file) => searchable.has(file)),
    (file) => (leavesDirectory(file) ? 'leaving' : 'staying'),
  );
  search(staying, createEntryMatcher([], ['..']), (mention) => detector.getEffectFrom(mention.file, mention));
  for (const [directory, group] of Map.groupBy(leaving, ({ parent }) => parent)) {
    const matcher = createEntryMatcher(directory.entries.values(), [...directory.entries.keys(), '..']);
    search(group, matcher, (mention) => detector.getEffectFrom(mention.file, mention));
    const pagesByScript = new Map(
      group
        .filter((file) => getLanguage(file) && getContentType(file.name) === 'page')
        .flatMap((page) => listScripts(workspace, page).map((script) => [script, page] as const)),
    );
    search(pagesByScript.keys(), matcher, (mention) =>
      detector.getEffectFrom(pagesByScript.get(mention.file)!, mention),
    );
  }
  return collector.toChange();
}
