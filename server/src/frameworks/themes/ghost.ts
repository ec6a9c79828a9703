// https://docs.ghost.org/themes/structure
import type { Framework } from '../framework.ts';

export const ghost: Framework = {
  id: 'ghost',
  name: 'Ghost',
  markers: {
    contents: [['default.hbs', 'index.hbs', 'package.json'], /\{\{\s*(?:ghost_head|#foreach posts)\b|"ghost"\s*:/],
    requiredPaths: ['post.hbs'],
  },
  readConfig: () => ({
    mounts: [['/', '.']],
    helperMounts: [['/', 'assets']],
    templateDirectories: ['partials'],
    generatedPrefixes: ['/content/', '/ghost/', '/members/', '/public/', '/favicon.ico'],
    isServer: true,
  }),
  templateHelpers: [
    { base: 'static', pattern: String.raw`\{\{ asset 'PATH' (?:\w+=\S+ )?\}\}` },
    {
      base: 'static',
      opener: /^\{\{|^<%/,
      keyword: /asset\s/,
      role: 'related',
      pattern: String.raw`(?:^\{\{~? |\()asset\s+'PATH'`,
    },
  ],
};
