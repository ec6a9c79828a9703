// Finds any number of names in a text in one pass, as whole words and ignoring ASCII case.
import { loadEntityEncoder } from '../../libraries.ts';

const DOT = 0x2e;
const PERCENT = 0x25;
const BACKSLASH = 0x5c;

const LOWER_CASE = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte));
/** Non-ASCII bytes delimit a name, because Chinese and Japanese text has no space before or after one. */
const IS_NAME_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w-]/.test(String.fromCharCode(byte))));

const isNameByte = (bytes: Uint8Array, offset: number) =>
  offset >= 0 && offset < bytes.length && IS_NAME_BYTE[bytes[offset]!] === 1;

/** Whether the name bytes before `offset` are the end of an escape: `%2F`, `\n` or `\t`. */
function followsEscape(bytes: Uint8Array, offset: number): boolean {
  const previous = LOWER_CASE[bytes[offset - 1]!];
  if (previous === 0x66) return bytes[offset - 2] === 0x32 && bytes[offset - 3] === PERCENT;
  return (previous === 0x6e || previous === 0x74) && bytes[offset - 2] === BACKSLASH;
}

function startsName(bytes: Uint8Array, offset: number): boolean {
  if (isNameByte(bytes, offset - 1)) return followsEscape(bytes, offset);
  return !(offset > 1 && bytes[offset - 1] === DOT && isNameByte(bytes, offset - 2));
}

const endsName = (bytes: Uint8Array, offset: number) =>
  !isNameByte(bytes, offset) && !(offset < bytes.length && bytes[offset] === DOT && isNameByte(bytes, offset + 1));

const PREFIX_LENGTH = 4;
const PREFIX_HASH_BITS = 16;
/** Hashes four packed bytes, ignoring ASCII case. */
const hashPrefix = (packedBytes: number) => Math.imul(packedBytes | 0x20202020, 0x9e3779b1) >>> (32 - PREFIX_HASH_BITS);

const toUnicodeEscape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

const escapeRegexSyntax = (text: string) => text.replace(/[.*+?^$|()[\]{}]/g, '\\$&');

/** The byte sequences that may stand for `name`: either Unicode form; percent-, HTML-, JSON-, regex- or shell-escaped; Latin-1. */
function listSpellings(name: string): Buffer[] {
  if (/^[\w.-]+$/.test(name)) return [...new Set([name, escapeRegexSyntax(name)])].map((text) => Buffer.from(text));
  const texts = [name, name.normalize('NFC'), name.normalize('NFD')].flatMap((form) => [
    form,
    encodeURI(form.toWellFormed()),
    encodeURIComponent(form.toWellFormed()),
    form.replaceAll(' ', '%20'),
    form.replaceAll(' ', '\\ '),
    form.replaceAll('&', '&amp;'),
    escapeRegexSyntax(form),
    loadEntityEncoder().encodeNonAsciiHTML(form),
    form.replace(/[^\0-\x7f]/gu, (character) => `&#${character.codePointAt(0)};`),
    form.replace(/[^\0-\x7f]/gu, (character) => `&#x${character.codePointAt(0)!.toString(16)};`),
    form.replace(/[^\0-\x7f]/g, toUnicodeEscape),
  ]);
  const latin1 = /^[\0-\xff]+$/.test(name) ? [Buffer.from(name, 'latin1')] : [];
  return [...[...new Set(texts)].map((text) => Buffer.from(text)), ...latin1];
}

/**
 * A trie behind a filter on the first four bytes. A search costs two table lookups a byte, plus at most the length of the
 * longest name at each word start that passes the filter, whatever the number of names.
 */
export class NameMatcher<Value> {
  /** Indexed by `hashPrefix` of the first `PREFIX_LENGTH` bytes of each name. */
  readonly #isPrefix = new Uint8Array(1 << PREFIX_HASH_BITS);
  /** The names that are shorter than `PREFIX_LENGTH` have their first byte here. */
  readonly #startsShortName = new Uint8Array(256);
  /** Maps `nodeId * 256 + lowerCaseByte` to a child's id. The root's id is 0. */
  readonly #edges = new Map<number, number>();
  readonly #valuesByNode = new Map<number, Value[]>();

  get isEmpty(): boolean {
    return this.#valuesByNode.size === 0;
  }

  /** Registers `name`. A name that is added repeatedly matches with all of its values. */
  addName(name: string, value: Value): void {
    if (name === '') return;
    for (const spelling of listSpellings(name)) {
      let nodeId = 0;
      for (const byte of spelling) {
        const key = nodeId * 256 + LOWER_CASE[byte]!;
        if (!this.#edges.has(key)) this.#edges.set(key, this.#edges.size + 1);
        nodeId = this.#edges.get(key)!;
      }
      const values = this.#valuesByNode.get(nodeId);
      if (!values) this.#valuesByNode.set(nodeId, [value]);
      else if (values.at(-1) !== value) values.push(value);
      this.#addPrefix(spelling);
    }
  }

  /** Calls `onMatch` for each occurrence, in order of `start`. The caller must not modify `values`. */
  findMatches(bytes: Uint8Array, onMatch: (start: number, end: number, values: Value[]) => void): void {
    const [isPrefix, startsShortName] = [this.#isPrefix, this.#startsShortName];
    const windowCount = Math.max(0, bytes.length - PREFIX_LENGTH + 1);
    let window = windowCount > 0 ? (bytes[0]! << 16) | (bytes[1]! << 8) | bytes[2]! : 0;
    for (let offset = 0; offset < windowCount; offset++) {
      window = (window << 8) | bytes[offset + PREFIX_LENGTH - 1]!;
      const mayMatch = (isPrefix[hashPrefix(window)]! | startsShortName[window >>> 24]!) === 1;
      if (mayMatch && startsName(bytes, offset)) this.#matchNames(bytes, offset, onMatch);
    }
    for (let offset = windowCount; offset < bytes.length; offset++) {
      if (startsName(bytes, offset)) this.#matchNames(bytes, offset, onMatch);
    }
  }

  #addPrefix(spelling: Buffer): void {
    if (spelling.length >= PREFIX_LENGTH) this.#isPrefix[hashPrefix(spelling.readInt32BE(0))] = 1;
    else for (const byte of [spelling[0]! | 0x20, spelling[0]! & ~0x20]) this.#startsShortName[byte] = 1;
  }

  #matchNames(bytes: Uint8Array, start: number, onMatch: (start: number, end: number, values: Value[]) => void): void {
    let nodeId: number | undefined = 0;
    for (let offset = start; offset < bytes.length; offset++) {
      nodeId = this.#edges.get(nodeId * 256 + LOWER_CASE[bytes[offset]!]!);
      if (nodeId === undefined) return;
      const values = endsName(bytes, offset + 1) ? this.#valuesByNode.get(nodeId) : undefined;
      if (values) onMatch(start, offset + 1, values);
    }
  }
}
