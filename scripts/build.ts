// Bundles the command, the API, the server, the extension and each lazily loaded library into dist/.
import fs from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';
import { emitDeclarations } from './declarations.ts';
import { formatThirdPartyNotices } from './notices.ts';
import { settingsFileSchema } from './settings-schema.ts';

const LIBRARY_LIST = 'server/src/libraries.ts';
const REQUIRE_CALL = /\brequire\('([^']+)'\)/g;
const librarySource = fs.readFileSync(LIBRARY_LIST, 'utf8');
const getBundleName = (library: string) => `lib/${library.replace(/\W+/g, '-').replace(/^-/, '')}`;
const libraries = Array.from(librarySource.matchAll(REQUIRE_CALL), ([, library]) => library!);

const separateLibraries: Plugin = {
  name: 'separate-libraries',
  setup(bundler) {
    const contents = librarySource
      .replace(/^.*\bcreateRequire\b.*$/gm, '')
      .replace(REQUIRE_CALL, (_, library: string) => `require('./${getBundleName(library)}.js')`);
    bundler.onLoad({ filter: /[\\/]server[\\/]src[\\/]libraries\.ts$/ }, () => ({ contents, loader: 'ts' }));
  },
};

/** The extension loads each of VS Code's language services on first use. */
const separateLanguageServices: Plugin = {
  name: 'separate-language-services',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/[\w-]+-service\.ts$/ }, ({ path, kind }) =>
      kind === 'entry-point' ? undefined : { path: path.replace(/\.ts$/, '.cjs'), external: true },
    );
  },
};

// CommonJS starts faster than a module, and VS Code's own Node.js is 24.
const common: BuildOptions = {
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node24',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  minify: true,
  sourcemap: process.argv.includes('--source-maps'),
  metafile: true,
  logLevel: 'warning',
};

fs.rmSync('dist', { recursive: true, force: true });
const results = await Promise.all([
  build({
    ...common,
    entryPoints: {
      cli: 'server/src/cli/start.ts',
      main: 'server/src/cli/main.ts',
      check: 'server/src/cli/commands/check-report.ts',
      commands: 'server/src/cli/commands/registry.ts',
      api: 'server/src/api/index.ts',
      server: 'server/src/lsp/server.ts',
      worker: 'server/src/node/workers/worker.ts',
    },
    external: ['./lib/*', './main.js', './check.js', './commands.js', './server.js'],
    plugins: [separateLibraries],
    define: { 'import.meta.dirname': '__dirname' },
    // Names stay, for profiles and bug reports.
    minify: false,
    minifySyntax: true,
    minifyWhitespace: true,
  }),
  build({
    ...common,
    entryPoints: Object.fromEntries(libraries.map((library) => [getBundleName(library), library])),
  }),
  build({
    ...common,
    entryPoints: {
      extension: 'client/src/extension.ts',
      'html-css-service': 'client/src/built-in/html-css-service.ts',
      'markdown-service': 'client/src/built-in/markdown-service.ts',
    },
    plugins: [separateLanguageServices],
    supported: { 'dynamic-import': false },
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
  }),
]);
emitDeclarations('dist/types');
fs.writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');
fs.writeFileSync('dist/hreflens.schema.json', `${JSON.stringify(settingsFileSchema, null, 2)}\n`);
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', formatThirdPartyNotices(results.map(({ metafile }) => metafile!)));
