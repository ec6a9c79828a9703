// The syntax of a text directive: https://wicg.github.io/scroll-to-text-fragment/#syntax
import { decodeLeniently } from '../decode-leniently.ts';

export interface TextTerms {
  prefix?: string;
  start: string;
  end?: string;
  suffix?: string;
}

interface ParsedDirective {
  /** The item as written, with its `text=`. */
  source: string;
  /** Undefined if the item is malformed. */
  terms: TextTerms | undefined;
}

export const TEXT_KEY = 'text=';
const DELIMITER = ':~:';
const TERMS = /^(?:([^,-]+)-,)?([^,-]+)(?:,([^,-]+))?(?:,-([^,-]+))?$/;
const INVALID_ESCAPE = /%(?![\da-f]{2})/i;

/** Splits a fragment, given without its `#`. */
export function splitFragment(fragment: string): { id: string; directive: string | undefined } {
  const at = fragment.indexOf(DELIMITER);
  return at < 0
    ? { id: fragment, directive: undefined }
    : { id: fragment.slice(0, at), directive: fragment.slice(at + DELIMITER.length) };
}

export function parseTextDirectives(directive: string): ParsedDirective[] {
  return directive
    .split('&')
    .filter((item) => item.startsWith(TEXT_KEY))
    .map((source) => ({ source, terms: parseTerms(source.slice(TEXT_KEY.length)) }));
}

export function parseTerms(value: string): TextTerms | undefined {
  const [, prefix, start, end, suffix] = TERMS.exec(value) ?? [];
  if (!start || INVALID_ESCAPE.test(value)) return undefined;
  return {
    ...(prefix && { prefix: decodeLeniently(prefix) }),
    start: decodeLeniently(start),
    ...(end && { end: decodeLeniently(end) }),
    ...(suffix && { suffix: decodeLeniently(suffix) }),
  };
}

export function writeTerms({ prefix, start, end, suffix }: TextTerms): string {
  const terms = [
    prefix && `${encodeTerm(prefix)}-`,
    encodeTerm(start),
    end && encodeTerm(end),
    suffix && `-${encodeTerm(suffix)}`,
  ];
  return TEXT_KEY + terms.filter(Boolean).join(',');
}

/** Quotes and brackets are encoded too, so that the link is safe in any attribute and in Markdown. */
function encodeTerm(term: string): string {
  const escape = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(term.toWellFormed()).replace(/[-'()]/g, escape);
}
