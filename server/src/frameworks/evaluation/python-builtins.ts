// The path and list functions that Python settings commonly call. A `pathlib.Path` is represented by its string.
import { posix } from 'node:path';
import { limitLength, spreadElements, spreadProperties } from './interpreter.ts';
import { isPlainObject, UNKNOWN, type PlainObject } from './values.ts';

const MAX_PARENT_COUNT = 16;

type Builtin = (args: unknown[], workingDirectory: string) => unknown;

/** As `os.path.join`: an absolute part discards the parts before it. */
export function joinPaths(parts: unknown[]): unknown {
  if (!parts.every((part) => typeof part === 'string')) return UNKNOWN;
  const start = parts.findLastIndex((part) => part.startsWith('/'));
  return limitLength(posix.join(...parts.slice(Math.max(start, 0))));
}

/** Returns the directory `levelCount` levels above `path`. */
export const getAncestorPath = (path: string, levelCount: number): string =>
  posix.join(path, '../'.repeat(Math.min(levelCount, MAX_PARENT_COUNT)), '.');

const returnFirst: Builtin = ([value]) => value;
const resolvePath: Builtin = ([path], workingDirectory) => joinPaths([workingDirectory, path]);
const getWorkingDirectory: Builtin = (_, workingDirectory) => workingDirectory;

/** By qualified name. */
export const PYTHON_BUILTINS = new Map<string, Builtin>([
  ['os.path.join', joinPaths],
  ['os.path.dirname', ([path]) => (typeof path === 'string' ? posix.dirname(path) : UNKNOWN)],
  ['os.path.abspath', resolvePath],
  ['os.path.realpath', resolvePath],
  ['os.path.normpath', joinPaths],
  ['os.fspath', returnFirst],
  ['os.getcwd', getWorkingDirectory],
  ['pathlib.Path', joinPaths],
  ['Path', joinPaths],
  ['pathlib.PurePath', joinPaths],
  ['pathlib.Path.cwd', getWorkingDirectory],
  ['environ.Path', joinPaths],
  ['str', returnFirst],
  ['list', returnFirst],
  ['tuple', returnFirst],
]);

export function getPathAttribute(path: string, name: string): unknown {
  if (name === 'parent') return getAncestorPath(path, 1);
  if (name === 'name') return posix.basename(path);
  if (name !== 'parents') return UNKNOWN;
  return Array.from({ length: MAX_PARENT_COUNT }, (_, index) => getAncestorPath(path, index + 1));
}

export function callPythonMethod(receiver: unknown, method: string, args: unknown[], keywords: PlainObject): unknown {
  if (typeof receiver === 'string') {
    if (method === 'resolve' || method === 'absolute' || method === 'as_posix') return receiver;
    return method === 'joinpath' || method === 'path' ? joinPaths([receiver, ...args]) : UNKNOWN;
  }
  if (Array.isArray(receiver)) {
    if (method === 'append' || method === 'insert') spreadElements(receiver, [args.at(-1)]);
    if (method === 'extend') spreadElements(receiver, args[0]);
  }
  if (isPlainObject(receiver) && method === 'update') {
    for (const source of [...args, keywords]) spreadProperties(receiver, source);
  }
  return UNKNOWN;
}
