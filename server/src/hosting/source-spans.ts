// Locates the values of rules in their files.
import type { Span } from '../text/span.ts';
import { toBinary } from '../text/ascii.ts';

export interface Token {
  value: string;
  span: Span | undefined;
}

/** The byte offsets of a text that was not valid UTF-8 cannot be recovered from it. */
const hasExactOffsets = (text: string) => !text.includes('\uFFFD');

/** Splits each line of `text` at white space, up to a token that starts with `#`. Empty lines are left out. */
export function tokenizeLines(text: string): Token[][] {
  const lines: Token[][] = [[]];
  const isExact = hasExactOffsets(text);
  let offset = 0;
  for (const [value] of text.matchAll(/#.*|\S+|\s+/g)) {
    const span = { start: offset, end: (offset += Buffer.byteLength(value)) };
    if (/[\r\n]/.test(value)) lines.push([]);
    else if (/^[^#\s]/.test(value)) lines.at(-1)!.push({ value, span: isExact ? span : undefined });
  }
  return lines.filter((tokens) => tokens.length > 0);
}

/** A comment, or a string with the key that it is assigned to, in JSON or TOML. */
const STRING_VALUE =
  /(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$)|(?:(?:"(\w+)"|\b(\w+))\s*[:=]\s*)?(?:"""[^]*?"""|'''[^]*?'''|"((?:\\.|[^"\\\n])*)"|'([^'\n]*)')/dg;

/** Matches each string of a JSON or TOML text, with its key in group 1 or 2. */
export const listStringValues = (binary: string): RegExpExecArray[] => [...binary.matchAll(STRING_VALUE)];

export function getValueSpan({ indices }: RegExpExecArray): Span | undefined {
  const range = indices![3] ?? indices![4];
  return range && { start: range[0], end: range[1] };
}

/**
 * Returns a function that finds where a parsed `value` of `key` is written in the JSON or TOML `text`. Repeated calls
 * with equal arguments return successive occurrences. It returns `undefined` for a value written with escapes.
 */
export function createSpanFinder(text: string): (key: string, value: string | undefined) => Span | undefined {
  const matchesByAssignment = Map.groupBy(
    listStringValues(hasExactOffsets(text) ? toBinary(text) : ''),
    ([, quotedKey, bareKey, basic, literal]) => `${quotedKey ?? bareKey}=${basic ?? literal}`,
  );
  for (const matches of matchesByAssignment.values()) matches.reverse();
  return (key, value) => {
    const match = value === undefined ? undefined : matchesByAssignment.get(`${key}=${toBinary(value)}`)?.pop();
    return match && getValueSpan(match);
  };
}
