// Finds where template code ends, so that a quote or a `>` in it ends nothing in the markup around it.
import {
  AT_SIGN,
  BACKSLASH,
  BACKTICK,
  BANG,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  CLOSE_PAREN,
  DASH,
  DOLLAR,
  DOUBLE_QUOTE,
  EQUALS,
  HASH,
  hasWord,
  isLetter,
  isSpace,
  LESS_THAN,
  LINE_FEED,
  OPEN_BRACE,
  OPEN_BRACKET,
  OPEN_PAREN,
  PERCENT,
  QUESTION_MARK,
  SINGLE_QUOTE,
  SLASH,
  STAR,
} from '../../text/ascii.ts';
import type { Dialect } from '../language.ts';
import { CodeSamples } from './code-samples.ts';

/** The context of code: between tags or in a tag. Any other context is the quote byte of an attribute value. */
export const IN_TEXT = -2;
export const IN_TAG = -1;

interface Search {
  from: number;
  found: number;
}

const NOT_CODE = -1;
const MAX_EXPRESSION_LENGTH = 1 << 14;
const PEEK_LENGTH = 64;
const COMMENT_OPENER = /^\{\{[~-]?\s*(!--|!|\/\*|--)/;
const COMMENT_CLOSERS: Record<string, string> = { '!--': '--}}', '!': '}}', '/*': '*/', '--': '--}}' };
/** The content of these blocks is dropped or escaped. */
const UNRENDERED_BLOCK = /^\{%-?\s*(comment|doc|highlight)\b/;
const PHP_TOKEN = /\?>|["']|\/\*|\/\/|#(?!\[)|<<<[ \t]*["']?(\w+)/g;
const CALL = /^@(?:await )?[\w.?]*( ?\(|\[)/;

const isQuote = (byte: number) => byte === DOUBLE_QUOTE || byte === SINGLE_QUOTE || byte === BACKTICK;
const isWordByte = (byte: number) => isLetter(byte) || (byte >= 0x30 && byte <= 0x39);

/** Each search either consumes what it reads or caches its failure, so the total time is linear. */
export class TemplateCode {
  readonly #bytes: Buffer;
  readonly #dialect: Dialect;
  #binary: string | undefined;
  #samples: CodeSamples | undefined;
  /** The last search for each closer. */
  #searches: Map<string, Search> | undefined;
  #unbalancedUntil = 0;

  constructor(bytes: Buffer, dialect: Dialect) {
    this.#bytes = bytes;
    this.#dialect = dialect;
  }

  /** The end of the code that starts at `offset`, or -1 if none does. */
  findEnd(offset: number, context: number): number {
    const end = this.#findSyntaxEnd(offset, context !== IN_TEXT);
    if (end === NOT_CODE || this.#dialect !== 'plain') return end;
    const samples = (this.#samples ??= new CodeSamples(this.#bytes));
    return (context === IN_TEXT ? samples.isInText(offset, end) : samples.isInTag(offset, end, context))
      ? NOT_CODE
      : end;
  }

  #findSyntaxEnd(offset: number, inTag: boolean): number {
    const bytes = this.#bytes;
    if (offset + 2 > bytes.length) return NOT_CODE;
    const next = bytes[offset + 1]!;
    switch (bytes[offset]!) {
      case LESS_THAN:
        if (next === PERCENT) return this.#skipPast('%>', offset + 2);
        if (next === QUESTION_MARK) return this.#findPhpEnd(offset);
        // A JSP tag in an attribute's value has quotes of its own. Between tags, only the one for a URL is code.
        return this.#dialect === 'template' && (inTag ? /^<\w+:\w+\s/ : /^<\w+:url\s/).test(this.#peek(offset))
          ? this.#skipPast('>', offset)
          : NOT_CODE;
      case OPEN_BRACE:
        return this.#dialect === 'expressions'
          ? this.#findBracketsEnd(offset, OPEN_BRACE, CLOSE_BRACE, inTag)
          : this.#findBracesEnd(offset, next, inTag);
      case AT_SIGN:
        return this.#findDirectiveEnd(offset, next, inTag);
      default:
        return NOT_CODE;
    }
  }

  /** The text with each piece of code replaced by as many `x`s. */
  maskCode(): string {
    const binary = this.#bytes.toString('latin1');
    const opener = this.#dialect === 'razor' ? /[{<@]/g : /\{[{%#]|<[%?]|(?<=\$)\{/g;
    let result = '';
    let copiedEnd = 0;
    for (let found = opener.exec(binary); found; found = opener.exec(binary)) {
      const end = this.#dialect === 'expressions' ? NOT_CODE : this.findEnd(found.index, IN_TAG);
      if (end === NOT_CODE) continue;
      result += binary.slice(copiedEnd, found.index) + 'x'.repeat(end - found.index);
      copiedEnd = opener.lastIndex = end;
    }
    return result + binary.slice(copiedEnd);
  }

  #findBracesEnd(offset: number, next: number, inTag: boolean): number {
    if (next === HASH) {
      // `{#id}` is Markdown's, `${#list}` a shell's, and `{#id{` CSS.
      const isComment =
        this.#dialect === 'template' || (inTag ? /^[\s<-]/ : /^(?![\w:.-]*[[{}])/).test(this.#peek(offset + 2));
      return isComment ? this.#skipPast('#}', offset + 2) : NOT_CODE;
    }
    if (next === PERCENT) {
      if (/^\{%-?\s*#/.test(this.#peek(offset))) return this.#skipPast('%}', offset + 2);
      const end = this.#findDelimitedEnd(offset + 2, PERCENT);
      const block = end === NOT_CODE ? undefined : UNRENDERED_BLOCK.exec(this.#peek(offset))?.[1];
      const closer = block ? this.#skipPast(`end${block}`, end) : NOT_CODE;
      return closer === NOT_CODE ? end : this.#skipPast('%}', closer);
    }
    if (next === OPEN_BRACE) {
      const first = offset + 2 < this.#bytes.length ? this.#bytes[offset + 2]! : 0;
      const comment = first === OPEN_BRACE || isLetter(first) ? null : COMMENT_OPENER.exec(this.#peek(offset));
      if (comment) return this.#skipPast(COMMENT_CLOSERS[comment[1]!]!, offset + comment[0].length);
      return this.#findDelimitedEnd(offset + 2, CLOSE_BRACE);
    }
    if (next === BANG && this.#dialect === 'php') return this.#skipPast('!!}', offset + 2);
    return inTag && offset > 0 && this.#bytes[offset - 1] === DOLLAR && this.#dialect !== 'plain'
      ? this.#findBracketsEnd(offset, OPEN_BRACE, CLOSE_BRACE, inTag)
      : NOT_CODE;
  }

  /** Reads up to `delimiter` and `}`. Returns `NOT_CODE` at a tag or another opener, which show it to be text. */
  #findDelimitedEnd(start: number, delimiter: number): number {
    const bytes = this.#bytes;
    let quote = 0;
    for (let offset = start; offset + 1 < bytes.length; offset++) {
      const byte = bytes[offset]!;
      const next = bytes[offset + 1]!;
      if (byte === BACKSLASH && isQuote(next)) offset++;
      else if (quote !== 0) quote = byte === quote ? 0 : quote;
      else if (byte === delimiter && next === CLOSE_BRACE) return offset + 2;
      else if (isQuote(byte)) quote = byte;
      else if (this.#startsTag(offset) || (byte === OPEN_BRACE && next === bytes[start - 1])) return NOT_CODE;
    }
    return NOT_CODE;
  }

  /** Razor's `@* … *@`, `@{…}`, `@code {…}` and `@(…)`, Blade's `@php`, and the `@name(…)` of both. */
  #findDirectiveEnd(offset: number, next: number, inTag: boolean): number {
    const isRazor = this.#dialect === 'razor';
    if (isRazor && next === STAR) return this.#skipPast('*@', offset + 2);
    if (isRazor && next === OPEN_BRACE) return this.#findBracketsEnd(offset + 1, OPEN_BRACE, CLOSE_BRACE, inTag);
    if (!isRazor && this.#dialect !== 'php') return NOT_CODE;
    // An email address.
    if (!inTag && offset > 0 && isWordByte(this.#bytes[offset - 1]!)) return NOT_CODE;
    const text = this.#peek(offset);
    const members = isRazor ? /^@(?:code|functions)\s*\{/.exec(text) : null;
    if (members) return this.#findBracketsEnd(offset + members[0].length - 1, OPEN_BRACE, CLOSE_BRACE, inTag);
    const call = CALL.exec(text);
    if (!call) return /^@php\s/.test(text) ? this.#skipPast('@endphp', offset) : NOT_CODE;
    const opener = offset + call[0].length - 1;
    if (call[1] === '[') return this.#findBracketsEnd(opener, OPEN_BRACKET, CLOSE_BRACKET, inTag);
    return this.#findBracketsEnd(opener, OPEN_PAREN, CLOSE_PAREN, inTag);
  }

  /** Reads code in brackets. Between tags it may hold real markup, as in Astro and Razor, and ends where that starts. */
  #findBracketsEnd(start: number, opener: number, closer: number, inTag: boolean): number {
    if (start < this.#unbalancedUntil) return NOT_CODE;
    const bytes = this.#bytes;
    const limit = Math.min(bytes.length, start + MAX_EXPRESSION_LENGTH);
    let depth = 0;
    let quote = 0;
    for (let offset = start; offset < limit; offset++) {
      const byte = bytes[offset]!;
      if (quote !== 0) {
        if (byte === BACKSLASH) offset++;
        else if (byte === quote || (byte === LINE_FEED && quote !== BACKTICK)) quote = 0;
      } else if (isQuote(byte)) quote = isWordByte(bytes[offset - 1]!) && byte === SINGLE_QUOTE ? 0 : byte;
      else if (byte === opener) depth++;
      else if (byte === closer && --depth === 0) return offset + 1;
      else if (byte === SLASH && bytes[offset + 1] === STAR) {
        offset = Math.max(offset, this.#skipPast('*/', offset + 2) - 1);
      } else if (!inTag && this.#startsTag(offset)) return offset;
    }
    this.#unbalancedUntil = limit;
    return NOT_CODE;
  }

  /** In code, `a<b` compares and `List<T>` is a type. */
  #startsTag(offset: number): boolean {
    const bytes = this.#bytes;
    if (bytes[offset] !== LESS_THAN || offset + 1 === bytes.length) return false;
    return bytes[offset + 1] === SLASH || (isLetter(bytes[offset + 1]!) && !isWordByte(bytes[offset - 1]!));
  }

  #findPhpEnd(start: number): number {
    const bytes = this.#bytes;
    const third = start + 2 < bytes.length ? bytes[start + 2]! : 0;
    if (this.#dialect !== 'php') {
      return third === EQUALS || hasWord(bytes, start + 2, 'php') ? this.#skipPast('?>', start + 2) : NOT_CODE;
    }
    const binary = (this.#binary ??= bytes.toString('latin1'));
    PHP_TOKEN.lastIndex = start + 2;
    for (let token = PHP_TOKEN.exec(binary); token; token = PHP_TOKEN.exec(binary)) {
      const [text, heredoc] = token;
      if (text === '?>') return PHP_TOKEN.lastIndex;
      const closer = heredoc ? new RegExp(`^[ \\t]*${heredoc}\\b`, 'gm') : PHP_CLOSERS[text]!;
      closer.lastIndex = PHP_TOKEN.lastIndex;
      let found = closer.exec(binary);
      while (found?.[0].startsWith('\\')) found = closer.exec(binary);
      if (!found) break;
      PHP_TOKEN.lastIndex = closer.lastIndex;
    }
    // A file's last block needs no closer.
    return bytes.length;
  }

  #peek(offset: number): string {
    return this.#bytes.toString('latin1', offset, offset + PEEK_LENGTH);
  }

  #skipPast(closer: string, from: number): number {
    let search = (this.#searches ??= new Map<string, Search>()).get(closer);
    if (!search || from < search.from || (search.found >= 0 && from > search.found)) {
      search = { from, found: this.#bytes.indexOf(closer, from, 'latin1') };
      this.#searches.set(closer, search);
    }
    return search.found < 0 ? NOT_CODE : search.found + closer.length;
  }
}

// `?>` ends a line comment, but no string and no block comment.
const LINE_COMMENT_END = /[\r\n]|(?=\?>)/g;
const PHP_CLOSERS: Record<string, RegExp> = {
  '"': /\\[^]|"/g,
  "'": /\\[^]|'/g,
  '/*': /\*\//g,
  '//': LINE_COMMENT_END,
  '#': LINE_COMMENT_END,
};

/** The end of the YAML, TOML or script block that opens a file, or 0. */
export function findFrontMatterEnd(bytes: Buffer): number {
  const delimiter = bytes.length > 6 ? bytes[0]! : 0;
  if ((delimiter !== DASH && delimiter !== 0x2b) || bytes[1] !== delimiter || bytes[2] !== delimiter) return 0;
  if (!isSpace(bytes[3]!) && !isLetter(bytes[3]!)) return 0;
  const closer = /[\r\n](?:---|\+\+\+)[ \t]*$/m.exec(bytes.toString('latin1'));
  return closer ? closer.index + closer[0].length : 0;
}
