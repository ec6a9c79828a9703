// The HTML Standard's tokenizer over UTF-8 bytes, tolerant of template code. It builds no tree and makes no strings.
import {
  AMPERSAND,
  AT_SIGN,
  CLOSE_BRACE,
  BANG,
  DOUBLE_QUOTE,
  EQUALS,
  GREATER_THAN,
  hasWord,
  isLetter,
  isSpace,
  LESS_THAN,
  OPEN_BRACE,
  OPEN_PAREN,
  QUESTION_MARK,
  SINGLE_QUOTE,
  SLASH,
} from '../../text/ascii.ts';
import { LAYER, unescapeText } from '../../text/escapes.ts';
import type { Dialect } from '../language.ts';
import { IN_TAG, IN_TEXT, TemplateCode } from '../templates/template-code.ts';
import { packWord, findAnyByte, createDataView } from '../../text/byte-search.ts';
import { ForeignContent } from './foreign.ts';
import {
  ATTRIBUTE_SYMBOLS,
  ATTRIBUTES,
  ENDS_NAME,
  FIRST_STATE,
  OTHER_ATTRIBUTE,
  OTHER_ELEMENT,
  STATE_SHIFT,
  TAG_SYMBOLS,
  TAGS,
  type Attribute,
  type Element,
} from './names.ts';
import { skipPast, findCommentEnd, findRawTextEnd, findXmlTextEnd } from './skipping.ts';

export type Token = 'startTag' | 'endTag' | 'comment' | 'doctype' | 'code' | 'end';

export interface TokenizerOptions {
  dialect: Dialect;
  xml: boolean;
  /** Report every tag and attribute, not only those that can hold a link or an id. */
  everything?: boolean;
  /** No element holds raw text, as in a feed. */
  noRawText?: boolean;
}

/** Takes the most common start tags without a return from `next`: those whose only content is an id or an `<a href>`. */
export interface SimpleTagSink {
  /** `tag` has its attributes set, and ends at `end`. Returns the offset to continue at, which is `end` or later. */
  addSimpleTag(tag: Tokenizer, end: number): number;
}

// The classes of a byte. A run of bytes ends at the first whose class is in a mask of these.
const IS_SPACE = 0x1;
const IS_DOUBLE_QUOTE = 0x4;
const IS_SINGLE_QUOTE = 0x8;
const ENDS_TAG = 0x10;
/** `<` and `{`. */
const OPENS_CODE = 0x20;
/** `@`, in the dialects that have directives. */
const OPENS_DIRECTIVE = 0x40;

const BYTE_CLASSES = new Uint8Array(256).map((_, byte) => (isSpace(byte) ? IS_SPACE : 0));
BYTE_CLASSES[DOUBLE_QUOTE] = IS_DOUBLE_QUOTE;
BYTE_CLASSES[SINGLE_QUOTE] = IS_SINGLE_QUOTE;
BYTE_CLASSES[GREATER_THAN] = ENDS_TAG;
BYTE_CLASSES[LESS_THAN] = BYTE_CLASSES[OPEN_BRACE] = OPENS_CODE;
BYTE_CLASSES[AT_SIGN] = OPENS_DIRECTIVE;

const CLASS_START = packWord(' cla');
const CLASS_END = packWord('ss="');
const CLASS_LENGTH = 8;

const UNCLOSED = -1;

// Why `#skipToToken` returned.
const AT_END = 0;
const AT_TAG = 1;
const AT_OTHER = 2;

/** Past this many in one tag, only the first of each known name is kept, so that searching them stays cheap. */
const MANY_ATTRIBUTES = 128;

export function getValueLayer(bytes: Buffer, valueStart: number): number {
  const quote = bytes[valueStart - 1];
  if (quote === DOUBLE_QUOTE) return LAYER.doubleQuoted;
  return quote === SINGLE_QUOTE ? LAYER.singleQuoted : LAYER.unquoted;
}

/** Call `next` until it returns `end`. The fields describe the token that it returned last. */
export class Tokenizer {
  start = 0;
  end = 0;
  element: Element = OTHER_ELEMENT;
  /** The element is SVG or MathML. */
  foreign = false;
  /** After a start tag: where its raw text, or an SVG style's or script's text, ends. */
  textEnd = 0;
  selfClosing = false;
  attributeCount = 0;
  /** The union of the attributes' `use` bits. */
  uses = 0;
  readonly attributes: Attribute[] = [];
  readonly nameStarts: number[] = [];
  readonly valueStarts: number[] = [];
  readonly valueEnds: number[] = [];
  sink: SimpleTagSink | undefined = undefined;
  /** The number of open `<code>` elements and their like. */
  exampleDepth = 0;
  /** Counts the searches for the end of template code. Only they read bytes outside the current token. */
  codeSearchCount = 0;

  readonly #bytes: Buffer;
  readonly #view: DataView;
  readonly #code: TemplateCode;
  readonly #foreignContent: ForeignContent;
  /** The third byte that may open template code, beside `<` and `{`; `{` again if there is none. */
  readonly #lastOpener: number;
  readonly #everything: boolean;
  readonly #xml: boolean;
  readonly #isComponent: boolean;
  readonly #mayBeFinished: boolean;
  readonly #noRawText: boolean;
  #at: number;
  /** The offset of the last code between attributes. */
  #lastCodeInTag = -1;
  /** The start of each value that holds code. */
  #computedValues: Set<number> | undefined = undefined;

  constructor(bytes: Buffer, { dialect, xml, everything = false, noRawText = false }: TokenizerOptions, start = 0) {
    this.#bytes = bytes;
    this.#view = createDataView(bytes);
    this.#code = new TemplateCode(bytes, dialect);
    this.#foreignContent = new ForeignContent(xml);
    this.#lastOpener = dialect === 'razor' || dialect === 'php' ? AT_SIGN : OPEN_BRACE;
    this.#everything = everything;
    this.#xml = xml;
    this.#isComponent = dialect === 'vue' || dialect === 'expressions';
    this.#mayBeFinished = dialect === 'plain';
    this.#noRawText = noRawText;
    this.#at = start;
  }

  next(): Token {
    for (;;) {
      const reportsAll = this.#everything || this.#foreignContent.depth > 0;
      const stop = this.#skipToToken(reportsAll);
      if (stop === AT_END) break;
      if (stop === AT_OTHER) {
        const token = this.#readOther(this.start);
        if (token !== undefined) return token;
        continue;
      }
      const { codeSearchCount } = this;
      const end = this.#readAttributes(this.#at);
      if (end === UNCLOSED) break;
      const { element, uses, sink } = this;
      const isEndTag = this.#bytes[this.start + 1] === SLASH;
      if (element.showsCode) this.#countExample(isEndTag);
      this.#at = this.end = end;
      if (reportsAll || element.notable) return this.#enterTag();
      if (uses === 0) continue;
      const isSimple = (uses & ~element.simpleUses) === 0 && !isEndTag && codeSearchCount === this.codeSearchCount;
      if (!isSimple || sink === undefined) return this.#enterTag();
      this.#at = sink.addSimpleTag(this, end);
    }
    this.#at = this.start = this.end = this.#bytes.length;
    return 'end';
  }

  /**
   * The hot loop. It skips text, and the tags that have no attribute but a class, which are most of a page. It sets
   * `start`; at a tag it also sets `element`, and `#at` to the first attribute that it has not read.
   *
   * V8 recompiles a function whenever it first takes a branch, so this one is small and holds no rare case: a name is a
   * state of a trie, and text is searched four bytes at a time.
   */
  #skipToToken(reportsAll: boolean): number {
    const bytes = this.#bytes;
    const view = this.#view;
    const length = bytes.length;
    const { next: nextState, values: elements } = TAGS;
    const symbols = TAG_SYMBOLS;
    const lastOpener = this.#lastOpener;
    const skipsClass = !reportsAll && lastOpener !== AT_SIGN;
    for (let at = this.#at; ; at++) {
      if (at >= length || bytes[at] !== LESS_THAN) {
        at = findAnyByte(view, at, length, LESS_THAN, OPEN_BRACE, lastOpener);
      }
      const start = (this.start = at);
      // Every token is at least three bytes long.
      if (start + 3 > length) return AT_END;
      const isEndTag = bytes[at + 1] === SLASH;
      at += isEndTag ? 2 : 1;
      if (bytes[start] !== LESS_THAN || !isLetter(bytes[at]!)) return AT_OTHER;

      let state = FIRST_STATE;
      for (; at < length - 1; at++) {
        const symbol = symbols[bytes[at]!]!;
        if (symbol === ENDS_NAME) break;
        state = nextState[(state << STATE_SHIFT) | symbol]!;
      }
      const element = elements[state] ?? OTHER_ELEMENT;
      const nameEnd = at;
      if (
        skipsClass &&
        at + CLASS_LENGTH < length &&
        view.getInt32(at, true) === CLASS_START &&
        view.getInt32(at + 4, true) === CLASS_END
      ) {
        const stop = findAnyByte(view, at + CLASS_LENGTH, length - 1, DOUBLE_QUOTE, OPEN_BRACE, LESS_THAN);
        if (stop < length - 1 && bytes[stop] === DOUBLE_QUOTE) at = stop + 1;
      }
      if (reportsAll || element.notable || bytes[at] !== GREATER_THAN) {
        this.element = element;
        this.#at = at;
        if (BYTE_CLASSES[bytes[nameEnd]!] === OPENS_CODE) this.#readRestOfTagName();
        return AT_TAG;
      }
      if (element.showsCode) this.#countExample(isEndTag);
    }
  }

  #countExample(isEndTag: boolean): void {
    this.exampleDepth = Math.max(0, this.exampleDepth + (isEndTag ? -1 : 1));
  }

  /** Returns the offset after the tag, or `UNCLOSED`. All template code goes through `#skipCode`. */
  #readAttributes(at: number): number {
    const bytes = this.#bytes;
    const view = this.#view;
    const length = bytes.length;
    const { next: nextState, values: attributes } = ATTRIBUTES;
    const classes = BYTE_CLASSES;
    const symbols = ATTRIBUTE_SYMBOLS;
    const lastOpener = this.#lastOpener;
    const codeMask = lastOpener === AT_SIGN ? OPENS_CODE | OPENS_DIRECTIVE : OPENS_CODE;
    let uses = 0;
    let separator = 0;
    this.attributeCount = 0;
    for (;;) {
      if (at >= length) return UNCLOSED;
      let byte = bytes[at]!;
      if (byte === GREATER_THAN) break;
      if (classes[byte] === IS_SPACE || byte === SLASH) {
        separator = byte;
        at++;
        continue;
      }
      separator = 0;

      const nameStart = at;
      let state = FIRST_STATE;
      while (at < length) {
        byte = bytes[at]!;
        const symbol = symbols[byte]!;
        if (symbol !== ENDS_NAME) {
          state = nextState[(state << STATE_SHIFT) | symbol]!;
          at++;
        } else if (classes[byte]! >= OPENS_CODE || at === nameStart) {
          // Code separates names as a space does: `{% if a %}href="…"`. A first `=` is a part of the name.
          const end = this.#skipCode(at, IN_TAG, -1);
          state = end > at + 1 ? FIRST_STATE : 0;
          at = end;
        } else break;
      }

      let valueStart = at;
      let valueEnd = at;
      while (at < length && classes[(byte = bytes[at]!)] === IS_SPACE) at++;
      if (byte === EQUALS && at < length) {
        at++;
        while (at < length && classes[(byte = bytes[at]!)] === IS_SPACE) at++;
        const quote = at < length ? classes[byte]! & (IS_DOUBLE_QUOTE | IS_SINGLE_QUOTE) : 0;
        const endMask = quote === 0 ? IS_SPACE | ENDS_TAG : quote;
        const stopMask = endMask | codeMask;
        valueStart = at += quote === 0 ? 0 : 1;
        for (;;) {
          if (quote !== 0 && lastOpener !== AT_SIGN) at = findAnyByte(view, at, length, byte, OPEN_BRACE, LESS_THAN);
          while (at < length && (classes[bytes[at]!]! & stopMask) === 0) at++;
          if (at >= length) return UNCLOSED;
          if ((classes[bytes[at]!]! & endMask) !== 0) break;
          at = this.#skipCode(at, quote === 0 ? IN_TAG : byte, valueStart);
          // In a component, the slash of `src={a}/>` closes the tag.
          if (quote === 0 && this.#isComponent && bytes[at - 1] === CLOSE_BRACE && bytes[at] === SLASH) {
            if (bytes[at + 1] === GREATER_THAN) break;
          }
        }
        valueEnd = at;
        at += quote === 0 ? 0 : 1;
      }

      const attribute = attributes[state];
      if (attribute !== undefined || this.#everything) {
        this.#storeAttribute(attribute, nameStart, valueStart, valueEnd);
        uses |= (attribute ?? OTHER_ATTRIBUTE).use;
      }
    }
    this.uses = uses;
    this.selfClosing = separator === SLASH;
    return at + 1;
  }

  /** The index of the tag's attribute `name`, or -1. */
  findAttribute(name: string, bound = false): number {
    for (let index = 0; index < this.attributeCount; index++) {
      const attribute = this.attributes[index]!;
      if (attribute.name === name && attribute.bound === bound) return index;
    }
    return -1;
  }

  holdsCode(index: number): boolean {
    return this.#computedValues !== undefined && this.#computedValues.has(this.valueStarts[index]!);
  }

  /** A value with neither holds no `url()`. */
  holdsBracketOrReference(index: number): boolean {
    const end = this.valueEnds[index]!;
    return findAnyByte(this.#view, this.valueStarts[index]!, end, OPEN_PAREN, AMPERSAND, AMPERSAND) < end;
  }

  getLayer(index: number): number {
    return getValueLayer(this.#bytes, this.valueStarts[index]!);
  }

  /** The value of the attribute at `index`; empty for -1. */
  getValue(index: number): string {
    if (index < 0) return '';
    const raw = this.#bytes.toString('latin1', this.valueStarts[index], this.valueEnds[index]);
    return unescapeText(raw, raw.includes('&') ? this.getLayer(index) : LAYER.verbatim);
  }

  /** The tag's name as written, in lower case. */
  getTagName(): string {
    return this.#readName(this.start + (this.#bytes[this.start + 1] === SLASH ? 2 : 1));
  }

  getAttributeName(index: number): string {
    return this.#readName(this.nameStarts[index]!);
  }

  #readName(start: number): string {
    let end = start + 1;
    while (end < this.#bytes.length && ATTRIBUTE_SYMBOLS[this.#bytes[end]!] !== ENDS_NAME) end++;
    return this.#bytes.toString('utf8', start, end).toLowerCase();
  }

  /** Updates the state for the tag that was just read. */
  #enterTag(): Token {
    const bytes = this.#bytes;
    const { start, end } = this;
    const isEndTag = bytes[start + 1] === SLASH;
    // `<Link>` and `<Title>` are components, not elements.
    if (this.#isComponent && bytes[start + (isEndTag ? 2 : 1)]! < 0x61) this.element = OTHER_ELEMENT;
    const { element } = this;
    this.#at = this.textEnd = end;
    if (isEndTag) {
      if (this.#foreignContent.depth > 0) this.#foreignContent.end(element);
      return 'endTag';
    }
    this.foreign =
      (element.notable || this.#foreignContent.depth > 0) && this.#foreignContent.start(element, this.selfClosing);
    if (!element.raw || this.#noRawText) return 'startTag';
    if (this.selfClosing && (this.foreign || this.#xml || this.#isComponent)) return 'startTag';
    if (!this.foreign) this.#at = this.textEnd = findRawTextEnd(bytes, end, element.name);
    else if (element.name === 'style' || element.name === 'script') this.textEnd = findXmlTextEnd(bytes, end);
    return 'startTag';
  }

  /** Reads what starts like markup but is no tag. Returns `undefined` if there is nothing to report. */
  #readOther(start: number): Token | undefined {
    const bytes = this.#bytes;
    const next = bytes[start + 1];
    let token: Token | undefined;
    const mayBeCode = !(bytes[start] === LESS_THAN && next === BANG) && !(this.#mayBeFinished && this.exampleDepth > 0);
    let end = mayBeCode ? this.#findCodeEnd(start, IN_TEXT) : -1;
    if (end >= 0) token = 'code';
    else if (bytes[start] !== LESS_THAN || (next !== BANG && next !== QUESTION_MARK && next !== SLASH)) end = start + 1;
    else if (hasWord(bytes, start, '<!--')) {
      token = 'comment';
      end = findCommentEnd(bytes, start);
    } else if ((this.#xml || this.#foreignContent.active) && hasWord(bytes, start, '<![cdata[')) {
      end = skipPast(bytes, ']]>', start);
    } else {
      if (hasWord(bytes, start, '<!doctype')) token = 'doctype';
      end = skipPast(bytes, GREATER_THAN, start + 2);
    }
    this.start = start;
    this.#at = this.end = end;
    return token;
  }

  /** `{` and `<` are part of a tag's name, unless they open template code. */
  #readRestOfTagName(): void {
    const bytes = this.#bytes;
    let at = this.#at;
    for (; at < bytes.length; at++) {
      const byte = bytes[at]!;
      if (isSpace(byte) || byte === SLASH || byte === GREATER_THAN || this.#findCodeEnd(at, IN_TAG) >= 0) break;
    }
    if (at > this.#at) this.element = OTHER_ELEMENT;
    this.#at = at;
  }

  /**
   * Returns the end of the code that starts at `at`, or `at + 1` if none does. `valueStart` is -1 between attributes.
   */
  #skipCode(at: number, context: number, valueStart: number): number {
    const end = this.#findCodeEnd(at, context);
    if (end < 0) return at + 1;
    if (valueStart < 0) this.#lastCodeInTag = at;
    else (this.#computedValues ??= new Set()).add(valueStart);
    return end;
  }

  #findCodeEnd(at: number, context: number): number {
    this.codeSearchCount++;
    return this.#code.findEnd(at, context);
  }

  #storeAttribute(attribute: Attribute | undefined, nameStart: number, valueStart: number, valueEnd: number): void {
    const count = this.attributeCount;
    if (attribute === undefined && count >= MANY_ATTRIBUTES) return;
    // The first of two equal attributes wins, unless code between them chooses: `href="a"{% else %}href="b"`.
    for (let index = 0; index < count; index++) {
      if (this.attributes[index] !== attribute) continue;
      if (count >= MANY_ATTRIBUTES || this.valueEnds[index]! > this.#lastCodeInTag) return;
    }
    this.attributes[count] = attribute ?? OTHER_ATTRIBUTE;
    this.nameStarts[count] = nameStart;
    this.valueStarts[count] = valueStart;
    this.valueEnds[count] = valueEnd;
    this.attributeCount = count + 1;
  }
}
