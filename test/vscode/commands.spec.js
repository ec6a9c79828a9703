import assert from 'node:assert/strict';
import { getClipboard, getCursor, waitUntil, createPage, PNG, getProblemCodes, getTexts, useWindow } from './window.js';

const files = {
  'hreflens.json': '{\n  // Published under a subpath.\n  "url": "https://example.com/project/"\n}\n',
  'docs/guide.html': createPage(
    'Guide',
    '<h2 id="install">Install</h2>\n<p>Unpack the archive first.\n<img src="gone.png">',
  ),
  'logo.png': PNG,
};
const GUIDE = 'https://example.com/project/docs/guide.html';

describe('commands', () => {
  let workbench;
  useWindow({ files }, (started) => (workbench = started));

  const assertCopied = (url) => waitUntil(async () => assert.equal(await getClipboard(workbench), url));
  const assertChoices = (expected) =>
    waitUntil(async () =>
      assert.deepEqual(await getTexts(workbench.page.locator('.quick-input-list .label-name')), expected),
    );

  it('copies the URL of an id', async () => {
    await workbench.open('docs/guide.html', 'id="ins|tall"');
    await workbench.runPaletteCommand('Copy URL…');
    await assertChoices(['#install', '/project/docs/guide.html#install', `${GUIDE}#install`]);
    await workbench.getQuickPickRow('absolute').click();
    await assertCopied(`${GUIDE}#install`);
  });

  it('copies the URL of a file in the Explorer, relative to the open file', async () => {
    await workbench.open('docs/guide.html');
    await workbench.page.getByRole('treeitem', { name: 'logo.png' }).click({ button: 'right' });
    // A menu ignores the mouse for a moment after it opens.
    const item = workbench.page.getByRole('menuitem', { name: 'Copy URL…' });
    await item.waitFor();
    await waitUntil(async () => {
      if (await item.isVisible()) await item.click({ delay: 200, timeout: 2000 });
      assert.ok(await workbench.getQuickPickRow('../logo.png').isVisible());
    });
    await assertChoices(['../logo.png', '/project/logo.png', 'https://example.com/project/logo.png']);
    await workbench.getQuickPickRow('../logo.png').click();
    await assertCopied('../logo.png');
  });

  it('copies a link to highlight', async () => {
    await workbench.open('docs/guide.html', 'the |archive| first');
    await workbench.runPaletteCommand('Copy Link to Highlight');
    await assertCopied(`${GUIDE}#:~:text=archive`);
  });

  it('shows a message if a selection cannot be highlighted', async () => {
    await workbench.open('docs/guide.html', '<!|doctype|');
    await workbench.runPaletteCommand('Copy Link to Highlight');
    await workbench.page.locator('.notification-toast', { hasText: 'No link can highlight' }).waitFor();
  });

  it("opens the site's settings, as JSON with comments and a schema", async () => {
    await workbench.open('docs/guide.html');
    await workbench.runPaletteCommand('Open Site Settings');
    await waitUntil(async () => assert.equal(await getCursor(workbench), 'hreflens.json:1'));
    assert.equal(await workbench.evaluate((vscode) => vscode.window.activeTextEditor.document.languageId), 'jsonc');
    await workbench.select('{|');
    await waitUntil(async () => {
      await workbench.page.keyboard.press('Control+Space');
      await workbench.page.locator('.suggest-widget').getByText('cleanUrls').waitFor({ timeout: 2000 });
    });
  });

  it('restarts the server', async () => {
    await workbench.open('docs/guide.html');
    await workbench.evaluate(async (vscode) => {
      const isClear = () => vscode.languages.getDiagnostics().every(([, diagnostics]) => diagnostics.length === 0);
      const cleared = new Promise((resolve) => vscode.languages.onDidChangeDiagnostics(() => isClear() && resolve()));
      await Promise.all([cleared, vscode.commands.executeCommand('hreflens.restart')]);
    });
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'guide.html'), ['missing-file']));
  });

  it('shows the log', async () => {
    await workbench.runPaletteCommand('hreflens: Show Log');
    const isShown = (vscode) =>
      vscode.window.visibleTextEditors.some(({ document: { uri } }) => uri.scheme === 'output' && /hreflens/.test(uri));
    await waitUntil(async () => assert.ok(await workbench.evaluate(isShown)));
  });

  it('has a walkthrough', async () => {
    await workbench.runCommand('workbench.action.openWalkthrough', 'hreflens.hreflens#start');
    await workbench.page.getByText('Find what is broken').first().waitFor();
  });
});
