// Questions about one element of a page, answered from its tokens.
import { isSpace } from '../../text/ascii.ts';
import type { CommentForm, MarkupSyntax } from '../language.ts';
import type { Span } from '../../text/span.ts';
import type { Edit } from '../../text/splice.ts';
import { findFrontMatterEnd } from '../templates/template-code.ts';
import type { SourceText } from '../../text/source-text.ts';
import { Tokenizer } from './tokenizer.ts';

export const createFullTokenizer = (bytes: Buffer, markup: MarkupSyntax, from = findFrontMatterEnd(bytes)): Tokenizer =>
  new Tokenizer(bytes, { dialect: markup.dialect, xml: markup.xml, everything: true }, from);

/** A tokenizer that stands on the start tag that holds `offset`, or on the raw text element that does. */
export function findTagAt(bytes: Buffer, markup: MarkupSyntax | undefined, offset: number): Tokenizer | undefined {
  if (markup === undefined) return undefined;
  const search = new Tokenizer(bytes, markup, findFrontMatterEnd(bytes));
  for (let token = search.next(); token !== 'end' && search.start <= offset; token = search.next()) {
    if (token !== 'startTag' || offset >= search.textEnd) continue;
    const tag = createFullTokenizer(bytes, markup, search.start);
    tag.next();
    return tag;
  }
  return undefined;
}

/** A block comment in a style, a script or front matter; else a markup comment before the tag that holds `offset`. */
export function listMarkupCommentForms(bytes: Buffer, markup: MarkupSyntax, offset: number): CommentForm[] {
  const tag = findTagAt(bytes, markup, offset);
  const markupForm = { offset: tag?.start ?? offset, opener: '<!-- ', closer: ' -->' };
  return tag && offset < tag.end ? [markupForm] : [{ offset, opener: '/* ', closer: ' */' }, markupForm];
}

const MAX_TAG_PREFIX_LENGTH = 4096;
const LAST_LINKING_TAG = /^[^]*(?=<(?:a|area|form|button|input)[\s/])/i;

/** Like `findTagAt` for an `offset` in the attribute of a clickable element, but it reads only the bytes near it. */
export function findLinkingTag(bytes: Buffer, markup: MarkupSyntax, offset: number): Tokenizer | undefined {
  const start = Math.max(0, offset - MAX_TAG_PREFIX_LENGTH);
  const prefix = LAST_LINKING_TAG.exec(bytes.toString('latin1', start, offset))?.[0];
  if (prefix === undefined) return undefined;
  const tag = createFullTokenizer(bytes, markup, start + prefix.length);
  return tag.next() === 'startTag' && tag.end > offset ? tag : undefined;
}

/** An attribute with its value, and the space before it. */
export function getAttributeSpan(bytes: Buffer, tag: Tokenizer, index: number): Span {
  let start = tag.nameStarts[index]!;
  while (isSpace(bytes[start - 1]!)) start--;
  return {
    start,
    end:
      tag.valueEnds[index]! +
      (/["']/.test(bytes.toString('latin1', tag.valueStarts[index]! - 1, tag.valueStarts[index])) ? 1 : 0),
  };
}

/** Removes a span, and its line if nothing else is on it. */
export function createRemovalEdit(text: SourceText, span: Span): Edit {
  const { line } = text.toPosition(span.start);
  const { start } = text.getLineSpan(line);
  const next = text.getLineSpan(text.toPosition(span.end).line + 1).start;
  const isAlone = (text.slice({ start, end: span.start }) + text.slice({ start: span.end, end: next })).trim() === '';
  return isAlone ? { start, end: next, text: '' } : { start: span.start, end: span.end, text: '' };
}

/** Inserts a line before the one that holds `offset`, indented like it. */
export function insertLineBefore(text: SourceText, offset: number, content: string): Edit {
  const line = text.getLineSpan(text.toPosition(offset).line);
  const indent = /^[ \t]*/.exec(text.slice({ start: line.start, end: Math.min(line.end, line.start + 256) }))![0];
  return { start: line.start, end: line.start, text: indent + content + text.lineBreak };
}
