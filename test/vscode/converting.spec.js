import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { waitUntil, createPage, PNG, getText, useWindow } from './window.js';

const createIndexPage = (guide, logo) =>
  createPage('Home', `<a href="${guide}?a=1&amp;b#x">Guide</a>\n<img src='${logo}' alt="">`);
const createGuidePage = (logo) => createPage('Guide', `<img src="${logo}" alt="" id="x">`);
const files = {
  'index.html': createIndexPage('docs/guide.html', '/logo.png'),
  'docs/guide.html': createGuidePage('../logo.png'),
  'logo.png': PNG,
};
const SITE = 'https://example.com';

describe('converting', () => {
  let workbench;
  useWindow({ files, settings: { 'files.refactoring.autoSave': false } }, (started) => (workbench = started));

  afterEach(() => workbench.runCommand('refactorPreview.discard'));

  const getPreview = () => workbench.page.locator('.bulk-edit-panel');
  const getSettingsPath = () => path.join(workbench.directory, 'hreflens.json');
  const getUrlInput = () => workbench.page.getByPlaceholder('https://example.github.io/project/');

  async function startConversion(scope, form) {
    await workbench.open('index.html');
    await workbench.runPaletteCommand(`Convert Links in ${scope} to ${form}`);
  }

  async function applyAndExpect(...texts) {
    await getPreview().locator('.monaco-list-row').first().waitFor();
    assert.equal(await getText(workbench, 'index.html'), files['index.html']);
    await getPreview().getByRole('button', { name: 'Apply' }).click();
    await waitUntil(async () =>
      assert.deepEqual([await getText(workbench, 'index.html'), await getText(workbench, 'docs/guide.html')], texts),
    );
  }

  it('previews every link as checked, and changes nothing if that is discarded', async () => {
    await startConversion('Workspace', 'Root-Relative');
    await waitUntil(async () =>
      assert.equal(await getPreview().locator('.edit-checkbox[aria-checked=true]').count(), 4),
    );
    assert.equal(await getPreview().locator('.edit-checkbox[aria-checked=false]').count(), 0);
    await getPreview().getByRole('button', { name: 'Discard' }).click();
    await getPreview().waitFor({ state: 'hidden' });
    assert.equal(await getText(workbench, 'index.html'), files['index.html']);
  });

  it('shows a message if there is nothing to convert', async () => {
    await workbench.open('docs/guide.html');
    await workbench.runPaletteCommand('Convert Links in File to Relative');
    await workbench.page.locator('.notification-toast', { hasText: 'No link in this file' }).waitFor();
  });

  it('writes nothing if the question for the URL is dismissed', async () => {
    await startConversion('File', 'Absolute');
    await getUrlInput().fill('example.com');
    await workbench.page.locator('.quick-input-message', { hasText: 'http or https URL' }).waitFor();
    await workbench.page.keyboard.press('Escape');
    await getUrlInput().waitFor({ state: 'hidden' });
    assert.ok(!fs.existsSync(getSettingsPath()));
  });

  it('offers to make the link at the cursor absolute, and asks for the URL', async () => {
    await workbench.open('docs/guide.html', 'lo|go.png');
    await workbench.evaluate(async (vscode) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const kind = 'refactor.rewrite.url.absolute';
      const [{ command }] = await vscode.commands.executeCommand(
        'vscode.executeCodeActionProvider',
        document.uri,
        selection,
        kind,
      );
      void vscode.commands.executeCommand(command.command, ...command.arguments);
    });
    await getUrlInput().fill(`${SITE}/`);
    await workbench.page.keyboard.press('Enter');
    await waitUntil(async () =>
      assert.equal(await getText(workbench, 'docs/guide.html'), createGuidePage(`${SITE}/logo.png`)),
    );

    fs.writeFileSync(getSettingsPath(), '{}');
    await workbench.open('index.html', 'lo|go.png');
    await waitUntil(async () => assert.equal(await getText(workbench, 'hreflens.json'), '{}'));
  });

  it('asks for the URL once and saves it', async () => {
    await startConversion('File', 'Absolute');
    await getUrlInput().fill(`${SITE}/`);
    await workbench.page.keyboard.press('Enter');
    await applyAndExpect(
      createIndexPage(`${SITE}/docs/guide.html`, `${SITE}/logo.png`),
      createGuidePage('../logo.png'),
    );
    assert.equal(JSON.parse(fs.readFileSync(getSettingsPath(), 'utf8')).url, `${SITE}/`);
  });

  for (const [scope, form, ...texts] of [
    [
      'Workspace',
      'Absolute',
      createIndexPage(`${SITE}/docs/guide.html`, `${SITE}/logo.png`),
      createGuidePage(`${SITE}/logo.png`),
    ],
    ['Workspace', 'Root-Relative', createIndexPage('/docs/guide.html', '/logo.png'), createGuidePage('/logo.png')],
    ['Workspace', 'Relative', createIndexPage('docs/guide.html', 'logo.png'), createGuidePage('../logo.png')],
    ['File', 'Root-Relative', createIndexPage('/docs/guide.html', '/logo.png'), createGuidePage('../logo.png')],
    ['File', 'Relative', createIndexPage('docs/guide.html', 'logo.png'), createGuidePage('../logo.png')],
  ]) {
    it(`makes the links of the ${scope.toLowerCase()} ${form.toLowerCase()}`, async () => {
      await startConversion(scope, form);
      await applyAndExpect(...texts);
    });
  }
});
