import assert from 'node:assert/strict';
import path from 'node:path';
import { waitUntil, openUntitled, createPage, PNG, getProblemCodes, useWindow } from './window.js';

const files = {
  'page.njk': createPage('Template', '<a href="https://exa mple.com/">Bad</a>'),
  'index.html': createPage('Home', '<a href="about.html">About</a>\n<img src="gone.png" alt="">'),
  'about.html': createPage('All About Us', ''),
};

describe('with no directory', () => {
  let workbench, directory;
  useWindow({ files, noDirectory: true }, (...started) => ([workbench, directory] = started));

  it('starts for a source that VS Code takes for plain text', async () => {
    assert.equal(await workbench.page.locator('.activitybar').getByLabel('Links').count(), 0);
    await workbench.open(path.join(directory, 'page.njk'));
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'page.njk'), ['invalid-url']));
  });

  it('checks a file against the files beside it', async () => {
    await workbench.open(path.join(directory, 'index.html'), 'abo|ut.html');
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'index.html'), ['missing-file']));
    await (await workbench.hover()).filter({ hasText: '/about.html' }).waitFor();
  });

  it('checks what it can in an untitled file', async () => {
    await openUntitled(
      workbench,
      'html',
      createPage('Draft', '<a href="#nowhere">A</a>\n<a href="unknown.html">B</a>'),
    );
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'Untitled-1'), ['missing-fragment']));
    await workbench.runPaletteCommand('Copy URL…');
    await workbench.page.locator('.notification-toast', { hasText: 'This file has no URL' }).waitFor();
  });
});

describe('in an untrusted workspace', () => {
  let workbench;
  useWindow({ files, untrusted: true }, (started) => (workbench = started));

  it('checks links and explains them', async () => {
    assert.equal(await workbench.evaluate((vscode) => vscode.workspace.isTrusted), false);
    await workbench.open('index.html', 'abo|ut.html');
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'index.html'), ['missing-file']));
    await (await workbench.hover()).filter({ hasText: 'All About Us' }).waitFor();
  });
});

describe('with several directories', () => {
  const showsLogo = createPage('Home', '<img src="/logo.png" alt="">');
  const directories = {
    'all.code-workspace': JSON.stringify({ folders: [{ path: 'shop' }, { path: 'blog' }, { path: 'news' }] }),
    'shop/.vscode/settings.json': '{ "hreflens.url": "https://shop.example/" }',
    'shop/index.html': showsLogo,
    'shop/logo.png': PNG,
    'blog/.vscode/settings.json': '{ "hreflens.url": "https://blog.example/" }',
    'blog/index.html': showsLogo,
    'news/index.html': showsLogo,
    'wiki/index.html': showsLogo,
  };
  let workbench;
  useWindow({ files: directories, workspace: 'all.code-workspace' }, (started) => (workbench = started));

  const assertProblems = (name, codes) =>
    waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, `${name}/index.html`), codes));

  it('checks each as a site of its own', async () => {
    await workbench.waitUntilSettled();
    await assertProblems('blog', ['missing-file']);
    await assertProblems('shop', []);
  });

  for (const name of ['shop', 'blog']) {
    it(`reads the settings of ${name}`, async () => {
      await workbench.open(`${name}/index.html`, 'lo|go.png');
      await workbench.runCommand('editor.action.showHover');
      await workbench.page.locator('.monaco-hover:visible', { hasText: `https://${name}.example/logo.png` }).waitFor();
    });
  }

  it('follows a workspace folder that replaces another', async () => {
    await assertProblems('news', ['missing-file']);
    await workbench.evaluate(
      (vscode, added) => vscode.workspace.updateWorkspaceFolders(2, 1, { uri: vscode.Uri.file(added) }),
      path.join(workbench.directory, 'wiki'),
    );
    await assertProblems('wiki', ['missing-file']);
    await assertProblems('news', []);
  });
});
