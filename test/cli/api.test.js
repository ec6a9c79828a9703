// The Node.js API, imported by the package's name.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { check, listLinks, planConversion, planMove } from 'hreflens';
import { runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { takeSnapshot } from '../support/snapshot.js';

const CHECKOUT = path.resolve(import.meta.dirname, '../..');
const FILES = {
  'index.html': '<!doctype html><a href="abuot.html">a</a>\n<a href="about.html#x"></a><a href="#"></a>',
  'about.html': '<!doctype html><a href="https://example.com/">b</a>',
  'notes.pug': '',
};

const createPages = (count, name) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.html`, `<a href="${name}${index}.html">`]));

const readJsonOutput = async (directory, ...args) =>
  JSON.parse((await runCommand(directory, ...args, '--format', 'json')).stdout);

describe('the API', () => {
  it("returns the command's JSON data", async () => {
    using site = createTemporaryWorkspace(FILES);
    const cwd = site.directory;
    assert.deepEqual(await check({ cwd, level: 'hint' }), await readJsonOutput(cwd, 'check', '--level', 'hint'));
    assert.deepEqual(await listLinks({ cwd }), await readJsonOutput(cwd, 'links'));
    const { links } = await listLinks({ cwd, target: 'about.html', paths: ['index.html'] });
    assert.deepEqual(
      links.map(({ link }) => link),
      ['about.html#x'],
    );
  });

  it('plans a move and a conversion, and changes no file', async () => {
    using site = createTemporaryWorkspace(FILES);
    const [cwd, before] = [site.directory, takeSnapshot(site.directory)];
    const moved = await planMove({ cwd, from: 'about.html', to: 'team/' });
    assert.deepEqual(moved, await readJsonOutput(cwd, 'mv', 'about.html', 'team/', '--dry-run'));
    assert.deepEqual(moved.moves, [{ from: 'about.html', to: 'team/about.html' }]);
    const { creations } = await planMove({ cwd, from: 'about.html', to: 'team/', redirect: true });
    assert.equal(creations[0].file, 'about.html');
    const { edits } = await planConversion({ cwd, to: 'root-relative' });
    assert.deepEqual(edits.at(-1), { file: 'index.html', line: 2, column: 10, endLine: 2, endColumn: 10, text: '/' });
    await assert.rejects(planMove({ cwd, from: [], to: 'team' }), /"from" must be a path/);
    for (const url of ['ftp://user:hunter2@example.com/', ['https://example.com/?token=hunter2']]) {
      await assert.rejects(
        check({ cwd, url }),
        ({ message }) => message.includes('***') && !message.includes('hunter2'),
      );
    }
    await assert.rejects(planConversion({ cwd, to: 'short' }), /"to" must be one of relative/);
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it('rejects with an error that names the cause', async () => {
    using site = createTemporaryWorkspace(FILES);
    const cwd = site.directory;
    await assert.rejects(check({ cwd, paths: ['nowhere'] }), /no such file or directory: nowhere/);
    await assert.rejects(check({ cwd, paths: 'index.html' }), /"paths" must be an array of strings, but it is 'index/);
    await assert.rejects(check({ cwd, level: 'loud' }), /"level" must be one of error/);
    await assert.rejects(check({ cwd, host: 'iis' }), /host must be one of/);
    await assert.rejects(check(cwd), /must be an object/);
    await assert.rejects(check(null), /must be an object/);
    await assert.rejects(planMove(), /must be an object/);
    await assert.rejects(check({ cwd, root: 3 }), /"root" must be a string, but it is 3/);
  });

  it('rejects with the reason of a signal that is aborted before or during the call', async () => {
    using site = createTemporaryWorkspace({ '0.html': '\0', '1.html': '\0' });
    const reason = new Error('stop');
    await assert.rejects(check({ cwd: site.directory, signal: AbortSignal.abort(reason) }), reason);
    const abortedOptions = { cwd: site.directory, signal: AbortSignal.abort(reason) };
    await assert.rejects(planMove({ ...abortedOptions, from: '0.html', to: '2.html' }), reason);
    await assert.rejects(planConversion({ ...abortedOptions, to: 'relative' }), reason);
    const controller = new AbortController();
    const warnings = [];
    const onWarning = (message) => {
      warnings.push(message);
      controller.abort(reason);
    };
    await assert.rejects(check({ cwd: site.directory, signal: controller.signal, onWarning }), reason);
    assert.equal(warnings.length, 1);
  });

  it('keeps two concurrent calls apart', async () => {
    using first = createTemporaryWorkspace(createPages(300, 'first'));
    using second = createTemporaryWorkspace(createPages(300, 'second'));
    const options = [{ cwd: first.directory }, { cwd: second.directory, url: 'https://second.test/' }];
    const sequential = [await check(options[0]), await check(options[1])];
    assert.deepEqual(await Promise.all(options.map((each) => check(each))), sequential);
    assert.equal(sequential[1].problems[0].resolved, 'https://second.test/second0.html');
  });

  it('prints nothing and changes no process-wide state', () => {
    using site = createTemporaryWorkspace({ ...FILES, 'binary.html': '\0' });
    const program = `
      import assert from 'node:assert/strict';
      import { getCompileCacheDir } from 'node:module';
      import v8 from 'node:v8';
      const getState = () => [process.cwd(), process.exitCode, { ...process.env }, process.eventNames(),
        Object.keys(globalThis), Error.stackTraceLimit, getCompileCacheDir(), v8.cachedDataVersionTag()];
      const before = getState();
      const { check } = await import('hreflens');
      const { notices } = await check({ cwd: ${JSON.stringify(site.directory)} });
      assert.deepEqual(notices.map(({ code }) => code), ['unreadable', 'unsupported-type']);
      assert.deepEqual(getState(), before);`;
    const options = { cwd: CHECKOUT, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], options);
    assert.deepEqual([stdout, stderr, status], ['', '', 0]);
  });

  it('ships declarations that refer to no other file', () => {
    const args = ['node_modules/typescript/bin/tsc', '--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext'];
    const entryPoint = 'dist/types/server/src/api/index.d.ts';
    const { status, stdout } = spawnSync(process.execPath, [...args, entryPoint], { cwd: CHECKOUT, encoding: 'utf8' });
    assert.deepEqual([stdout, status], ['', 0]);
  });

  it('runs the example build script', () => {
    using site = createTemporaryWorkspace(FILES);
    const script = path.join(CHECKOUT, 'examples/api/check-links.js');
    const run = (file) => spawnSync(process.execPath, [script, file], { cwd: site.directory, encoding: 'utf8' });
    const { status, stdout, stderr } = run('.');
    assert.match(stderr, /^index\.html:1: .*abuot.*about\.html/);
    assert.deepEqual([stdout, status, run('about.html').status], ['4 links, 2 broken\n', 1, 0]);
  });
});
