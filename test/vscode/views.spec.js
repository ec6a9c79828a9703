import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { getCursor, waitUntil, createPage, PNG, getTexts, useWindow } from './window.js';

const files = {
  'index.html': createPage('Home', '<a href="docs/guide.html">Guide</a>\n<img src="gone.png" alt="">'),
  'docs/guide.html': createPage(
    'Guide',
    '<img src="../gone.png" alt="">\n<img src="../logo.png" alt="">\n<a href="https://example.com/">Away</a>',
  ),
  'docs/forgotten.html': createPage('Forgotten', ''),
  'logo.png': PNG,
};

describe('views', () => {
  let workbench;
  useWindow({ files }, (started) => (workbench = started));

  const getStatusItem = () => workbench.page.locator('[id="hreflens.hreflens.site"]');
  const assertRows = (view, expected) =>
    waitUntil(async () => {
      const texts = await getTexts(workbench.getViewRows(view));
      assert.deepEqual(
        texts.map((text) => text.replaceAll(' ', '')),
        expected.map((text) => text.replaceAll(' ', '')),
      );
    });

  before(async () => {
    await workbench.waitUntilSettled();
    await workbench.runCommand('workbench.view.extension.hreflens');
  });

  it('groups broken links by target, and opens one', async () => {
    await assertRows('Broken', ['/gone.png 2 links']);
    await workbench.getViewRows('Broken').click();
    await workbench.getViewRows('Broken').filter({ hasText: 'index.html:5' }).click();
    await waitUntil(async () => assert.equal(await getCursor(workbench), 'index.html:5'));
  });

  it('keeps a target expanded while its links change', async () => {
    await workbench.open('index.html', '|<img src="gone.png" alt="">|');
    await workbench.page.keyboard.press('Delete');
    await assertRows('Broken', ['/gone.png 1 link', 'docs/guide.html:4 ../gone.png']);
  });

  it("lists the current file's outgoing and incoming links", async () => {
    await workbench.open('docs/guide.html');
    await assertRows('Current File', [
      'Outgoing 3 links',
      '../gone.png line 4',
      '../logo.png line 5',
      'https://example.com/ line 6',
      'Incoming 1 link',
      'index.html:4 docs/guide.html',
    ]);
  });

  it('lists the links to an open image', async () => {
    await workbench.evaluate(
      (vscode, file) => vscode.commands.executeCommand('vscode.open', vscode.Uri.file(file)),
      path.join(workbench.directory, 'logo.png'),
    );
    await assertRows('Current File', ['Outgoing 0 links', 'Incoming 1 link', 'docs/guide.html:5 ../logo.png']);
  });

  it('lists orphans, and opens one', async () => {
    await workbench.runCommand('hreflens.orphans.focus');
    await assertRows('Orphans', ['forgotten.html docs']);
    await workbench.getViewRows('Orphans').click();
    await waitUntil(async () => assert.equal(await getCursor(workbench), 'docs/forgotten.html:1'));
  });

  it('shows the site and its broken count in the status bar', async () => {
    await workbench.open('index.html');
    await waitUntil(async () => assert.deepEqual(await getTexts(getStatusItem()), ['site 2']));
    await workbench.select('|gone|.png');
    await workbench.page.keyboard.insertText('logo');
    await waitUntil(async () => assert.deepEqual(await getTexts(getStatusItem()), ['site 1']));
  });

  it('opens a draft of the settings from the status bar, which is written only when saved', async () => {
    const settings = path.join(workbench.directory, 'hreflens.json');
    await workbench.open('index.html');
    await getStatusItem().click();
    await waitUntil(async () => assert.match(await getCursor(workbench), /hreflens\.json:2$/));
    assert.ok(!fs.existsSync(settings));
    await workbench.runCommand('workbench.action.files.save');
    await waitUntil(() => assert.deepEqual(JSON.parse(fs.readFileSync(settings, 'utf8')), {}));
  });
});
