import { loadCssTokenizer } from '../../libraries.ts';
import type { Region } from '../region.ts';
import type { Span } from '../../text/span.ts';
import { findFrontMatterEnd, TemplateCode } from '../templates/template-code.ts';

export type CssSyntax = 'css' | 'scss' | 'less';

/** Matches a line comment, and what may hold a `//` that starts none. */
const LINE_COMMENT = /"[^"\n]*"?|'[^'\n]*'?|\/\*[^]*?(?:\*\/|$)|url\([^)"'\n]*|\/\/[^\r\n]*/gi;
/** Masked first: a pattern that steps over each escape in a long string overflows the stack. */
const ESCAPE_IN_STRING = /\\["'\\]/g;
const INTERPOLATION = /[#@]\{[^{}\n]*\}/g;

/** The region as plain CSS of the same length: code becomes letters, and a line comment a block comment. */
export function toPlainCss(region: Region, syntax: CssSyntax): string {
  const start = findFrontMatterEnd(region.bytes);
  const text = ' '.repeat(start) + new TemplateCode(region.bytes, region.dialect).maskCode().slice(start);
  return syntax === 'css' ? text : withBlockComments(text.replace(INTERPOLATION, (code) => 'x'.repeat(code.length)));
}

function withBlockComments(text: string): string {
  let result = '';
  let done = 0;
  for (const { 0: match, index } of text.replace(ESCAPE_IN_STRING, 'xx').matchAll(LINE_COMMENT)) {
    if (!match.startsWith('//')) continue;
    result +=
      text.slice(done, index) + (match.length < 4 ? ' '.repeat(match.length) : `/*${' '.repeat(match.length - 4)}*/`);
    done = index + match.length;
  }
  return result + text.slice(done);
}

/** The ranges of id and attribute selectors. A hash is a selector, not a colour, before a block or after `@extend`. */
export function findIdSelectors(region: Region, syntax: CssSyntax): Span[] {
  const { tokenize, tokenTypes } = loadCssTokenizer();
  const selectors: Span[] = [];
  let settled = 0;
  let bracket = 0;
  let isExtending = false;
  const css = toPlainCss(region, syntax);
  tokenize(css, (type, start, end) => {
    if (type === tokenTypes.AtKeyword) isExtending = css.slice(start, end) === '@extend';
    else if (type === tokenTypes.Hash) selectors.push({ start, end });
    else if (type === tokenTypes.LeftSquareBracket) bracket = start;
    else if (type === tokenTypes.RightSquareBracket) selectors.push({ start: bracket, end });
    else if (type === tokenTypes.LeftCurlyBracket) settled = selectors.length;
    else if (type === tokenTypes.Semicolon || type === tokenTypes.RightCurlyBracket) {
      if (isExtending) settled = selectors.length;
      selectors.length = settled;
      isExtending = false;
    }
    if (type === tokenTypes.RightSquareBracket) bracket = end;
  });
  return selectors.slice(0, settled);
}
