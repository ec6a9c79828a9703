/** The reasons that follow from a language's own rules. `resolver/reasons.ts` merges and formats all tables. */
export const LANGUAGE_REASONS = {
  'template-syntax': 'the link contains template syntax',
  'never-fetched': 'the browser ignores this attribute',
  'inner-base': 'the embedded document sets its own base',
  'optional-import': 'the import is optional',
  'sass-built-in': 'the module is built into Sass',
  'compiled-stylesheet': 'the link is resolved against the URL of the compiled stylesheet',
  'custom-property': 'the link is resolved against the stylesheet that uses the property',
  'package-import': 'the specifier names a package, not a path',
  'code-module': 'a missing module is for the compiler to report',
  'component-attribute': 'the code that reads the value decides whether it is a URL',
  'relative-route': 'the router resolves the link against the current route',
  'helper-name': 'the helper adds an extension, and a package may supply the file',
} as const;
