export const TAB = 0x09;
export const LINE_FEED = 0x0a;
const FORM_FEED = 0x0c;
export const CARRIAGE_RETURN = 0x0d;
export const SPACE = 0x20;
export const BANG = 0x21;
export const DOUBLE_QUOTE = 0x22;
export const HASH = 0x23;
export const DOLLAR = 0x24;
export const PERCENT = 0x25;
export const AMPERSAND = 0x26;
export const SINGLE_QUOTE = 0x27;
export const OPEN_PAREN = 0x28;
export const CLOSE_PAREN = 0x29;
export const STAR = 0x2a;
export const DASH = 0x2d;
export const SLASH = 0x2f;
export const LESS_THAN = 0x3c;
export const EQUALS = 0x3d;
export const GREATER_THAN = 0x3e;
export const QUESTION_MARK = 0x3f;
export const AT_SIGN = 0x40;
export const OPEN_BRACKET = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_BRACKET = 0x5d;
export const BACKTICK = 0x60;
export const OPEN_BRACE = 0x7b;
export const CLOSE_BRACE = 0x7d;

export const isSpace = (byte: number): boolean =>
  byte <= SPACE &&
  (byte === SPACE || byte === LINE_FEED || byte === TAB || byte === CARRIAGE_RETURN || byte === FORM_FEED);

export const isLetter = (byte: number): boolean => ((byte | 0x20) - 0x61) >>> 0 < 26;

/** A table that holds 1 for each of `characters`. */
export function createByteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (let index = 0; index < characters.length; index++) set[characters.charCodeAt(index)] = 1;
  return set;
}

/** Whether `word`, given in lower case, stands at `at` in any case. */
export function hasWord(bytes: Uint8Array, at: number, word: string): boolean {
  if (at + word.length > bytes.length) return false;
  for (let index = 0; index < word.length; index++) {
    const byte = bytes[at + index]!;
    if ((isLetter(byte) ? byte | 0x20 : byte) !== word.charCodeAt(index)) return false;
  }
  return true;
}

// A "binary" string holds one UTF-8 byte a character, so a regular expression's indices are byte offsets.
const NON_ASCII = /[^\0-\x7f]/;
export const toBinary = (text: string): string => (NON_ASCII.test(text) ? Buffer.from(text).toString('latin1') : text);
export const fromBinary = (binary: string): string =>
  NON_ASCII.test(binary) ? Buffer.from(binary, 'latin1').toString() : binary;
