import { CARRIAGE_RETURN, LINE_FEED } from './ascii.ts';
import { createDataView, findAnyByte } from './byte-search.ts';
import { findLastAtOrBefore } from './escapes.ts';
import type { Span } from './span.ts';

/** From 0, in UTF-16 units. */
export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

/** A source as UTF-8. Lines are counted only as far as a position is asked for. */
export class SourceText {
  readonly bytes: Buffer;
  readonly #lineStarts = [0];
  /** The start of the line that has no line break, once it is found. */
  #lastLineStart = -1;
  #view: DataView | undefined = undefined;
  // The last result, so that many positions on one long line cost one pass.
  #knownOffset = 0;
  #knownCharacter = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  slice({ start, end }: Span): string {
    return this.bytes.toString('utf8', start, end);
  }

  toRange({ start, end }: Span): Range {
    return { start: this.toPosition(start), end: this.toPosition(end) };
  }

  toSpan({ start, end }: Range): Span {
    return { start: this.toOffset(start), end: this.toOffset(end) };
  }

  toPosition(offset: number): Position {
    const starts = this.#lineStarts;
    while (starts[starts.length - 1]! <= offset && this.#addLine());
    const line = findLastAtOrBefore(starts, offset);
    const known = this.#knownOffset;
    let character: number;
    if (known < starts[line]! || known >= (starts[line + 1] ?? Infinity)) {
      character = this.#countUtf16Units(starts[line]!, offset);
    } else {
      character =
        this.#knownCharacter +
        (offset < known ? -this.#countUtf16Units(offset, known) : this.#countUtf16Units(known, offset));
    }
    this.#knownOffset = offset;
    this.#knownCharacter = character;
    return { line, character };
  }

  toOffset({ line, character }: Position): number {
    const { start, end } = this.getLineSpan(line);
    const before = this.bytes.toString('utf8', start, Math.min(end, start + 3 * character + 3)).slice(0, character);
    return Math.min(end, start + Buffer.byteLength(before));
  }

  /** A line without its line break. */
  getLineSpan(line: number): Span {
    const starts = this.#lineStarts;
    while (starts.length <= line + 1 && this.#addLine());
    const start = starts[line] ?? this.bytes.length;
    let end = starts[line + 1] ?? this.bytes.length;
    while (end > start && (this.bytes[end - 1] === LINE_FEED || this.bytes[end - 1] === CARRIAGE_RETURN)) end--;
    return { start, end };
  }

  /** The line break that the text uses. */
  get lineBreak(): string {
    const { end } = this.getLineSpan(0);
    return this.slice({ start: end, end: this.#lineStarts[1] ?? end }) || '\n';
  }

  #countUtf16Units(start: number, end: number): number {
    const { bytes } = this;
    for (let at = start; at < end; at++) if (bytes[at]! > 0x7f) return bytes.toString('utf8', start, end).length;
    return end - start;
  }

  #addLine(): boolean {
    const { bytes } = this;
    const start = this.#lineStarts[this.#lineStarts.length - 1]!;
    if (start === this.#lastLineStart) return false;
    const view = (this.#view ??= createDataView(bytes));
    const lineEnd = findAnyByte(view, start, bytes.length, LINE_FEED, CARRIAGE_RETURN, CARRIAGE_RETURN);
    if (lineEnd === bytes.length) {
      this.#lastLineStart = start;
      return false;
    }
    const isCrLf = bytes[lineEnd] === CARRIAGE_RETURN && bytes[lineEnd + 1] === LINE_FEED;
    this.#lineStarts.push(lineEnd + (isCrLf ? 2 : 1));
    return true;
  }
}
