// Keeps every source's problems current, in small steps. A source is checked again only if something that its last check
// read has changed; the query cache records those reads.
import type { Level } from '../../../shared/problems.ts';
import { applyFileEvents, type FileEvent } from '../fs/file-changes.ts';
import { File, type Directory } from '../fs/tree.ts';
import { getLanguage } from '../languages/registry.ts';
import { Watcher } from '../query/query-cache.ts';
import { SourceDocument } from '../resolver/source-document.ts';
import { StaleSourceError, type Workspace } from '../resolver/workspace.ts';
import { Checker, type Report } from '../rules/checker.ts';
import { isExcluded } from '../site/walk.ts';
import { applyBaseline } from './baseline/incremental.ts';
import { SourceSet } from './source-set.ts';

interface SourceState {
  watcher: Watcher<File>;
  brokenCount: number;
}

export interface IncrementalOptions {
  /** The lowest level to find in a file that is not open. */
  level: Level;
  useBaseline: boolean;
  /** The directories to check. The default is the workspace directories. */
  roots?: Directory[];
}

export type Step =
  /** With no `report`, the file is no longer a source, or is excluded. */
  | { kind: 'checked'; file: File; document?: SourceDocument; report?: Report }
  /** The caller scans `files`, on any number of threads. */
  | { kind: 'scan'; files: File[] }
  /** An internal error prevented the check of `entry`. The remaining work continues. */
  | { kind: 'failed'; entry: File | Directory; error: unknown }
  | { kind: 'progress' };

const PROGRESS: Step = { kind: 'progress' };
/** Fewer files are scanned on this thread, as they are checked. */
const MIN_PARALLEL_SCAN_COUNT = 200;
/** More pending queries, as after a branch switch, do not delay the check of an open file. */
const MAX_URGENT_QUERY_COUNT = 32;

export class IncrementalChecker {
  readonly open = new Set<File>();
  /** Call `restructure` after a change. */
  options: IncrementalOptions = { level: 'warning', useBaseline: true };
  readonly #workspace: Workspace;
  readonly #sources: SourceSet;
  readonly #states = new Map<File, SourceState>();
  readonly #dirtyFiles = new Set<File>();
  /** The dirty files that are open. They are checked before any other work. */
  readonly #priorityFiles = new Set<File>();
  /** A checker's caches are valid for one revision. */
  #checkers: { revision: number; open: Checker; closed: Checker } | undefined;
  /** Restarted by any change, so it keeps no state of its own. */
  #backgroundWork: Generator<Step, undefined> | undefined;

  readonly #markDirty = (file: File): void => {
    this.#dirtyFiles.add(file);
    if (this.open.has(file)) this.#priorityFiles.add(file);
  };

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#sources = new SourceSet(workspace, this.#markDirty);
    workspace.tree.queries.startRecording();
    workspace.isIndexing = true;
    this.restructure();
  }

  get unreadableDirectories(): Directory[] {
    return [...this.#sources.unreadableDirectories];
  }

  isSource(file: File): boolean {
    return this.#sources.has(file) || this.open.has(file);
  }

  listSources(): File[] {
    return [...new Set([...this.#sources.listFiles(), ...this.open])];
  }

  /** Returns a superset of the sources that link to `file`, including `file` itself. */
  getReferrers(file: File): File[] {
    const { parent, name } = file.real;
    const referrers = parent.listLookupSubjects(name).filter((subject) => subject instanceof File);
    return [...new Set([file, ...referrers])].filter((source) => this.isSource(source));
  }

  /** Returns the sources that have broken links. */
  getBrokenCounts(): { file: File; broken: number }[] {
    return [...this.#states].flatMap(([file, { brokenCount }]) =>
      brokenCount > 0 ? [{ file, broken: brokenCount }] : [],
    );
  }

  /** `text` is `undefined` once the editor has closed `file`. */
  setBuffer(file: File, text: Buffer | undefined): void {
    file.buffer = text;
    if (text && getLanguage(file)) this.open.add(file);
    else this.open.delete(file);
    file.invalidateContent();
    for (const link of this.#workspace.tree.symbolicLinks) {
      if (link.real === file && link !== file) link.invalidateContent();
    }
    if (this.open.has(file)) this.#markDirty(file);
    this.#propagateSmallChange();
    this.#backgroundWork = undefined;
  }

  applyFileEvents(events: FileEvent[]): void {
    applyFileEvents(this.#workspace.tree, events);
    this.#backgroundWork = undefined;
  }

  /** Checks every source again, after a change to the workspace's options. */
  restructure(): void {
    this.#workspace.invalidateSites();
    this.#sources.restart(this.options.roots ?? this.#workspace.options.directories);
    for (const file of this.open) this.#markDirty(file);
    this.#checkers = this.#backgroundWork = undefined;
  }

  /** Does one small piece of the pending work, open files first. Returns `undefined` once none is left. */
  step(): Step | undefined {
    const step = this.stepOpenFile() ?? (this.#backgroundWork ??= this.#runBackgroundWork()).next().value;
    if (!step) this.#backgroundWork = undefined;
    return step;
  }

  /** Does one piece of the work for open files. Returns `undefined` if there is none. */
  stepOpenFile(): Step | undefined {
    const [file] = this.#priorityFiles;
    if (!file) return undefined;
    this.#propagateSmallChange();
    return this.#check(file);
  }

  /** With no pending query, a check or a request need not validate the queries that it uses. */
  #propagateSmallChange(): void {
    const { queries } = this.#workspace.tree;
    for (let count = 0; count + queries.pendingQueries.size <= MAX_URGENT_QUERY_COUNT; count++) {
      if (!queries.propagateChange()) return;
    }
  }

  *#runBackgroundWork(): Generator<Step, undefined> {
    const { tree } = this.#workspace;
    do {
      for (const node of this.#sources.pendingNodes) {
        let step = PROGRESS;
        try {
          this.#sources.updateNode(node);
        } catch (error) {
          step = { kind: 'failed', entry: node.directory, error };
        }
        yield step;
      }
      const unscanned = [...this.#dirtyFiles].filter((file) => !file.scan && !file.buffer && this.#sources.has(file));
      if (unscanned.length > MIN_PARALLEL_SCAN_COUNT) yield { kind: 'scan', files: unscanned };
      this.#workspace.isIndexing = false;
      while (tree.queries.propagateChange()) yield PROGRESS;
    } while (this.#sources.pendingNodes.size > 0);
    for (const file of this.#dirtyFiles) yield this.#check(file);
    tree.releaseUnusedNodes();
  }

  #getChecker(file: File): Checker {
    const { revision } = this.#workspace.tree.queries;
    if (this.#checkers?.revision !== revision) {
      this.#checkers = { revision, open: new Checker('hint'), closed: new Checker(this.options.level) };
    }
    return this.open.has(file) ? this.#checkers.open : this.#checkers.closed;
  }

  #check(file: File): Step {
    try {
      if (this.isSource(file)) return this.#checkSource(file);
      this.#states.get(file)?.watcher.dispose();
      this.#states.delete(file);
      return { kind: 'checked', file };
    } catch (error) {
      // After a `StaleSourceError`, the event that invalidates the unreadable file is yet to arrive.
      return error instanceof StaleSourceError ? { kind: 'checked', file } : { kind: 'failed', entry: file, error };
    } finally {
      // Only now, because the check itself refreshes queries that mark the file dirty.
      this.#dirtyFiles.delete(file);
      this.#priorityFiles.delete(file);
    }
  }

  #checkSource(file: File): Step {
    const watcher = this.#states.get(file)?.watcher ?? new Watcher(this.#workspace.tree.queries, file, this.#markDirty);
    const state = { watcher, brokenCount: 0 };
    this.#states.set(file, state);
    return watcher.run((): Step => {
      const document = new SourceDocument(this.#workspace, file);
      const report = this.#getChecker(file).check(document);
      // An excluded file is still checked, so that a move finds its links.
      if (isExcluded(this.#workspace.sites, file)) return { kind: 'checked', file };
      state.brokenCount = report.broken;
      if (this.options.useBaseline) report.problems = applyBaseline(document, report.problems, this.open.has(file));
      return { kind: 'checked', file, document, report };
    });
  }
}
