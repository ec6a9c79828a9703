// Scans many sources. The main thread scans too, and starts workers only if the remaining input outweighs their start-up.
// It never waits for a worker: with no batch left, it scans the files that a slow or dead worker has taken.
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { BATCH_SIZE } from './batches.ts';
import { WorkerPool } from './worker-pool.ts';

/** The input size, in bytes, that outweighs the start-up and compilation time of one more thread. */
const BYTES_PER_THREAD = 60e6;
/** Opening a file costs as much as scanning this many bytes. */
const BYTES_PER_FILE = 6e3;
const MAX_WORKER_COUNT = 7;

export interface ScanOptions {
  /** A request may need one file's scan meanwhile. That scan goes first, even if a worker repeats it. */
  isInteractive: boolean;
  /** Called when a worker dies. The main thread then scans its sources. */
  onWorkerFailure: (cause: string) => void;
}

function chooseWorkerCount(fileCount: number, averageSize: number): number {
  const usefulCount = Math.floor((fileCount * (averageSize + BYTES_PER_FILE)) / BYTES_PER_THREAD);
  return usefulCount < 1
    ? 0
    : Math.min(usefulCount, MAX_WORKER_COUNT, process.getBuiltinModule('node:os').availableParallelism() - 1);
}

class ParallelScan {
  readonly #workspace: Workspace;
  readonly #files: File[];
  readonly #options: ScanOptions;
  readonly #batchCount: number;
  /** The number of the next batch that no thread has taken. */
  readonly #counter = new Int32Array(new SharedArrayBuffer(4));
  /** The batches that a worker has delivered, or that this thread has taken. */
  readonly #finishedBatches = new Set<number>();
  readonly #initialCounts: { bytes: number; scans: number; unscanned: number };
  #pool: WorkerPool | undefined;

  constructor(workspace: Workspace, files: File[], options: ScanOptions) {
    this.#workspace = workspace;
    this.#files = files;
    this.#options = options;
    this.#batchCount = Math.ceil(files.length / BATCH_SIZE);
    const unscanned = files.reduce((count, { scan }) => (scan ? count : count + 1), 0);
    this.#initialCounts = { bytes: workspace.builder.bytesScanned, scans: workspace.scanCount, unscanned };
  }

  *iterateBatches(): Generator<File[]> {
    try {
      for (let next = 0; next < this.#batchCount;) {
        this.#pool ??= this.#startPool();
        this.#pool?.collect(this.#finishedBatches);
        // The caller would scan each target that lies ahead by itself, which several workers do sooner.
        const shouldScanAhead = (this.#pool?.size ?? 0) > 1 && !this.#isTaken(this.#batchCount - 1);
        if (this.#finishedBatches.has(next) && !shouldScanAhead) yield this.#getBatchFiles(next++);
        else {
          this.#scanBatch(this.#takeBatch() ?? next);
          yield [];
        }
      }
    } finally {
      this.#workspace.beforeScan = undefined;
      this.#pool?.terminate();
    }
  }

  #getBatchFiles(batch: number): File[] {
    return this.#files.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE);
  }

  #isTaken(batch: number): boolean {
    return batch < Atomics.load(this.#counter, 0);
  }

  #takeBatch(): number | undefined {
    const batch = Atomics.add(this.#counter, 0, 1);
    return batch < this.#batchCount ? batch : undefined;
  }

  #scanBatch(batch: number): void {
    this.#finishedBatches.add(batch);
    for (const file of this.#getBatchFiles(batch)) this.#workspace.getScan(file);
  }

  #startPool(): WorkerPool | undefined {
    const { builder, scanCount } = this.#workspace;
    const scans = scanCount - this.#initialCounts.scans;
    const size = chooseWorkerCount(
      this.#initialCounts.unscanned - scans,
      (builder.bytesScanned - this.#initialCounts.bytes) / (scans || 1),
    );
    if (size < 1) return undefined;
    const pool = new WorkerPool(this.#files, {
      size,
      counter: this.#counter,
      workspace: this.#workspace,
      onFailure: this.#options.onWorkerFailure,
    });
    this.#workspace.beforeScan = (file) => this.#claimFile(pool, file);
    return pool;
  }

  /** The main thread needs the scan of `file`. While a worker has its batch, the main thread scans other batches. */
  #claimFile(pool: WorkerPool, file: File): void {
    const batch = pool.getBatchIndex(file);
    if (batch === undefined) return;
    while (this.#isTaken(batch) && !this.#finishedBatches.has(batch)) {
      pool.collect(this.#finishedBatches);
      const other = this.#finishedBatches.has(batch) || this.#options.isInteractive ? undefined : this.#takeBatch();
      if (other === undefined) break;
      this.#scanBatch(other);
    }
    pool.skipFile(file);
  }
}

/**
 * Yields `files` in order, a batch at a time, as they are scanned, so that the caller's work overlaps the workers'.
 * A batch is empty where this thread has scanned ahead instead.
 */
export const scanInOrder = (workspace: Workspace, files: File[], options: ScanOptions): Generator<File[]> =>
  new ParallelScan(workspace, files, options).iterateBatches();
