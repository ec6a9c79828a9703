import { defineLanguage, type Language, type LanguageDefinition } from '../language.ts';
import { HAS_TEMPLATE_CODE, NOT_A_SOURCE } from '../records.ts';
import { Region } from '../region.ts';
import { ScanBuilder } from '../scan.ts';
import { exceedsScriptLimits, isGeneratedScript, MAX_SCRIPT_SIZE } from './generated.ts';
import { readScript } from './links.ts';

const scriptReaders: ((region: Region, sink: ScanBuilder) => void)[] = [];

/** Adds a reader of the links that a framework's configuration script holds in plain strings. */
export function registerScriptReader(reader: (typeof scriptReaders)[number]): void {
  scriptReaders.push(reader);
}

function defineScriptLanguage(hasJsx: boolean, definition: Omit<LanguageDefinition, 'extractLinks'>): Language {
  const mayBeVendored = definition.mayBeVendored ?? false;
  return defineLanguage({
    maxSourceSize: MAX_SCRIPT_SIZE,
    isScript: true,
    isComponent: true,
    isSourceByContent: true,
    isCompiled: !mayBeVendored,
    hasAnchors: hasJsx,
    listCommentForms: (_, offset) => [
      { offset, opener: '// ', closer: '' },
      { offset, opener: '{/* ', closer: ' */}' },
    ],
    extractLinks(source, sink) {
      if (exceedsScriptLimits(source, mayBeVendored) || isGeneratedScript(source, mayBeVendored)) {
        sink.traits |= NOT_A_SOURCE;
      } else {
        const region = new Region(source, 'plain');
        readScript(region, sink, { hasJsx });
        for (const reader of scriptReaders) reader(region, sink);
      }
      // Other components add ids to the page.
      sink.traits |= HAS_TEMPLATE_CODE;
    },
    ...definition,
  });
}

export const SCRIPT_LANGUAGES = [
  defineScriptLanguage(true, {
    id: 'javascript',
    extensions: ['js', 'mjs', 'cjs'],
    excludedNames: /[.-](?:min|bundle|chunk)\.\w+$/i,
    editorIds: ['javascript'],
    mayBeVendored: true,
  }),
  defineScriptLanguage(true, {
    id: 'jsx',
    extensions: ['jsx', 'tsx'],
    editorIds: ['javascriptreact', 'typescriptreact'],
  }),
  defineScriptLanguage(false, { id: 'typescript', extensions: ['ts', 'mts', 'cts'], editorIds: ['typescript'] }),
];
