// Features whose answers depend on what the client can do, or on the editor's own settings.
import assert from 'node:assert/strict';
import { Editor, toUri, WATCHING } from '../support/editor.js';
import { createMemoryFileSystem } from '../support/memory-file-system.js';

const FILES = {
  '/w/index.html': '',
  '/w/a.html': '<a href="d/b.html#x">',
  '/w/d/b.html': '<title>*B*</title>\n<p id="x">',
};
const A = toUri('/w/a.html');
const MOVE = { files: [{ oldUri: toUri('/w/d/b.html'), newUri: toUri('/w/d/c.html') }] };
const WHOLE = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };

const start = (options) => Editor.start(['/w'], { fileSystem: createMemoryFileSystem(FILES), ...options });
const listNewTexts = (edit) =>
  edit && edit.documentChanges.flatMap(({ edits = [] }) => edits.map(({ newText }) => newText));

describe('updateLinksOnMove', () => {
  for (const [updateLinksOnMove, answer, follows] of [
    [undefined, undefined, true],
    ['never', undefined, false],
    ['prompt', 'Update', true],
    ['prompt', 'Leave', false],
  ]) {
    it(`${updateLinksOnMove ?? 'by default'} ${answer ?? ''}`, async () => {
      const answers = { 'window/showMessageRequest': ({ actions }) => actions.find(({ title }) => title === answer) };
      await using editor = await start({ settings: () => ({ updateLinksOnMove }), answers });
      const edit = await editor.request('workspace/willRenameFiles', MOVE);
      assert.equal(listNewTexts(edit)?.length ?? 0, follows ? 1 : 0);
      assert.equal(editor.listReceived('window/showMessageRequest').length, answer ? 1 : 0);
    });
  }
});

describe('F2 on a path', () => {
  const rename = (editor) => editor.requestAt('rename', '/w/a.html', '<a href="d/b‸.html#x">', { newName: 'd/c.html' });

  it('sends the edits, then the move, for a client that never asks about moves', async () => {
    await using editor = await start();
    const { documentChanges } = await rename(editor);
    assert.equal(documentChanges[0].textDocument.uri, A);
    assert.deepEqual(documentChanges.slice(1), [{ kind: 'rename', ...MOVE.files[0] }]);
  });

  it('does not send them again to a client that asks once it has applied them', async () => {
    await using editor = await start();
    await rename(editor);
    await editor.type('/w/a.html', '<a href="d/c.html#x">');
    assert.equal(await editor.request('workspace/willRenameFiles', MOVE), null);
  });

  it('follows the same move later, if the rename was not applied', async () => {
    await using editor = await start();
    const edit = await rename(editor);
    assert.deepEqual(listNewTexts(await editor.request('workspace/willRenameFiles', MOVE)), listNewTexts(edit));
  });

  it('is refused for a client that cannot rename files', async () => {
    await using editor = await start({ capabilities: {} });
    await assert.rejects(rename(editor), /cannot create or rename files/);
  });
});

describe('document links', () => {
  it('open a file at once, and an id when they are resolved', async () => {
    await using editor = await start();
    const links = await editor.requestAt(
      'documentLink',
      '/w/a.html',
      '‸<a href=/d/b.html><a href=d/b.html#x><a href=gone>',
    );
    assert.deepEqual(
      links.map(({ target }) => target),
      [toUri('/w/d/b.html'), undefined],
    );
    assert.equal((await editor.request('documentLink/resolve', links[1])).target, `${toUri('/w/d/b.html')}#L2,8`);
  });
});

describe('inlay hints', () => {
  it('show where a relative link leads, once they are turned on', async () => {
    const workspace = { ...WATCHING.workspace, inlayHint: { refreshSupport: true } };
    await using editor = await start({ capabilities: { workspace } });
    const getHints = () =>
      editor.requestAt('inlayHint', '/w/d/b.html', '‸<a href=../a.html><a href=/a.html>', { range: WHOLE });
    assert.deepEqual(await getHints(), []);
    editor.settings = () => ({ inlayHints: true });
    await editor.notify('workspace/didChangeConfiguration', { settings: null });
    assert.deepEqual(await getHints(), [
      { position: { line: 0, character: 17 }, label: '→ /a.html', paddingLeft: true },
    ]);
    assert.equal(editor.listReceived('workspace/inlayHint/refresh').length, 1);
  });
});

describe('the convert command', () => {
  const convert = (editor, ...args) =>
    editor.request('workspace/executeCommand', { command: 'hreflens.server.convert', arguments: args });

  it('has the client edit a file, or the workspace', async () => {
    await using editor = await start();
    await convert(editor, 'rootRelative', A);
    await convert(editor, 'rootRelative');
    const edited = editor
      .listReceived('workspace/applyEdit')
      .map(({ edit }) => edit.documentChanges[0].textDocument.uri);
    assert.deepEqual(edited, [A, A]);
  });

  it('reports why it failed', async () => {
    await using editor = await start({ answers: { 'workspace/applyEdit': () => ({ applied: false }) } });
    await assert.rejects(convert(editor, 'absolute'), /no known URL/);
    await assert.rejects(convert(editor, 'rootRelative'), /did not apply/);
    await assert.rejects(editor.request('workspace/executeCommand', { command: 'other' }), /must be one of/);
  });
});

describe('a client with few capabilities', () => {
  const capabilities = { textDocument: { codeAction: WATCHING.textDocument.codeAction } };

  it('gets a hover without markup', async () => {
    await using editor = await start({ capabilities });
    const { contents } = await editor.requestAt('hover', '/w/a.html', '<a href="d/b.html?**`\\‸">');
    assert.equal(contents.kind, 'plaintext');
    assert.match(contents.value, /^\/d\/b\.html\?\*\*`\\\n\nTarget d\/b\.html · \*B\*\n/);
  });

  it('gets plain changes, no fix that creates a file, and no request', async () => {
    await using editor = await start({ capabilities });
    const actions = await editor.requestAt('codeAction', '/w/a.html', '‸<a href="d/bb.html">', {
      range: WHOLE,
      context: {},
    });
    assert.ok(actions.length > 0);
    for (const { edit } of actions) assert.deepEqual(Object.keys(edit.changes), [A]);
    await editor.waitUntilSettled();
    const methods = new Set(editor.received.map(({ method }) => method));
    assert.deepEqual(methods, new Set(['textDocument/publishDiagnostics', 'hreflens/changed']));
  });

  it('may send its settings instead of being asked', async () => {
    await using editor = await start({ capabilities, initializationOptions: { ignore: ['gone'] } });
    await editor.type('/w/a.html', '<a href=gone>');
    assert.deepEqual(await editor.getCodes('/w/a.html'), []);
    await editor.notify('workspace/didChangeConfiguration', { settings: { hreflens: {} } });
    assert.deepEqual(await editor.getCodes('/w/a.html'), ['missing-file']);
  });
});

describe("the server's capabilities", () => {
  const listActions = (editor, line) =>
    editor.requestAt('codeAction', '/w/a.html', line, { range: WHOLE, context: {} });

  it('include what the client declares', async () => {
    await using editor = await start();
    const { renameProvider, codeActionProvider, executeCommandProvider } = editor.serverCapabilities;
    assert.deepEqual(renameProvider, { prepareProvider: true });
    assert.ok(codeActionProvider.codeActionKinds.includes('quickfix'));
    assert.ok(executeCommandProvider.commands.includes('hreflens.server.convert'));
  });

  it('omit what it does not declare', async () => {
    await using editor = await start({ capabilities: {} });
    const { renameProvider, codeActionProvider, executeCommandProvider } = editor.serverCapabilities;
    assert.deepEqual(
      [renameProvider, codeActionProvider, executeCommandProvider],
      [true, false, { commands: ['hreflens.server.checkExternalLinks'] }],
    );
    assert.deepEqual(await listActions(editor, '‸<a href="d/bb.html">'), []);
    const params = { command: 'hreflens.server.convert', arguments: ['rootRelative'] };
    await assert.rejects(editor.request('workspace/executeCommand', params), /does not support/);
    assert.deepEqual(editor.listReceived('workspace/applyEdit'), []);
  });

  it('give a client without code action literals commands that apply the edits', async () => {
    await using editor = await start({ capabilities: { workspace: { applyEdit: true } } });
    const [command] = await listActions(editor, '‸<a href="d/bb.html">');
    assert.deepEqual(Object.keys(command), ['title', 'command', 'arguments']);
    await editor.request('workspace/executeCommand', command);
    assert.deepEqual(Object.keys(editor.listReceived('workspace/applyEdit')[0].edit.changes), [A]);
  });

  it('say why a link cannot be made absolute, to a client that shows disabled actions', async () => {
    const codeAction = { ...WATCHING.textDocument.codeAction, disabledSupport: true };
    await using editor = await start({ capabilities: { textDocument: { codeAction } } });
    const action = (await listActions(editor, '‸<a href="d/b.html">')).find(({ kind }) => kind.endsWith('.absolute'));
    assert.match(action.disabled.reason, /"url"/);
  });
});
