// parse5 reports where a text node stands in the source; this finds where each of its characters does.
import type { DefaultTreeAdapterTypes } from 'parse5';
import { loadEntities } from '../../../libraries.ts';
import { getAttribute, type Element } from './tree.ts';

export interface WrittenText {
  value: string;
  start: number;
  end: number;
  /** Character references mean nothing in it. */
  raw: boolean;
}

const REFERENCE = /&(?:#x[\da-f]+|#\d+|[a-z][a-z\d]{0,31});?/iy;
const REFERENCE_START = /&[#a-z\d]*$/i;
const TAG = /<!\[CDATA\[|<[/!?a-z][^<>]*>?/iy;
const MAX_REFERENCE_LENGTH = 34;
const ATTRIBUTE_START = /[^=]*=\s*["']?/y;
const RAW_TEXT = new Set(['plaintext', 'xmp']);

export function getTextSource(html: string, node: DefaultTreeAdapterTypes.TextNode): WrittenText {
  const { startOffset = 0, endOffset = 0 } = node.sourceCodeLocation ?? {};
  // After white space that it drops, parse5 starts a node at the last character of its first reference.
  const before = html.slice(Math.max(0, startOffset - MAX_REFERENCE_LENGTH), startOffset);
  const start = startOffset - (REFERENCE_START.exec(before)?.[0].length ?? 0);
  return { value: node.value, start, end: endOffset, raw: RAW_TEXT.has(node.parentNode?.nodeName ?? '') };
}

export function getAttributeSource(html: string, element: Element, name: string): WrittenText | undefined {
  const value = getAttribute(element, name);
  const location = element.sourceCodeLocation?.attrs?.[name];
  if (!value || !location) return undefined;
  const start = location.startOffset + (matchPattern(ATTRIBUTE_START, html, location.startOffset)?.length ?? 0);
  return { value, start, end: location.endOffset, raw: false };
}

/** Calls `visit` with each UTF-16 unit of the value and the source range that wrote it. */
export function alignWithSource(
  html: string,
  { value, start, end, raw }: WrittenText,
  visit: (unit: string, start: number, end: number) => void,
): void {
  let at = start;
  let index = 0;
  const take = (units: number, sourceLength: number) => {
    for (const stop = index + units; index < stop; index++) visit(value[index]!, at, at + sourceLength);
    at += sourceLength;
  };

  while (index < value.length && at < end) {
    const written = html[at];
    const reference = written === '&' && !raw ? readReference(html, at) : undefined;
    // The parser drops an unmatched tag and joins the text on its two sides.
    const tag = written === '<' ? matchPattern(TAG, html, at) : undefined;
    if (reference && value.startsWith(reference.value, index)) take(reference.value.length, reference.length);
    else if (tag && !value.startsWith(tag.slice(0, 2), index)) take(0, tag.length);
    else if (written === '\r' && value[index] === '\n') take(1, html[at + 1] === '\n' ? 2 : 1);
    else if (written === value[index] || (written === '\0' && value[index] === '\uFFFD')) take(1, 1);
    else take(0, 1);
  }
  at = Math.min(at, end);
  take(value.length - index, 0);
}

function readReference(html: string, at: number): { value: string; length: number } | undefined {
  const written = matchPattern(REFERENCE, html, at);
  if (!written) return undefined;
  const decoded = loadEntities().decodeHTML(written);
  if (decoded === written) return undefined;
  // A legacy name needs no semicolon, so `&copyright` is one character and then plain text.
  const rest = decoded.slice(1);
  return rest && written.endsWith(rest)
    ? { value: decoded[0]!, length: written.length - rest.length }
    : { value: decoded, length: written.length };
}

function matchPattern(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
