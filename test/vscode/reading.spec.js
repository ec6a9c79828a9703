import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { getCursor, waitUntil, createPage, PNG, getProblemCodes, useWindow } from './window.js';

const files = {
  'hreflens.json': '// The site is in a subdirectory.\n{ "root": "public" }\n',
  'public/index.html': createPage(
    'Home',
    '<a href="/docs/guide.html#install">Install</a>\n<img src="logo.png" alt="">\n<a href="later.html">Later</a>',
  ),
  'public/docs/guide.html': createPage('The Guide', '<p>First\n<p>Second\n<h2 id="install">Installing it</h2>'),
  'public/docs/unopened.html': createPage('Unopened', '<img src="gone.png" alt="">'),
  'public/template.njk': createPage('Template', '<img src="/logo.png" alt="">'),
  'public/LOUD.HTM': createPage('Loud', '<img src="/logo.png" alt="">'),
  'public/logo.png': PNG,
};

describe('reading links', () => {
  let workbench;
  useWindow({ files }, (started) => (workbench = started));

  it('reports a problem in a file that was never opened', async () => {
    await workbench.waitUntilSettled();
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'unopened.html'), ['missing-file']));
    await workbench.runCommand('workbench.actions.view.problems');
    await workbench.page.locator('.markers-panel .monaco-list-row', { hasText: 'gone.png' }).waitFor();
  });

  it('shows the target of a link in a hover', async () => {
    await workbench.open('public/index.html', 'gui|de.html');
    const hover = await workbench.hover();
    await hover.filter({ hasText: 'The Guide' }).waitFor();
    assert.match(await hover.innerText(), /\/docs\/guide\.html#install[^]*Installing it/);
  });

  it('previews an image', async () => {
    await workbench.open('public/index.html', 'lo|go.png');
    const image = (await workbench.hover()).locator('img');
    await waitUntil(async () => assert.ok((await image.evaluate((element) => element.naturalWidth)) > 0));
  });

  it('jumps to an id in another file', async () => {
    await workbench.open('public/index.html', '#ins|tall');
    await workbench.page.keyboard.press('F12');
    await waitUntil(async () => assert.equal(await getCursor(workbench), 'public/docs/guide.html:6'));
  });

  it("has one document link a URL, which leads to the true target and not to VS Code's guess", async () => {
    await workbench.open('public/index.html');
    const listTargets = () =>
      workbench.evaluate(async (vscode) => {
        const { uri } = vscode.window.activeTextEditor.document;
        const links = await vscode.commands.executeCommand('vscode.executeLinkProvider', uri, 10);
        return links.map(({ target }) => vscode.workspace.asRelativePath(target.fsPath));
      });
    // Only VS Code links to a missing file, so the third shows that its provider has answered.
    const expected = ['public/docs/guide.html', 'public/logo.png', 'public/later.html'];
    await waitUntil(async () => assert.deepEqual(await listTargets(), expected));
    await workbench.select('gui|de.html');
    await workbench.runCommand('editor.action.openLink');
    await waitUntil(async () => assert.equal(await getCursor(workbench), 'public/docs/guide.html:6'));
  });

  for (const file of ['template.njk', 'LOUD.HTM']) {
    it(`follows unsaved edits in ${file}`, async () => {
      await workbench.open(`public/${file}`, '/|logo.png');
      await workbench.page.keyboard.insertText('no-');
      await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, file), ['missing-file']));
    });
  }

  it('follows a change on disk', async () => {
    assert.deepEqual(await getProblemCodes(workbench, 'index.html'), ['missing-file']);
    fs.writeFileSync(path.join(workbench.directory, 'public/later.html'), createPage('Later', ''));
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'index.html'), []));
  });

  const updateSetting = (key, value) =>
    workbench.evaluate(
      (vscode, ...setting) => vscode.workspace.getConfiguration('hreflens').update(...setting),
      key,
      value,
    );

  it('follows a change of settings', async () => {
    await updateSetting('rules', { 'missing-file': 'off' });
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'unopened.html'), []));
    await updateSetting('rules', {});
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'unopened.html'), ['missing-file']));
  });

  it('shows inlay hints when asked to', async () => {
    await workbench.open('public/docs/unopened.html');
    await updateSetting('inlayHints', true);
    await workbench.page.locator('.view-line', { hasText: '/docs/gone.png' }).waitFor();
  });
});
