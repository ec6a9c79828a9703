// A read-only view of a file system as it is after a batch of moves.
import { getBaseName, getParentPath, type DirectoryEntry, type FileSystem, type Stat } from '../../fs/file-system.ts';
import type { MoveBatch } from './move-batch.ts';

const DIRECTORY_STAT: Stat = { size: 0, ctimeMs: 0, isFile: () => false, isDirectory: () => true };

const renameEntry = (name: string, entry: Omit<DirectoryEntry, 'name'>): DirectoryEntry => ({
  name,
  isFile: () => entry.isFile(),
  isDirectory: () => entry.isDirectory(),
  isSymbolicLink: () => entry.isSymbolicLink(),
});

/** Maps each directory above a destination to its children on the way there: a move's origin, or `undefined` for a directory. */
function indexDestinations({ moves }: MoveBatch): Map<string, Map<string, string | undefined>> {
  const index = new Map<string, Map<string, string | undefined>>();
  for (const { from, to } of moves) {
    for (let path = to; getParentPath(path) !== path; path = getParentPath(path)) {
      const children = index.get(getParentPath(path)) ?? new Map<string, string | undefined>();
      index.set(getParentPath(path), children);
      if (path !== to && children.has(getBaseName(path))) break;
      children.set(getBaseName(path), path === to ? from : undefined);
    }
  }
  return index;
}

export function createPostMoveFileSystem(fileSystem: FileSystem, batch: MoveBatch): FileSystem {
  const destinations = indexDestinations(batch);
  const listings = new Map<string, Map<string, DirectoryEntry>>();
  function getListing(directory: string | undefined): Map<string, DirectoryEntry> {
    if (directory === undefined) return new Map();
    if (!listings.has(directory)) {
      const entries = fileSystem.stat(directory)?.isDirectory() ? fileSystem.list(directory) : [];
      listings.set(directory, new Map(entries.map((entry) => [entry.name, entry])));
    }
    return listings.get(directory)!;
  }
  const getOrigin = (path: string) => batch.getPathBefore(path) ?? path;

  return {
    list(directory) {
      const origin = batch.getPathBefore(directory);
      const entries = new Map(
        getListing(origin)
          .entries()
          .filter(([name]) => batch.getPathAfter(`${origin}/${name}`) === `${directory}/${name}`),
      );
      for (const [name, from] of destinations.get(directory) ?? []) {
        if (from === undefined && entries.has(name)) continue;
        const entry =
          from === undefined
            ? { ...DIRECTORY_STAT, isSymbolicLink: () => false }
            : getListing(getParentPath(from)).get(getBaseName(from));
        if (entry) entries.set(name, renameEntry(name, entry));
      }
      return [...entries.values()];
    },

    stat(path) {
      const origin = batch.getPathBefore(path);
      const stat = origin === undefined ? undefined : fileSystem.stat(origin);
      // An editor leaves a symbolic link dangling when its target moves, so no link may rely on one.
      const isDangling = stat && origin === path && batch.movesPath(fileSystem.getRealPath(origin));
      return (isDangling ? undefined : stat) ?? (destinations.has(path) ? DIRECTORY_STAT : undefined);
    },

    getRealPath: (link) => batch.getPathAfter(fileSystem.getRealPath(getOrigin(link))),
    read: (file) => fileSystem.read(getOrigin(file)),
    readShared: (file) => fileSystem.readShared(getOrigin(file)),
  };
}
