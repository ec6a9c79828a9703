// The reversible file-system operations that a write journal records.
import fs from 'node:fs';
import path from 'node:path';

/** `before` and `after` are the two states of `path`. `undefined` content means that the file does not exist. */
export type Step =
  | { type: 'content'; path: string; before: Buffer | undefined; after: Buffer | undefined }
  | { type: 'symlink'; path: string; before: string; after: string; targetType: 'dir' | 'file' }
  | { type: 'directory'; path: string }
  | { type: 'rename'; path: string; newPath: string };

export type StepSide = 'before' | 'after';

/** `partial`: a state that only an interrupted step leaves. `modified`: another program changed the path. */
export type StepState = StepSide | 'partial' | 'modified';

/** Returns `undefined` if nothing exists at `entryPath`, also if one of its ancestors is a file. */
export function statEntry(entryPath: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(entryPath, { throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
}

/** On a case-insensitive file system, `entryPath` does not count as existing merely because `otherPath` does. */
function existsAsDistinctEntry(entryPath: string, otherPath: string): boolean {
  if (!statEntry(entryPath)) return false;
  if (entryPath.toLowerCase() !== otherPath.toLowerCase()) return true;
  return fs.readdirSync(path.dirname(entryPath)).includes(path.basename(entryPath));
}

/** Whether interrupted in-place writes of `before` and `after` over each other can have produced `content`. */
function isPartialWrite(content: Buffer, before: Uint8Array = Buffer.alloc(0), after: Uint8Array = Buffer.alloc(0)) {
  const isLongEnough = content.length >= Math.min(before.length, after.length);
  return isLongEnough && content.every((byte, index) => byte === before[index] || byte === after[index]);
}

function getContentState({ path: filePath, before, after }: Step & { type: 'content' }): StepState {
  if (!statEntry(filePath)) {
    if (!before) return 'before';
    return after ? 'modified' : 'after';
  }
  if (!fs.statSync(filePath, { throwIfNoEntry: false })?.isFile()) return 'modified';
  const content = fs.readFileSync(filePath);
  if (before?.equals(content)) return 'before';
  if (after?.equals(content)) return 'after';
  return isPartialWrite(content, before, after) ? 'partial' : 'modified';
}

export function getStepState(step: Step): StepState {
  switch (step.type) {
    case 'content':
      return getContentState(step);
    case 'symlink': {
      const stats = statEntry(step.path);
      if (!stats) return 'partial';
      const target = stats.isSymbolicLink() && fs.readlinkSync(step.path);
      return (['before', 'after'] as const).find((side) => step[side] === target) ?? 'modified';
    }
    case 'directory': {
      const stats = statEntry(step.path);
      if (!stats) return 'before';
      return stats.isDirectory() && fs.readdirSync(step.path).length === 0 ? 'after' : 'modified';
    }
    case 'rename': {
      const hasOldPath = existsAsDistinctEntry(step.path, step.newPath);
      if (hasOldPath === existsAsDistinctEntry(step.newPath, step.path)) return 'modified';
      return hasOldPath ? 'before' : 'after';
    }
  }
}

/** Keeps the inode, and with it the owner, group, mode, ACL, extended attributes and hard links. */
function writeInPlace(filePath: string, content: Buffer, flags: 'r+' | 'wx'): void {
  const descriptor = fs.openSync(filePath, flags);
  try {
    writeFully(descriptor, content, 0);
    fs.ftruncateSync(descriptor, content.length);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function writeFully(descriptor: number, content: Buffer, position: number): void {
  for (let offset = 0; offset < content.length;) {
    offset += fs.writeSync(descriptor, content, offset, content.length - offset, position + offset);
  }
}

/** Applies `step` if `side` is `after`, and reverts it if `side` is `before`. `state` is its current state. */
export function setStepState(step: Step, side: StepSide, state: StepState): void {
  switch (step.type) {
    case 'content': {
      const content = step[side];
      const exists = state === 'partial' || (step.before && step.after);
      return content ? writeInPlace(step.path, content, exists ? 'r+' : 'wx') : fs.unlinkSync(step.path);
    }
    case 'symlink':
      if (state !== 'partial') fs.unlinkSync(step.path);
      return fs.symlinkSync(step[side], step.path, step.targetType);
    case 'directory':
      return side === 'after' ? fs.mkdirSync(step.path) : fs.rmdirSync(step.path);
    case 'rename':
      return side === 'after' ? fs.renameSync(step.path, step.newPath) : fs.renameSync(step.newPath, step.path);
  }
}
