// https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode
import { GREATER_THAN, hasWord, isLetter, isSpace } from '../../text/ascii.ts';
import type { Span } from '../../text/span.ts';
import { skipPast, findCommentEnd } from './skipping.ts';

const MAX_DOCTYPE_LENGTH = 512;
const DOCTYPE =
  /^<!doctype\s*html(?:\s*>|\s+system\s*(?:"[^"]*"|'[^']*')|\s+public\s*("[^"]*"|'[^']*')\s*(?:>|("[^"]*"|'[^']*')))/i;
/** The standard's public identifiers, by publisher rather than one by one. */
const LEGACY_ID =
  /^(?:html$|\+\/\/silmaril|-\/w3c\/|-\/\/(?:as|advasoft|ietf|metrius|microsoft|netscape|o'reilly|sq|softquad|spyglass|sun|w3o|webtechs)\b|-\/\/w3c\/\/dtd (?:html 3(?: 1995-03-24|\.2(?: draft| final|s draft)?)|html 4\.0 (?:frameset|transitional)|html experimental \d+|w3 html)\/\/)/i;
const NEEDS_SYSTEM_ID = /^-\/\/w3c\/\/dtd html 4\.01 (?:frameset|transitional)\/\//i;

/** Whether a page is in quirks mode, given its first doctype. */
export function isQuirksMode(bytes: Buffer, { start, end }: Span): boolean {
  const match = DOCTYPE.exec(bytes.toString('latin1', start, Math.min(end, start + MAX_DOCTYPE_LENGTH)));
  if (!match || !hasOnlyCommentsBefore(bytes, start)) return true;
  const publicId = match[1]?.slice(1, -1) ?? '';
  return LEGACY_ID.test(publicId) || (NEEDS_SYSTEM_ID.test(publicId) && match[2] === undefined);
}

function hasOnlyCommentsBefore(bytes: Buffer, end: number): boolean {
  for (let at = 0; at < end;) {
    if (isSpace(bytes[at]!)) at++;
    else if (hasWord(bytes, at, '<!--')) at = findCommentEnd(bytes, at);
    else if (startsBogusComment(bytes, at)) at = skipPast(bytes, GREATER_THAN, at);
    else return false;
  }
  return true;
}

const startsBogusComment = (bytes: Buffer, at: number) =>
  hasWord(bytes, at, '<?') || hasWord(bytes, at, '<!') || (hasWord(bytes, at, '</') && !isLetter(bytes[at + 2]!));
