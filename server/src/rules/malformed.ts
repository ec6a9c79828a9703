// Links that the browser discards as written.
import { escapeText, LAYER, LAYER_BITS, LAYER_MASK } from '../text/escapes.ts';
import {
  BAD_CSS_URL,
  BAD_DESCRIPTOR,
  BAD_MAP_NAME,
  IN_SRCDOC,
  LATE_IMPORT,
  SPACE_IN_SRCSET,
} from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import { splitLink } from '../url/format-link.ts';
import type { Link } from '../resolver/link.ts';
import { quoteText, createRewriteFix, type Fix, type LinkRule } from './rule.ts';

const CAUSES: Record<number, string> = {
  [BAD_CSS_URL]: 'a bare url() cannot contain a space, a quote or a bracket',
  [SPACE_IN_SRCSET]: 'a space ends a URL in srcset',
  [BAD_DESCRIPTOR]: 'a srcset descriptor must be one width, as in 400w, or one density, as in 1.5x',
  [BAD_MAP_NAME]: 'usemap must be # and the name of a <map>',
  [LATE_IMPORT]: '@import is valid only before every other rule',
};

/** The rest of an `@import` after its URL, and the end of its line. */
const IMPORT_END = /(?:(?!<\/style)[^;{}])*;?[ \t]*(?:\r\n?|\n)?/iy;
/** The rules that may precede an `@import`. */
const PRELUDE =
  /(?:\s*(?:\/\*[^]*?\*\/\s*)*@(?:charset|import|layer)\b(?:"[^"]*"|'[^']*'|\([^)]*\)|[^;{"'(])*;)*(?:[ \t]*(?:\r\n?|\n))?/iy;

function findMatchEnd(sticky: RegExp, source: string, start: number): number {
  sticky.lastIndex = start;
  return start + sticky.exec(source)![0].length;
}

function createQuoteFix(link: Link): Fix {
  // The innermost layer is the bare url() itself.
  const outer = link.layers >> LAYER_BITS;
  const [mark, layer] =
    (outer & LAYER_MASK) === LAYER.doubleQuoted ? ["'", LAYER.cssSingleQuoted] : ['"', LAYER.cssDoubleQuoted];
  const text = escapeText(mark + escapeText(link.text, layer) + mark, outer);
  return { title: 'Put the URL in quotes', edits: [{ start: link.start, end: link.end, text }] };
}

function createEncodeFix({ text, start, end, layers }: Link, forbidden: RegExp): Fix[] {
  const encoded = text.replace(forbidden, (character) =>
    Buffer.from(character).toString('hex').replace(/../g, '%$&').toUpperCase(),
  );
  return encoded === text
    ? []
    : [{ title: 'Percent-encode it', edits: [{ start, end, text: escapeText(encoded, layers) }] }];
}

/** Moves the rule to follow any `@charset` and the valid imports. */
function createMoveUpFix(link: Link): Fix[] {
  const { text, file } = link.document;
  // In a srcdoc, the stylesheet's own punctuation may be escaped.
  if (link.bits & IN_SRCDOC) return [];
  const source = text.bytes.toString('latin1');
  const lowerCase = source.toLowerCase();
  const start = lowerCase.lastIndexOf('@import', link.start);
  const end = findMatchEnd(IMPORT_END, source, link.end);
  const stylesheetStart = getLanguage(file)!.isStylesheet
    ? 0
    : source.indexOf('>', lowerCase.lastIndexOf('<style', start)) + 1;
  const preludeEnd = findMatchEnd(PRELUDE, source, stylesheetStart);
  if (start < preludeEnd) return [];
  const moved = text.slice({ start, end }).replace(/;?\s*$/, ';') + text.lineBreak;
  const edits = [
    { start: preludeEnd, end: preludeEnd, text: moved },
    { start, end, text: '' },
  ];
  return [{ title: 'Move the @import up', edits }];
}

export const malformedLink: LinkRule = {
  code: 'malformed-link',
  title: 'Link that the browser discards as written',
  defaultLevel: 'error',
  kind: 'broken',
  check: ({ link }) =>
    `${quoteText(link.displayText)} is discarded: ${CAUSES[link.writing] ?? 'a % that starts no escape must be written %25'}`,
  fixes({ link }) {
    if (link.writing === BAD_CSS_URL) return [createQuoteFix(link), ...createEncodeFix(link, /["'()\s]/g)];
    if (link.writing === LATE_IMPORT) return createMoveUpFix(link);
    if (link.writing === SPACE_IN_SRCSET) return createEncodeFix(link, /\s/g);
    if (link.writing === BAD_MAP_NAME) return createRewriteFix(link, `#${link.text}`);
    if (link.writing === BAD_DESCRIPTOR) return [];
    const { origin, path, suffix } = splitLink(link.text);
    return createRewriteFix(link, origin + path.replace(/%(?![\da-f]{2})/gi, '%25') + suffix);
  },
};
