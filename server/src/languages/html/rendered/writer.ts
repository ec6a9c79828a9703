// Collects rendered text: collapses white space as CSS Text does, and remembers where each unit came from.
import { BREAK, type RenderedText } from '../../../url/text-fragments/rendered-text.ts';
import type { Box, Rendering } from './box.ts';
import { alignWithSource, type WrittenText } from './source.ts';

/** What the current line ends with. A `space` is collapsible, and goes if nothing follows it. */
type LineEnd = 'nothing' | 'space' | 'content' | 'skipped';

const COLLAPSIBLE = new Set([' ', '\t', '\n', '\r']);

export class TextWriter {
  readonly #html: string;
  readonly #units: string[] = [];
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];
  #lineEnd: LineEnd = 'nothing';
  #breaks = 0;

  constructor(html: string) {
    this.#html = html;
  }

  /** Starts a box that has content, and returns what ends it. */
  open(box: Exclude<Box, 'skipped' | 'line-break' | 'none'>): () => void {
    const breaks = this.#breaks;
    if (box === 'inline') {
      // Chromium takes an inline element for a block from the point where it holds one.
      return () => {
        if (this.#breaks > breaks) this.#break();
      };
    }
    if (box === 'block') {
      this.#endBlock();
      return () => this.#endBlock();
    }
    const lineEnd = box === 'out-of-flow' ? this.#lineEnd : 'content';
    const length = this.#units.length;
    this.#break();
    this.#lineEnd = 'nothing';
    // A box that stays empty takes its break back.
    const opened = { breaks: this.#breaks, length: this.#units.length };
    return () => {
      if (this.#breaks === opened.breaks && this.#units.length === opened.length) {
        if (opened.length > length) this.#pop();
        this.#breaks = breaks;
      } else {
        this.#endBlock();
      }
      this.#lineEnd = lineEnd;
    };
  }

  skip(): void {
    this.#lineEnd = 'skipped';
  }

  /** The `<br>` that the parser makes of `</br>` has no range in the source. */
  breakLine(start = this.#ends.at(-1) ?? 0, end = start): void {
    this.#endLine();
    this.#push('\n', start, end);
  }

  write(source: WrittenText, whiteSpace: Rendering['whiteSpace']): void {
    alignWithSource(this.#html, source, (unit, start, end) => {
      if (unit === '\n' && whiteSpace !== 'collapse') {
        this.breakLine(start, end);
      } else if (whiteSpace === 'preserve' || !COLLAPSIBLE.has(unit)) {
        this.#lineEnd = 'content';
        this.#push(unit, start, end);
      } else if (this.#lineEnd === 'content' || (this.#lineEnd === 'skipped' && this.#units.at(-1) !== ' ')) {
        // Chromium reads the spaces on both sides of an image as one.
        this.#lineEnd = 'space';
        this.#push(' ', start, end);
      }
    });
  }

  finish(): RenderedText {
    return {
      text: this.#units.join(''),
      sourceStarts: new Uint32Array(this.#starts),
      sourceEnds: new Uint32Array(this.#ends),
    };
  }

  #endLine(): void {
    if (this.#lineEnd === 'space' && this.#units.at(-1) === ' ') this.#pop();
    this.#lineEnd = 'nothing';
  }

  #endBlock(): void {
    this.#endLine();
    this.#break();
  }

  #break(): void {
    this.#breaks++;
    const offset = this.#ends.at(-1);
    if (offset !== undefined && this.#units.at(-1) !== BREAK) this.#push(BREAK, offset, offset);
  }

  #push(unit: string, start: number, end: number): void {
    this.#units.push(unit);
    this.#starts.push(start);
    this.#ends.push(end);
  }

  #pop(): void {
    this.#units.pop();
    this.#starts.pop();
    this.#ends.pop();
  }
}
