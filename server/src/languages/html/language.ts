import { defineLanguage, type Language, type LanguageDefinition, type MarkupSyntax } from '../language.ts';
import { Region } from '../region.ts';
import { listMarkupCommentForms } from './elements.ts';
import { readHtml } from './links.ts';
import { getTitle, summarizeElement } from './summary.ts';

/** A language whose files the HTML tokenizer reads, with the options `markup`. */
export function defineMarkupLanguage(
  markup: MarkupSyntax,
  definition: Omit<LanguageDefinition, 'extractLinks'>,
): Language {
  const isImage = definition.isImage ?? false;
  return defineLanguage({
    markup,
    hasAnchors: true,
    isMarkup: true,
    extractLinks: (source, sink) => readHtml(new Region(source, markup.dialect), sink, markup.xml),
    listCommentForms: (source, offset) => listMarkupCommentForms(source, markup, offset),
    getTitle: (source) => getTitle(source, markup, isImage),
    summarizeAnchor: (source, offset) => summarizeElement(source, markup, offset, isImage),
    ...definition,
  });
}

export const HTML = defineMarkupLanguage(
  { dialect: 'plain', xml: false },
  { id: 'html', extensions: ['html', 'htm', 'shtml'], editorIds: ['html'], isStaticPage: true },
);

export const XHTML = defineMarkupLanguage(
  { dialect: 'plain', xml: true },
  { id: 'xhtml', extensions: ['xhtml'], isStaticPage: true },
);

export const SVG = defineMarkupLanguage(
  { dialect: 'plain', xml: true },
  { id: 'svg', extensions: ['svg'], editorIds: ['svg'], isImage: true },
);
