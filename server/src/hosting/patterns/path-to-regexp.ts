// The syntax of path-to-regexp 6: `/:name`, `/:name(\d+)?`, `/(a|b)`, `{/:name.html}*`. That library's own output has
// lookaheads, which RE2 rejects, and its later versions have another syntax.
import {
  createLiteralPattern,
  createRegexPattern,
  escapeRegex,
  getDepthChange,
  type PathPattern,
} from './path-pattern.ts';

interface Cursor {
  source: string;
  offset: number;
}

function readMatch(cursor: Cursor, stickyRegex: RegExp): string {
  stickyRegex.lastIndex = cursor.offset;
  const text = stickyRegex.exec(cursor.source)?.[0] ?? '';
  cursor.offset += text.length;
  return text;
}

const readText = (cursor: Cursor) => readMatch(cursor, /(?:\\.|[^\\:({}])*/y);
const toLiteralRegex = (text: string) => escapeRegex(text.replace(/\\(.)/g, '$1'));

/** Reads a balanced `(…)` and returns its content, or `''` if none starts here. */
function readGroup(cursor: Cursor): string {
  const start = cursor.offset;
  if (cursor.source[start] !== '(') return '';
  let depth = 0;
  do {
    depth += getDepthChange(readMatch(cursor, /\\.|./sy));
  } while (depth > 0 && cursor.offset < cursor.source.length);
  return cursor.source.slice(start + 1, cursor.offset - 1);
}

/** Reads one parameter with its modifier. `prefix` is the `/` or `.` before it, as a regex. */
function readParameter(cursor: Cursor, prefix: string): string {
  const isBraced = readMatch(cursor, /\{/y) !== '';
  const before = isBraced ? toLiteralRegex(readText(cursor)) : prefix;
  const name = readMatch(cursor, /:\w*/y).slice(1);
  const value = readGroup(cursor) || (name && '[^/]+?');
  const after = isBraced ? toLiteralRegex(readText(cursor)) : '';
  // Also skips an unmatched `}` or `\`, so that the cursor advances on invalid input.
  if (isBraced || !value) readMatch(cursor, /[}\\]/y);
  const modifier = readMatch(cursor, /[?*+]/y);
  if (!value) return `(?:${before}${after})${modifier}`;
  const repeats = modifier === '*' || modifier === '+';
  const values = repeats ? `(?:${value})(?:${after}${before}(?:${value}))*` : value;
  const regex = `${before}(${name && `?<${name}>`}${values})${after}`;
  return modifier === '?' || modifier === '*' ? `(?:${regex})?` : regex;
}

export function parsePathToRegexp(source: string, ignoresTrailingSlash: boolean): PathPattern {
  if (!/[\\:({]/.test(source)) return createLiteralPattern(source, ignoresTrailingSlash);
  const cursor = { source: ignoresTrailingSlash ? source.replace(/\/$/, '') : source, offset: 0 };
  let regex = '';
  while (cursor.offset < cursor.source.length) {
    const text = readText(cursor);
    const next = cursor.source[cursor.offset];
    const prefixLength = (next === ':' || next === '(') && /(?<!\\)[/.]$/.test(text) ? 1 : 0;
    regex += toLiteralRegex(text.slice(0, text.length - prefixLength));
    if (next) regex += readParameter(cursor, toLiteralRegex(text.slice(text.length - prefixLength)));
  }
  return createRegexPattern(`^${regex}${ignoresTrailingSlash ? '/?' : ''}$`);
}
