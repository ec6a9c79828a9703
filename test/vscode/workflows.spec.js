import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createPage, getText, useWindow, waitUntil } from './window.js';

const createIndex = (guide, self) => createPage('Index', `<a href="${guide}">Guide</a>\n<a href="${self}">Index</a>`);
const files = {
  'hreflens.json': '{ "url": "http://old.example/" }\n',
  'hreflens-baseline.json': JSON.stringify({
    version: 1,
    files: { 'legacy.html': { 'missing-file': { 'old.png': 1 } } },
  }),
  'index.html': createIndex('/guide.html', 'http://old.example/'),
  'guide.html': createPage('Guide', '<img src="logo.svg" alt="">'),
  'legacy.html': createPage('Legacy', '<img src="old.png" alt="">\n<img src="new.png" alt="">'),
  'logo.svg': '<svg/>',
};

describe('workflows', () => {
  let workbench;
  useWindow({ files }, (started) => (workbench = started));

  const readFile = (name) => fs.readFileSync(path.join(workbench.directory, name), 'utf8');

  async function enterText(title, text) {
    const input = workbench.page.locator('.quick-input-widget', { hasText: title }).locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  it('show the problems in the baseline as hints, also after a move', async () => {
    const assertSeverities = () =>
      waitUntil(async () => {
        const severities = await workbench.evaluate((vscode) =>
          vscode.languages
            .getDiagnostics(vscode.window.activeTextEditor.document.uri)
            .map(({ severity }) => vscode.DiagnosticSeverity[severity]),
        );
        assert.deepEqual(severities, ['Hint', 'Error']);
      });
    await workbench.open('legacy.html');
    await assertSeverities();
    await workbench.renameInExplorer('legacy.html', 'archive.html');
    await workbench.open('archive.html');
    await assertSeverities();
    // Save All skips the edited baseline until VS Code has opened a tab for it.
    await waitUntil(async () => {
      await workbench.runCommand('workbench.action.files.saveFiles');
      assert.deepEqual(Object.keys(JSON.parse(readFile('hreflens-baseline.json')).files), ['archive.html']);
    });
  });

  it('move a page and leave a redirect at its old path', async () => {
    await workbench.open('guide.html');
    await workbench.runPaletteCommand('Move with Redirect…');
    await enterText('Move with Redirect', 'docs/guide.html');
    // The stub is the edit's last operation. A save before it could write the moved page to its old path again.
    await waitUntil(() => assert.match(readFile('guide.html'), /http-equiv="refresh"/));
    await waitUntil(async () => {
      await workbench.runCommand('workbench.action.files.saveFiles');
      assert.equal(readFile('docs/guide.html'), files['guide.html'].replace('logo', '../logo'));
      assert.equal(readFile('index.html'), createIndex('/docs/guide.html', 'http://old.example/'));
      assert.match(readFile('guide.html'), /http-equiv="refresh".*docs\/guide\.html/);
    });
  });

  it('migrate the site through the preview', async () => {
    await workbench.open('index.html');
    await workbench.runPaletteCommand('Migrate Site to Another URL…');
    await enterText('(1/2)', 'http://old.example/');
    await enterText('(2/2)', 'https://new.example/site/');
    await workbench.applyPreview();
    await waitUntil(async () => {
      assert.match(
        await getText(workbench, 'index.html'),
        /"\/site\/(?:docs\/)?guide\.html"[^]*"https:\/\/new\.example\/site\/"/,
      );
      assert.equal(await getText(workbench, 'hreflens.json'), '{ "url": "https://new.example/site/" }\n');
    });
  });
});
