/**
 * The engine's only access to files. Paths are absolute and use `/` on every system:
 * `/home/a`, `C:/Users/a`, `//server/share/a`. A failure is an `Error` whose message is the cause, without a code or a path.
 */
export interface FileSystem {
  list(directory: string): DirectoryEntry[];
  /** Follows symbolic links. Returns `undefined` if `path` does not exist. */
  stat(path: string): Stat | undefined;
  /** Returns the final target of the symbolic link `link`. */
  getRealPath(link: string): string;
  read(file: string): Buffer;
  /** Like `read`, into memory that the next call reuses. */
  readShared(file: string): Buffer;
}

export interface DirectoryEntry {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
  isSymbolicLink(): boolean;
}

export interface Stat {
  size: number;
  ctimeMs: number;
  dev?: number;
  ino?: number;
  nlink?: number;
  isFile(): boolean;
  isDirectory(): boolean;
}

export const getErrorMessage = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const ROOT = /^(?:\/\/[^/]+\/[^/]+|[a-z]:(?=\/|$))/i;

/** Returns the root of `path` (empty, a drive or a share), then its segments, with `.` and `..` resolved. */
export function splitPath(path: string): [root: string, ...names: string[]] {
  const root = ROOT.exec(path)?.[0] ?? '';
  const names: string[] = [];
  for (const name of path.slice(root.length).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  // Editors and shells disagree on the case of a drive letter and of a server's name.
  return [root.length === 2 ? root.toUpperCase() : root.toLowerCase(), ...names];
}

export function resolveFilePath(from: string, path: string): string {
  const [root, ...names] = splitPath(
    path.startsWith('/') || ROOT.test(path) ? path : `${from.replace(/\/$/, '')}/${path}`,
  );
  return `${root}/${names.join('/')}`;
}

export const joinPath = (directory: string, names: readonly string[]): string =>
  resolveFilePath(directory, `./${names.join('/')}`);
export const getParentPath = (path: string): string => resolveFilePath(path, '..');
export const getBaseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const isWithin = (path: string, directory: string): boolean =>
  path === directory || path.startsWith(directory.endsWith('/') ? directory : `${directory}/`);

/** Takes time in proportion to the depth of `path`, however many `directories` there are. */
export function isWithinAny(path: string, directories: Set<string>): boolean {
  const parentPath = getParentPath(path);
  return directories.has(path) || (parentPath !== path && isWithinAny(parentPath, directories));
}
