// A file system that records the paths that were accessed, and polls them for a client that cannot watch files.
import type { FileSystem, DirectoryEntry, Stat } from './file-system.ts';
import { File, type FileTree } from './tree.ts';
import type { FileEvent } from './file-changes.ts';

/** File systems store timestamps with a coarse resolution. */
const TIMESTAMP_RESOLUTION_MS = 2000;

/** Distinguishes a directory from one that was moved to its path, whose files keep their timestamps. */
const getIdentity = (stat: Stat | undefined): unknown => stat && (stat.ino ?? true);

export class PolledFileSystem implements FileSystem {
  readonly #fileSystem: FileSystem;
  readonly #identities = new Map<string, unknown>();
  readonly #read = new Set<string>();
  #polledAt = Date.now();

  constructor(fileSystem: FileSystem) {
    this.#fileSystem = fileSystem;
  }

  list(directory: string): DirectoryEntry[] {
    this.stat(directory);
    return this.#fileSystem.list(directory);
  }

  stat(path: string): Stat | undefined {
    const stat = this.#fileSystem.stat(path);
    if (!this.#identities.has(path)) this.#identities.set(path, getIdentity(stat));
    return stat;
  }

  getRealPath(link: string): string {
    return this.#fileSystem.getRealPath(link);
  }

  read(file: string): Buffer {
    this.#read.add(file);
    return this.#fileSystem.read(file);
  }

  readShared(file: string): Buffer {
    return this.#fileSystem.readShared(file);
  }

  /** Yields once for each polled path: the event since the last poll, or `undefined` if it is unchanged. */
  *poll(tree: FileTree): Generator<FileEvent | undefined> {
    const since = this.#polledAt - TIMESTAMP_RESOLUTION_MS;
    this.#polledAt = Date.now();
    const getEditEvent = (path: string, stat: Stat | undefined) =>
      stat && stat.ctimeMs < since ? undefined : { path, isEdit: true };
    for (const [path, identity] of this.#identities) {
      const stat = this.#fileSystem.stat(path);
      this.#identities.set(path, getIdentity(stat));
      yield getIdentity(stat) === identity ? stat && getEditEvent(path, stat) : { path, isEdit: false };
    }
    for (const node of tree.listNodes()) {
      if (!(node instanceof File)) continue;
      const { path } = node;
      if (!node.scan && !this.#read.has(path)) continue;
      const stat = this.#fileSystem.stat(path);
      // A deleted file is detected through its directory's listing.
      yield stat || !node.parent.isListed ? getEditEvent(path, stat) : undefined;
    }
  }
}
