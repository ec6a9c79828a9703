// Plans the link updates for moves that were already made, on a view of the workspace in which they are undone.
import { UserError, type Move } from '../features/edits/change.ts';
import { MoveBatch } from '../features/move/move-batch.ts';
import { planMove, type MoveOptions } from '../features/move/plan-move.ts';
import { createPostMoveFileSystem } from '../features/move/post-move-file-system.ts';
import { getBaseName, getParentPath, isWithin } from '../fs/file-system.ts';
import { Directory, type File } from '../fs/tree.ts';
import { StaleSourceError } from '../resolver/workspace.ts';
import { LinkService } from './link-service.ts';
import { createPlan, type Plan } from './plan.ts';
import type { Selection } from './selection.ts';

/** The selection's one entry is the TO operand. As in mv(1), a directory that holds an origin's name received it. */
function listCompletedMoves(selection: Selection, originPaths: string[]): Move[] {
  const destination = selection.entries[0]!;
  return originPaths.map((from) => {
    const name = getBaseName(from);
    const isReceived = destination instanceof Directory && destination.entries.has(name);
    const to = isReceived ? destination.getChildPath(name) : destination.path;
    const origin = selection.formatPath(from);
    if (selection.service.tree.getDirectoryNode(getParentPath(from)).entries.has(name)) {
      throw new UserError(`${origin} still exists; --after is for a move that was already made`);
    }
    if (!selection.service.workspace.containsPath(from)) throw new UserError(`${origin} is outside the workspace`);
    if ((!isReceived && originPaths.length > 1) || isWithin(from, to)) {
      throw new UserError(`${origin} is not in ${selection.formatPath(destination.path)}`);
    }
    return { from, to };
  });
}

/** `originPaths` are absolute. The plan has no moves, and its paths are the current ones. */
export function planCompletedMove(selection: Selection, originPaths: string[], options?: MoveOptions): Plan {
  const { tree, workspace } = selection.service;
  const batch = new MoveBatch(listCompletedMoves(selection, originPaths));
  const undo = new MoveBatch(batch.moves.map(({ from, to }) => ({ from: to, to: from })));
  const preMove = new LinkService(createPostMoveFileSystem(tree.fileSystem, undo));
  const toPreMove = ({ path }: Directory) => preMove.tree.getDirectoryNode(undo.getPathAfter(path));
  const { directories, flags } = workspace.options;
  const { root } = selection.options.settings;
  preMove.configure({
    directories: directories.map(toPreMove),
    editorSettings: [],
    flags: flags && {
      ...flags,
      values: { ...selection.options.settings, ...(root && { root: undo.getPathAfter(root) }) },
      directory: toPreMove(flags.directory),
    },
  });

  const change = planMove(preMove.workspace, batch.moves, [], options);
  const toCurrent = (file: File) => tree.getFileNode(batch.getPathAfter(file.path));
  const currentChange = {
    ...change,
    edits: change.edits.map((fileEdits) => ({ ...fileEdits, file: toCurrent(fileEdits.file) })),
    skipped: change.skipped?.map(({ file, message }) => new StaleSourceError(toCurrent(file), message)),
    unfixableReferences: change.unfixableReferences.map((reference) => ({
      ...reference,
      path: batch.getPathAfter(reference.path),
    })),
  };
  return createPlan(selection, currentChange, batch.moves);
}
