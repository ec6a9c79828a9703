// Imports against the real compilers: a link is ok, with the same target, exactly when the compiler loads a file for it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as fc from 'fast-check';
import less from 'less';
import * as sass from 'sass';
import { nodeFileSystem } from '../../server/src/node/file-system.ts';
import { checkLink } from '../../server/src/resolver/check-link.ts';
import { LinkService } from '../../server/src/service/link-service.ts';
import { createTemporaryWorkspace } from '../support/directory.js';

const splitWords = (text) => text.trim().split(/\s+/);
const SCRIPTS = { scripts: { css: 'sass --load-path=shared src:dist && lessc --include-path=shared src/main.less' } };

/** Returns the path of the import's target, `broken`, or `not loaded` if it is left to the browser or optional. */
function resolveImport(directory, mainPath) {
  const service = new LinkService(nodeFileSystem);
  service.configure({ directories: [service.tree.getDirectoryNode(directory)], editorSettings: [] });
  const link = service.getDocument(service.tree.getFileNode(mainPath)).listLinks().at(-1);
  const { verdict, resolution, reason } = checkLink(link);
  if (!link.role.module || reason?.code === 'optional-import') return 'not loaded';
  return verdict === 'ok' ? resolution.target.path : verdict;
}

async function assertAgreement(mainName, input, compile) {
  const outcomes = new Set();
  const property = fc.asyncProperty(input, async ({ statement, paths, manifest = {} }) => {
    using workspace = createTemporaryWorkspace({
      ...Object.fromEntries([...paths, 'src/kit/other.txt', 'shared/other.txt'].map((filePath) => [filePath, ''])),
      'package.json': JSON.stringify(SCRIPTS),
      'node_modules/kit-package/package.json': JSON.stringify(manifest),
      [`src/${mainName}`]: statement,
    });
    const mainPath = path.join(workspace.directory, 'src', mainName);
    const expected = await compile(workspace.directory, mainPath, statement);
    fc.pre(expected !== 'ambiguous');
    assert.equal(resolveImport(workspace.directory, mainPath), expected);
    outcomes.add(path.isAbsolute(expected) ? 'ok' : expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 150, includeErrorInReport: true });
  assert.ok(outcomes.has('ok') && outcomes.has('broken'));
}

function compileSass(directory, mainPath) {
  try {
    const importers = [new sass.NodePackageImporter(directory)];
    const options = { importers, loadPaths: [path.join(directory, 'shared')], logger: sass.Logger.silent };
    const [, loadedUrl] = sass.compile(mainPath, options).loadedUrls;
    return loadedUrl ? fileURLToPath(loadedUrl) : 'not loaded';
  } catch (error) {
    // Of two candidates, which Sass rejects, hreflens takes the first.
    return /not clear which|multiple potential/.test(error.message) ? 'ambiguous' : 'broken';
  }
}

async function compileLess(directory, mainPath, statement) {
  const loadedPaths = [];
  class RecordingFileManager extends less.FileManager {
    async loadFile(...args) {
      const file = await super.loadFile(...args);
      loadedPaths.push(file.filename);
      return file;
    }
  }
  const plugin = { install: (_, manager) => manager.addFileManager(new RecordingFileManager()) };
  try {
    await less.render(statement, { filename: mainPath, paths: [path.join(directory, 'shared')], plugins: [plugin] });
    return loadedPaths[0] ?? 'not loaded';
  } catch {
    return 'broken';
  }
}

const combine = (templates, urls) =>
  fc
    .tuple(fc.constantFrom(...templates), fc.constantFrom(...splitWords(urls)))
    .map(([template, url]) => template.replace('URL', url));

const choosePaths = (directories, names) =>
  fc.subarray(
    directories.flatMap((directory) => splitWords(names).map((name) => `${directory}/${name}`)),
    { maxLength: 3 },
  );

describe('Sass imports', () => {
  const RULES = [
    '@use "URL" as module;',
    "@forward 'URL';",
    '@import "URL";',
    '@use "sass:meta"; @include meta.load-css("URL");',
    '@use "sass:meta" as m; a { @include m.load_css($url: "URL", $with: ()); }',
  ];

  it('find the file that Sass finds, beside the source or on a load path', () => {
    const statement = combine(
      [...RULES, '@import "URL" screen;', '@import url(URL);'],
      'kit/a ./kit/a kit/_a kit/a.scss kit/a.css kit/b/../a',
    );
    const names =
      'a.scss _a.scss a.sass a.css _a.import.scss a.import.css a/_index.scss a/index.import.scss a/index.css';
    return assertAgreement(
      'main.scss',
      fc.record({ statement, paths: choosePaths(['src/kit', 'shared/kit'], names) }),
      compileSass,
    );
  });

  it('follow pkg: URLs through a manifest as Sass does', () => {
    const manifest = fc.constantFrom(
      {},
      { main: 'lib/a.scss' },
      { sass: 'lib/a.scss', style: 'lib/a.css' },
      { style: './lib/a.css' },
      { exports: { '.': { sass: './lib/a.scss' }, './a': { style: './lib/a.css' } } },
      { exports: { '.': { import: './index.js' }, './_a.scss': './lib/a.scss' }, sass: 'lib/a.scss' },
      { exports: { './index.scss': './lib/a.scss', './a/_index.scss': './lib/a.css' } },
    );
    const paths = choosePaths(['node_modules/kit-package'], '_index.scss _a.scss a/index.scss').map((chosen) => [
      ...chosen,
      'node_modules/kit-package/lib/a.scss',
      'node_modules/kit-package/lib/a.css',
    ]);
    const statement = combine(RULES, 'pkg:kit-package pkg:kit-package/a pkg:kit-package/lib/a pkg:kit-package/b');
    return assertAgreement('main.scss', fc.record({ statement, paths, manifest }), compileSass);
  });
});

describe('Less imports', () => {
  it('find the file that Less finds, under each import option', () => {
    const options = [
      '',
      '(less)',
      '(css)',
      '(inline)',
      '(reference)',
      '(optional)',
      '(once, less)',
      '(css, less)',
      '(multiple, optional)',
    ];
    const templates = options.flatMap((option) =>
      ['"URL"', 'url(URL)', "url('URL') screen"].map((url) => `@import ${option} ${url};`),
    );
    const statement = combine(templates, 'kit/a ./kit/a kit/a.less kit/a.css kit/a.v1 kit/a?v=1');
    const paths = choosePaths(['src/kit', 'shared/kit'], 'a.less a.css a.v1.less _a.less');
    return assertAgreement('main.less', fc.record({ statement, paths }), compileLess);
  });
});
