import assert from 'node:assert/strict';
import { once } from 'node:events';
import { startLinkHost } from '../support/link-host.js';
import { createPage, getProblemCodes, getText, getTexts, useWindow, waitUntil } from './window.js';

describe('external links', () => {
  let workbench, host;
  const files = {};
  before('start the host', async () => {
    host = await startLinkHost();
    const createLinks = (...paths) =>
      createPage('Links', paths.map((path) => `<a href="${host.origin}${path}">Link</a>`).join('\n'));
    const external = { enabled: true, allowPrivate: true };
    Object.assign(files, {
      '.vscode/settings.json': JSON.stringify({
        'hreflens.external.enabled': true,
        'hreflens.external.allowPrivate': true,
        hreflens: { external },
      }),
      'index.html': createLinks('/page', '/moved#:~:text=Remote', '/gone'),
      'other.html': createLinks('/gone-too'),
      'hanging.html': createLinks('/hang'),
    });
  });
  useWindow(
    { files, settings: { 'hreflens.external.cacheLifetime': 0, 'hreflens.external.timeout': 600 } },
    (started) => (workbench = started),
  );
  after('stop the host', () => host[Symbol.dispose]());

  const getNotification = (text) => workbench.page.locator('.notification-toast', { hasText: text });
  const assertProblems = (name, codes) =>
    waitUntil(async () => assert.deepEqual((await getProblemCodes(workbench, name)).toSorted(), codes));

  it("take neither allowPrivate nor enabled from a workspace's settings", async () => {
    await workbench.open('index.html');
    await workbench.runPaletteCommand('Check External Links in File');
    await getNotification('3 unchecked (loopback').waitFor();

    // Only `enabled` now stands between the workspace and a request.
    await workbench.setUserSetting('hreflens.external.allowPrivate', true);
    await workbench.open('other.html');
    await workbench.runCommand('workbench.action.files.save');
    await workbench.open('index.html');
    await workbench.runPaletteCommand('Check External Links in File');
    await getNotification('2 ok, 1 broken').waitFor();
    assert.deepEqual(new Set(host.requestedPaths), new Set(['/page', '/moved', '/gone']));
  });

  it('are shown in Problems, the Links view and the hover', async () => {
    await workbench.open('index.html', '/pa|ge');
    await assertProblems('index.html', ['dead-link', 'moved-link']);
    await workbench.runCommand('workbench.view.extension.hreflens');
    await waitUntil(async () =>
      assert.match((await getTexts(workbench.getViewRows('Broken'))).join(), /\/gone ?1 link$/),
    );
    await workbench.select('/pa|ge');
    await (await workbench.hover()).filter({ hasText: /200[^]*Remote \*page\*/ }).waitFor();
  });

  it('that moved have a quick fix, which keeps the fragment', async () => {
    await workbench.open('index.html', '/mo|ved');
    await workbench.evaluate(async (vscode) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const [{ edit }] = await vscode.commands.executeCommand(
        'vscode.executeCodeActionProvider',
        document.uri,
        selection,
        'quickfix',
      );
      await vscode.workspace.applyEdit(edit);
    });
    assert.equal(await getText(workbench), files['index.html'].replace('/moved', '/page'));
  });

  it('are checked on open under the user setting', async () => {
    await workbench.setUserSetting('hreflens.external.enabled', true);
    await workbench.open('other.html');
    await assertProblems('other.html', ['dead-link']);
    await workbench.setUserSetting('hreflens.external.enabled', false);
  });

  it('show progress for the workspace, and can be cancelled', async () => {
    const hangingRequest = (async () => {
      for (;;) {
        const [request, response] = await host.waitForRequest();
        if (request.url === '/hang') return { closed: once(response, 'close') };
      }
    })();
    await workbench.runPaletteCommand('Check External Links in Workspace');
    const { closed } = await hangingRequest;
    await getNotification(/\d of \d URLs/)
      .getByRole('button', { name: 'Cancel' })
      .click();
    await closed;
  });
});
