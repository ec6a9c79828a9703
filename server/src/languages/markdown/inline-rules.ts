// Inline rules that record positions, which markdown-it's own tokens lack, and that skip template code.
import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';
import { findExpressionEnd, findJsxTagEnd } from './jsx-ranges.ts';

type InlineRule = (state: StateInline, isSilent: boolean) => boolean;

const SIGNIFICANT_TEXT = /[\\`[\]<{]|!\[|(?<![a-zA-Z])https?:\/\//g;
const BARE_URL = /https?:\/\/(?:\{\{[^{}\n]{0,200}\}\}|[^\s<\]]|\](?![([]))+/y;
const TRAILING_PUNCTUATION = `?!.,:;*_~'"]`;
const TEMPLATE_TAG = String.raw`\{\{(?:[^{}]|\{(?!\{)|\}(?!\})){0,1000}\}\}|\{%(?:[^%{]|%(?!\})|\{(?!%)){0,1000}%\}`;
const TEMPLATE_TAG_OR_COMMENT = new RegExp(String.raw`${TEMPLATE_TAG}|\{/\*(?:[^*{]|\*(?!/)){0,4000}\*/\}`, 'y');
const TEMPLATED_DESTINATION = new RegExp(
  String.raw`[^\s(){<]{0,500}(?:(?:${TEMPLATE_TAG})[^\s(){]{0,500}){1,16}(?=[\s)]|$)`,
  'y',
);
/** An attribute list of Python-Markdown, kramdown, Hugo or markdown-it-attrs, with its id in group 1 or 2. */
export const ATTRIBUTE_LIST =
  /\{:?(?=\s*(?:[#.]|[\w-]+=))(?:[^{}\n]{0,200}?(?:(?<=[\s{:]|\.[\w-]+)#([^\s{}]+?)(?=[\s}\\]|\.[a-z][\w-]*\s)|\bid=["']?([^\s{}"']+)))?[^{}\n]{0,200}\}/dy;

/** Adds a token of `type` for the source from `start` to `end`. */
export function pushRange(state: StateBlock | StateInline, type: string, start: number, end: number): void {
  state.push(type, '', 0).meta = { start, end };
}

/** Replaces the `text` rule: skips to the next character that can start a link, code or a tag. */
export const skipText: InlineRule = (state, isSilent) => {
  const { src, pos, posMax } = state;
  SIGNIFICANT_TEXT.lastIndex = pos;
  const end = Math.min(SIGNIFICANT_TEXT.exec(src)?.index ?? posMax, posMax);
  // The `autolink` or `html_inline` token that may follow starts here.
  if (end === pos && !isSilent && src[pos] === '<') pushRange(state, 'position', pos, pos);
  state.pos = end;
  return end > pos;
};

/** GFM's autolink literal, without `www.` and e-mail forms: they have no scheme to check. */
export const parseBareUrl: InlineRule = (state, isSilent) => {
  const { src, pos } = state;
  BARE_URL.lastIndex = pos;
  if (isSilent || state.linkLevel > 0 || !BARE_URL.test(src)) return false;
  let end = Math.min(BARE_URL.lastIndex, state.posMax);
  const url = src.slice(pos, end);
  let unbalancedCount = url.split(')').length - url.split('(').length;
  while (TRAILING_PUNCTUATION.includes(src[end - 1]!) || (src[end - 1] === ')' && unbalancedCount-- > 0)) end--;
  if (/^https?:\/\/[\p{L}\d]/u.test(url)) pushRange(state, 'bare_url', pos, end);
  state.pos = end;
  return true;
};

/** Template code is not Markdown, and an attribute list may define an id. */
export const parseBraces: InlineRule = (state, isSilent) => {
  const { src, pos } = state;
  if (src[pos] !== '{') return false;
  TEMPLATE_TAG_OR_COMMENT.lastIndex = ATTRIBUTE_LIST.lastIndex = pos;
  const match = TEMPLATE_TAG_OR_COMMENT.exec(src) ?? ATTRIBUTE_LIST.exec(src);
  if (!match || pos + match[0].length > state.posMax) return false;
  const idRange = match.indices?.[1] ?? match.indices?.[2];
  if (idRange && !isSilent) pushRange(state, 'attribute_id', ...idRange);
  state.pos += match[0].length;
  return true;
};

/** MDX: a tag or an expression within a paragraph. */
export const parseJsxText: InlineRule = (state, isSilent) => {
  const { src, pos } = state;
  const isTag = src[pos] === '<';
  if (!isTag && src[pos] !== '{') return false;
  const end = (isTag ? findJsxTagEnd : findExpressionEnd)(src, pos, state.env);
  if (end < 0 || end > state.posMax) return false;
  if (!isSilent) pushRange(state, isTag ? 'jsx' : 'expression', pos, end);
  state.pos = end;
  return true;
};

/**
 * Makes each destination parse to its range, `start end`, which then is the `href` of its token or definition.
 * A destination may contain template tags with spaces: a generator replaces them before it parses Markdown.
 */
export function recordDestinationRanges(parser: MarkdownIt, onDestination: (range: string) => void): void {
  const { parseLinkDestination } = parser.helpers;
  parser.validateLink = () => true;
  parser.normalizeLink = parser.normalizeLinkText = String;
  parser.helpers.parseLinkDestination = (text, start, max) => {
    TEMPLATED_DESTINATION.lastIndex = start;
    const isTemplated = TEMPLATED_DESTINATION.test(text) && TEMPLATED_DESTINATION.lastIndex <= max;
    const { ok, pos } = isTemplated
      ? { ok: true, pos: TEMPLATED_DESTINATION.lastIndex }
      : parseLinkDestination(text, start, max);
    const range = `${start} ${pos}`;
    onDestination(range);
    return { ok, pos, str: range };
  };
}
