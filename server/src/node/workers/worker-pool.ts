// The worker threads of one scan. They take batches of sources from a counter that this thread takes from too.
import path from 'node:path';
import type { MessagePort, Worker } from 'node:worker_threads';
import { getErrorMessage } from '../../fs/file-system.ts';
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { BATCH_SIZE, BatchReader, type ScannedBatch, type WorkerInput } from './batches.ts';

/** A worker keeps nothing but its strings, and those are outside the heap. */
const resourceLimits = { maxYoungGenerationSizeMb: 4 };
/** Piping a worker's output would open `process.stdout`, which makes a pipe non-blocking and a long report slow. */
const OWN_STREAMS = { stdout: true, stderr: true };

const loadWorkerThreads = () => process.getBuiltinModule('node:worker_threads');

export interface WorkerPoolOptions {
  size: number;
  counter: Int32Array;
  workspace: Workspace;
  onFailure: (cause: string) => void;
}

export class WorkerPool {
  readonly #files: File[];
  readonly #indices = new Map<File, number>();
  /** 1 for each file that workers must skip. */
  readonly #skipped: Uint8Array;
  readonly #versions: number[];
  readonly #workers: { worker: Worker; port: MessagePort; reader: BatchReader }[];

  constructor(files: File[], { size, counter, workspace, onFailure }: WorkerPoolOptions) {
    this.#files = files;
    this.#skipped = new Uint8Array(new SharedArrayBuffer(files.length));
    const urlAttributes = files.map((file) => workspace.getUrlAttributes(file));
    this.#versions = files.map((file, index) => {
      this.#indices.set(file, index);
      if (file.scan || file.special || file.buffer || file.real.buffer) this.#skipped[index] = 1;
      return file.version;
    });
    const input = { paths: files.map((file) => file.path).join('\0'), urlAttributes, counter, skipped: this.#skipped };
    this.#workers = Array.from({ length: size }, () => ({
      ...startWorker(input, onFailure),
      reader: new BatchReader(workspace.strings),
    }));
  }

  get size(): number {
    return this.#workers.length;
  }

  /** The number of the batch in which a worker would scan a file. */
  getBatchIndex(file: File): number | undefined {
    const index = this.#indices.get(file);
    return index === undefined || this.#skipped[index] ? undefined : Math.floor(index / BATCH_SIZE);
  }

  /** Makes the workers skip `file`. */
  skipFile(file: File): void {
    this.#skipped[this.#indices.get(file)!] = 1;
  }

  /** Stores the scans that have arrived in their files, and adds their batches' numbers to `delivered`. */
  collect(delivered: Set<number>): void {
    for (const { port, reader } of this.#workers) {
      for (let next; (next = loadWorkerThreads().receiveMessageOnPort(port));) {
        const batch = next.message as ScannedBatch;
        for (const [offset, scan] of reader.read(batch).entries()) {
          const index = batch.number * BATCH_SIZE + offset;
          const file = this.#files[index]!;
          if (this.#skipped[index] === 0 && file.version === this.#versions[index]) file.scan ??= scan;
        }
        delivered.add(batch.number);
      }
    }
  }

  terminate(): void {
    for (const { worker, port } of this.#workers) {
      port.close();
      void worker.terminate();
    }
  }
}

function startWorker(
  input: WorkerInput,
  onFailure: WorkerPoolOptions['onFailure'],
): { worker: Worker; port: MessagePort } {
  const { port1: port, port2 } = new (loadWorkerThreads().MessageChannel)();
  const options = { workerData: { ...input, port: port2 }, transferList: [port2], resourceLimits, ...OWN_STREAMS };
  const worker = new (loadWorkerThreads().Worker)(path.join(import.meta.dirname, 'worker.js'), options);
  worker.on('error', (error) => onFailure(getErrorMessage(error)));
  return { worker, port };
}
