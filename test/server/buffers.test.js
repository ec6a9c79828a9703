// In an editor, the buffer is authoritative: no file is edited in a guessed encoding, and no deleted file is edited at all.
import assert from 'node:assert/strict';
import { CREATED, DELETED, Editor, toUri, WATCHING } from '../support/editor.js';
import { createMemoryFileSystem } from '../support/memory-file-system.js';

const LINK = '<a href="target.html">';
const LATIN1_TEXT = `<meta charset="iso-8859-1">Été ${LINK}`;
const FILES = {
  '/w/target.html': '<p id="top-part">',
  '/w/ascii.html': `<meta charset="iso-8859-1">${LINK}`,
  '/w/utf8.html': `Été ${LINK}`,
  '/w/latin1.html': Buffer.from(LATIN1_TEXT, 'latin1'),
  '/w/stale.html': LATIN1_TEXT,
  '/w/undeclared.html': Buffer.from(`Été ${LINK}`, 'latin1'),
  '/w/utf16.html': Buffer.from(`\uFEFF${LINK}`, 'utf16le'),
};
const EXTENSION = { ...WATCHING, experimental: { hreflens: true } };

const start = (files, options) => Editor.start(['/w'], { fileSystem: createMemoryFileSystem(files), ...options });
const getName = (uri) => uri.slice(uri.lastIndexOf('/') + 1);

/** Maps the name of each file that the move of target.html edits to its edits. */
async function planMove(editor, newName = 'moved.html') {
  const files = [{ oldUri: toUri('/w/target.html'), newUri: toUri(`/w/${newName}`) }];
  const edit = await editor.request('workspace/willRenameFiles', { files });
  return Object.fromEntries(
    edit?.documentChanges.map(({ textDocument, edits }) => [getName(textDocument.uri), edits]) ?? [],
  );
}
const listEditedNames = async (editor) => Object.keys(await planMove(editor)).toSorted();

describe('a file that the editor may decode differently', () => {
  it('is listed instead of edited while it is closed', async () => {
    await using editor = await start(FILES);
    assert.deepEqual(await listEditedNames(editor), ['ascii.html', 'utf8.html']);
    assert.match(
      editor.listReceived('window/showMessage')[0].message,
      /^4 references could not be updated: latin1\.html:1/,
    );
    const listedNames = editor.listReceived('window/logMessage')[0].message.match(/\w+\.html(?=:1:)/g);
    assert.deepEqual(listedNames, ['latin1.html', 'stale.html', 'undeclared.html', 'utf16.html']);
  });

  it("is edited at its buffer's positions once it is open", async () => {
    await using editor = await start(FILES);
    await editor.type('/w/latin1.html', LATIN1_TEXT);
    await editor.type('/w/stale.html', LATIN1_TEXT);
    const edits = await planMove(editor);
    const columns = ['latin1.html', 'stale.html'].map((name) => edits[name][0].range.start.character);
    assert.deepEqual(columns, Array(2).fill(LATIN1_TEXT.indexOf('target')));
  });

  it('is not edited through a buffer that has lost characters', async () => {
    await using editor = await start(FILES);
    const lossyText = FILES['/w/latin1.html'].toString();
    await editor.type('/w/latin1.html', lossyText);
    assert.deepEqual(await listEditedNames(editor), ['ascii.html', 'utf8.html']);
    const params = {
      context: { only: ['source.fixAll'] },
      range: { start: { line: 0, character: 0 }, end: { line: 1, character: 0 } },
    };
    const listFixes = (text) =>
      editor.requestAt('codeAction', '/w/latin1.html', `‸${text.replace('target', 'Target')}`, params);
    assert.deepEqual([(await listFixes(lossyText)).length, (await listFixes(LATIN1_TEXT)).length], [0, 1]);
  });

  it('gets a new non-ASCII name percent-encoded, unless it is UTF-8', async () => {
    await using editor = await start(FILES);
    const edits = await planMove(editor, '한.html');
    assert.equal(edits['ascii.html'][0].newText, '%ED%95%9C');
    assert.equal(decodeURIComponent(edits['utf8.html'][0].newText), '한');
  });

  it('stops the rename of an id that it declares', async () => {
    const files = { '/w/a.html': Buffer.from('<meta charset="latin1">É<p id="x">', 'latin1') };
    await using editor = await start(files);
    const edit = await editor.requestAt('rename', '/w/b.html', '<a href="a.html#‸x">', { newName: 'y' });
    assert.deepEqual(edit.documentChanges, []);
    assert.match(editor.listReceived('window/showMessage')[0].message, /^2 references/);
  });

  it('is opened by the extension first, and listed if that fails', async () => {
    await using editor = await start(FILES, { capabilities: EXTENSION });
    editor.answers['hreflens/openDocuments'] = async () => {
      await editor.type('/w/latin1.html', LATIN1_TEXT);
      // The claim about stale.html is not backed by a buffer.
      return ['latin1.html', 'stale.html', 'utf8.html'].map((name) => toUri(`/w/${name}`));
    };
    assert.deepEqual(await listEditedNames(editor), ['ascii.html', 'latin1.html', 'utf8.html']);
    const [{ documents }] = editor.listReceived('hreflens/openDocuments');
    assert.deepEqual(Object.fromEntries(documents.map(({ uri, encoding }) => [getName(uri), encoding])), {
      'latin1.html': 'windows-1252',
      'stale.html': 'UTF-8',
      'undeclared.html': undefined,
      'utf16.html': 'UTF-16LE',
      'utf8.html': 'UTF-8',
    });
    const [{ references }] = editor.listReceived('hreflens/unupdatedReferences');
    assert.deepEqual(
      references.map(({ uri }) => getName(uri)),
      ['stale.html', 'undeclared.html', 'utf16.html'],
    );
  });
});

describe('a document whose file was deleted', () => {
  const TEXT = `${LINK}<a href="gone.html">`;

  async function startAndDelete(options) {
    const files = { '/w/target.html': '', '/w/d/a.html': '', '/w/a.html': TEXT };
    const editor = await start(files, options);
    await editor.type('/w/a.html', TEXT);
    assert.deepEqual(await editor.getCodes('/w/a.html'), ['missing-file']);
    delete files['/w/a.html'];
    await editor.reportFileEvents(['/w/a.html', DELETED]);
    return { editor, files };
  }
  const getState = async (editor) => [await editor.getCodes('/w/a.html'), await listEditedNames(editor)];
  const AS_SOURCE = [['missing-file'], ['a.html']];

  it('is neither checked nor edited until the file returns', async () => {
    const { editor, files } = await startAndDelete();
    await using _ = editor;
    assert.deepEqual(await getState(editor), [[], []]);
    files['/w/a.html'] = '';
    await editor.reportFileEvents(['/w/a.html', CREATED]);
    assert.deepEqual(await getState(editor), AS_SOURCE);
  });

  it('is a source again once the user types in it', async () => {
    await using editor = (await startAndDelete()).editor;
    await editor.waitUntilSettled();
    await editor.type('/w/a.html', `${TEXT} `);
    assert.deepEqual(await getState(editor), AS_SOURCE);
  });

  it('is a source exactly while it has a tab, if the client reports its tabs', async () => {
    await using editor = (await startAndDelete({ capabilities: EXTENSION })).editor;
    await editor.notify('hreflens/tabs', { uris: [toUri('/w/a.html')] });
    assert.deepEqual(await getState(editor), AS_SOURCE);
    await editor.notify('hreflens/tabs', { uris: [] });
    await editor.type('/w/a.html', `${TEXT} `);
    assert.deepEqual(await getState(editor), [[], []]);
  });
});
