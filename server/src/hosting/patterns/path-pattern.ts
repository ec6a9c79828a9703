// The one form to which every provider's path syntax compiles. Patterns come from the workspace, so they run on RE2,
// in linear time.
import type { RE2JS } from 're2js';
import { loadRe2 } from '../../libraries.ts';
import { decodeLeniently } from '../../url/decode-leniently.ts';

/** Plain data. It is matched against a percent-decoded path. */
export type PathPattern = LiteralPattern | RegexPattern;

export interface LiteralPattern {
  paths: string[];
}

export interface RegexPattern {
  /** In RE2's syntax, with unnamed groups only. */
  regex: string;
  /** The name of each capturing group, or `''`. */
  groupNames: string[];
  /** Substrings of every matching path, in lower case. */
  requiredTexts: string[];
  /** A path that matches this does not match the pattern. */
  excludingRegex?: string;
  /** `regex` matches more paths than the original, part of which RE2 cannot express. */
  isApproximate: boolean;
}

export interface PatternMatch {
  /** The whole match, then each group. */
  groups: (string | undefined)[];
  isApproximate: boolean;
}

const TOKEN = /\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?<?[=!]|\(\?P?<\w+>|\(\?[a-z]*:|\{\d+,?\d*\}|./gsu;
const LOOKAROUND = /^\(\?<?[=!]/;
const QUANTIFIER = /^(?:[*+?]|\{\d.*)$/;
const LITERAL_TOKEN = /^(?:\\[^a-z\d]|[^\\^$.*+?()[|])$/iu;

/** 1 for a token that opens a group, -1 for one that closes it, else 0. */
export const getDepthChange = (token: string): number => Number(token.startsWith('(')) - Number(token === ')');

export const escapeRegex = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** `path` is percent-encoded or not. With `ignoresTrailingSlash`, `/a` and `/a/` match alike. */
export function createLiteralPattern(path: string, ignoresTrailingSlash: boolean): LiteralPattern {
  const decoded = decodeLeniently(path);
  if (!ignoresTrailingSlash || decoded === '/') return { paths: [decoded] };
  return { paths: [decoded, decoded.endsWith('/') ? decoded.slice(0, -1) : `${decoded}/`] };
}

/** `source` is in the syntax that JavaScript, PCRE and RE2 share, and is not anchored unless it says so. */
export function createRegexPattern(source: string, ignoresCase = false): RegexPattern {
  const decoded = source.replace(/(?:%[\da-f]{2})+/gi, (escapes) => escapeRegex(decodeLeniently(escapes)));
  const tokens: string[] = [];
  const groupNames: string[] = [];
  const lookarounds: { index: number; tokens: string[] }[] = [];
  let lookaroundDepth = 0;
  for (const token of decoded.match(TOKEN) ?? []) {
    const groupName = /^\((?:\?P?<(\w+)>)?$/.exec(token);
    if (lookaroundDepth === 0 && LOOKAROUND.test(token)) lookarounds.push({ index: tokens.length, tokens: [] });
    if (groupName) groupNames.push(groupName[1] ?? '');
    if (lookaroundDepth > 0 || LOOKAROUND.test(token)) {
      lookaroundDepth += getDepthChange(token);
      lookarounds.at(-1)!.tokens.push(token);
      // An empty group keeps the numbers of the later ones.
      if (groupName) tokens.push('(', ')');
    } else tokens.push(groupName ? '(' : token);
  }
  const flags = ignoresCase ? '(?i)' : '';
  const excludingRegex = lookarounds.length === 1 ? toExcludingRegex(tokens, lookarounds[0]!) : undefined;
  return {
    regex: flags + tokens.join(''),
    groupNames,
    requiredTexts: listRequiredTexts(tokens),
    ...(excludingRegex && { excludingRegex: flags + excludingRegex }),
    isApproximate: lookarounds.length > 0 && !excludingRegex,
  };
}

/**
 * RE2 has no lookahead. But a negative one at a fixed offset, as in `^/((?!api/).*)$`, equals a second expression that
 * must not match. Returns `undefined` for any other lookaround.
 */
function toExcludingRegex(tokens: string[], lookaround: { index: number; tokens: string[] }): string | undefined {
  const [opening, ...body] = lookaround.tokens;
  const prefix = tokens.slice(1, lookaround.index).filter((token) => token !== '(' && token !== '(?:');
  const mayBeBypassed = tokens.some(
    (token, index) => token === '|' || (token === ')' && QUANTIFIER.test(tokens[index + 1] ?? '')),
  );
  const isAtFixedOffset = tokens[0] === '^' && prefix.every((token) => LITERAL_TOKEN.test(token)) && !mayBeBypassed;
  return opening === '(?!' && isAtFixedOffset ? `^${prefix.join('')}(?:${body.join('')}` : undefined;
}

function listRequiredTexts(tokens: string[]): string[] {
  const texts = [''];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    if (depth === 0 && token === '|') return [];
    depth += getDepthChange(token);
    const isRequired = depth === 0 && LITERAL_TOKEN.test(token) && !QUANTIFIER.test(tokens[index + 1] ?? '');
    if (isRequired) texts[texts.length - 1] += token.replace(/^\\/, '').toLowerCase();
    else texts.push('');
  }
  return texts.filter((text) => text !== '' && text !== '/');
}

export const ANY_PATH = createRegexPattern('^/.*$');

/** Whether `pattern` names no part of a path, as `/*` does. */
export const isCatchAll = (pattern: PathPattern): boolean => 'regex' in pattern && pattern.requiredTexts.length === 0;

/** Returns the directory, ending in `/`, that holds all paths of `pattern`, and whether they may be in subdirectories. */
export function getPatternDirectory(pattern: PathPattern): { directory: string; isRecursive: boolean } {
  if ('paths' in pattern) return { directory: pattern.paths[0]!.replace(/[^/]*$/, ''), isRecursive: false };
  const [, prefix = '', rest = ''] = /^(?:\(\?i\))?\^((?:\\\W|[^\\([.*+?{|$])*)(.*)/s.exec(pattern.regex) ?? [];
  const directory = `${prefix.replace(/\\(.)/g, '$1')}${rest.startsWith('(?:/') ? '/' : ''}`.replace(/[^/]*$/, '');
  return { directory, isRecursive: /[/.]/.test(rest.replace(/\[\^\/\]|\\\.|\/\?\$$/g, '')) };
}

/** `undefined` stands for a pattern that RE2 rejects. */
const compiledPatterns = new WeakMap<RegexPattern, { regex: RE2JS; excludingRegex: RE2JS | undefined } | undefined>();

function compilePattern({ regex, excludingRegex }: RegexPattern) {
  const { RE2JS } = loadRe2();
  try {
    return { regex: RE2JS.compile(regex), excludingRegex: excludingRegex ? RE2JS.compile(excludingRegex) : undefined };
  } catch {
    return undefined;
  }
}

/** Returns `undefined` if `pathname` certainly does not match. */
export function matchPattern(pattern: PathPattern, pathname: string): PatternMatch | undefined {
  if ('paths' in pattern) {
    return pattern.paths.includes(pathname) ? { groups: [pathname], isApproximate: false } : undefined;
  }
  if (!compiledPatterns.has(pattern)) compiledPatterns.set(pattern, compilePattern(pattern));
  const compiled = compiledPatterns.get(pattern);
  if (!compiled) return { groups: [pathname], isApproximate: true };
  const groups = compiled.excludingRegex?.test(pathname) ? null : compiled.regex.exec(pathname);
  return groups ? { groups: Array.from(groups), isApproximate: pattern.isApproximate } : undefined;
}
