// Where the parts of a page that hold no tags end, by the HTML Standard's tokenizer.
import { BANG, DASH, GREATER_THAN, hasWord, isSpace, LESS_THAN, SLASH } from '../../text/ascii.ts';
import { LAYER } from '../../text/escapes.ts';

const CDATA_OPENER = '<![CDATA[';

/** The offset after `closer`, or the end of the text. */
export function skipPast(bytes: Buffer, closer: string | number, from: number): number {
  const found = bytes.indexOf(closer, from);
  return found < 0 ? bytes.length : found + (typeof closer === 'string' ? closer.length : 1);
}

/** `start` is at `<!--`. A comment ends at `-->` or `--!>`, and `<!-->` is a whole one. */
export function findCommentEnd(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf(GREATER_THAN, start + 4); at >= 0; at = bytes.indexOf(GREATER_THAN, at + 1)) {
    const dashesEnd = bytes[at - 1] === BANG && at >= start + 7 ? at - 1 : at;
    if (bytes[dashesEnd - 1] === DASH && bytes[dashesEnd - 2] === DASH) return at + 1;
  }
  return bytes.length;
}

function isTagName(bytes: Buffer, at: number, name: string): boolean {
  const end = at + name.length;
  if (end >= bytes.length || !hasWord(bytes, at, name)) return false;
  return isSpace(bytes[end]!) || bytes[end] === SLASH || bytes[end] === GREATER_THAN;
}

/** Where the end tag of the raw text element `name` starts. */
export function findRawTextEnd(bytes: Buffer, start: number, name: string): number {
  if (name === 'plaintext') return bytes.length;
  // In a script, `<script>` inside `<!--` makes the next `</script>` text.
  let escaped = false;
  let nested = false;
  for (let at = start; at + 1 < bytes.length; at++) {
    if (!escaped && (at = bytes.indexOf(LESS_THAN, at)) < 0) break;
    const byte = bytes[at];
    if (byte !== LESS_THAN) {
      if (byte === GREATER_THAN && hasWord(bytes, at - 2, '--')) escaped = nested = false;
    } else if (bytes[at + 1] === SLASH && isTagName(bytes, at + 2, name)) {
      if (!nested) return at;
      nested = false;
    } else if (escaped) nested ||= isTagName(bytes, at + 1, name);
    else escaped = bytes[at + 1] === BANG && name === 'script' && hasWord(bytes, at, '<!--');
  }
  return bytes.length;
}

/** Where the text that starts at `start` meets a tag, in XML or SVG, with CDATA sections as text. */
export function findXmlTextEnd(bytes: Buffer, start: number): number {
  for (let at = bytes.indexOf(LESS_THAN, start); at >= 0; at = bytes.indexOf(LESS_THAN, skipPast(bytes, ']]>', at))) {
    if (!hasWord(bytes, at, '<![cdata[')) return at;
  }
  return bytes.length;
}

/** The range and escaping of XML text. One CDATA section with only white space around it stands for its content. */
export function getXmlTextSpan(
  bytes: Buffer,
  start: number,
  end: number,
): { start: number; end: number; layer: number } {
  const text = bytes.toString('latin1', start, end);
  const opener = text.indexOf(CDATA_OPENER);
  if (opener < 0) return { start, end, layer: LAYER.xmlText };
  const closer = text.indexOf(']]>', opener);
  if (closer < 0 || (text.slice(0, opener) + text.slice(closer + 3)).trim() !== '') {
    return { start, end, layer: LAYER.verbatim };
  }
  return { start: start + opener + CDATA_OPENER.length, end: start + closer, layer: LAYER.verbatim };
}
