import { defineLanguage } from '../language.ts';
import { Region } from '../region.ts';
import { mayHoldCssLink, readCss } from './links.ts';

export const CSS_LANGUAGES = (['css', 'scss', 'less'] as const).map((syntax) =>
  defineLanguage({
    id: syntax,
    extensions: [syntax],
    editorIds: [syntax],
    cssSyntax: syntax,
    isStylesheet: true,
    isCompiled: syntax !== 'css',
    listCommentForms: (_, offset) => [{ offset, opener: '/* ', closer: ' */' }],
    extractLinks(source, sink) {
      const region = new Region(source, 'plain');
      if (mayHoldCssLink(region.getBinary())) readCss(region, sink, syntax);
    },
  }),
);
