// Searches one text for many substrings, in time that does not grow as their product.

/** Building an index costs about as much as this many searches without one. */
const MAX_UNINDEXED_SEARCH_COUNT = 64;
const MAX_GRAM_LENGTH = 16;

/** The offsets of a text's n-grams, grouped by hash: bucket `b` is `offsets[starts[b]]` up to `offsets[starts[b + 1]]`. */
interface GramIndex {
  starts: Int32Array;
  offsets: Int32Array;
}

export class SubstringSearch {
  /** The number of offsets of the text that searches have visited. */
  visitedCount = 0;
  readonly #text: string;
  readonly #bucketBits: number;
  readonly #indexByGramLength = new Map<number, GramIndex>();
  #searchCount = 0;

  constructor(text: string) {
    this.#text = text;
    this.#bucketBits = 32 - Math.clz32(text.length | 1);
  }

  /** Yields the offset of each occurrence of the non-empty `needle`, in order. Occurrences may overlap. */
  *findAll(needle: string): Generator<number> {
    const candidates = ++this.#searchCount > MAX_UNINDEXED_SEARCH_COUNT ? this.#findCandidates(needle) : undefined;
    if (!candidates || candidates.offsets.length * needle.length > this.#text.length) {
      return yield* this.#scanText(needle);
    }
    for (const offset of candidates.offsets) {
      const start = offset - candidates.shift;
      this.visitedCount++;
      if (start >= 0 && this.#text.startsWith(needle, start)) yield start;
    }
  }

  /** Returns the offsets of the rarest n-gram of `needle`, and `shift`, the offset of that n-gram in `needle`. */
  #findCandidates(needle: string): { offsets: Int32Array; shift: number } {
    const gramLength = Math.min(MAX_GRAM_LENGTH, 1 << (31 - Math.clz32(needle.length)));
    if (!this.#indexByGramLength.has(gramLength)) this.#indexByGramLength.set(gramLength, this.#buildIndex(gramLength));
    const { starts, offsets } = this.#indexByGramLength.get(gramLength)!;
    let rarest = { offsets, shift: 0 };
    this.#hashGrams(needle, gramLength).forEach((bucket, shift) => {
      if (starts[bucket + 1]! - starts[bucket]! >= rarest.offsets.length) return;
      rarest = { offsets: offsets.subarray(starts[bucket], starts[bucket + 1]), shift };
    });
    return rarest;
  }

  /** A counting sort, which keeps each bucket in ascending order. */
  #buildIndex(gramLength: number): GramIndex {
    const buckets = this.#hashGrams(this.#text, gramLength);
    const starts = new Int32Array((1 << this.#bucketBits) + 1);
    for (const bucket of buckets) starts[bucket]!++;
    for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket]! += starts[bucket - 1]!;
    const offsets = new Int32Array(buckets.length);
    for (let offset = buckets.length - 1; offset >= 0; offset--) offsets[--starts[buckets[offset]!]!] = offset;
    return { starts, offsets };
  }

  /** Returns the bucket of the n-gram at each offset of `text`. */
  #hashGrams(text: string, gramLength: number): Int32Array {
    return new Int32Array(Math.max(0, text.length - gramLength + 1)).map((_, start) => {
      let hash = 0;
      for (let at = start; at < start + gramLength; at++) hash = Math.imul(hash + text.charCodeAt(at), 0x9e3779b1);
      return hash >>> (32 - this.#bucketBits);
    });
  }

  /** Knuth-Morris-Pratt, for linear time on repetitive text, with the native search to skip ahead. */
  *#scanText(needle: string): Generator<number> {
    const text = this.#text;
    const borders = new Uint32Array(needle.length + 1);
    const extendMatch = (matched: number, unit: number) => {
      while (matched > 0 && needle.charCodeAt(matched) !== unit) matched = borders[matched]!;
      return needle.charCodeAt(matched) === unit ? matched + 1 : 0;
    };
    for (let at = 1; at < needle.length; at++) borders[at + 1] = extendMatch(borders[at]!, needle.charCodeAt(at));

    this.visitedCount += text.length;
    const head = needle.slice(0, MAX_GRAM_LENGTH);
    for (let at = 0, matched = 0; at < text.length; at++) {
      if (matched === 0 && (at = text.indexOf(head, at)) < 0) return;
      matched = extendMatch(matched, text.charCodeAt(at));
      if (matched === needle.length) yield at + 1 - matched;
    }
  }
}
