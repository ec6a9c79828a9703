import assert from 'node:assert/strict';
import { once } from 'node:events';
import { CancellationTokenSource, LSPErrorCodes } from 'vscode-languageserver/node';
import { Editor, toUri } from '../support/editor.js';
import { startLinkHost } from '../support/link-host.js';
import { createMemoryFileSystem } from '../support/memory-file-system.js';

const OPTIONS = { allowPrivate: true, cacheLifetime: 0 };
const CHECK = 'hreflens/checkExternalLinks';

const createLinks = (host, ...paths) => paths.map((path) => `<a href="${host.origin}${path}">`).join('');
const start = (files, options) => Editor.start(['/w'], { fileSystem: createMemoryFileSystem(files), ...options });

describe('external links in the language server', () => {
  it('are not requested because of any setting, which a workspace file could supply', async () => {
    using host = await startLinkHost();
    const external = { enabled: true, ...OPTIONS };
    const text = createLinks(host, '/gone');
    const files = { '/w/a.html': text, '/w/hreflens.json': JSON.stringify({ external }) };
    await using editor = await start(files, { settings: () => ({ external }), initializationOptions: { external } });
    await editor.requestAt('hover', '/w/a.html', text.replace('gone', '‸gone'));
    await editor.reportSave('/w/a.html');
    assert.deepEqual(await editor.getCodes('/w/a.html'), []);
    // Nor does an explicit check take `allowPrivate` from them.
    const summary = await editor.request(CHECK, { options: { cacheLifetime: 0 } });
    assert.deepEqual([summary.unchecked, host.requestedPaths], [{ 'private-address': 1 }, []]);
  });

  it('are checked for one file on request, with progress', async () => {
    using host = await startLinkHost();
    await using editor = await start({
      '/w/a.html': createLinks(host, '/page', '/gone'),
      '/w/b.html': createLinks(host, '/other'),
    });
    const summary = await editor.request(CHECK, { uri: toUri('/w/a.html'), options: OPTIONS, workDoneToken: 'token' });
    assert.deepEqual([summary.ok, summary.broken], [1, 1]);
    assert.deepEqual(
      editor.diagnostics.get(toUri('/w/a.html')).map(({ code }) => code),
      ['dead-link'],
    );
    assert.ok(!host.requestedPaths.includes('/other'));
    const progress = editor.listReceived('$/progress');
    assert.deepEqual([progress[0].kind, progress.at(-2).percentage, progress.at(-1).kind], ['begin', 100, 'end']);
  });

  it('are checked for the workspace by a command, which shows the counts', async () => {
    using host = await startLinkHost();
    await using editor = await start({ '/w/a.html': createLinks(host, '/page', '/gone') });
    await editor.request('workspace/executeCommand', {
      command: 'hreflens.server.checkExternalLinks',
      arguments: [null, OPTIONS],
    });
    assert.deepEqual(editor.listReceived('window/showMessage'), [
      { type: 2, message: 'External links: 1 ok, 1 broken.' },
    ]);
  });

  it('do not delay local problems, and can be cancelled', async () => {
    using host = await startLinkHost();
    await using editor = await start({ '/w/a.html': createLinks(host, '/hang') });
    const source = new CancellationTokenSource();
    const pendingCheck = editor.request(CHECK, { options: { ...OPTIONS, timeout: 600 } }, source.token);
    const [, response] = await host.waitForRequest();
    await editor.type('/w/b.html', '<a href="gone.html">');
    assert.deepEqual(await editor.getCodes('/w/b.html'), ['missing-file']);
    source.cancel();
    await Promise.all([
      assert.rejects(pendingCheck, { code: LSPErrorCodes.RequestCancelled }),
      once(response, 'close'),
    ]);
  });
});
