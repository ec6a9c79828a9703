// Converts a plan to the steps of a journal.
import fs from 'node:fs';
import path from 'node:path';
import type { Move } from '../../features/edits/change.ts';
import { MoveBatch } from '../../features/move/move-batch.ts';
import { getParentPath, isWithin, resolveFilePath } from '../../fs/file-system.ts';
import { toBuffer, type Plan } from '../../service/plan.ts';
import { fromNativePath, nodeFileSystem } from '../file-system.ts';
import { statEntry, type Step } from './steps.ts';

function retargetSymbolicLink(linkPath: string, batch: MoveBatch): Step[] {
  const before = fs.readlinkSync(linkPath);
  const targetPath = batch.getPathAfter(fromNativePath(path.resolve(path.dirname(linkPath), before)));
  const directory = path.dirname(batch.getPathAfter(linkPath));
  if (fromNativePath(path.resolve(directory, before)) === targetPath) return [];
  const after = path.isAbsolute(before) ? targetPath : path.relative(directory, targetPath) || '.';
  const targetType = nodeFileSystem.stat(linkPath)?.isDirectory() ? 'dir' : 'file';
  return [{ type: 'symlink', path: linkPath, before, after, targetType }];
}

/** Returns a function that lists the steps which create the missing ancestors of a path, each directory only once. */
function createDirectoryPlanner(batch: MoveBatch): (entryPath: string) => Step[] {
  const plannedPaths = new Set<string>();
  return function createAncestors(entryPath): Step[] {
    const directory = getParentPath(entryPath);
    const pathBefore = batch.getPathBefore(directory);
    if (plannedPaths.has(directory) || (pathBefore !== undefined && statEntry(pathBefore))) return [];
    plannedPaths.add(directory);
    return [...createAncestors(directory), { type: 'directory', path: directory }];
  };
}

/** Entries leave a directory before it moves. A move whose destination depends on another goes through a temporary name. */
function listRenameSteps(batch: MoveBatch, createAncestors: (entryPath: string) => Step[]): Step[] {
  const createSteps = ({ from, to }: Move): Step[] => [
    ...createAncestors(to),
    { type: 'rename', path: from, newPath: to },
  ];
  const deferredMoves: Move[] = [];
  const steps = batch.moves
    .toSorted((a, b) => b.from.length - a.from.length)
    .flatMap(({ from, to }) => {
      const directory = getParentPath(to);
      if (!batch.movesPath(to) && batch.getPathBefore(directory) === directory) return createSteps({ from, to });
      const outermost = batch.moves.reduce((outer, move) => (isWithin(outer, move.from) ? move.from : outer), from);
      const temporaryPath = resolveFilePath(outermost, `../.hreflens-${process.pid}-${deferredMoves.length}.tmp`);
      deferredMoves.push({ from: temporaryPath, to });
      return [{ type: 'rename', path: from, newPath: temporaryPath } satisfies Step];
    });
  return [...steps, ...deferredMoves.sort((a, b) => a.to.length - b.to.length).flatMap(createSteps)];
}

export function listSteps({ files, moves, creations, symbolicLinkPaths }: Plan): Step[] {
  const batch = new MoveBatch(moves);
  const createAncestors = createDirectoryPlanner(batch);
  return [
    ...files.map((file): Step => ({
      type: 'content',
      path: file.path,
      before: toBuffer(file.before),
      after: file.after && toBuffer(file.after),
    })),
    ...(moves.length > 0 ? symbolicLinkPaths.flatMap((linkPath) => retargetSymbolicLink(linkPath, batch)) : []),
    ...listRenameSteps(batch, createAncestors),
    ...creations.flatMap((creation): Step[] => [
      ...createAncestors(creation.path),
      { type: 'content', path: creation.path, before: undefined, after: Buffer.from(creation.content) },
    ]),
  ];
}
