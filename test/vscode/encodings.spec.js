// Each test saves all files and compares their bytes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createPage, getTexts, useWindow, waitUntil } from './window.js';

const KOREAN_BYTES = '\xC7\xD1\xB1\xB9\xBE\xEE';

/** Each page has non-ASCII text before its link, on the same line. */
const ENCODERS = {
  'euc-kr.html': (link) => Buffer.from(`<!doctype html><meta charset="euc-kr">${KOREAN_BYTES} ${link}\r\n`, 'latin1'),
  'latin1.html': (link) => Buffer.from(`<!doctype html><meta charset="iso-8859-1">Été \x81 ${link}\n`, 'latin1'),
  'utf16.html': (link) => Buffer.from(`\uFEFF<!doctype html>Été 한 ${link}\r\n`, 'utf16le'),
  'stale.html': (link) => Buffer.from(`<!doctype html><meta charset="iso-8859-1">It’s — “here” ${link}\n`),
  'utf8.html': (link) => Buffer.from(`<!doctype html>It’s 😀 ${link}\n`),
  'bom.html': (link) => Buffer.from(`\uFEFF<!doctype html>It’s ${link}\n`),
};
const formatLink = (url) => `<a href="${url}">Team page</a>`;
const TARGET = createPage('Target', '<h2 id="team">Team</h2>');

/** Returns the files of `directory`, in which a page of each encoding links to `url`. */
const createPages = (directory, url) =>
  Object.fromEntries(
    Object.entries(ENCODERS).map(([name, encode]) => [`${directory}/${name}`, encode(formatLink(url))]),
  );

/** More than the 60 documents that VS Code keeps open for extensions. */
const createManyPages = (url) =>
  Object.fromEntries(
    Array.from({ length: 64 }, (_, index) => [`many/${index}.html`, ENCODERS['euc-kr.html'](formatLink(url))]),
  );

const UNDECLARED = Buffer.from(`<!doctype html>Été ${formatLink('/listed/target.html')}`, 'latin1');
const files = {
  'index.html': createPage('Index', ''),
  ...Object.fromEntries(
    ['rename', 'move', 'convert', 'fix', 'self', 'listed'].map((name) => [`${name}/target.html`, TARGET]),
  ),
  ...createPages('rename', '/rename/target.html#team'),
  ...createPages('move', '/move/target.html'),
  ...createPages('convert', 'target.html'),
  ...createPages('fix', '/fix/Target.html'),
  ...createManyPages('../index.html'),
  'self/euc-kr.html': ENCODERS['euc-kr.html'](formatLink('/self/euc-kr.html')),
  'listed/undeclared.html': UNDECLARED,
  'listed/plain.html': createPage('Plain', formatLink('/listed/target.html')),
};

describe('encodings', () => {
  let workbench;
  useWindow({ files }, (started) => (workbench = started));

  const saveAndAssert = (expectedFiles) =>
    waitUntil(async () => {
      await workbench.runCommand('workbench.action.files.saveFiles');
      for (const [name, bytes] of Object.entries(expectedFiles)) {
        const actualBytes = fs.readFileSync(path.join(workbench.directory, name));
        assert.equal(`${name}: ${actualBytes.toString('latin1')}`, `${name}: ${Buffer.from(bytes).toString('latin1')}`);
      }
    });

  it('survive the rename of an id in closed files', async () => {
    await workbench.open('rename/target.html', 'id="te|am"');
    await workbench.renameSymbol('members');
    await saveAndAssert(createPages('rename', '/rename/target.html#members'));
  });

  it('survive a move, and its undo after a save', async () => {
    await workbench.renameInExplorer('move/target.html', 'moved.html');
    await saveAndAssert(createPages('move', '/move/moved.html'));
    await workbench.undoInExplorer('move/target.html');
    await saveAndAssert({ ...createPages('move', '/move/target.html'), 'move/target.html': TARGET });
  });

  it('survive the move of a page that is open and is itself edited', async () => {
    await workbench.open('self/euc-kr.html');
    await workbench.renameInExplorer('self/euc-kr.html', 'korean.html');
    await saveAndAssert({ 'self/korean.html': ENCODERS['euc-kr.html'](formatLink('/self/korean.html')) });
  });

  it('survive fix all', async () => {
    for (const [name, bytes] of Object.entries(createPages('fix', '/fix/target.html'))) {
      await workbench.open(name);
      await waitUntil(async () => {
        await workbench.runCommand('editor.action.fixAll');
        await workbench.runCommand('workbench.action.files.saveFiles');
        assert.ok(!fs.readFileSync(path.join(workbench.directory, name)).equals(files[name]));
      });
      await saveAndAssert({ [name]: bytes });
    }
  });

  it('that are not known leave the file as it is, and list its reference', async () => {
    await workbench.renameInExplorer('listed/target.html', 'moved.html');
    await saveAndAssert({
      'listed/plain.html': createPage('Plain', formatLink('/listed/moved.html')),
      'listed/undeclared.html': UNDECLARED,
    });
    await workbench.runCommand('notifications.showList');
    const notification = workbench.page.locator('.notification-list-item', {
      hasText: '1 reference could not be updated',
    });
    await notification.getByRole('button', { name: 'Show', exact: true }).last().click();
    await waitUntil(async () =>
      assert.match(
        (await getTexts(workbench.getViewRows('Not Updated'))).join(),
        /^listed\/undeclared\.html:1 ?\/listed\/target\.html$/,
      ),
    );
  });

  it('survive a workspace conversion through the preview', async () => {
    await workbench.runPaletteCommand('Convert Links in Workspace to Root-Relative');
    await workbench.applyPreview();
    await saveAndAssert({ ...createPages('convert', '/convert/target.html'), ...createManyPages('/index.html') });
  });
});
