// Watches exactly what the engine lists or looks up. A recursive watch would also cover node_modules and .git.
import fs from 'node:fs';
import { getParentPath, isWithinAny, resolveFilePath, type FileSystem } from '../fs/file-system.ts';
import type { FileEvent } from '../service/watch.ts';
import { nodeFileSystem, toPlainError } from './file-system.ts';

/** Events that arrive within this time after the first are delivered together. */
const BATCH_DELAY_MS = 50;

export class DirectoryWatcher implements Disposable {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  /** In a directory that is not listed, only the entries that were looked up matter. */
  readonly #listedPaths = new Set<string>();
  readonly #lookedUpPaths = new Set<string>();
  #events: FileEvent[] = [];
  #error: Error | undefined;
  #resolveWait: (() => void) | undefined;

  /** Starts to watch each path before it reads it, so that no change is missed. */
  readonly fileSystem: FileSystem = {
    ...nodeFileSystem,
    list: (directory) => {
      // Only its parent tells when a deleted directory is created again.
      this.#watchEntry(directory);
      this.#listedPaths.add(directory);
      this.#watch(directory);
      return nodeFileSystem.list(directory);
    },
    stat: (path) => {
      this.#watchEntry(path);
      return nodeFileSystem.stat(path);
    },
  };

  /** Resolves to the next batch of events. Rejects if a directory cannot be watched. */
  async waitForEvents(): Promise<FileEvent[]> {
    if (this.#events.length === 0 && !this.#error) await new Promise<void>((resolve) => (this.#resolveWait = resolve));
    if (this.#error) throw this.#error;
    await new Promise((resolve) => setTimeout(resolve, BATCH_DELAY_MS));
    const events = this.#events;
    this.#events = [];
    // A watcher follows its directory's inode, so one that was replaced is watched again when it is next listed.
    this.#unwatchTrees(
      new Set(events.flatMap(({ path, isEdit }) => (!isEdit && this.#watchers.has(path) ? [path] : []))),
    );
    return events;
  }

  #watchEntry(path: string): void {
    this.#lookedUpPaths.add(path);
    this.#watch(getParentPath(path));
  }

  #watch(directory: string): void {
    if (this.#watchers.has(directory)) return;
    const onEvent = (type: string, name: string | null) => {
      const path = resolveFilePath(directory, `./${name ?? ''}`);
      if (!this.#listedPaths.has(directory) && !this.#lookedUpPaths.has(path)) return;
      this.#events.push({ path, isEdit: type === 'change' });
      this.#resolveWait?.();
    };
    try {
      this.#watchers.set(
        directory,
        fs.watch(directory, onEvent).on('error', () => onEvent('rename', null)),
      );
    } catch (error) {
      // Any other failure also makes the listing fail, which the engine reports.
      if (!['ENOSPC', 'EMFILE'].includes((error as NodeJS.ErrnoException).code!)) return;
      this.#error ??= new Error(`cannot watch ${directory}: ${toPlainError(error).message}`, { cause: error });
    }
  }

  #unwatchTrees(roots: Set<string>): void {
    if (roots.size === 0) return;
    for (const [directory, watcher] of this.#watchers) {
      if (!isWithinAny(directory, roots)) continue;
      watcher.close();
      this.#watchers.delete(directory);
    }
  }

  [Symbol.dispose](): void {
    for (const watcher of this.#watchers.values()) watcher.close();
  }
}
