// Finds where a JSX tag or an expression in MDX ends. The JavaScript language extracts the links within.
import type { Env } from 'markdown-it';

const TAG_START = /<\/?(?:[A-Za-z_$][\w$.:-]*(?=[\s/>])|(?=>))/y;
const TAG_TOKEN = /"[^"]*"|'[^']*'|[<>{"']/g;
/** A quote after a letter is an apostrophe in JSX text, and `//` after a colon is part of a URL. */
const EXPRESSION_TOKEN =
  /[{}]|\/\*[^]*?(?:\*\/|$)|(?<=\s)\/\/.*|`(?:[^`\\]|\\[^])*`?|(?<!\w)(?:"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)/g;

/** Subtracts a failed search from `env.searchBudget`, so that unclosed brackets cannot take quadratic time. */
function failSearch(env: Env, length: number): number {
  (env.searchBudget as number) -= length;
  return -1;
}

/** Returns the offset after the `}` that closes the `{` at `start`, or -1. */
export function findExpressionEnd(text: string, start: number, env: Env): number {
  if ((env.searchBudget as number) < 0) return -1;
  EXPRESSION_TOKEN.lastIndex = start;
  for (let depth = 0, token; (token = EXPRESSION_TOKEN.exec(text));) {
    if (token[0] === '{') depth++;
    else if (token[0] === '}' && --depth === 0) return EXPRESSION_TOKEN.lastIndex;
  }
  return failSearch(env, text.length - start);
}

/** Returns the offset after the `>` of the tag at `start`, or -1. */
export function findJsxTagEnd(text: string, start: number, env: Env): number {
  TAG_START.lastIndex = start;
  if ((env.searchBudget as number) < 0 || !TAG_START.test(text)) return -1;
  for (let offset = TAG_START.lastIndex; offset >= 0;) {
    TAG_TOKEN.lastIndex = offset;
    const token = TAG_TOKEN.exec(text);
    if (token?.[0] === '>') return token.index + 1;
    if (token?.[0] === '<') return failSearch(env, token.index - start);
    if (token?.[0] === '{') offset = findExpressionEnd(text, token.index, env);
    else if (token && token[0].length > 1) offset = TAG_TOKEN.lastIndex;
    else return failSearch(env, text.length - start);
  }
  return -1;
}
