import { createDataView } from './byte-search.ts';

const HASH_PRIME = 0x2c1b3c6d;
const SHORT_TEXT = Buffer.allocUnsafeSlow(1 << 12);
const SHORT_TEXT_VIEW = createDataView(SHORT_TEXT);

/** Strings that one table hands to another: their bytes end to end, and where each ends. */
export interface StringBatch {
  bytes: Uint8Array<ArrayBuffer>;
  ends: Int32Array<ArrayBuffer>;
}

export function growArray(array: Int32Array, length: number): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}

const mixHash = (hash: number, word: number) => Math.imul((hash << 13) ^ (hash >>> 19) ^ word, HASH_PRIME);

/** The last four bytes of a range, or all of a shorter one: no loop is needed for what words leave over. */
function readTail(bytes: DataView, start: number, end: number): number {
  if (end - start >= 4) return bytes.getInt32(end - 4, true);
  return bytes.getUint8(start) | (bytes.getUint8((start + end) >> 1) << 8) | (bytes.getUint8(end - 1) << 16);
}

function hashBytes(bytes: DataView, start: number, end: number): number {
  let hash = mixHash(end - start, readTail(bytes, start, end));
  for (let at = start; at + 4 < end; at += 4) hash = mixHash(hash, bytes.getInt32(at, true));
  hash = Math.imul(hash ^ (hash >>> 15), HASH_PRIME);
  return hash ^ (hash >>> 15);
}

/** Interns ranges of UTF-8 bytes as integers, so that a link that is fine never becomes a string. 0 is the empty string. */
export class StringTable {
  size = 1;
  #pool = Buffer.allocUnsafeSlow(1 << 10);
  #poolView = createDataView(this.#pool);
  /** String `id` is the pool from `#ends[id - 1]` to `#ends[id]`. */
  #ends = new Int32Array(1 << 9);
  /** Open addressing, in pairs of hash and id. At most half are in use. */
  #slots = new Int32Array(1 << 11);

  intern(bytes: DataView, start: number, end: number): number {
    if (start === end) return 0;
    const hash = hashBytes(bytes, start, end);
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (let id = slots[slot + 1]!; id !== 0; id = slots[slot + 1]!) {
      if (slots[slot] === hash && this.#equals(id, bytes, start, end)) return id;
      slot = (slot + 2) & mask;
    }
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    return this.#append(bytes, start, end);
  }

  internText(text: string): number {
    if (3 * text.length <= SHORT_TEXT.length) return this.intern(SHORT_TEXT_VIEW, 0, SHORT_TEXT.write(text));
    const bytes = Buffer.from(text);
    return this.intern(createDataView(bytes), 0, bytes.length);
  }

  getText(id: number): string {
    return id === 0 ? '' : this.#pool.toString('utf8', this.#ends[id - 1], this.#ends[id]);
  }

  getByte(id: number, index: number): number {
    const at = id === 0 ? 0 : this.#ends[id - 1]! + index;
    return at < this.#ends[id]! ? this.#pool[at]! : 0;
  }

  /** The strings from `firstId` on. */
  export(firstId: number): StringBatch {
    const start = this.#ends[firstId - 1]!;
    return {
      bytes: new Uint8Array(this.#pool.subarray(start, this.#ends[this.size - 1])),
      ends: this.#ends.slice(firstId, this.size).map((end) => end - start),
    };
  }

  #equals(id: number, bytes: DataView, start: number, end: number): boolean {
    const pool = this.#poolView;
    const shift = this.#ends[id - 1]! - start;
    if (this.#ends[id]! !== end + shift) return false;
    let difference = readTail(pool, start + shift, end + shift) ^ readTail(bytes, start, end);
    for (let at = start; at + 4 < end; at += 4) {
      difference |= pool.getInt32(at + shift, true) ^ bytes.getInt32(at, true);
    }
    return difference === 0;
  }

  #append(bytes: DataView, start: number, end: number): number {
    const id = this.size++;
    const shift = this.#ends[id - 1]! - start;
    if (end + shift > this.#pool.length) this.#growPool(end + shift);
    const pool = this.#poolView;
    for (let at = start; at < end; at++) pool.setUint8(at + shift, bytes.getUint8(at));
    this.#ends[id] = end + shift;
    if (this.size === this.#ends.length) this.#rehash();
    return id;
  }

  #growPool(needed: number): void {
    const pool = Buffer.allocUnsafeSlow(2 * needed);
    this.#pool.copy(pool);
    this.#pool = pool;
    this.#poolView = createDataView(pool);
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from]! << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from]!;
      slots[slot + 1] = old[from + 1]!;
    }
    this.#slots = slots;
    this.#ends = growArray(this.#ends, 2 * this.size);
  }
}
