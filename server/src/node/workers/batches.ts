// The message format between a worker and the main thread: many scans in one shared array.
// Nothing is transferred: once any buffer is detached, V8 throws away a thread's compiled code and checks each access.
import { ID_SIZE, LINK_FRAGMENT, LINK_PATH, LINK_SIZE, NO_FRAGMENT } from '../../languages/records.ts';
import { createScan, type Extras, type Scan } from '../../languages/scan.ts';
import { growArray, type StringBatch, type StringTable } from '../../text/string-table.ts';
import { createDataView } from '../../text/byte-search.ts';

export const BATCH_SIZE = 32;

export interface WorkerInput {
  /** Joined by zero bytes. */
  paths: string;
  /** The `attributes` setting for each path. */
  urlAttributes: (readonly string[])[];
  /** The number of the next batch that no thread has taken. */
  counter: Int32Array;
  /** 1 for each path that is not to be read, because the main thread has its scan. */
  skipped: Uint8Array;
}

export interface ScannedBatch {
  number: number;
  /** Each scan's links, then its ids. */
  records: Int32Array<SharedArrayBuffer>;
  /** For each scan: the length of its links, that of its ids, and its traits. */
  headers: number[];
  extras: (Extras | undefined)[];
  /** The strings that the worker has interned since its last batch. */
  strings: StringBatch;
}

export class BatchWriter {
  readonly #table: StringTable;
  #stringsSent = 1;
  #records = new Int32Array(1 << 16);
  #length = 0;
  #headers: number[] = [];
  #extras: (Extras | undefined)[] = [];

  constructor(table: StringTable) {
    this.#table = table;
  }

  add({ links, ids, traits, extras }: Scan): void {
    const end = this.#length + links.length + ids.length;
    if (end > this.#records.length) this.#records = growArray(this.#records, 2 * end);
    this.#records.set(links, this.#length);
    this.#records.set(ids, this.#length + links.length);
    this.#length = end;
    this.#headers.push(links.length, ids.length, traits);
    this.#extras.push(extras);
  }

  finish(number: number): ScannedBatch {
    const strings = this.#table.export(this.#stringsSent);
    const records = new Int32Array(new SharedArrayBuffer(this.#length * Int32Array.BYTES_PER_ELEMENT));
    records.set(this.#records.subarray(0, this.#length));
    const batch = {
      number,
      records,
      headers: this.#headers,
      extras: this.#extras,
      strings,
    };
    this.#stringsSent = this.#table.size;
    this.#length = 0;
    this.#headers = [];
    this.#extras = [];
    return batch;
  }
}

/** Reads one worker's batches, in order, and renumbers their strings for this thread's table. */
export class BatchReader {
  readonly #table: StringTable;
  #localIds = new Int32Array(1 << 12);
  #importedCount = 1;

  constructor(table: StringTable) {
    this.#table = table;
  }

  read({ records, headers, extras, strings }: ScannedBatch): Scan[] {
    this.#importStrings(strings);
    let at = 0;
    return extras.map((extra, index) => {
      const links = records.subarray(at, (at += headers[3 * index]!));
      const ids = records.subarray(at, (at += headers[3 * index + 1]!));
      mapStringIds(links, ids, this.#localIds);
      return createScan(links, ids, headers[3 * index + 2]!, extra);
    });
  }

  #importStrings({ bytes, ends }: StringBatch): void {
    if (this.#importedCount + ends.length > this.#localIds.length) {
      this.#localIds = growArray(this.#localIds, 2 * (this.#importedCount + ends.length));
    }
    const view = createDataView(bytes);
    let start = 0;
    for (const end of ends) {
      this.#localIds[this.#importedCount++] = this.#table.intern(view, start, end);
      start = end;
    }
  }
}

function mapStringIds(links: Int32Array, ids: Int32Array, localIds: Int32Array): void {
  for (let at = 0; at < links.length; at += LINK_SIZE) {
    links[at + LINK_PATH] = localIds[links[at + LINK_PATH]!]!;
    const fragment = links[at + LINK_FRAGMENT]!;
    if (fragment !== NO_FRAGMENT) links[at + LINK_FRAGMENT] = localIds[fragment]!;
  }
  for (let at = 0; at < ids.length; at += ID_SIZE) ids[at] = (localIds[ids[at]! >> 1]! << 1) | (ids[at]! & 1);
}
