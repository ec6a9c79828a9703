// Libraries that most runs never need. Each loads on first use, from a bundle of its own (see scripts/build.ts).
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

function createLazyLoader<Library>(load: () => unknown): () => Library {
  let library: unknown;
  return () => (library ??= load()) as Library;
}

export const loadBabelParser = createLazyLoader<typeof import('@babel/parser')>(() => require('@babel/parser'));
export const loadCssTokenizer = createLazyLoader<Pick<typeof import('css-tree'), 'tokenize' | 'tokenTypes'>>(() =>
  require('css-tree/tokenizer'),
);
export const loadEncodings = createLazyLoader<typeof import('@exodus/bytes/encoding.js')>(() =>
  require('@exodus/bytes/encoding.js'),
);
export const loadEntityEncoder = createLazyLoader<typeof import('entities')>(() => require('entities'));
export const loadEntities = createLazyLoader<typeof import('entities/decode')>(() => require('entities/decode'));
export const loadGitignore = createLazyLoader<typeof import('ignore')>(() => require('ignore'));
export const loadImageMeta = createLazyLoader<typeof import('image-meta')>(() => require('image-meta'));
export const loadJsTokens = createLazyLoader<typeof import('js-tokens').default>(() => {
  // Node.js returns the export named `module.exports`; the bundle returns the namespace.
  const library = require('js-tokens') as { default?: unknown };
  return library.default ?? library;
});
export const loadJsonc = createLazyLoader<typeof import('jsonc-parser')>(() => require('jsonc-parser'));
export const loadLevenshtein = createLazyLoader<typeof import('fastest-levenshtein')>(() =>
  require('fastest-levenshtein'),
);
export const loadParse5 = createLazyLoader<typeof import('parse5')>(() => require('parse5'));
export const loadPicomatch = createLazyLoader<typeof import('picomatch')>(() => require('picomatch'));
export const loadPythonParser = createLazyLoader<typeof import('@lezer/python')>(() => require('@lezer/python'));
export const loadTldts = createLazyLoader<typeof import('tldts')>(() => require('tldts'));
export const loadResolveExports = createLazyLoader<typeof import('resolve.exports')>(() => require('resolve.exports'));
export const loadToml = createLazyLoader<typeof import('smol-toml')>(() => require('smol-toml'));
export const loadYaml = createLazyLoader<typeof import('yaml')>(() => require('yaml'));
export const loadEnvPaths = createLazyLoader<typeof import('env-paths')>(() => require('env-paths'));
export const loadIpaddr = createLazyLoader<typeof import('ipaddr.js')>(() => require('ipaddr.js'));
export const loadPQueue = createLazyLoader<typeof import('p-queue')>(() => require('p-queue'));
export const loadRe2 = createLazyLoader<typeof import('re2js')>(() => require('re2js'));
export const loadToughCookie = createLazyLoader<typeof import('tough-cookie')>(() => require('tough-cookie'));
export const loadUndici = createLazyLoader<typeof import('undici')>(() => require('undici'));
export const loadGithubSlugger = createLazyLoader<typeof import('github-slugger')>(() => require('github-slugger'));
export const loadJsYaml = createLazyLoader<typeof import('js-yaml')>(() => require('js-yaml'));
export const loadMarkdownIt = createLazyLoader<typeof import('markdown-it').default>(() => {
  // The bundle is built from its ES module, and Node.js loads its CommonJS one.
  const library = require('markdown-it') as { default?: unknown };
  return library.default ?? library;
});
