// Installs the npm package as a user would. This takes the registry and a minute, so `npm test` leaves it out.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeFiles } from '../support/directory.js';

const CHECKOUT = path.resolve(import.meta.dirname, '../..');
const TYPESCRIPT_PROGRAM = `
  import { check, listLinks, planConversion, planMove, type Level, type Problem } from 'hreflens';
  const problems: Problem[] = (await check({ paths: ['.'], signal: AbortSignal.timeout(60_000) })).problems;
  const { links } = await listLinks();
  const moved = await planMove({ from: 'index.html', to: 'home.html' });
  const converted = await planConversion({ to: 'relative' });
  console.log(problems[0].code, links.length, moved.edits.length, converted.edits.length);
  // @ts-expect-error The declarations must not degrade to any.
  export const level: Level = 'loud';
  // @ts-expect-error
  export const line: string = problems[0].line;
`;

describe('the npm package', function () {
  this.timeout(600_000);
  let project;
  beforeEach(() => (project = fs.mkdtempSync(path.join(os.tmpdir(), 'hreflens-install-'))));
  afterEach(() => fs.rmSync(project, { recursive: true, force: true }));

  const runNpm = (...args) =>
    execFileSync('npm', [...args, '--prefix', project], { cwd: project, encoding: 'utf8', stdio: 'pipe' });

  const runNode = (...args) => spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });

  const SOURCES = {
    'a tarball': () => path.join(project, runNpm('pack', CHECKOUT, '--silent').trim().split('\n').at(-1)),
    'a git URL': () => `git+${pathToFileURL(CHECKOUT).href}`,
  };

  for (const [name, source] of Object.entries(SOURCES)) {
    it(`installs from ${name}, runs the command, and type-checks and runs a program that uses the API`, () => {
      runNpm('install', source());
      const installed = path.join(project, 'node_modules/hreflens');
      const isDocument = (file) => file.endsWith('.md');
      assert.deepEqual(
        fs.readdirSync(installed).filter((file) => !isDocument(file)),
        ['LICENSE', 'dist', 'package.json'],
      );
      assert.match(fs.readFileSync(path.join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /^parse5 \d/m);

      fs.writeFileSync(path.join(project, 'hreflens.json'), '{} // read by a library that loads on demand');
      fs.writeFileSync(path.join(project, 'index.html'), '<!doctype html><a href="#">A</a><img src="gone.png">');
      const command = path.join(project, 'node_modules/.bin/hreflens');
      const { status, stdout } = spawnSync(command, ['check', '--format', 'json'], { cwd: project, encoding: 'utf8' });
      assert.equal(status, 1);
      assert.deepEqual(
        JSON.parse(stdout).problems.map(({ code, link }) => [code, link]),
        [['missing-file', 'gone.png']],
      );

      fs.writeFileSync(path.join(project, 'program.mts'), TYPESCRIPT_PROGRAM);
      const compilerArguments = ['--noEmit', '--strict', '--module', 'nodenext', '--types', '', 'program.mts'];
      const compiled = runNode(path.join(CHECKOUT, 'node_modules/typescript/bin/tsc'), ...compilerArguments);
      assert.deepEqual([compiled.status, compiled.stdout], [0, '']);
      assert.equal(runNode('program.mts').stdout, 'missing-file 2 0 0\n');
    });
  }

  it('runs the example plugin in a Vite build', () => {
    runNpm('install', SOURCES['a tarball'](), 'vite@8');
    fs.copyFileSync(path.join(CHECKOUT, 'examples/api/vite-plugin-hreflens.js'), path.join(project, 'plugin.mjs'));
    writeFiles(project, {
      'vite.config.mjs': "import hreflens from './plugin.mjs';\nexport default { plugins: [hreflens()] };",
      'index.html': '<!doctype html><a href="/about.html">About</a><script type="module" src="/main.js"></script>',
      'main.js': 'document.title = "Home";',
      'public/about.html': '<!doctype html><img src="logo.png">',
    });
    const build = () => runNode('node_modules/vite/bin/vite.js', 'build');
    const failed = build();
    assert.match(failed.stderr, /dist\/about\.html:1: .*\/logo\.png/);
    assert.equal(failed.status, 1);
    writeFiles(project, { 'public/logo.png': '' });
    assert.equal(build().status, 0);
  });
});
