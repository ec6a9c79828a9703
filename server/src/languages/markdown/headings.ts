// A heading's text, apart from the attribute list that may follow it.
import type { Env, Token } from 'markdown-it';
import { ATTRIBUTE_LIST } from './inline-rules.ts';
import { getTextParser } from './parsers.ts';

export interface Heading {
  /** `html` is an `<h1>` to `<h6>` element, and `term` the term of a definition list, whose level is 0. */
  syntax: 'markdown' | 'html' | 'term';
  level: number;
  /** The range of its content, without the attribute list. */
  start: number;
  end: number;
  /** Its content as written. */
  source: string;
  /** The text content of the rendered element. */
  text: string;
  /** The attribute list as written, with the white space before it. A renderer without that syntax shows it as text. */
  suffix: string;
  /** The id that the attribute list, or a kramdown block attribute list on the next line, assigns. */
  explicitId: { name: string; start: number; end: number; isOnNextLine: boolean } | undefined;
}

const INLINE_MARKUP = /[\\`*_~[<&]/;
const SIMPLE_CODE_SPANS = /^[^\\`*_~[<&]*(?:`[^`\s](?:[^`\n]*[^`\s])?`(?!`)[^\\`*_~[<&]*)+$/;
/** Docusaurus: an id in an MDX or an HTML comment. */
const COMMENT_ID = /(?:\{\/\*|<!--)\s*#([^\s*]+?)\s*(?:\*\/\}|-->)$/d;
const MAX_SUFFIX_LENGTH = 400;

function getTextContent({ type, content }: Token): string {
  if (type === 'softbreak' || type === 'hardbreak') return '\n';
  return type === 'text' || type === 'text_special' || type === 'code_inline' ? content : '';
}

/** Returns the text content of the inline Markdown `source`. `env` holds the reference definitions. */
export function renderInlineText(source: string, env: Env = {}): string {
  if (!INLINE_MARKUP.test(source)) return source;
  if (SIMPLE_CODE_SPANS.test(source)) return source.replaceAll('`', '');
  const parser = getTextParser();
  const tokens: Token[] = [];
  parser.inline.parse(source, parser, env, tokens);
  return tokens.map(getTextContent).join('');
}

function findSuffix(content: string): RegExpExecArray | undefined {
  if (!content.endsWith('}') && !content.endsWith('-->')) return undefined;
  ATTRIBUTE_LIST.lastIndex = Math.max(0, content.lastIndexOf('{'));
  const list = ATTRIBUTE_LIST.exec(content);
  if (list && ATTRIBUTE_LIST.lastIndex === content.length) return list;
  return (content.length <= MAX_SUFFIX_LENGTH && COMMENT_ID.exec(content)) || undefined;
}

/** `content` is the heading's inline source, which starts at the offset `start`. */
export function createHeading(
  syntax: Heading['syntax'],
  level: number,
  content: string,
  start: number,
  env: Env,
): Heading {
  const match = syntax === 'html' ? undefined : findSuffix(content);
  // MDX needs `\{#id}`.
  const source = match ? content.slice(0, match.index).replace(/\\$/, '').trimEnd() : content;
  const idRange = match?.indices![1] ?? match?.indices![2];
  return {
    syntax,
    level,
    start,
    end: start + source.length,
    source,
    text: renderInlineText(source, env),
    suffix: content.slice(source.length),
    explicitId: idRange && {
      name: content.slice(...idRange),
      start: start + idRange[0],
      end: start + idRange[1],
      isOnNextLine: false,
    },
  };
}
