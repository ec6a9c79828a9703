// Each source's scan, created on first use, and the queries derived from them. An editor's buffer overrides the disk.
import { ExternalResults } from './external-results.ts';
import { isWithin, getErrorMessage } from '../fs/file-system.ts';
import type { ScanIndex } from '../site/samples.ts';
import { Sites, type WorkspaceOptions } from '../site/sites.ts';
import type { Directory, File, FileTree } from '../fs/tree.ts';
import { toUtf8 } from '../languages/encoding.ts';
import { copyScan, ScanBuilder, type Scan } from '../languages/scan.ts';
import { createFailedScan, scanSource } from '../languages/scanner.ts';
import { StringTable } from '../text/string-table.ts';
import { SourceText } from '../text/source-text.ts';
import { Reference } from '../url/reference.ts';
import { scanFile } from '../index/scan-file.ts';
import { haveSameIds } from '../languages/ids.ts';
import { HAS_ROOT_RELATIVE_LINK } from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import { InputMap, type Equality } from '../query/query-cache.ts';
import { isEqualData } from '../query/equality.ts';

/** A source can no longer be read, or differs from what was scanned. */
export class StaleSourceError extends Error {
  readonly file: File;

  constructor(file: File, cause: string) {
    super(cause);
    this.file = file;
  }
}

/** A module-level function whose result `Workspace.query` memoizes by `key`. */
export type Derivation<Key, Value> = (key: Key, workspace: Workspace) => Value;

/** `readShared` allocates nothing; its result is valid until the next scan or shared read. */
type ReadMode = 'read' | 'readShared';

const NO_ATTRIBUTES: readonly string[] = [];
const SPECIAL_FILE_MESSAGE = 'it is a pipe, a socket or a device, not a file';
/** A path occurs mostly in neighbouring sources, so a direct-mapped cache of this size suffices. */
const REFERENCE_CACHE_SIZE = 1 << 14;

export class Workspace implements ScanIndex {
  readonly tree: FileTree;
  readonly strings = new StringTable();
  readonly builder = new ScanBuilder(this.strings);
  readonly externalResults: ExternalResults;
  options: WorkspaceOptions;
  sites: Sites;
  scanCount = 0;
  /** Called before this thread scans a file, so that no other thread does. */
  beforeScan: ((file: File) => void) | undefined;
  readonly #references = Array<Reference | undefined>(REFERENCE_CACHE_SIZE);
  readonly #referencedPaths = new Int32Array(REFERENCE_CACHE_SIZE).fill(-1);
  readonly #inputs: InputMap<'isIndexing'>;
  /** The `attributes` setting that each file's scan was made with, unless it is empty. */
  readonly #urlAttributesByFile = new Map<File, readonly string[]>();
  #isIndexing = false;
  #queries = new Map<unknown, (key: never) => unknown>();

  constructor(tree: FileTree, options: WorkspaceOptions) {
    this.tree = tree;
    this.externalResults = new ExternalResults(tree.queries);
    this.options = options;
    this.#inputs = new InputMap(tree.queries);
    this.sites = new Sites(this, options);
  }

  /** While it is set, a query that would scan many files returns a provisional result. */
  get isIndexing(): boolean {
    this.#inputs.recordRead('isIndexing');
    return this.#isIndexing;
  }

  set isIndexing(isIndexing: boolean) {
    if (isIndexing !== this.#isIndexing) this.#inputs.invalidate('isIndexing');
    this.#isIndexing = isIndexing;
  }

  /** The running query then depends on every edit to `file`. See `getAnchorScan` for a narrower dependency. */
  getScan(file: File): Scan {
    file.recordRead();
    const urlAttributes = this.getUrlAttributes(file);
    if (file.scan === undefined) this.beforeScan?.(file);
    return (file.scan ??= copyScan(this.#scan(file, urlAttributes)));
  }

  /** Scans `text` as if it were the content of `file`. */
  scanDraft(file: File, text: Buffer): Scan {
    return copyScan(this.#scan(file, this.getUrlAttributes(file), text));
  }

  /** Returns the `attributes` setting for `file`, and discards a scan that was made with another value. */
  getUrlAttributes(file: File): readonly string[] {
    const attributes = this.query(readUrlAttributes, file.parent);
    const previous = this.#urlAttributesByFile.get(file) ?? NO_ATTRIBUTES;
    if (attributes !== previous && !isEqualData(attributes, previous)) {
      this.#urlAttributesByFile.set(file, attributes);
      file.scan = undefined;
      file.version++;
    }
    return attributes;
  }

  /** Like `getScan`, for a caller that uses only the names of the ids, the traits and the failure. */
  getAnchorScan(file: File): Scan {
    const { queries } = this.tree;
    if (!queries.isTrackingReads) return this.getScan(file);
    this.query(readScan, file, haveSameAnchors);
    return file.scan ?? queries.runUntracked(() => this.getScan(file));
  }

  getReference(path: number): Reference {
    const slot = path % REFERENCE_CACHE_SIZE;
    if (this.#referencedPaths[slot] !== path) {
      this.#referencedPaths[slot] = path;
      this.#references[slot] = new Reference(this.strings.getText(path));
    }
    return this.#references[slot]!;
  }

  /** Returns the bytes on disk, even if `file` is open. */
  read(file: File, mode: ReadMode = 'read'): Buffer {
    file.recordRead();
    if (file.special) throw new StaleSourceError(file, SPECIAL_FILE_MESSAGE);
    try {
      return this.tree.fileSystem[mode](file.path);
    } catch (error) {
      throw new StaleSourceError(file, getErrorMessage(error));
    }
  }

  getText(file: File, mode: ReadMode = 'read'): SourceText {
    file.recordRead();
    if (file.buffer ?? file.real.buffer) return this.query(getBufferText, file);
    return new SourceText(toUtf8(this.read(file, mode), getLanguage(file)));
  }

  /** Returns `derive(key, this)`, memoized until something that it read changes. The caller must not mutate the result. */
  query<Key extends object, Value>(derive: Derivation<Key, Value>, key: Key, isEqual?: Equality<Value>): Value {
    let getValue = this.#queries.get(derive) as ((key: Key) => Value) | undefined;
    if (!getValue) {
      getValue = this.tree.queries.memoize((queryKey: Key) => derive(queryKey, this), isEqual);
      this.#queries.set(derive, getValue);
    }
    return getValue(key);
  }

  /** A file's content may be shown only if it is in the workspace or open. */
  mayShow({ real }: File): boolean {
    return real.buffer !== undefined || this.containsPath(real.path);
  }

  containsPath(path: string): boolean {
    return this.options.directories.some((directory) => isWithin(path, directory.path));
  }

  /** Discards every query: after a change to `options`, or to any file while reads are not being recorded. */
  invalidateSites(): void {
    this.sites = new Sites(this, this.options);
    this.#queries = new Map();
  }

  #scan(file: File, urlAttributes: readonly string[], buffer = file.buffer ?? file.real.buffer): Scan {
    this.scanCount++;
    this.builder.urlAttributes = urlAttributes;
    this.builder.isEditorBuffer = buffer !== undefined;
    if (buffer) return scanSource(buffer, getLanguage(file)!, this.builder);
    return file.special
      ? createFailedScan(getLanguage(file)!, SPECIAL_FILE_MESSAGE)
      : scanFile(this.tree.fileSystem, file.path, getLanguage(file)!, this.builder);
  }
}

function getBufferText(file: File): SourceText {
  file.recordRead();
  return new SourceText(file.buffer ?? file.real.buffer ?? Buffer.alloc(0));
}

const readUrlAttributes = (directory: Directory, { sites }: Workspace): readonly string[] =>
  sites.configurations.getConfiguration(directory).attributes?.map((name) => name.toLowerCase()) ?? NO_ATTRIBUTES;

const readScan = (file: File, workspace: Workspace) => workspace.getScan(file);

/** `HAS_ROOT_RELATIVE_LINK` only summarizes the file's own links. */
const haveSameAnchors = (a: Scan, b: Scan): boolean =>
  ((a.traits ^ b.traits) & ~HAS_ROOT_RELATIVE_LINK) === 0 &&
  a.extras?.failure === b.extras?.failure &&
  isEqualData(a.extras?.mapNames, b.extras?.mapNames) &&
  haveSameIds(a, b);
