// The sources below the workspace directories. A change lists only the directories whose reads it invalidated.
import type { Directory, File } from '../fs/tree.ts';
import { Watcher } from '../query/query-cache.ts';
import type { Workspace } from '../resolver/workspace.ts';
import { isSource, readDirectory } from '../site/walk.ts';

/** A symbolic link to a file outside the workspace is no source, because a report would show parts of that file. */
export const isOutsideLink = (workspace: Workspace, file: File): boolean =>
  file.real !== file && !workspace.containsPath(file.real.path);

interface WalkNode {
  directory: Directory;
  /** The workspace directory at which this walk started. */
  root: Directory;
  files: Set<File>;
  children: Map<Directory, WalkNode>;
  watcher: Watcher<undefined>;
}

export class SourceSet {
  /** The walked directories that could not be listed. */
  readonly unreadableDirectories = new Set<Directory>();
  /** The directories to list before the set is current. */
  readonly pendingNodes = new Set<WalkNode>();
  readonly #workspace: Workspace;
  readonly #onChange: (file: File) => void;
  /** Workspace directories may be nested, so several walks may reach one file. */
  readonly #walkCounts = new Map<File, number>();
  #roots: WalkNode[] = [];

  /** `onChange` is called with each file that is added to the set or removed from it. */
  constructor(workspace: Workspace, onChange: (file: File) => void) {
    this.#workspace = workspace;
    this.#onChange = onChange;
  }

  has(file: File): boolean {
    return this.#walkCounts.has(file);
  }

  listFiles(): Iterable<File> {
    return this.#walkCounts.keys();
  }

  /** Empties the set, and schedules a walk of each of `roots`. */
  restart(roots: Directory[]): void {
    for (const node of this.#roots) this.#removeNode(node);
    this.#roots = roots.map((root) => this.#createNode(root, root));
  }

  /** Lists the directory of one of `pendingNodes`. */
  updateNode(node: WalkNode): void {
    const { directory, root, children, watcher } = node;
    const accepts = (file: File) => isSource(file) && !isOutsideLink(this.#workspace, file);
    let listing: ReturnType<typeof readDirectory>;
    try {
      listing = watcher.run(() => readDirectory(this.#workspace.sites, directory, root, accepts));
    } finally {
      this.pendingNodes.delete(node);
    }
    if (directory.failure === undefined) this.unreadableDirectories.delete(directory);
    else this.unreadableDirectories.add(directory);
    this.#setFiles(node, new Set(listing.files));
    node.children = new Map(
      listing.directories.map((child) => [child, children.get(child) ?? this.#createNode(child, root)]),
    );
    for (const [child, childNode] of children) if (!node.children.has(child)) this.#removeNode(childNode);
  }

  #createNode(directory: Directory, root: Directory): WalkNode {
    const watcher = new Watcher(this.#workspace.tree.queries, undefined, () => this.pendingNodes.add(node));
    const node: WalkNode = { directory, root, files: new Set(), children: new Map(), watcher };
    this.pendingNodes.add(node);
    return node;
  }

  #removeNode(node: WalkNode): void {
    node.watcher.dispose();
    this.pendingNodes.delete(node);
    this.unreadableDirectories.delete(node.directory);
    this.#setFiles(node, new Set());
    for (const child of node.children.values()) this.#removeNode(child);
  }

  #setFiles(node: WalkNode, files: Set<File>): void {
    for (const file of files.symmetricDifference(node.files)) {
      const walkCount = (this.#walkCounts.get(file) ?? 0) + (files.has(file) ? 1 : -1);
      if (walkCount > 0) this.#walkCounts.set(file, walkCount);
      else this.#walkCounts.delete(file);
      this.#onChange(file);
    }
    node.files = files;
  }
}
