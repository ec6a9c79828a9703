// Incremental scanning: copies the records of markup that the previous document had too, byte for byte. In `check`
// that is a theme's navigation; in an editor it is all but the edited part of the buffer.
import { createDataView } from '../../text/byte-search.ts';
import { growArray } from '../../text/string-table.ts';
import type { MarkupSyntax } from '../language.ts';
import { LINK_FRAGMENT, LINK_PATH, LINK_SIZE } from '../records.ts';
import { createScan, type ScanBuilder } from '../scan.ts';

// A checkpoint is the end of a link's tag, at which the tokenizer and the reader are in their initial state.
//
// Invariant: between two checkpoints of one epoch, scanning read no byte outside them and did nothing but append
// records. So equal bytes after any other checkpoint produce the same records, shifted, and end in the same state.
const CHECKPOINT_SIZE = 5;
const OFFSET = 0;
const LINKS_END = 1;
const IDS_END = 2;
const EPOCH = 3;
/** A hash of the link before the checkpoint. It only selects a candidate; the bytes decide. */
const KEY = 4;

/** A document with fewer is not worth a copy of its bytes. */
const MIN_CHECKPOINT_COUNT = 8;
const KEY_BITS = 13;

// Checkpoints cost time too. If a trial of documents repeats too little, the following documents get none.
const TRIAL_DOCUMENT_COUNT = 16;
const PAUSED_DOCUMENT_COUNT = 112;
const MIN_SKIPPED_SHARE = 0.2;

export class RepeatedMarkup {
  /** The number of bytes that were compared instead of tokenized, in all documents so far. */
  skippedByteCount = 0;
  /** Whether the current document gets checkpoints. */
  isActive = true;
  readonly #sink: ScanBuilder;
  readonly #trial = { documentCount: 0, byteCount: 0, initialSkippedByteCount: 0 };
  #remainingPausedCount = 0;
  #view = createDataView(Buffer.alloc(0));
  #checkpoints = new Int32Array(CHECKPOINT_SIZE << 10);
  #checkpointsEnd = 0;

  #previousSyntax: MarkupSyntax | undefined = undefined;
  #previousBytes = Buffer.alloc(0);
  #previousLength = 0;
  #previousView = this.#view;
  #previousScan = createScan(new Int32Array(0), new Int32Array(0), 0, undefined);
  #previousCheckpoints = new Int32Array(CHECKPOINT_SIZE << 10);
  #previousCheckpointsEnd = 0;
  /** Maps the top bits of a key to an index into `#previousCheckpoints`. Never cleared: a stale entry fails on its key. */
  readonly #checkpointByKey = new Int32Array(1 << KEY_BITS);
  /** The previous checkpoint after the last match. */
  #expectedCheckpoint = 0;
  /** The first previous checkpoint that is no further from its document's end than the scan is from this one's. */
  #suffixCheckpoint = 0;

  constructor(sink: ScanBuilder) {
    this.#sink = sink;
  }

  begin(bytes: Buffer, syntax: MarkupSyntax): void {
    this.isActive = this.#sink.isEditorBuffer || this.#countDocument(bytes.length);
    const previous = this.#previousSyntax;
    if (previous?.dialect !== syntax.dialect || previous.xml !== syntax.xml) this.#previousCheckpointsEnd = 0;
    this.#previousSyntax = syntax;
    this.#view = createDataView(bytes);
    this.#checkpointsEnd = this.#expectedCheckpoint = this.#suffixCheckpoint = 0;
  }

  /** Returns whether the document is part of a trial. */
  #countDocument(byteCount: number): boolean {
    const trial = this.#trial;
    if (trial.documentCount === TRIAL_DOCUMENT_COUNT) {
      const skippedShare = (this.skippedByteCount - trial.initialSkippedByteCount) / trial.byteCount;
      if (skippedShare < MIN_SKIPPED_SHARE) this.#remainingPausedCount = PAUSED_DOCUMENT_COUNT;
      trial.documentCount = trial.byteCount = 0;
      trial.initialSkippedByteCount = this.skippedByteCount;
    }
    if (this.#remainingPausedCount > 0) {
      this.#remainingPausedCount--;
      return false;
    }
    trial.documentCount++;
    trial.byteCount += byteCount;
    return true;
  }

  /** Call it after a change to records that were already added. */
  dropCheckpoints(): void {
    this.#checkpointsEnd = 0;
  }

  /** Adds a checkpoint at `offset`, copies the records of the repeated markup after it, and returns where that ends. */
  skipRepeat(offset: number, epoch: number): number {
    const { links, linksEnd, idsEnd } = this.#sink;
    const link = linksEnd - LINK_SIZE;
    const key = Math.imul(Math.imul(links[link + LINK_PATH]!, 0x2c1b3c6d) ^ links[link + LINK_FRAGMENT]!, 0x9e3779b1);
    this.#addCheckpoint(offset, linksEnd, idsEnd, epoch, key);

    const old = this.#previousCheckpoints;
    const oldEnd = this.#previousCheckpointsEnd;
    const first = this.#findCandidate(offset, key);
    if (first < 0) return offset;

    const shift = offset - old[first + OFFSET]!;
    const linkShift = linksEnd - old[first + LINKS_END]!;
    const idShift = idsEnd - old[first + IDS_END]!;
    let last = first;
    for (let next = first + CHECKPOINT_SIZE; next < oldEnd; last = next, next += CHECKPOINT_SIZE) {
      const end = old[next + OFFSET]!;
      if (old[next + EPOCH] !== old[first + EPOCH] || !this.#isRepeated(old[last + OFFSET]!, end, shift)) break;
      this.#addCheckpoint(
        end + shift,
        old[next + LINKS_END]! + linkShift,
        old[next + IDS_END]! + idShift,
        epoch,
        old[next + KEY]!,
      );
    }
    this.#expectedCheckpoint = last + CHECKPOINT_SIZE;
    this.#sink.copyLinks(this.#previousScan.links, old[first + LINKS_END]!, old[last + LINKS_END]!, shift);
    this.#sink.copyIds(this.#previousScan.ids, old[first + IDS_END]!, old[last + IDS_END]!, shift);
    this.skippedByteCount += old[last + OFFSET]! - old[first + OFFSET]!;
    return old[last + OFFSET]! + shift;
  }

  /** Makes the document that was just scanned the previous one. */
  finish(bytes: Buffer): void {
    const checkpoints = this.#checkpoints;
    const end = this.#checkpointsEnd;
    if (end < MIN_CHECKPOINT_COUNT * CHECKPOINT_SIZE) return;
    if (bytes.length > this.#previousBytes.length) {
      this.#previousBytes = Buffer.allocUnsafeSlow(2 * bytes.length);
      this.#previousView = createDataView(this.#previousBytes);
    }
    this.#previousBytes.set(bytes);
    this.#previousLength = bytes.length;
    const { links, linksEnd, ids, idsEnd } = this.#sink;
    this.#previousScan.links = copyInto(this.#previousScan.links, links.subarray(0, linksEnd));
    this.#previousScan.ids = copyInto(this.#previousScan.ids, ids.subarray(0, idsEnd));
    this.#checkpoints = this.#previousCheckpoints;
    this.#previousCheckpoints = checkpoints;
    this.#previousCheckpointsEnd = end;
    for (let at = end - CHECKPOINT_SIZE; at >= 0; at -= CHECKPOINT_SIZE) {
      this.#checkpointByKey[checkpoints[at + KEY]! >>> (32 - KEY_BITS)] = at;
    }
  }

  /** Returns a previous checkpoint with `key`, or -1. A document may repeat a link, so positions are tried first. */
  #findCandidate(offset: number, key: number): number {
    const old = this.#previousCheckpoints;
    const oldEnd = this.#previousCheckpointsEnd;
    const suffixOffset = offset + this.#previousLength - this.#view.byteLength;
    let at = this.#suffixCheckpoint;
    while (at < oldEnd && old[at + OFFSET]! < suffixOffset) at += CHECKPOINT_SIZE;
    this.#suffixCheckpoint = at;
    if (at >= oldEnd || old[at + OFFSET] !== suffixOffset) at = this.#expectedCheckpoint;
    if (at >= oldEnd || old[at + KEY] !== key) at = this.#checkpointByKey[key >>> (32 - KEY_BITS)]!;
    return at < oldEnd && old[at + KEY] === key ? at : -1;
  }

  #addCheckpoint(offset: number, linksEnd: number, idsEnd: number, epoch: number, key: number): void {
    const at = this.#checkpointsEnd;
    if (at === this.#checkpoints.length) this.#checkpoints = growArray(this.#checkpoints, 2 * at);
    const checkpoints = this.#checkpoints;
    checkpoints[at + OFFSET] = offset;
    checkpoints[at + LINKS_END] = linksEnd;
    checkpoints[at + IDS_END] = idsEnd;
    checkpoints[at + EPOCH] = epoch;
    checkpoints[at + KEY] = key;
    this.#checkpointsEnd = at + CHECKPOINT_SIZE;
  }

  /**
   * Whether the previous document's bytes from `start` to `end` are in this one, `shift` bytes later. The range holds
   * an `<a href>`, so it has at least eight bytes.
   */
  #isRepeated(start: number, end: number, shift: number): boolean {
    const view = this.#view;
    const previousView = this.#previousView;
    if (end + shift > view.byteLength) return false;
    // Eight bytes at a time. Equal doubles have equal bytes, except for 0 and -0.
    for (let at = start; ; at += 8) {
      const offset = at < end - 8 ? at : end - 8;
      const word = previousView.getFloat64(offset, true);
      if (word !== view.getFloat64(offset + shift, true) || word === 0) return false;
      if (offset === end - 8) return true;
    }
  }
}

function copyInto(target: Int32Array, source: Int32Array): Int32Array {
  if (source.length > target.length) return growArray(source, 2 * source.length);
  target.set(source);
  return target;
}
