// Implements the engine's `FileSystem` with node:fs.
import fs from 'node:fs';
import path from 'node:path';
import { resolveFilePath, type FileSystem } from '../fs/file-system.ts';
import { MAX_SOURCE_SIZE, TOO_LARGE } from '../languages/scanner.ts';

export const fromNativePath = (native: string, separator: string = path.sep): string =>
  resolveFilePath('/', separator === '/' ? native : native.replaceAll(separator, '/'));

/** Returns `error` without the code, the system call and the path that Node.js adds to its message. */
export function toPlainError(error: unknown): Error {
  const { message } = error as Error;
  return new Error(/^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message, { cause: error });
}

// Opening a file that was replaced by a pipe must not block.
const READ_FLAGS = fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0);
let sharedBuffer = Buffer.allocUnsafeSlow(1 << 20);

function readFile(file: string, readDescriptor: (descriptor: number) => Buffer): Buffer {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, READ_FLAGS);
    return readDescriptor(descriptor);
  } catch (error) {
    throw toPlainError(error);
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function getFileSize(descriptor: number): number {
  const { size } = fs.fstatSync(descriptor);
  if (size > MAX_SOURCE_SIZE) throw new Error(TOO_LARGE);
  return size;
}

function fillBuffer(descriptor: number, buffer: Buffer): Buffer {
  let length = 0;
  for (let read = 1; read > 0 && length < buffer.length; length += read) {
    read = fs.readSync(descriptor, buffer, length, buffer.length - length, length);
  }
  return buffer.subarray(0, length);
}

function readIntoSharedBuffer(descriptor: number): Buffer {
  const bytes = fillBuffer(descriptor, sharedBuffer);
  if (bytes.length < sharedBuffer.length) return bytes;
  const size = getFileSize(descriptor);
  sharedBuffer = Buffer.allocUnsafeSlow(Math.min(2 * size, MAX_SOURCE_SIZE) + 1);
  return fillBuffer(descriptor, sharedBuffer);
}

const readIntoNewBuffer = (descriptor: number) => fillBuffer(descriptor, Buffer.allocUnsafe(getFileSize(descriptor)));

export const nodeFileSystem: FileSystem = {
  list(directory) {
    try {
      // Inference samples the first entries, so their order must not depend on the system.
      return fs.readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    } catch (error) {
      throw toPlainError(error);
    }
  },

  stat(entryPath) {
    try {
      return fs.statSync(entryPath, { throwIfNoEntry: false });
    } catch {
      // ELOOP, ENOTDIR or EACCES.
      return undefined;
    }
  },

  getRealPath(link) {
    try {
      const real = fs.realpathSync.native(link);
      // Keep the link's own spelling of the directories above, which may be symbolic links too.
      const candidate = path.resolve(
        path.dirname(link),
        path.relative(fs.realpathSync.native(path.dirname(link)), real),
      );
      return fromNativePath(fs.existsSync(candidate) && fs.realpathSync.native(candidate) === real ? candidate : real);
    } catch {
      return link;
    }
  },

  read: (file) => readFile(file, readIntoNewBuffer),
  readShared: (file) => readFile(file, readIntoSharedBuffer),
};

/** Resolves `operand`, which need not exist. A final symbolic link is not followed if it leads to a file or `keepsLink` is set. */
export function getRealPath(operand: string, keepsLink = false): string {
  const absolute = path.resolve(operand);
  const stat = nodeFileSystem.stat(absolute);
  const keepsFinalName = !stat || ((keepsLink || !stat.isDirectory()) && fs.lstatSync(absolute).isSymbolicLink());
  if (!keepsFinalName) return fromNativePath(fs.realpathSync.native(absolute));
  const parent = path.dirname(absolute);
  return parent === absolute
    ? fromNativePath(absolute)
    : resolveFilePath(getRealPath(parent), `./${path.basename(absolute)}`);
}
