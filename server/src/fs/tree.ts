// The file system in memory. A directory is listed once, on first use. Each read is recorded in the query cache.
import { getErrorMessage, splitPath, type FileSystem } from './file-system.ts';
import { InputMap, QueryCache } from '../query/query-cache.ts';
import { RecordedEntries } from './recorded-entries.ts';

/** Opaque in this layer. index/file-scan.d.ts declares its members. */
export interface StoredScan {}

export type Entry = File | Directory;

/** A name whose entry differs between two listings of a directory. */
export interface EntryChange {
  name: string;
  previous: Entry | undefined;
  next: Entry | undefined;
}

/** No name contains a slash, so these keys of a directory's inputs cannot collide with a name. */
const LISTING_KEY = '/';
const getVariantsKey = (foldedName: string) => `/${foldedName}`;

const foldName = (name: string) => name.normalize('NFC').toLowerCase();
const getRealEntry = (entry: Entry | undefined) => (entry instanceof File ? entry.real : entry);

export class File {
  readonly name: string;
  readonly parent: Directory;
  /** The LSP `languageId` while an editor has the file open. */
  editorLanguageId: string | undefined = undefined;
  scan: StoredScan | undefined = undefined;
  /** Incremented when the content changes. */
  version = 0;
  /** The editor's text, while the file is open. */
  buffer: Buffer | undefined = undefined;
  /** The target of a symbolic link; otherwise the file itself. */
  real: File = this;
  /** A pipe, a socket or a device. */
  special = false;

  constructor(parent: Directory, name: string) {
    this.parent = parent;
    this.name = name;
  }

  get path(): string {
    return this.parent.getChildPath(this.name);
  }

  /** Makes the running query depend on the content. Whoever reads `scan` or `buffer` directly calls this. */
  recordRead(): void {
    this.parent.recordContentRead(this.name);
  }

  invalidateContent(): void {
    this.scan = undefined;
    this.version++;
    this.parent.invalidateContent(this.name);
  }
}

export class Directory {
  readonly name: string;
  readonly parent: Directory | undefined;
  readonly path: string;
  readonly depth: number;
  readonly tree: FileTree;
  /** The error message, if the directory could not be listed. */
  failure: string | undefined = undefined;
  #entries: Map<string, Entry> | undefined = undefined;
  /** The nodes that are not in `#entries`, so that each path has one node. A directory's key ends in `/`. */
  #unlisted: Map<string, Entry> | undefined = undefined;
  #namesByFoldedName: Map<string, string[]> | undefined = undefined;
  #recordedEntries: RecordedEntries<Entry> | undefined = undefined;
  #nameInputs: InputMap<string> | undefined = undefined;
  #contentInputs: InputMap<string> | undefined = undefined;

  constructor(tree: FileTree, parent: Directory | undefined, name: string) {
    this.tree = tree;
    this.parent = parent;
    this.name = name;
    this.path = parent ? parent.getChildPath(name) : `${name}/`;
    this.depth = parent ? parent.depth + 1 : 0;
  }

  /** The entries on disk, by name. A symbolic link to a directory maps to its target. */
  get entries(): ReadonlyMap<string, Entry> {
    if (!this.tree.queries.isRecording) return this.#getListing();
    return (this.#recordedEntries ??= new RecordedEntries({
      readEntry: (name) => (this.recordLookup(name), this.#getListing().get(name)),
      readListing: () => (this.recordLookup(LISTING_KEY), this.#getListing()),
    }));
  }

  get isListed(): boolean {
    return this.#entries !== undefined;
  }

  getChildPath(name: string): string {
    return this.parent ? `${this.path}/${name}` : this.path + name;
  }

  /** Returns the entries in name order, without symbolic links to directories. */
  listChildren(): Entry[] {
    const children: Entry[] = [];
    for (const [name, entry] of this.entries) if (entry.parent === this && entry.name === name) children.push(entry);
    return children;
  }

  /** Returns the entry at the path `names`, which may include `..`. */
  find(names: readonly string[]): Entry | undefined {
    return names.reduce<Entry | undefined>(resolveSegment, this);
  }

  /** Returns the names that equal `name` but for letter case and Unicode form, including `name` itself if it exists. */
  findNameVariants(name: string): readonly string[] {
    const foldedName = foldName(name);
    this.recordLookup(getVariantsKey(foldedName));
    return (this.#namesByFoldedName ??= Map.groupBy(this.#getListing().keys(), foldName)).get(foldedName) ?? [];
  }

  /** Looks up one entry without listing the directory, which may be large and far above the workspace. */
  peekEntry(name: string): Entry | undefined {
    if (this.#entries) return this.entries.get(name);
    return this.tree.queries.isolate(() => {
      if (this.#entries) return this.entries.get(name);
      const stat = this.tree.fileSystem.stat(this.getChildPath(name));
      if (stat?.isDirectory()) return this.getDirectoryNode(name);
      return stat?.isFile() ? this.getFileNode(name) : undefined;
    });
  }

  /** Like `peekEntry`, for a file. */
  peek(name: string): File | undefined {
    const entry = this.peekEntry(name);
    return entry instanceof File ? entry : undefined;
  }

  /** Returns the node for `name`, whether or not the file exists. */
  getFileNode(name: string): File {
    return this.#findFileNode(name) ?? this.#addUnlisted(new File(this, name));
  }

  getDirectoryNode(name: string): Directory {
    return this.#findDirectoryNode(name) ?? this.#addUnlisted(new Directory(this.tree, this, name));
  }

  /** Returns each current or former node for `name`. */
  getKnownNodes(name: string): Set<Entry> {
    const nodes = [this.#entries?.get(name), this.#findFileNode(name), this.#findDirectoryNode(name)];
    return new Set(nodes.filter((node) => node !== undefined));
  }

  contains(entry: Entry): boolean {
    let directory = entry instanceof Directory ? entry : entry.parent;
    while (directory.depth > this.depth) directory = directory.parent!;
    return directory === this;
  }

  /** Returns the path from this directory to `entry`, which it must contain. */
  getSegmentsTo(entry: Entry): string[] {
    const names: string[] = [];
    for (let at = entry; at !== this; at = at.parent!) names.push(at.name);
    return names.reverse();
  }

  /** Yields this directory, then its ancestors. */
  *getAncestors(): Generator<Directory> {
    yield this;
    for (let directory = this.parent; directory; directory = directory.parent) yield directory;
  }

  /** Returns the child nodes, including those that are not on disk. */
  listNodes(): Set<Entry> {
    return new Set([...(this.#entries ? this.listChildren() : []), ...(this.#unlisted?.values() ?? [])]);
  }

  recordLookup(key: string): void {
    if (this.tree.queries.isTrackingReads) (this.#nameInputs ??= new InputMap(this.tree.queries)).recordRead(key);
  }

  recordContentRead(name: string): void {
    if (this.tree.queries.isTrackingReads) (this.#contentInputs ??= new InputMap(this.tree.queries)).recordRead(name);
  }

  invalidateContent(name: string): void {
    this.#contentInputs?.invalidate(name);
  }

  /** Returns the subjects of the watchers that looked up `name`. */
  listLookupSubjects(name: string): unknown[] {
    return this.#nameInputs?.listWatchedSubjects(name) ?? [];
  }

  /** Discards the listing, and invalidates every read of this directory. */
  unlist(): void {
    for (const node of this.listNodes()) this.#addUnlisted(node);
    this.#entries = this.#namesByFoldedName = undefined;
    this.#nameInputs?.invalidateAll();
    this.#contentInputs?.invalidateAll();
  }

  /** Lists the directory again, and invalidates the reads of the names that changed. */
  relist(): EntryChange[] {
    const { failure } = this;
    const previousEntries = this.#getListing();
    const previousTargets = Array.from(previousEntries.values(), getRealEntry);
    const entries = this.#readListing();
    const changes: EntryChange[] = [];
    let index = 0;
    for (const [name, previous] of previousEntries) {
      const next = entries.get(name);
      if (getRealEntry(next) !== previousTargets[index++] || next !== previous) changes.push({ name, previous, next });
    }
    for (const [name, next] of entries) {
      if (!previousEntries.has(name)) changes.push({ name, previous: undefined, next });
    }

    if (failure !== this.failure) this.#nameInputs?.invalidateAll();
    for (const { name } of changes) {
      for (const key of [name, getVariantsKey(foldName(name)), LISTING_KEY]) this.#nameInputs?.invalidate(key);
      this.#namesByFoldedName = undefined;
    }
    return changes;
  }

  /** Frees the nodes of deleted files, and the inputs that no watcher depends on. */
  releaseUnusedNodes(linkTargets: ReadonlySet<File>): void {
    for (const [key, node] of this.#unlisted ?? []) {
      const isUnused = node instanceof File && !node.buffer && !this.#contentInputs?.isObserved(key);
      if (isUnused && !linkTargets.has(node) && !this.tree.symbolicLinks.has(node)) this.#unlisted!.delete(key);
    }
    this.#nameInputs?.releaseUnobserved();
    this.#contentInputs?.releaseUnobserved();
  }

  #getListing(): Map<string, Entry> {
    return this.#entries ?? this.#readListing();
  }

  #readListing(): Map<string, Entry> {
    const fileSystem = this.tree.unrecordedFileSystem;
    const entries = new Map<string, Entry>();
    const isNew = this.#entries === undefined && this.#unlisted === undefined;
    const links: string[] = [];
    this.failure = undefined;
    try {
      for (const found of fileSystem.list(this.path)) {
        const { name } = found;
        if (found.isDirectory()) {
          entries.set(name, (!isNew && this.#findDirectoryNode(name)) || new Directory(this.tree, this, name));
        } else {
          const file = (!isNew && this.#findFileNode(name)) || new File(this, name);
          file.real = file;
          file.special = !found.isFile();
          entries.set(name, file);
          if (found.isSymbolicLink()) links.push(name);
        }
      }
    } catch (error) {
      this.failure = getErrorMessage(error);
    }
    for (const old of isNew ? [] : this.listNodes()) {
      if (entries.get(old.name) !== old) this.#addUnlisted(old);
      if (old instanceof File && this.tree.symbolicLinks.delete(old)) old.real = old;
    }
    this.#entries = entries;
    for (const name of links) this.#followLink(entries.get(name) as File);
    return entries;
  }

  #followLink(link: File): void {
    const { unrecordedFileSystem: fileSystem, symbolicLinks } = this.tree;
    const stat = fileSystem.stat(link.path);
    symbolicLinks.add(link);
    this.#addUnlisted(link);
    if (!stat) this.#entries!.delete(link.name);
    else if (stat.isDirectory()) {
      this.#entries!.set(link.name, this.tree.getDirectoryNode(fileSystem.getRealPath(link.path)));
    } else {
      link.real = this.tree.getFileNode(fileSystem.getRealPath(link.path));
      link.special = !stat.isFile();
    }
  }

  #findFileNode(name: string): File | undefined {
    const listed = this.#entries?.get(name);
    return listed instanceof File ? listed : (this.#unlisted?.get(name) as File | undefined);
  }

  #findDirectoryNode(name: string): Directory | undefined {
    const listed = this.#entries?.get(name);
    const isChild = listed instanceof Directory && listed.parent === this && listed.name === name;
    return isChild ? listed : (this.#unlisted?.get(`${name}/`) as Directory | undefined);
  }

  #addUnlisted<Node extends Entry>(node: Node): Node {
    (this.#unlisted ??= new Map()).set(node instanceof Directory ? `${node.name}/` : node.name, node);
    return node;
  }
}

function resolveSegment(entry: Entry | undefined, name: string): Entry | undefined {
  if (!(entry instanceof Directory)) return undefined;
  if (name === '..') return entry.parent;
  return name === '' || name === '.' ? entry : entry.entries.get(name);
}

export class FileTree {
  readonly queries = new QueryCache();
  /** Records its reads. A read of anything but a file's content depends on every creation and deletion. */
  readonly fileSystem: FileSystem;
  readonly unrecordedFileSystem: FileSystem;
  /** The symbolic links in all listings, including dangling ones. */
  readonly symbolicLinks = new Set<File>();
  readonly #roots = new Map<string, Directory>();
  readonly #inputs = new InputMap<'structure'>(this.queries);
  readonly #releasableDirectories = new Set<Directory>();

  constructor(fileSystem: FileSystem) {
    const recordStructure = () => this.#inputs.recordRead('structure');
    const recordContent = (path: string) => {
      if (this.queries.isTrackingReads) this.getFileNode(path).recordRead();
    };
    this.unrecordedFileSystem = fileSystem;
    this.fileSystem = {
      list: (path) => (recordStructure(), fileSystem.list(path)),
      stat: (path) => (recordStructure(), fileSystem.stat(path)),
      getRealPath: (path) => (recordStructure(), fileSystem.getRealPath(path)),
      read: (path) => (recordContent(path), fileSystem.read(path)),
      readShared: (path) => (recordContent(path), fileSystem.readShared(path)),
    };
  }

  /** Called when any file or directory is created or deleted. */
  invalidateStructure(): void {
    this.#inputs.invalidate('structure');
  }

  /** Called when an entry of `directory` is deleted. */
  markForRelease(directory: Directory): void {
    this.#releasableDirectories.add(directory);
  }

  /** Frees what deleted files left behind. Call it only when every watcher is current. */
  releaseUnusedNodes(): void {
    if (this.#releasableDirectories.size === 0) return;
    const linkTargets = new Set(this.symbolicLinks.values().map(({ real }) => real));
    for (const directory of this.#releasableDirectories) directory.releaseUnusedNodes(linkTargets);
    this.#releasableDirectories.clear();
  }

  getDirectoryNode(path: string): Directory {
    const [root, ...names] = splitPath(path);
    if (!this.#roots.has(root)) this.#roots.set(root, new Directory(this, undefined, root));
    return names.reduce((directory, name) => directory.getDirectoryNode(name), this.#roots.get(root)!);
  }

  getFileNode(path: string): File {
    return this.getDirectoryNode(`${path}/..`).getFileNode(splitPath(path).at(-1)!);
  }

  /** Yields every node, including those that are not on disk. */
  *listNodes(): Generator<Entry> {
    const directories = [...this.#roots.values()];
    for (const directory of directories) {
      for (const node of directory.listNodes()) {
        if (node instanceof Directory) directories.push(node);
        yield node;
      }
    }
  }

  /** Returns the entry at `path`, or `undefined` if nothing exists there. It lists no directory. */
  findEntry(path: string): Entry | undefined {
    return this.queries.isolate(() => {
      const stat = this.fileSystem.stat(path);
      return stat && (stat.isDirectory() ? this.getDirectoryNode(path) : this.getFileNode(path));
    });
  }
}
