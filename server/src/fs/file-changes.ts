// Applies file system events to the tree, and invalidates the inputs that they change.
import { splitPath } from './file-system.ts';
import { Directory, File, type Entry, type FileTree } from './tree.ts';

export interface FileEvent {
  path: string;
  /** A file's content or a directory's listing changed; the path was neither created nor deleted. */
  isEdit: boolean;
}

/** Matches the paths in a git directory that nothing reads. */
const UNREAD_GIT_PATH = /\/\.git\/(?!(?:(?:modules|worktrees)\/.+\/)?(?:index|config|info|info\/exclude)$)/;

/** Each affected directory is listed once, however many of `events` are in it. */
export const applyFileEvents = (tree: FileTree, events: FileEvent[]): void => new EventBatch(tree).apply(events);

class EventBatch {
  /** The files whose content may have changed, including those that were created or deleted. */
  readonly #files = new Set<File>();
  readonly #tree: FileTree;
  readonly #staleDirectories = new Set<Directory>();

  constructor(tree: FileTree) {
    this.#tree = tree;
  }

  apply(events: FileEvent[]): void {
    const tree = this.#tree;
    const relevantEvents = events.filter(({ path }) => !UNREAD_GIT_PATH.test(path));
    for (const { path, isEdit } of relevantEvents) {
      const [root, ...segments] = splitPath(path);
      this.#applyEvent(tree.getDirectoryNode(`${root}/`), segments, isEdit);
    }
    const symbolicLinks = [...tree.symbolicLinks];
    if (this.#staleDirectories.size > 0 || relevantEvents.some(({ isEdit }) => !isEdit)) {
      tree.invalidateStructure();
      // A change in any directory may create or delete the target of a symbolic link.
      for (const link of symbolicLinks) this.#staleDirectories.add(link.parent);
    }
    for (const directory of this.#staleDirectories) if (directory.isListed) this.#relist(directory);
    for (const link of symbolicLinks) if (this.#files.has(link.real)) this.#files.add(link);
    for (const file of this.#files) file.invalidateContent();
  }

  /** Descends from `entry` to the event's path, and marks each listing on the way that disagrees with the event. */
  #applyEvent(entry: Entry, [name, ...rest]: string[], isEdit: boolean): void {
    if (name === undefined) {
      if (entry instanceof File) this.#files.add(entry);
      else if (isEdit) this.#staleDirectories.add(entry);
      // Another directory may have replaced it.
      else this.#remove(entry);
      return;
    }
    if (entry instanceof File) return;
    const nodes = entry.getKnownNodes(name);
    const isCreatedOrDeleted = rest.length === 0 && !isEdit;
    if (entry.isListed && (isCreatedOrDeleted || !entry.entries.has(name) || nodes.size > 1)) {
      this.#staleDirectories.add(entry);
    }
    // A file may have been read while it was missing, and so have no node.
    if (rest.length === 0) entry.invalidateContent(name);
    // An event for a symbolic link to a directory says nothing about that directory itself.
    for (const node of nodes) if (rest.length > 0 || node.parent === entry) this.#applyEvent(node, rest, isEdit);
  }

  #relist(directory: Directory): void {
    for (const { name, previous, next } of directory.relist()) {
      if (previous?.parent === directory && previous.name === name) this.#remove(previous);
      if (next instanceof File) this.#files.add(next);
    }
    if (directory.failure !== undefined && directory.parent?.isListed) this.#relist(directory.parent);
  }

  #remove(entry: Entry): void {
    if (entry instanceof Directory) {
      for (const node of entry.listNodes()) this.#remove(node);
      entry.unlist();
    } else this.#files.add(entry);
    this.#tree.markForRelease(entry instanceof Directory ? entry : entry.parent);
  }
}
