// Distinguishes template code from a code sample: an .html file may be a template, or a built page that documents one.
import { isLetter, LESS_THAN, SLASH, SPACE, TAB } from '../../text/ascii.ts';

const PEEK_LENGTH = 96;
/** What follows a quote that closes an attribute, and so opens no string. */
const AFTER_VALUE = /^(?:\s+[\w:@.-]+)*(?:\s*\/?>|(?<=\w)\s*=(?!=))/;
const AFTER_TEXT_TAG = /<(?:p|h\d|span|a|b|i|em|strong|td|th|li|dt|dd|label|option|button)(?:\s[^<>]*)?>$/i;
const TEXT_EXPRESSION = /^\{\{(?![{>!#/-])(?![^}]*(?:content|body|html|safe|raw|include|partial|template|render))/i;
const COMMENTS_OUT_TAG = /^\{(?:#-?|\{!?-*|%-?\s*comment\s*-?%\})\s*<[a-z]/i;

/** Each test either consumes the bytes that it reads or advances `#sampleEnd`, so the total time is linear. */
export class CodeSamples {
  readonly #bytes: Buffer;
  #sampleEnd = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
  }

  /** Between tags, `start` to `end` is a sample if it is part of a sentence, or if its element ends before `end`. */
  isInText(start: number, end: number): boolean {
    if (start < this.#sampleEnd || this.#readsAsText(start, end)) return true;
    const bytes = this.#bytes;
    let depth = 0;
    for (let offset = start + 1; offset < end; offset++) {
      if (bytes[offset] !== LESS_THAN) continue;
      if (isLetter(bytes[offset + 1]!)) depth++;
      else if (bytes[offset + 1] === SLASH && !this.#opensString(offset - 1) && --depth < 0) {
        return this.#markSample(offset);
      }
    }
    return false;
  }

  /** In a tag, `start` to `end` is a sample if it extends past the tag, or past the `quote` that ends its value. */
  isInTag(start: number, end: number, quote: number): boolean {
    if (start < this.#sampleEnd) return true;
    const bytes = this.#bytes;
    let hasSeenQuote = false;
    for (let offset = start + 1; offset < end; offset++) {
      if (bytes[offset] === LESS_THAN && (isLetter(bytes[offset + 1]!) || bytes[offset + 1] === SLASH)) {
        return this.#markSample(offset);
      }
      if (bytes[offset] !== quote || hasSeenQuote) continue;
      if (AFTER_VALUE.test(this.#readText(offset + 1, offset + PEEK_LENGTH))) return this.#markSample(offset);
      hasSeenQuote = true;
    }
    return false;
  }

  #readsAsText(start: number, end: number): boolean {
    const bytes = this.#bytes;
    const code = this.#readText(start, Math.min(end, start + PEEK_LENGTH));
    if (COMMENTS_OUT_TAG.test(code)) return false;
    let before = start;
    while (bytes[before - 1] === SPACE || bytes[before - 1] === TAB) before--;
    const precedingText = this.#readText(Math.max(0, before - PEEK_LENGTH), before);
    const inSentence = /[^\r\n>}]$/.test(precedingText) || /^[,.:;]? [a-z]/i.test(this.#readText(end, end + 3));
    return inSentence || (TEXT_EXPRESSION.test(code) && AFTER_TEXT_TAG.test(precedingText));
  }

  /** Whether the byte at `offset` opens a string, as the first quote of `echo "</ul>"` does. */
  #opensString(offset: number): boolean {
    return /^[ (=]["']/.test(this.#readText(offset - 1, offset + 1));
  }

  #markSample(offset: number): true {
    this.#sampleEnd = offset;
    return true;
  }

  #readText(start: number, end: number): string {
    return this.#bytes.toString('latin1', start, end);
  }
}
