// Problems of a page's ids.
import { createFullTokenizer, getAttributeSpan, findTagAt } from '../languages/html/elements.ts';
import { findId, listIdIndices, getIdName, getIdSpan, isAnchorName } from '../languages/ids.ts';
import { HAS_TEMPLATE_CODE } from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import type { Span } from '../text/span.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import { quoteText, type Fix, type DocumentRule } from './rule.ts';

export const duplicateId: DocumentRule = {
  code: 'duplicate-id',
  title: 'Duplicate id',
  defaultLevel: 'info',
  kind: 'document',
  check(document) {
    const { scan } = document;
    // A template may write an id in each of two branches.
    if (scan.traits & HAS_TEMPLATE_CODE) return [];
    return listIdIndices(scan)
      .filter((index) => !isAnchorName(scan, index) && findId(scan, getIdName(scan, index)) !== index)
      .map((index) => ({
        ...getIdSpan(scan, index),
        message: `The id ${quoteText(document.workspace.strings.getText(getIdName(scan, index)))} is used earlier, and links find only the first`,
      }));
  },
};

const END_TAG_BEFORE_HEADING = /^\s*<\/a\s*>(?=\s*<h[1-6][\s>])/i;

/** Moves the name of an empty anchor to the heading that follows it; any other anchor gets the id itself. */
function createIdFix(document: SourceDocument, index: number, value: Span): Fix[] {
  const { text, file, scan } = document;
  const { bytes } = text;
  const tag = findTagAt(bytes, getLanguage(file)!.markup, value.start);
  if (!tag) return [];
  const name = getAttributeSpan(bytes, tag, tag.findAttribute('name'));
  const hasEqualId = !isAnchorName(scan, findId(scan, getIdName(scan, index)));
  if (hasEqualId) return [{ title: 'Remove the name, which an id already has', edits: [{ ...name, text: '' }] }];
  if (tag.findAttribute('id') >= 0) return [];
  const following = bytes.toString('latin1', tag.end, tag.end + 256);
  const endTag = tag.attributeCount === 1 ? END_TAG_BEFORE_HEADING.exec(following) : null;
  const heading = endTag && createFullTokenizer(bytes, getLanguage(file)!.markup!, tag.end + endTag[0].length);
  const attribute = text.slice(name).replace(/name/i, 'id');
  if (heading?.next() !== 'startTag' || heading.findAttribute('id') >= 0) {
    return [{ title: 'Change name to id', edits: [{ ...name, text: attribute }] }];
  }
  const afterTagName = heading.start + '<h1'.length;
  const edits = [
    { start: tag.start, end: heading.start, text: '' },
    { start: afterTagName, end: afterTagName, text: attribute },
  ];
  return [{ title: 'Move it to an id on the heading', edits }];
}

export const legacyAnchor: DocumentRule = {
  code: 'legacy-anchor',
  title: 'Anchor with a name instead of an id',
  defaultLevel: 'hint',
  kind: 'document',
  check: (document) =>
    listIdIndices(document.scan)
      .filter((index) => isAnchorName(document.scan, index))
      .map((index) => {
        const span = getIdSpan(document.scan, index);
        return {
          ...span,
          message: '<a name> is obsolete; any element can have an id',
          fixes: () => createIdFix(document, index, span),
        };
      }),
};
