// The escaping that a link sits under, layer by layer: a CSS string in an attribute in a srcdoc is three layers.
import { loadEntities } from '../libraries.ts';
import { fromBinary, toBinary } from './ascii.ts';

interface Escaping {
  /** Matches each escape, and at most a few characters after it. */
  pattern?: RegExp;
  unescape(match: string): string;
  escape(text: string): string;
}

const REFERENCES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

const createMarkupEscaping = (special: RegExp): Escaping => ({
  pattern: /&(?:#[xX]?)?[a-zA-Z\d]+[;=]?/g,
  unescape: (match) => loadEntities().decodeHTMLAttribute(match),
  escape: (text) => text.replace(special, (character) => REFERENCES[character] ?? `&#${character.charCodeAt(0)};`),
});

const createCssEscaping = (special: RegExp): Escaping => ({
  pattern: /\\(?:[\da-fA-F]{1,6}(?:\r\n|[ \t\r\n\f])?|\r\n|[\0-\x7f]|(?=[^]))/g,
  unescape(match) {
    const code = Number.parseInt(match.slice(1), 16);
    if (Number.isNaN(code)) return match.slice(1).replace(/[\r\n\f]/g, '');
    return code === 0 || code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code).toWellFormed();
  },
  escape: (text) => text.replace(special, '\\$&'),
});

const SCRIPT_ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', 0: '\0' };

const createScriptEscaping = (special: RegExp): Escaping => ({
  pattern: /(?:\\u[\da-fA-F]{4}){1,2}|\\(?:u\{[\da-fA-F]{1,5}\}|x[\da-fA-F]{2}|\r\n|[\0-\x7f]|(?=[^]))/g,
  unescape(match) {
    if (match.length <= 3) return SCRIPT_ESCAPES[match.slice(1)] ?? match.slice(1).replace(/[\r\n]/g, '');
    return String.fromCodePoint(...match.match(/[\da-f]+/gi)!.map((code) => Number.parseInt(code, 16))).toWellFormed();
  },
  escape: (text) => text.replace(special, '\\$&'),
});

const createMarkdownEscaping = (special: RegExp): Escaping => ({
  pattern: /\\[!-/:-@[-`{-~]|&(?:#[xX]?)?[a-zA-Z\d]+;/g,
  unescape: (match) => (match.startsWith('&') ? loadEntities().decodeHTMLStrict(match) : match.slice(1)),
  escape: (text) => text.replace(special, '\\$&'),
});

const ESCAPINGS = {
  verbatim: { unescape: String, escape: String },
  doubleQuoted: createMarkupEscaping(/[&"]/g),
  singleQuoted: createMarkupEscaping(/[&']/g),
  unquoted: createMarkupEscaping(/[&"'<>`\t\n\f\r ]/g),
  xmlText: createMarkupEscaping(/[&<]/g),
  cssDoubleQuoted: createCssEscaping(/[\\"]/g),
  cssSingleQuoted: createCssEscaping(/[\\']/g),
  cssUnquoted: createCssEscaping(/[\\"'() \t]/g),
  json: {
    pattern: /(?:\\u[\da-fA-F]{4}){1,2}|\\["\\/bfnrt]/g,
    unescape: (match) => JSON.parse(`"${match}"`) as string,
    escape: (text) => JSON.stringify(text).slice(1, -1),
  },
  scriptDoubleQuoted: createScriptEscaping(/[\\"]/g),
  scriptSingleQuoted: createScriptEscaping(/[\\']/g),
  scriptTemplate: createScriptEscaping(/[\\`]|\$(?=\{)/g),
  markdown: createMarkdownEscaping(/[\\()]|^<|&(?=#?\w+;)/g),
  markdownBracketed: createMarkdownEscaping(/[\\<>]|&(?=#?\w+;)/g),
  /** The end of a template helper, between its path and a fragment: `' | relative_url }}#`. */
  helperCloser: { pattern: /(?:['"`][^{}#]*|\s*-?%)\}{1,2}#/g, unescape: () => '#', escape: String },
} satisfies Record<string, Escaping>;

const ESCAPING_LIST: Escaping[] = Object.values(ESCAPINGS);
export const LAYER = Object.fromEntries(Object.keys(ESCAPINGS).map((name, layer) => [name, layer])) as Record<
  keyof typeof ESCAPINGS,
  number
>;

export const LAYER_BITS = 5;
export const LAYER_MASK = (1 << LAYER_BITS) - 1;
const MAX_LAYER_COUNT = 6;
if (ESCAPING_LIST.length > LAYER_MASK + 1) {
  throw new RangeError(`${ESCAPING_LIST.length} escapings overflow LAYER_BITS`);
}

/** Adds `layer` inside `layers`. The innermost layer is in the lowest bits. */
export function withLayer(layers: number, layer: number): number {
  if (layer === 0) return layers;
  if (layers >> (LAYER_BITS * (MAX_LAYER_COUNT - 1)) !== 0) {
    throw new RangeError(`more than ${MAX_LAYER_COUNT} escaping layers`);
  }
  return (layers << LAYER_BITS) | layer;
}

export interface Unescaped {
  binary: string;
  /** Where an offset of `binary` lies in the text that it came from. */
  toRaw: (offset: number) => number;
}

export const identity = (offset: number): number => offset;

export function unescapeBinary(raw: string, layers: number): Unescaped {
  if (layers === 0) return { binary: raw, toRaw: identity };
  const outer = unescapeBinary(raw, layers >> LAYER_BITS);
  const escaping = ESCAPING_LIST[layers & LAYER_MASK]!;
  // After each escape: the offset in the result, and how far the raw text is ahead of it.
  const offsets = [0];
  const leads = [0];
  const binary = outer.binary.replace(escaping.pattern!, (match: string, at: number) => {
    const value = toBinary(escaping.unescape(match));
    let tail = 0;
    while (tail < value.length - 1 && value.at(-1 - tail) === match.at(-1 - tail)) tail++;
    if (value !== match) {
      offsets.push(at - leads.at(-1)! + value.length - tail);
      leads.push(leads.at(-1)! + match.length - value.length);
    }
    return value;
  });
  if (offsets.length === 1) return outer;
  return { binary, toRaw: (offset) => outer.toRaw(offset + leads[findLastAtOrBefore(offsets, offset)]!) };
}

export const unescapeText = (raw: string, layers: number): string => fromBinary(unescapeBinary(raw, layers).binary);

export function escapeText(text: string, layers: number): string {
  return layers === 0 ? text : escapeText(ESCAPING_LIST[layers & LAYER_MASK]!.escape(text), layers >> LAYER_BITS);
}

/** The index of the last of the ascending `values` that is at most `value`. */
export function findLastAtOrBefore(values: number[], value: number): number {
  let low = 0;
  for (let high = values.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (values[middle]! <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
