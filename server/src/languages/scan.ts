import type { Span } from '../text/span.ts';
import { CODES } from '../../../shared/problems.ts';
import {
  createByteSet,
  CARRIAGE_RETURN,
  fromBinary,
  HASH,
  hasWord,
  isLetter,
  LINE_FEED,
  PERCENT,
  SLASH,
  SPACE,
} from '../text/ascii.ts';
import { unescapeBinary, unescapeText, withLayer, LAYER } from '../text/escapes.ts';
import type { MarkdownOutline } from './markdown/language.ts';
import {
  HAS_ROOT_RELATIVE_LINK,
  ID_SIZE,
  ID_START,
  LINK_PATH,
  LINK_SIZE,
  LINK_START,
  LITERAL,
  NO_FRAGMENT,
  TEMPLATED,
  WRITING_MASK,
} from './records.ts';
import type { Dialect } from './language.ts';
import type { Region } from './region.ts';
import type { Role } from './roles.ts';
import { growArray, type StringTable } from '../text/string-table.ts';
import { findHelperPath } from './templates/helpers.ts';
import { holdsTemplateCode } from './templates/template-links.ts';
import { findAnyByte, createDataView } from '../text/byte-search.ts';

/** The line that an `hreflens-ignore` comment applies to. Empty `codes` suppress every problem. */
export interface Suppression extends Span {
  codes: string[];
}

/** What few files have. */
export interface Extras {
  suppressions?: Suppression[];
  includes?: string[] | undefined;
  outline?: MarkdownOutline;
  /** The start and the end of each inline script's code. */
  scripts?: number[];
  /** The value of each `<base target>`. */
  baseTargets?: Span[];
  /** The `name` of each `<map>`, which `usemap` refers to. */
  mapNames?: string[];
  /** Why the file could not be read, or not in full. */
  failure?: string | undefined;
}

/** All that the index keeps of a source. records.ts gives the layout; offsets count UTF-8 bytes. */
export interface Scan {
  links: Int32Array;
  ids: Int32Array;
  traits: number;
  extras: Extras | undefined;
  /** A hash table over `ids`, built when a fragment is first looked up. */
  idLookup: Int32Array | undefined;
}

export function createScan(links: Int32Array, ids: Int32Array, traits: number, extras: Extras | undefined): Scan {
  return { links, ids, traits, extras, idLookup: undefined };
}

/** A link with none of these bytes has no escape and no template code. */
const SPECIAL_BYTES = createByteSet('&\\{<$@*[~\0');
const PLAIN = 1;
const SPECIAL = 2;
const MAX_KEYWORD_LENGTH = 128;
/** Only this many bytes of a data: URL are recorded. */
const MAX_DATA_URL_LENGTH = 256;
const MAX_HELPER_LENGTH = 1024;
const FRAGMENT_AFTER_HELPER = /^[^{}#]+\}{1,2}#[^{}<&\\]*$/;
const SUPPRESSION_COMMENT = /^\W*hreflens-ignore\b:?([\w\s,-]*)/;

/** `missing-fle` counts too, so that a typo does not suppress every problem. */
function isCodeLike(word: string): boolean {
  const start = /^[a-z]+(?=[-_])/.exec(word)?.[0];
  return CODES.some((code) => code === word || (start !== undefined && code.startsWith(`${start}-`)));
}

/** The words after the codes are a reason. */
function parseCodes(text: string): string[] {
  const words = text.split('--', 1)[0]!.match(/\w+(?:-\w+)*/g) ?? [];
  const reasonIndex = words.findIndex((word) => !isCodeLike(word));
  return reasonIndex < 0 ? words : words.slice(0, reasonIndex);
}

/** Collects what the readers find in one source. One builder serves a thread's whole run. */
export class ScanBuilder {
  readonly strings: StringTable;
  links = new Int32Array(LINK_SIZE << 10);
  linksEnd = 0;
  ids = new Int32Array(ID_SIZE << 10);
  idsEnd = 0;
  traits = 0;
  /** Of all sources so far. */
  bytesScanned = 0;
  extras: Extras | undefined;
  /** The `attributes` setting for the current source, in lower case. */
  urlAttributes: readonly string[] = [];
  /** The current source is an editor's text, so the next one probably differs from it by one edit. */
  isEditorBuffer = false;
  #source: Buffer = Buffer.alloc(0);
  #view = createDataView(this.#source);
  /** For each interned string: whether it is `PLAIN` or `SPECIAL`, once that is known. */
  #stringClasses = new Uint8Array(0);
  readonly #keywords = new Map<number, string>();

  constructor(strings: StringTable) {
    this.strings = strings;
  }

  begin(source: Buffer): void {
    this.#source = source;
    this.#view = createDataView(source);
    this.bytesScanned += source.length;
    this.linksEnd = this.idsEnd = this.traits = 0;
    this.extras = undefined;
  }

  /** The result views the builder's own memory, until the next `begin`. */
  finish(): Scan {
    if (this.#hasRootRelativeLink()) this.traits |= HAS_ROOT_RELATIVE_LINK;
    return createScan(
      this.links.subarray(0, this.linksEnd),
      this.ids.subarray(0, this.idsEnd),
      this.traits,
      this.extras,
    );
  }

  isWholeSource({ bytes, layers, flags }: Region): boolean {
    return bytes === this.#source && layers === 0 && flags === 0;
  }

  addLink(region: Region, role: Role, from: number, to: number, layer: number, writing = LITERAL): void {
    // The URL parser drops these too.
    while (from < to && region.bytes[from]! <= SPACE) from++;
    while (from < to && region.bytes[to - 1]! <= SPACE) to--;
    const bits = role.id | region.flags | writing;
    this.addSourceLink(
      bits,
      region.toSource(from),
      region.toSource(to),
      withLayer(region.layers, layer),
      region.dialect,
    );
  }

  /** Like `addLink`, for a range of the source itself. */
  addSourceLink(bits: number, start: number, end: number, layers: number, dialect: Dialect): void {
    const source = this.#source;
    while (start < end && source[start]! <= SPACE) start++;
    while (start < end && source[end - 1]! <= SPACE) end--;
    if (end - start > MAX_DATA_URL_LENGTH && hasWord(source, start, 'data:')) {
      const path = this.strings.intern(this.#view, start, start + MAX_DATA_URL_LENGTH);
      return this.#addLinkRecord(path, NO_FRAGMENT, bits, start, end, layers);
    }
    const hash = findAnyByte(this.#view, start, end, HASH, HASH, HASH);
    const path = this.#internPlain(start, hash);
    const fragment = hash === end ? 0 : this.#internPlain(hash + 1, end);
    if (path < 0 || fragment < 0) this.#addSpecialLink(bits, start, end, layers, dialect);
    else this.#addLinkRecord(path, hash === end ? NO_FRAGMENT : fragment, bits, start, end, layers);
  }

  /** Adds a module specifier. It holds no template code, and a leading `#` is part of its path. */
  addSpecifier(region: Region, role: Role, from: number, to: number, layer: number, writing: number): void {
    const [start, end, layers] = [region.toSource(from), region.toSource(to), withLayer(region.layers, layer)];
    const text = unescapeText(this.#source.toString('latin1', start, end), layers);
    this.#addTextLink(text, text.indexOf('#', 1), role.id | region.flags | writing, start, end, layers);
  }

  /** Extends each suppression whose line holds `start` to `end`, so that it covers the whole of a tag. */
  extendSuppressions(start: number, end: number): void {
    for (const suppression of this.extras?.suppressions?.slice(-4) ?? []) {
      if (start >= suppression.start && start < suppression.end) suppression.end = Math.max(suppression.end, end);
    }
  }

  /** Puts the links and the ids in source order, after several readers have each added their own. */
  sortRecords(): void {
    sortRecords(this.links.subarray(0, this.linksEnd), LINK_SIZE, LINK_START);
    sortRecords(this.ids.subarray(0, this.idsEnd), ID_SIZE, ID_START);
    this.extras?.suppressions?.sort((first, second) => first.start - second.start);
  }

  /** Appends the records of `links` from index `from` to `to`, with `shift` added to their offsets. */
  copyLinks(links: Int32Array, from: number, to: number, shift: number): void {
    this.links = appendRecords(this.links, this.linksEnd, links, from, to, LINK_SIZE, LINK_START, shift);
    this.linksEnd += to - from;
  }

  copyIds(ids: Int32Array, from: number, to: number, shift: number): void {
    this.ids = appendRecords(this.ids, this.idsEnd, ids, from, to, ID_SIZE, ID_START, shift);
    this.idsEnd += to - from;
  }

  #hasRootRelativeLink(): boolean {
    const { links, strings } = this;
    for (let at = LINK_PATH; at < this.linksEnd; at += LINK_SIZE) {
      if (strings.getByte(links[at]!, 0) === SLASH && strings.getByte(links[at]!, 1) !== SLASH) return true;
    }
    return false;
  }

  /** A short value such as `rel`'s, in lower case. A site has few, so each is made a string once. */
  readKeyword(region: Region, from: number, to: number, layer: number): string {
    const id =
      to - from > MAX_KEYWORD_LENGTH || region.layers !== 0
        ? -1
        : this.#internPlain(region.toSource(from), region.toSource(to));
    let keyword = this.#keywords.get(id);
    if (keyword === undefined) {
      keyword = unescapeText(region.getBinary(from, to), layer).toLowerCase();
      if (id >= 0) this.#keywords.set(id, keyword);
    }
    return keyword;
  }

  addId(start: number, end: number, layer: number, isAnchorName: boolean): void {
    let name = this.#internPlain(start, end);
    if (name < 0) name = this.strings.internText(unescapeText(this.#source.toString('latin1', start, end), layer));
    if (this.idsEnd === this.ids.length) this.ids = growArray(this.ids, 2 * this.idsEnd);
    this.ids[this.idsEnd++] = (name << 1) | (isAnchorName ? 1 : 0);
    this.ids[this.idsEnd++] = start;
    this.ids[this.idsEnd++] = end;
  }

  /** Records the comment if it is an `hreflens-ignore` comment. */
  addComment(region: Region, from: number, to: number): void {
    let first = from;
    while (first < to && !isLetter(region.bytes[first]!)) first++;
    if (!hasWord(region.bytes, first, 'hreflens-ignore')) return;
    const words = SUPPRESSION_COMMENT.exec(region.getBinary(from, Math.min(to, from + 512)))?.[1];
    if (words === undefined) return;
    const suppressions = ((this.extras ??= {}).suppressions ??= []);
    const after = region.toSource(to);
    const previous = suppressions.at(-1);
    const { start, end } = previous && previous.start > after ? previous : this.#getNextLine(after);
    suppressions.push({ start, end, codes: parseCodes(words) });
  }

  #getNextLine(offset: number): Span {
    const source = this.#source;
    const findLineEnd = (at: number) => {
      while (at < source.length && source[at] !== LINE_FEED && source[at] !== CARRIAGE_RETURN) at++;
      return at;
    };
    const breakAt = findLineEnd(offset);
    const start = breakAt + (hasWord(source, breakAt, '\r\n') ? 2 : 1);
    return { start, end: findLineEnd(start) };
  }

  #addSpecialLink(bits: number, start: number, end: number, layers: number, dialect: Dialect): void {
    const raw = this.#source.toString('latin1', start, end);
    const { binary, toRaw } = unescapeBinary(raw, layers);
    // An escape may spell white space at the end, which the URL parser drops.
    let length = binary.length;
    while (length > 0 && binary.charCodeAt(length - 1) <= SPACE) length--;
    if (length < binary.length) end = start + toRaw(length);
    let text = fromBinary(binary.slice(0, length));
    if (!/^(?:data|javascript):/i.test(text)) {
      const isCode = holdsTemplateCode(text, dialect);
      const helper = (isCode || dialect === 'razor') && raw.length < MAX_HELPER_LENGTH && findHelperPath(raw, dialect);
      if (helper) {
        // A fragment after the helper's closing tag belongs to its path.
        if (FRAGMENT_AFTER_HELPER.test(raw.slice(helper.end))) {
          [helper.end, layers] = [raw.length, withLayer(layers, LAYER.helperCloser)];
        }
        text = unescapeText(raw.slice(helper.start, helper.end), layers);
        [bits, start, end] = [(bits & ~WRITING_MASK) | helper.writing, start + helper.start, start + helper.end];
      } else if (isCode) bits = (bits & ~WRITING_MASK) | TEMPLATED;
    }
    this.#addTextLink(text, text.indexOf('#'), bits, start, end, layers);
  }

  /** Adds the link `text`, whose `#` is at `hashIndex`, or -1 if it has no fragment. */
  #addTextLink(text: string, hashIndex: number, bits: number, start: number, end: number, layers: number): void {
    const path = this.strings.internText(hashIndex < 0 ? text : text.slice(0, hashIndex));
    const fragment = hashIndex < 0 ? NO_FRAGMENT : this.strings.internText(text.slice(hashIndex + 1));
    this.#addLinkRecord(path, fragment, bits, start, end, layers);
  }

  /** Interns a range of the source, or returns -1 if it may hold an escape or template code. */
  #internPlain(start: number, end: number): number {
    const id = this.strings.intern(this.#view, start, end);
    const stringClass = id < this.#stringClasses.length ? this.#stringClasses[id]! : 0;
    return (stringClass || this.#classifyString(id, start, end)) === PLAIN ? id : -1;
  }

  #classifyString(id: number, start: number, end: number): number {
    const source = this.#source;
    let stringClass = PLAIN;
    let hasPercent = false;
    for (let at = start; at < end; at++) {
      if (SPECIAL_BYTES[source[at]!]) stringClass = SPECIAL;
      // `%NAME%` and `%s` are placeholders; `%3C` is not, nor is `%C3%A9`.
      else if (source[at] === PERCENT && at + 1 < end && source[at + 1]! > 0x39) hasPercent = true;
    }
    if (hasPercent && holdsTemplateCode(this.strings.getText(id), 'plain')) stringClass = SPECIAL;
    if (id >= this.#stringClasses.length) {
      const stringClasses = new Uint8Array(2 * id + 1);
      stringClasses.set(this.#stringClasses);
      this.#stringClasses = stringClasses;
    }
    return (this.#stringClasses[id] = stringClass);
  }

  #addLinkRecord(path: number, fragment: number, bits: number, start: number, end: number, layers: number): void {
    let at = this.linksEnd;
    if (at === this.links.length) this.links = growArray(this.links, 2 * at);
    const { links } = this;
    links[at++] = path;
    links[at++] = fragment;
    links[at++] = bits;
    links[at++] = start;
    links[at++] = end;
    links[at++] = layers;
    this.linksEnd = at;
  }
}

/**
 * Copies records of `size` integers to `target` at `targetEnd`, and adds `shift` to the two fields from `rangeField` on.
 * Returns `target`, or a larger array whose length is still a multiple of `size`.
 */
function appendRecords(
  target: Int32Array<ArrayBuffer>,
  targetEnd: number,
  source: Int32Array,
  from: number,
  to: number,
  size: number,
  rangeField: number,
  shift: number,
): Int32Array<ArrayBuffer> {
  const end = targetEnd + to - from;
  if (end > target.length) target = growArray(target, 2 * end);
  for (let at = from; at < to; at++) target[targetEnd + at - from] = source[at]!;
  for (let at = targetEnd + rangeField; at < end; at += size) {
    target[at]! += shift;
    target[at + 1]! += shift;
  }
  return target;
}

const SLAB_LENGTH = 1 << 16;
let slab = new Int32Array(0);
let slabUsed = 0;

/** Small arrays share a slab: memory of its own for each costs more than scanning a small page. */
function copyToSlab(array: Int32Array): Int32Array {
  if (array.length > SLAB_LENGTH / 8) return array.slice();
  if (slabUsed + array.length > slab.length) [slab, slabUsed] = [new Int32Array(SLAB_LENGTH), 0];
  slab.set(array, slabUsed);
  return slab.subarray(slabUsed, (slabUsed += array.length));
}

export const copyScan = ({ links, ids, traits, extras }: Scan): Scan =>
  createScan(copyToSlab(links), copyToSlab(ids), traits, extras);

export function createEmptyScan(traits: number, failure?: string): Scan {
  return createScan(new Int32Array(0), new Int32Array(0), traits, failure === undefined ? undefined : { failure });
}

function sortRecords(records: Int32Array, size: number, keyField: number): void {
  const copy = records.slice();
  const offsets = Array.from({ length: records.length / size }, (_, index) => index * size);
  offsets.sort((first, second) => copy[first + keyField]! - copy[second + keyField]!);
  for (const [index, offset] of offsets.entries()) records.set(copy.subarray(offset, offset + size), index * size);
}
