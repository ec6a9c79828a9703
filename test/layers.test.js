// Holds the import rules of docs/architecture.md.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

const ENGINE = [
  'text',
  'url',
  'query',
  'fs',
  'languages',
  'index',
  'hosting',
  'frameworks',
  'site',
  'resolver',
  'rules',
  'features',
];
const ENTRY_POINTS = ['lsp', 'cli', 'api'];
const LAYERS = [...ENGINE, 'service', 'node', ...ENTRY_POINTS];
/** These import no layer, and any layer may import them. */
const UNLAYERED_FILES = ['libraries.ts', 'version.ts'];
/** What an entry point may import, besides its own directory and shared/. */
const ENTRY_POINT_DEPENDENCIES = ['service', 'node', '..', ...UNLAYERED_FILES];
const TYPE_IMPORT = /^(?:import|export) type [^;]*;/gm;
const SPECIFIER = /(?:\bfrom |\bimport\(|\brequire\(|\bgetBuiltinModule\()'([^']+)'/g;

function listImports(directory, ignoredPattern = /$^/) {
  const root = path.join(import.meta.dirname, '..', directory);
  const files = fs.readdirSync(root, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const getLayer = (file) => file.split(path.sep)[0];
  const imports = files.flatMap((file) =>
    Array.from(
      fs.readFileSync(path.join(root, file), 'utf8').replace(ignoredPattern, '').matchAll(SPECIFIER),
      ([, specifier]) => ({
        file,
        specifier,
        from: getLayer(file),
        to: specifier.startsWith('.') ? getLayer(path.join(file, '..', specifier)) : undefined,
      }),
    ),
  );
  assert.notEqual(imports.length, 0);
  return imports;
}

/** Returns each file that imports itself through other files. A type import loads nothing, and is not counted. */
function listCyclicFiles(directory) {
  const imports = listImports(directory, TYPE_IMPORT).filter(({ to }) => to !== undefined);
  const importsByFile = Map.groupBy(imports, ({ file }) => file);
  const listTargets = (file) =>
    (importsByFile.get(file) ?? []).map(({ specifier }) => path.join(file, '..', specifier));
  return [...importsByFile.keys()].filter((file) => {
    const reachable = new Set(listTargets(file));
    for (const target of reachable) for (const next of listTargets(target)) reachable.add(next);
    return reachable.has(file);
  });
}

describe('the layers', () => {
  const server = listImports('server/src');
  const assertNone = (imports, breaksRule) =>
    assert.deepEqual(
      imports.filter(breaksRule).map(({ file, specifier }) => `${file} imports ${specifier}`),
      [],
    );

  it('contain every file of the server', () => {
    assertNone(server, ({ from }) => ![...LAYERS, ...UNLAYERED_FILES].includes(from));
  });

  it('import only earlier layers', () => {
    assertNone(server, ({ from, to }) => LAYERS.indexOf(to) > LAYERS.indexOf(from));
  });

  it('have no import cycle', () => {
    const cyclicFiles = ['server/src', 'client/src', 'shared'].flatMap((directory) => listCyclicFiles(directory));
    assert.deepEqual(cyclicFiles, []);
  });

  it('have no entry point that bypasses the service', () => {
    assertNone(
      server,
      ({ from, to = from }) => ENTRY_POINTS.includes(from) && ![from, ...ENTRY_POINT_DEPENDENCIES].includes(to),
    );
  });

  it('have no entry point that imports another', () => {
    assertNone(server, ({ from, to }) => from !== to && ENTRY_POINTS.includes(to));
  });

  it('use the file system and threads only in node/', () => {
    assertNone(
      server,
      ({ from, specifier }) => from !== 'node' && /^(?:node:)?(?:fs|worker_threads)\b/.test(specifier),
    );
  });

  it('use the protocol only in lsp/', () => {
    assertNone(server, ({ from, specifier }) => from !== 'lsp' && specifier.startsWith('vscode-languageserver'));
  });

  it('use the network only in node/http/', () => {
    assertNone(
      server,
      ({ file, specifier }) =>
        !file.startsWith('node/http/') && /^node:(?:https?|http2|net|tls|dgram|dns)\b/.test(specifier),
    );
  });

  it('have no means to run a program', () => {
    assertNone(server, ({ specifier }) => /^node:(?:child_process|vm)\b/.test(specifier));
  });

  it('keep the engine out of the extension', () => {
    assertNone(listImports('client/src'), ({ specifier }) => specifier.includes('server/src'));
  });
});
