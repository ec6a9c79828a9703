import { UserError, type Move } from '../features/edits/change.ts';
import { listOmittedPaths } from '../features/edits/edit-scope.ts';
import { MoveBatch } from '../features/move/move-batch.ts';
import { planMove as planLinkUpdates, type MoveOptions } from '../features/move/plan-move.ts';
import { getBaseName, getParentPath, isWithin, resolveFilePath } from '../fs/file-system.ts';
import { hasGit } from '../fs/git/repository.ts';
import { Directory, File, type Entry } from '../fs/tree.ts';
import { createPlan, type Plan } from './plan.ts';
import type { Selection } from './selection.ts';
import { listSources, scanSources } from './sources.ts';

export interface MoveDestination {
  /** Absolute, with symbolic links resolved. */
  realPath: string;
  /** The operand as given. */
  operand: string;
}

/** Interprets the operands as mv(1) does, except that missing directories are created. */
function listMoves({ entries, service }: Selection, { realPath, operand }: MoveDestination): Move[] {
  const [first, ...others] = new Set(entries);
  const [givenName, realName] = [getBaseName(operand), getBaseName(realPath)];
  // On a case-insensitive file system, a name that differs only in case resolves to the file itself.
  const changesCase = givenName !== realName && givenName.toLowerCase() === realName.toLowerCase();
  if (others.length === 0 && first!.path === realPath && changesCase) {
    return [{ from: realPath, to: resolveFilePath(realPath, `../${givenName}`) }];
  }
  const isDirectory =
    (/[\\/]$/.test(operand) && first instanceof File) || service.tree.findEntry(realPath) instanceof Directory;
  if (others.length === 0 && !isDirectory) return [{ from: first!.path, to: realPath }];
  return [first!, ...others].map(({ path, name }) => ({ from: path, to: resolveFilePath(realPath, `./${name}`) }));
}

/** A work tree or a submodule records its own location, so moving its directory corrupts it. */
function findRepository(entry: Entry | undefined, path: string): Directory | undefined {
  // The entry of a symbolic link is its target, which does not move.
  const pending = entry instanceof Directory && entry.path === path ? [entry] : [];
  for (const directory of pending) {
    if (hasGit(directory)) return directory;
    for (const child of directory.listChildren()) if (child instanceof Directory) pending.push(child);
  }
  return undefined;
}

function requireValidMoves(selection: Selection, batch: MoveBatch): void {
  const { cwdWorkspacePath, service } = selection;
  const destinations = new Set<string>();
  for (const move of batch.moves) {
    const [from, to] = [selection.formatPath(move.from), selection.formatPath(move.to)];
    const parentPath = getParentPath(move.from);
    if (parentPath !== cwdWorkspacePath && isWithin(cwdWorkspacePath, parentPath)) {
      throw new UserError(`${from} is not inside the workspace`);
    }
    if (!service.workspace.containsPath(move.to)) throw new UserError(`${to} is outside the workspace`);
    const exists = service.tree.getDirectoryNode(getParentPath(move.to)).entries.has(getBaseName(move.to));
    if (exists || destinations.has(move.to)) {
      throw new UserError(`${to} already exists; nothing was moved`);
    }
    if (batch.movesPath(move.to)) throw new UserError(`cannot move ${from} into a directory that moves`);
    if (/\/\.git(?:\/|$)/.test(`${move.from}/${move.to}`)) {
      throw new UserError("git's own directory is not part of a site");
    }
    const repository = findRepository(
      service.tree.getDirectoryNode(parentPath).entries.get(getBaseName(move.from)),
      move.from,
    );
    if (repository) {
      throw new UserError(`cannot move ${from}: ${selection.formatPath(repository.path)} is a git repository`);
    }
    destinations.add(move.to);
  }
  for (const omittedPath of listOmittedPaths(service.workspace)) {
    for (let path = omittedPath; path !== getParentPath(path); path = getParentPath(path)) {
      if (!destinations.has(path)) continue;
      throw new UserError(
        `${selection.formatPath(path)} already exists outside the sparse checkout; nothing was moved`,
      );
    }
  }
}

/** Plans the move of the selected entries to `destination`. */
export function planMove(selection: Selection, destination: MoveDestination, options?: MoveOptions): Plan {
  const { workspace } = selection.service;
  const batch = new MoveBatch(listMoves(selection, destination));
  requireValidMoves(selection, batch);
  // A move inside a built site that git ignores updates that site too.
  const ignoredDirectories = selection.entries.flatMap(
    ({ parent }) => (parent && workspace.sites.git.findIgnoredDirectory(parent)) ?? [],
  );
  const directories = [...selection.workspaceDirectories, ...ignoredDirectories];
  const sources = scanSources(selection, listSources(selection, directories, { includeExcluded: true }));
  const change = planLinkUpdates(workspace, batch.moves, sources, options);
  return createPlan(selection, { ...change, moves: batch.moves });
}
