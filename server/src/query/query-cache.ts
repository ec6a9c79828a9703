// Memoizes computations, and records what each one read, so that no code has to predict what a change invalidates.
//
// An `Input` stands for one mutable fact, such as a file's content. A `Query` is a memoized function of inputs and other
// queries. A `Watcher` is a computation whose owner is notified when it may have to run again.
//
// Invariants:
// - Reads are validated on demand: a query is reused if none of its dependencies has changed since it was verified.
// - A query that is recomputed to an equal value does not count as changed, so its dependents are not affected.
// - A change is propagated one query at a time, lowest first, so its cost is that of the queries whose dependencies did
//   change. An observed query is higher than all its dependencies, so it is current if it is below every pending query.
// - Only what a watcher depends on, directly or not, has reverse edges. All else can be garbage-collected.
// - Until `startRecording` is called, no input is recorded, and every query is a constant with no edges.
import { isEqualData } from './equality.ts';
import { PendingQueue } from './pending-queue.ts';

export type Equality<Value> = (previous: Value, next: Value) => boolean;

export abstract class Dependency {
  /** The revision in which its value last changed. */
  changedAt = 0;
  /** 0 for an input; otherwise greater than the height of each dependency. */
  height = 0;
  /** The observed computations that read it. An array, which takes a third of the memory, until one is removed. */
  dependents: Computation[] | Set<Computation> | undefined = undefined;

  /** Brings `changedAt` up to date. */
  refresh(): void {}

  /** `dependent` must not be one already. */
  addDependent(dependent: Computation): void {
    if (!this.dependents) this.dependents = [dependent];
    else if (Array.isArray(this.dependents)) this.dependents.push(dependent);
    else this.dependents.add(dependent);
  }

  removeDependent(dependent: Computation): void {
    const dependents = this.dependents instanceof Set ? this.dependents : new Set(this.dependents);
    dependents.delete(dependent);
    this.dependents = dependents.size > 0 ? dependents : undefined;
  }

  protected markChanged(revision: number): void {
    this.changedAt = revision;
    for (const dependent of this.dependents ?? []) dependent.schedule();
  }
}

export class Input extends Dependency {
  invalidate(cache: QueryCache): void {
    this.markChanged(++cache.revision);
  }
}

const NO_DEPENDENCIES: readonly Dependency[] = [];

abstract class Computation extends Dependency {
  protected readonly cache: QueryCache;
  /** In the order of their first reads, so that validation stops before it runs a query that is no longer needed. */
  protected dependencies = NO_DEPENDENCIES;

  constructor(cache: QueryCache) {
    super();
    this.cache = cache;
  }

  /** Called when a direct dependency has changed. */
  abstract schedule(): void;

  /** Called when a direct dependency has reached `height`. */
  raiseAbove(_height: number): void {}

  protected setDependencies(reads: ReadonlySet<Dependency> | undefined, isObserved: boolean): void {
    const previous = this.dependencies;
    this.dependencies = reads ? [...reads] : NO_DEPENDENCIES;
    if (!isObserved) return;
    const existing = new Set(previous);
    for (const dependency of this.dependencies) if (!existing.has(dependency)) dependency.addDependent(this);
    for (const dependency of previous) if (!reads?.has(dependency)) dependency.removeDependent(this);
  }
}

export class Query<Value> extends Computation {
  readonly #compute: () => Value;
  readonly #isEqual: Equality<Value>;
  /** The value, or the error if `#hasFailed`. */
  #result: unknown;
  #hasFailed = false;
  /** The last revision in which the result was known to be current; -1 before the first run. */
  #verifiedAt = -1;
  #isRefreshing = false;

  constructor(cache: QueryCache, compute: () => Value, isEqual: Equality<Value> = isEqualData) {
    super(cache);
    this.#compute = compute;
    this.#isEqual = isEqual;
  }

  /** Returns the current value, or throws what the computation threw. The caller must not mutate the value. */
  get(): Value {
    if (this.#isRefreshing) throw new Error('a query depends on its own result');
    this.refresh();
    if (this.dependencies.length > 0) this.cache.recordRead(this);
    if (this.#hasFailed) throw this.#result;
    return this.#result as Value;
  }

  override refresh(): void {
    const { revision, pendingQueries } = this.cache;
    if (this.#verifiedAt === revision || this.#isRefreshing) return;
    if (!this.dependents || pendingQueries.has(this) || pendingQueries.hasItemBelow(this.height)) {
      this.#isRefreshing = true;
      try {
        if (this.#verifiedAt < 0 || this.#hasChangedDependency()) this.#run();
      } finally {
        this.#isRefreshing = false;
      }
      pendingQueries.delete(this);
      for (const { height } of this.dependencies) this.raiseAbove(height);
    }
    this.#verifiedAt = revision;
  }

  override schedule(): void {
    this.cache.pendingQueries.add(this, this.height);
  }

  override raiseAbove(height: number): void {
    // A query that is being refreshed is raised afterwards. Until then its old edges may form a cycle.
    if (this.height > height || this.#isRefreshing) return;
    this.height = height + 1;
    if (this.cache.pendingQueries.has(this)) this.schedule();
    for (const dependent of this.dependents ?? []) dependent.raiseAbove(this.height);
  }

  override addDependent(dependent: Computation): void {
    const wasObserved = this.dependents !== undefined;
    super.addDependent(dependent);
    if (!wasObserved) for (const dependency of this.dependencies) dependency.addDependent(this);
  }

  override removeDependent(dependent: Computation): void {
    if (!this.dependents) return;
    super.removeDependent(dependent);
    if (this.dependents) return;
    this.cache.pendingQueries.delete(this);
    for (const dependency of this.dependencies) dependency.removeDependent(this);
  }

  #hasChangedDependency(): boolean {
    return this.dependencies.some((dependency) => {
      dependency.refresh();
      // A dependency that is still being refreshed has led here, so running this query again reports the cycle.
      return dependency.changedAt > this.#verifiedAt || (#isRefreshing in dependency && dependency.#isRefreshing);
    });
  }

  #run(): void {
    const outerReads = this.cache.beginRecording();
    let result: unknown;
    let hasFailed = false;
    try {
      result = this.#compute();
    } catch (error) {
      result = error;
      hasFailed = true;
    }
    this.setDependencies(this.cache.endRecording(outerReads), this.dependents !== undefined);
    const isComparable = this.#verifiedAt >= 0 && !hasFailed && !this.#hasFailed;
    if (isComparable && this.#isEqual(this.#result as Value, result as Value)) return;
    this.#result = result;
    this.#hasFailed = hasFailed;
    this.markChanged(this.cache.revision);
  }
}

/** Records the reads of a computation whose result is not kept. `onChange` is called when one of them changes. */
export class Watcher<Subject> extends Computation {
  readonly subject: Subject;
  readonly #onChange: (subject: Subject) => void;

  constructor(cache: QueryCache, subject: Subject, onChange: (subject: Subject) => void) {
    super(cache);
    this.subject = subject;
    this.#onChange = onChange;
  }

  /** Runs `compute`. Its reads replace those of the previous run, also if it throws. */
  run<Value>(compute: () => Value): Value {
    const outerReads = this.cache.beginRecording();
    try {
      return compute();
    } finally {
      this.setDependencies(this.cache.endRecording(outerReads), true);
    }
  }

  override schedule(): void {
    this.#onChange(this.subject);
  }

  dispose(): void {
    this.setDependencies(undefined, true);
  }
}

/** What a computation has read so far: `undefined` if nothing, and `null` if no computation is running. */
type Reads = Set<Dependency> | undefined | null;

export class QueryCache {
  /** Incremented by each change to an input. */
  revision = 0;
  /** The observed queries of which a direct dependency has changed. While it is empty, all observed queries are current. */
  readonly pendingQueries = new PendingQueue<Computation>();
  #isRecording = false;
  #reads: Reads = null;
  readonly #functions = new Map<unknown, (key: never) => unknown>();

  /** Returns a memoized `compute`: the replacement for a lazily initialized field. */
  createQuery<Value>(compute: () => Value, isEqual?: Equality<Value>): Query<Value> {
    return new Query(this, compute, isEqual);
  }

  /** Returns `compute`, memoized by the identity of its key: the replacement for a `Map` that is used as a cache. */
  memoize<Key extends object, Value>(compute: (key: Key) => Value, isEqual?: Equality<Value>): (key: Key) => Value {
    const queries = new WeakMap<Key, Query<Value>>();
    return (key) => {
      let query = queries.get(key);
      if (!query) queries.set(key, (query = new Query(this, () => compute(key), isEqual)));
      return query.get();
    };
  }

  /** Returns `compute(key)`, memoized by `key` and by the identity of `compute`, which must be a module-level function. */
  get<Key extends object, Value>(compute: (key: Key) => Value, key: Key): Value {
    if (!this.#functions.has(compute)) this.#functions.set(compute, this.memoize(compute));
    return this.#functions.get(compute)!(key as never) as Value;
  }

  /** Starts recording reads. The results of `get` are discarded; the caller discards all other queries. */
  startRecording(): void {
    this.#isRecording = true;
    this.#functions.clear();
  }

  get isRecording(): boolean {
    return this.#isRecording;
  }

  /** Runs `compute` as an anonymous query, so that the caller depends on its result and not on its reads. */
  isolate<Value>(compute: () => Value): Value {
    return this.isTrackingReads ? new Query(this, compute).get() : compute();
  }

  /** Whether a read would be recorded now. */
  get isTrackingReads(): boolean {
    return this.#isRecording && this.#reads !== null;
  }

  recordRead(dependency: Dependency): void {
    if (this.#reads !== null) (this.#reads ??= new Set()).add(dependency);
  }

  /** Runs `compute`, and adds its reads to `reads`. Whoever reuses its result in this revision calls `replayReads`. */
  captureReads<Value>(reads: Set<Dependency>, compute: () => Value): Value {
    const outerReads = this.beginRecording();
    try {
      return compute();
    } finally {
      for (const dependency of this.endRecording(outerReads) ?? []) {
        this.recordRead(dependency);
        reads.add(dependency);
      }
    }
  }

  replayReads(reads: ReadonlySet<Dependency>): void {
    for (const dependency of reads) this.recordRead(dependency);
  }

  /** Runs `compute` without recording its reads. */
  runUntracked<Value>(compute: () => Value): Value {
    const outerReads = this.#reads;
    this.#reads = null;
    try {
      return compute();
    } finally {
      this.#reads = outerReads;
    }
  }

  /** Refreshes one pending query. Returns `false` if there is none: every affected watcher has then been notified. */
  propagateChange(): boolean {
    const query = this.pendingQueries.peek();
    if (!query) return false;
    query.refresh();
    this.pendingQueries.delete(query);
    return true;
  }

  /** Returns the reads of the enclosing computation, for `endRecording`. */
  beginRecording(): Reads {
    const outerReads = this.#reads;
    this.#reads = undefined;
    return outerReads;
  }

  endRecording(outerReads: Reads): Set<Dependency> | undefined {
    const reads = this.#reads;
    this.#reads = outerReads;
    return reads ?? undefined;
  }
}

/** Inputs by key. Each exists only from its first recorded read to its next change. */
export class InputMap<Key> {
  readonly #cache: QueryCache;
  readonly #inputs = new Map<Key, Input>();

  constructor(cache: QueryCache) {
    this.#cache = cache;
  }

  recordRead(key: Key): void {
    if (!this.#cache.isTrackingReads) return;
    let input = this.#inputs.get(key);
    if (!input) this.#inputs.set(key, (input = new Input()));
    this.#cache.recordRead(input);
  }

  invalidate(key: Key): void {
    this.#inputs.get(key)?.invalidate(this.#cache);
    this.#inputs.delete(key);
  }

  isObserved(key: Key): boolean {
    return this.#inputs.get(key)?.dependents !== undefined;
  }

  invalidateAll(): void {
    for (const key of this.#inputs.keys()) this.invalidate(key);
  }

  /** Releases the inputs that no watcher depends on. An unobserved query that read one is recomputed on its next use. */
  releaseUnobserved(): void {
    for (const [key, input] of this.#inputs) if (!input.dependents) this.invalidate(key);
  }

  /** Returns the subjects of the watchers that read `key` directly. */
  listWatchedSubjects(key: Key): unknown[] {
    const dependents = [...(this.#inputs.get(key)?.dependents ?? [])];
    return dependents.filter((dependent) => dependent instanceof Watcher).map(({ subject }) => subject);
  }
}
