// A few words of a page, for showing where a link leads.
import { loadEntities } from '../../libraries.ts';
import type { AnchorSummary, MarkupSyntax } from '../language.ts';
import { createFullTokenizer } from './elements.ts';
import { Tokenizer } from './tokenizer.ts';

const READ_AHEAD = 4096;
const BLOCK = /^(?:h[1-6]|p|div|li|dt|dd|tr|section|article|table|ul|ol|pre)$/;

const toPlainText = (html: string) =>
  (html.includes('&') ? loadEntities().decodeHTML(html) : html).replace(/\s+/g, ' ').replace(/^[\s¶§]+|[\s¶§#]+$/g, '');

export function getTitle(bytes: Buffer, markup: MarkupSyntax, isImage: boolean): string {
  const tag = new Tokenizer(bytes, markup);
  for (let token = tag.next(); token !== 'end'; token = tag.next()) {
    if (token !== 'startTag' || tag.element.name !== 'title' || (tag.foreign && !isImage)) continue;
    const end = tag.foreign ? bytes.indexOf('<', tag.end) : tag.textEnd;
    return toPlainText(bytes.toString('utf8', tag.end, Math.min(end, tag.end + READ_AHEAD)));
  }
  return '';
}

/** The tag of the element that has the attribute value at `offset`, and its first block of text, or the next. */
export function summarizeElement(bytes: Buffer, markup: MarkupSyntax, offset: number, isImage: boolean): AnchorSummary {
  const start = bytes.lastIndexOf('<', offset);
  const slice = bytes.subarray(start, start + READ_AHEAD);
  const tag = createFullTokenizer(slice, markup, 0);
  const name = tag.next() === 'startTag' ? tag.getTagName() : '';
  let text = '';
  for (let from = tag.textEnd, token = tag.next(); token !== 'end'; token = tag.next()) {
    text += slice.toString('utf8', from, tag.start);
    const tagName = token === 'startTag' || token === 'endTag' ? tag.getTagName() : '';
    const closesOwn = token === 'endTag' && tagName === name;
    if ((BLOCK.test(tagName) || closesOwn) && (toPlainText(text) !== '' || isImage)) break;
    from = token === 'startTag' ? tag.textEnd : tag.end;
  }
  return { tag: name, text: toPlainText(text) };
}
