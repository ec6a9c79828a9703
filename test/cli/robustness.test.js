// A failure of a file, a thread or the output gets a clear message and no false pass, in the command and the server.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { LspClient, toUri } from '../../bench/lsp-client.ts';
import { CLI } from '../support/command.js';
import { createScratchDirectory } from '../support/scratch.js';

const BROKEN = '<a href="gone.html">';
const PRELOAD = ['--require', path.join(import.meta.dirname, 'inject-fault.cjs')];

const runCli = (cli, cwd, args, options) =>
  spawnSync(process.execPath, [...PRELOAD, cli, ...args], { cwd, encoding: 'utf8', timeout: 50_000, ...options });

afterEach(() => delete process.env.HREFLENS_FAULT);

describe('a source that', () => {
  // A copy, which a user other than root may read wherever the checkout is.
  let installed;
  before(() => {
    installed = createScratchDirectory();
    fs.cpSync(path.dirname(CLI), installed(), { recursive: true });
    fs.chmodSync(installed(), 0o755);
  });
  after(() => installed[Symbol.dispose]());

  for (const { title, fault = '', name = 'bad.html', cause, createBadSource } of [
    {
      title: 'is deleted meanwhile',
      fault: 'deleted',
      cause: 'no such file',
      createBadSource: (file) => fs.writeFileSync(file, ''),
    },
    {
      title: 'cannot be read',
      fault: 'no root',
      cause: 'permission denied',
      createBadSource: (file) => fs.writeFileSync(file, '', { mode: 0 }),
    },
    { title: 'is a pipe', cause: 'it is a pipe', createBadSource: (file) => execFileSync('mkfifo', [file]) },
    {
      title: 'is binary',
      cause: 'it is binary',
      createBadSource: (file) => fs.writeFileSync(file, Buffer.from([1, 0, 0, 0, 2])),
    },
    {
      title: 'is in an unreadable directory',
      fault: 'no root',
      name: 'bad',
      cause: 'permission denied',
      createBadSource: (file) => fs.mkdirSync(file, { mode: 0 }),
    },
  ]) {
    const createFaultyWorkspace = () => {
      const toPath = createScratchDirectory({ 'a.html': '<a href="bad.html#x">\n', 'z.html': BROKEN });
      fs.chmodSync(toPath(), 0o755);
      createBadSource(toPath(name));
      process.env.HREFLENS_FAULT = fault;
      return toPath;
    };

    it(`${title} is named by the command, which checks the rest and fails`, () => {
      using toPath = createFaultyWorkspace();
      const { status, stdout, stderr } = runCli(installed('cli.js'), toPath(), ['check', '--format', 'json']);
      assert.match(stderr, new RegExp(`^hreflens: cannot read ${name}: ${cause}.*\n$`));
      assert.deepEqual([status, JSON.parse(stdout).problems.at(-1).file], [2, 'z.html']);
    });

    it(`${title} is named by the server, which checks the rest and answers`, async () => {
      using toPath = createFaultyWorkspace();
      await using client = await LspClient.start([...PRELOAD, installed('cli.js'), 'lsp'], toPath());
      const messages = [];
      client.connection.onNotification('window/showMessage', ({ message }) => messages.push(message));
      await client.settled();
      messages.push(...(client.diagnostics.get(toUri(toPath(name))) ?? []).map(({ message }) => message));
      assert.equal(messages.length, 1);
      assert.ok(messages[0].includes(cause), messages[0]);
      assert.equal(client.diagnostics.get(toUri(toPath('z.html')))[0].code, 'missing-file');
      const cursor = { textDocument: { uri: toUri(toPath('a.html')) }, position: { line: 0, character: 10 } };
      assert.match((await client.connection.sendRequest('textDocument/hover', cursor)).contents.value, /^`\/bad/);
    });
  }
});

describe('a loop of symbolic links', () => {
  it('is a missing file, or a directory that is walked once', async () => {
    const loops = { 'x.html': { linksTo: 'y.html' }, 'y.html': { linksTo: 'x.html' }, 'd/up': { linksTo: '..' } };
    using toPath = createScratchDirectory({ 'a.html': '<a href="d/up/d/up/a.html">\n<a href="x.html">', ...loops });
    const { problems, summary } = JSON.parse(runCli(CLI, toPath(), ['check', '--format', 'json']).stdout);
    assert.deepEqual([summary.files, problems.map(({ link }) => link)], [1, ['x.html']]);
    await using client = await LspClient.start([CLI, 'lsp'], toPath());
    await client.settled();
    assert.deepEqual(
      [...client.diagnostics.values()].flat().map(({ range }) => range.start.line),
      [1],
    );
  });
});

describe('worker threads', () => {
  const PAGES = 300;
  let toPath;
  let singleThreadResult;
  const runCheck = (fault) => {
    process.env.HREFLENS_FAULT = fault;
    return runCli(CLI, toPath(), ['check', '--format', 'json']);
  };
  before(() => {
    toPath = createScratchDirectory();
    for (let index = 0; index < PAGES; index++) {
      // The first pages in order are the sample of the site's size: large enough for three workers to start.
      const padding = 'x'.repeat(/^[01]/.test(index) ? 750_000 : 1000);
      const next = `${(index + 1) % PAGES}.html`;
      const links = `<a href="${next}#é${index + 1}"><a href="${next}#no${index}"><img src="${index % 7}.png">`;
      const suppressed = `\n<!-- hreflens-ignore -->\n${BROKEN}\n`;
      toPath.write(`${index}.html`, `<!doctype html><a name="é${index}">${padding}${links}${suppressed}`);
    }
    singleThreadResult = runCheck('one thread');
  });
  after(() => toPath[Symbol.dispose]());

  for (const fault of ['two threads', 'a worker exits', 'a worker throws']) {
    it(`give the result of one thread: ${fault}`, () => {
      const { status, stdout, stderr } = runCheck(fault);
      assert.equal(JSON.parse(singleThreadResult.stdout).problems.length, 2 * PAGES + 1);
      assert.deepEqual([status, stdout], [1, singleThreadResult.stdout]);
      // The command may finish before it receives the worker's error event.
      assert.match(stderr, /^(?:hreflens: a worker thread died .*\n)?$/);
    });
  }

  it('give the result of one thread: three workers', () => {
    const { status, stdout, stderr } = runCheck('four threads');
    assert.ok(fs.existsSync(toPath('worker-started-3')));
    assert.deepEqual([status, stdout, stderr], [1, singleThreadResult.stdout, '']);
  });

  it('may die under the server too', async () => {
    process.env.HREFLENS_FAULT = 'a worker exits';
    await using client = await LspClient.start([...PRELOAD, CLI, 'lsp'], toPath());
    await client.settled();
    assert.equal([...client.diagnostics.values()].flat().length, 2 * PAGES + 1);
  });
});

describe('output', () => {
  it('to a closed pipe ends quietly, with the correct status', async () => {
    using toPath = createScratchDirectory({ 'a.html': BROKEN.repeat(5000) });
    const child = spawn(process.execPath, [CLI, 'check', '--format', 'json'], { cwd: toPath() });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
    assert.deepEqual([status, stderr], [1, '']);
  });

  it('to a full disk is no pass, even if the message cannot be written either', function () {
    if (!fs.existsSync('/dev/full')) this.skip();
    using toPath = createScratchDirectory({ 'a.html': '' });
    const full = fs.openSync('/dev/full', 'w');
    const { status, stderr } = runCli(CLI, toPath(), ['check'], { stdio: ['ignore', full, 'pipe'] });
    const withoutStderr = runCli(CLI, toPath(), ['check'], { stdio: ['ignore', full, full] });
    fs.closeSync(full);
    assert.deepEqual([status, stderr], [2, 'hreflens: cannot write the output: no space left on device\n']);
    assert.equal(withoutStderr.status, 2);
  });
});
