// The protocol's side of the server: directories, settings, progress, cancellation, and its life.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mock } from 'node:test';
import {
  CancellationTokenSource,
  createMessageConnection,
  ErrorCodes,
  LSPErrorCodes,
} from 'vscode-languageserver/node';
import { CLI } from '../support/command.js';
import { CHANGED, CREATED, Editor, toUri } from '../support/editor.js';
import { createMemoryFileSystem } from '../support/memory-file-system.js';
import { createScratchDirectory } from '../support/scratch.js';

const BROKEN = '<a href="gone.html">';
const start = (directories, files, options) =>
  Editor.start(directories, { fileSystem: createMemoryFileSystem(files), ...options });
const createManyPages = () =>
  Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`/w/${index}.html`, BROKEN]));
const listMessages = (editor) => editor.listReceived('window/showMessage').map(({ message }) => message);

describe("a client's watcher", () => {
  afterEach(() => mock.timers.reset());

  it('may start late, and what it missed is still seen', async () => {
    using toPath = createScratchDirectory({ 'a.html': BROKEN });
    mock.timers.enable({ apis: ['setTimeout'] });
    await using editor = await Editor.start([toPath()]);
    assert.deepEqual(await editor.getCodes(toPath('a.html')), ['missing-file']);
    toPath.write('gone.html', '');
    assert.deepEqual(await editor.getCodes(toPath('a.html')), ['missing-file']);
    mock.timers.tick(10_000);
    assert.deepEqual(await editor.getCodes(toPath('a.html')), []);
  });
});

describe('workspace folders', () => {
  const files = { '/a/x.html': '<a href="/y.html">', '/b/x.html': '<a href="/y.html">', '/b/y.html': '' };

  it('are each a site, with settings of their own', async () => {
    const settings = (uri) => (uri === toUri('/a') ? { rules: { 'missing-file': 'warning' } } : {});
    await using editor = await start(['/a', '/b'], files, { settings });
    assert.deepEqual([await editor.getCodes('/a/x.html'), await editor.getCodes('/b/x.html')], [['missing-file'], []]);
    assert.equal(editor.diagnostics.get(toUri('/a/x.html'))[0].severity, 2);
  });

  it('may be nested, and the innermost governs', async () => {
    const settings = (uri) => (uri === toUri('/w/in') ? { ignore: ['gone.html'] } : {});
    await using editor = await start(['/w', '/w/in'], { '/w/x.html': BROKEN, '/w/in/x.html': BROKEN }, { settings });
    assert.deepEqual(
      [await editor.getCodes('/w/x.html'), await editor.getCodes('/w/in/x.html')],
      [['missing-file'], []],
    );
  });

  it('have their problems cleared when they are removed', async () => {
    await using editor = await start(['/a', '/b'], files);
    assert.deepEqual(await editor.getCodes('/a/x.html'), ['missing-file']);
    const event = { added: [], removed: [{ uri: 'file:///a/', name: 'a' }] };
    await editor.notify('workspace/didChangeWorkspaceFolders', { event });
    assert.deepEqual(await editor.getCodes('/a/x.html'), []);
  });

  it('may be a symbolic link', async () => {
    using toPath = createScratchDirectory({ 'real/a.html': BROKEN, site: { linksTo: 'real' } });
    await using editor = await Editor.start([toPath('site')]);
    assert.deepEqual(await editor.getCodes(toPath('site/a.html')), ['missing-file']);
    toPath.write('real/gone.html', '');
    await editor.reportFileEvents([toPath('site/gone.html'), CREATED]);
    assert.deepEqual(await editor.getCodes(toPath('site/a.html')), []);
  });

  it('default to rootUri if the list is empty', async () => {
    await using editor = await start([], files, { rootUri: toUri('/a') });
    assert.deepEqual(await editor.getCodes('/a/x.html'), ['missing-file']);
  });

  it('are not needed to check an open file', async () => {
    await using editor = await start([], files);
    await editor.type('/b/x.html', `<a href="y.html">${BROKEN}`);
    assert.deepEqual(await editor.getCodes('/b/x.html'), ['missing-file']);
    assert.deepEqual([...editor.diagnostics.keys()], [toUri('/b/x.html')]);
  });
});

describe('an untitled buffer', () => {
  it('has its own ids and no address, and leaves nothing behind', async () => {
    await using editor = await start(['/w'], { '/w/a.html': '' });
    await editor.type('untitled:Untitled-1', `<p id=a><a href="#a"><a href="#b">${BROKEN}`, 'html');
    assert.deepEqual(await editor.getCodes('untitled:Untitled-1'), ['missing-fragment']);
    await editor.close('untitled:Untitled-1');
    assert.deepEqual(await editor.getCodes('untitled:Untitled-1'), []);
  });
});

describe('Windows', () => {
  for (const [root, directoryUri, openUri] of [
    ['C:/My Site', 'file:///c%3A/My%20Site', 'file:///C:/My%20Site/a.html'],
    ['C:/My Site', 'file:///C:/My%20Site/', 'file:///c%3A/My%20Site/a.html'],
    ['C:', 'file:///c%3A/', 'file:///c:/a.html'],
    ['//server/share/site', 'file://SERVER/share/site', 'file://server/share/site/a.html'],
    ['//server/share', 'file:////server/share', 'file://Server/share/a.html'],
  ]) {
    it(`finds ${openUri} in ${directoryUri}`, async () => {
      const files = { [`${root}/a.html`]: '', [`${root}/d/b.html`]: '<p id=b><a href="../a.html#new">' };
      await using editor = await start([directoryUri], files);
      assert.deepEqual(await editor.getCodes(`${root}/d/b.html`), ['missing-fragment']);
      const location = await editor.requestAt('definition', openUri, `<p id=new><a href="/d/b.html#b‸">${BROKEN}`);
      assert.equal(location.uri, toUri(`${root}/d/b.html`));
      assert.deepEqual(
        [await editor.getCodes(`${root}/d/b.html`), await editor.getCodes(openUri)],
        [[], ['missing-file']],
      );
      files[`${root}/gone.html`] = '';
      await editor.reportFileEvents([openUri.replace('a.html', 'gone.html'), CREATED]);
      assert.deepEqual(await editor.getCodes(openUri), []);
    });
  }
});

describe('background work', () => {
  it('reports its progress', async () => {
    await using editor = await start(['/w'], createManyPages());
    await editor.waitUntilSettled();
    assert.match(
      editor
        .listReceived('$/progress')
        .map(({ kind }) => kind)
        .join(' '),
      /^begin (?:report )+end$/,
    );
  });

  it('does not wait for a client that never agrees to progress', async () => {
    const answers = { 'window/workDoneProgress/create': () => new Promise(() => {}) };
    await using editor = await start(['/w'], createManyPages(), { answers });
    assert.deepEqual(await editor.getCodes('/w/299.html'), ['missing-file']);
  });

  it('lets a hover pass, and a waiting request be cancelled', async () => {
    await using editor = await start(['/w'], createManyPages(), { sliceMs: 0 });
    const source = new CancellationTokenSource();
    const waiting = editor.request('hreflens/brokenLinks', {}, source.token);
    const hover = await editor.requestAt('hover', '/w/0.html', '<a href="1.html‸">');
    source.cancel();
    await assert.rejects(waiting, { code: LSPErrorCodes.RequestCancelled });
    assert.match(hover.contents.value, /^`\/1\.html`/);
    assert.ok(editor.diagnostics.size < 299);
  });

  it('pushes diagnostics without a request, also after a change during indexing', async () => {
    await using editor = await start(['/w'], createManyPages(), { sliceMs: 0 });
    await editor.waitForMessage('textDocument/publishDiagnostics');
    await editor.type('/w/0.html', '');
    await editor.waitForMessage('hreflens/changed');
    await editor.type('/w/0.html', BROKEN);
    assert.deepEqual(await editor.waitForMessage('hreflens/changed'), {});
    assert.equal(editor.diagnostics.get(toUri('/w/0.html')).length, 1);
  });

  it('names a source whose check throws, and goes on', async () => {
    // Site inference does not sample a hidden directory, so no other source depends on the failing one.
    const page = `<!doctype html><html>${BROKEN}</html>`;
    const files = { '/w/a.html': page, '/w/.bad/b.html': page, '/w/z/z.html': page };
    const fileSystem = createMemoryFileSystem({ ...files, '/w/.bad/hreflens.json': '{"root": "trap"}' });
    const { stat } = fileSystem;
    fileSystem.stat = (path) => (path.endsWith('/trap') ? assert.fail('an internal error') : stat(path));
    await using editor = await Editor.start(['/w'], { fileSystem });
    await editor.waitUntilSettled();
    const codes = await Promise.all(Object.keys(files).map((name) => editor.getCodes(name)));
    assert.deepEqual(codes, [['missing-file'], ['unreadable'], ['missing-file']]);
    assert.equal(editor.listReceived('window/logMessage').length, 1);
  });
});

describe('bad settings', () => {
  it('are shown in their file until they are fixed', async () => {
    const files = { '/w/a.html': BROKEN, '/w/hreflens.json': '{\n  "rot": "."\n}' };
    await using editor = await start(['/w'], files);
    assert.deepEqual(await editor.getCodes('/w/a.html'), ['missing-file']);
    const [{ range, message }] = editor.diagnostics.get(toUri('/w/hreflens.json'));
    assert.deepEqual(
      [range.start, message],
      [{ line: 1, character: 2 }, '"rot" is not a known key; did you mean "root"?'],
    );
    files['/w/hreflens.json'] = '{}';
    await editor.reportFileEvents(['/w/hreflens.json', CHANGED]);
    assert.deepEqual(await editor.getCodes('/w/hreflens.json'), []);
  });

  it('from the editor get a message each, once', async () => {
    const settings = () => ({ host: 'iis', inlayHints: 'no' });
    await using editor = await start(['/w'], { '/w/a.html': BROKEN }, { settings });
    await editor.waitUntilSettled();
    await editor.type('/w/a.html', BROKEN);
    assert.deepEqual(await editor.getCodes('/w/a.html'), ['missing-file']);
    assert.deepEqual(
      listMessages(editor).map((text) => /"(\w+)" must be/.exec(text)[1]),
      ['inlayHints', 'host'],
    );
  });
});

describe('malformed messages', () => {
  it('get an error or nothing, and the server goes on', async () => {
    await using editor = await start(['/w'], { '/w/a.html': BROKEN });
    const textDocument = { uri: toUri('/w/a.html') };
    await assert.rejects(editor.request('textDocument/hover', {}));
    await assert.rejects(editor.request('hreflens/nothing', {}), { code: ErrorCodes.MethodNotFound });
    await assert.rejects(editor.request('hreflens/convert', { form: 'sideways' }), /must be one of/);
    const position = { line: 99, character: 99 };
    assert.equal(await editor.request('textDocument/hover', { textDocument, position }), null);
    await editor.notify('textDocument/didOpen', { textDocument: { uri: toUri('/w/b.html') } });
    await editor.notify('textDocument/didChange', { textDocument, contentChanges: [{ text: 'never opened' }] });
    await editor.notify('workspace/didChangeWatchedFiles', { changes: [{}, { uri: 'file:' }, { uri: '%' }] });
    await editor.notify('workspace/didChangeConfiguration', { settings: 7 });
    await editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [{ uri: 5 }], removed: [] } });
    await editor.type('/w/c.html', BROKEN);
    assert.deepEqual(
      [await editor.getCodes('/w/a.html'), await editor.getCodes('/w/c.html')],
      [['missing-file'], ['missing-file']],
    );
  });
});

describe('the process', () => {
  async function getExitStatus(endSession) {
    const server = spawn(process.execPath, [CLI, 'lsp']);
    const connection = createMessageConnection(server.stdout, server.stdin);
    const exited = once(server, 'exit');
    connection.listen();
    await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    await endSession(connection, server).catch((error) => {
      server.kill();
      throw error;
    });
    return (await exited)[0];
  }

  it('answers -32002 before initialize, and refuses a second one', async () => {
    const server = spawn(process.execPath, [CLI, 'lsp']);
    using _ = server;
    const connection = createMessageConnection(server.stdout, server.stdin);
    connection.listen();
    for (const method of ['textDocument/hover', 'hreflens/settled', 'shutdown']) {
      await assert.rejects(connection.sendRequest(method), { code: -32002 });
    }
    const initialize = () => connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {} });
    await initialize();
    await assert.rejects(initialize(), { code: ErrorCodes.InvalidRequest });
  });

  it('refuses requests after shutdown, and exits with 0', async () => {
    const status = await getExitStatus(async (connection) => {
      await connection.sendRequest('shutdown');
      await assert.rejects(connection.sendRequest('hreflens/settled', {}), { code: ErrorCodes.InvalidRequest });
      await connection.sendNotification('exit');
    });
    assert.equal(status, 0);
  });

  it('exits with 1 if there was no shutdown, or its client is gone', async () => {
    assert.equal(await getExitStatus((connection) => connection.sendNotification('exit')), 1);
    assert.equal(await getExitStatus(async (_, server) => server.stdin.end()), 1);
  });
});
