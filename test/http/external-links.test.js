// External links through the command and the API. Every link names a mock host by its loopback address.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { check } from '../../server/src/api/index.ts';
import { CLI, getReport, runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { createCertificate, neverRespond, sendHtml, sendRedirect, sendStatus, useMockNetwork } from './mock-network.js';

const EXTERNAL = ['check', '--external', '--allow-private'];
const toPage = (lines) => `${lines.join('\n')}\n`;
const listProblems = ({ problems }) => problems.map(({ line, code }) => `${line} ${code}`);

describe('check --external', () => {
  const network = useMockNetwork();
  const ROUTES = {
    '/page': sendHtml('<title>Page</title><p id="here">'),
    '/old': sendRedirect(301, '/page'),
    '/odd': sendStatus(400),
  };

  for (const scheme of ['HTTP', 'HTTPS']) {
    it(`reports dead links, missing fragments and moved links over ${scheme}`, async () => {
      const certificate = scheme === 'HTTPS' ? await createCertificate() : undefined;
      const { origin } = await network.startHost(ROUTES, certificate);
      const links = ['/page#here', '/page#gone', '/page#top', '/gone', '/old#here', '/odd'];
      using workspace = createTemporaryWorkspace({
        'index.html': toPage([...links.map((link) => `<a href="${origin}${link}">`), '<img src="gone.png">']),
        'authority.pem': certificate?.cert ?? '',
      });
      if (certificate) process.env.NODE_EXTRA_CA_CERTS = path.join(workspace.directory, 'authority.pem');
      const report = await getReport(workspace.directory, ...EXTERNAL, '--level', 'info');
      assert.deepEqual(listProblems(report), ['2 missing-fragment', '4 dead-link', '5 moved-link', '7 missing-file']);
      assert.equal(report.problems[1].message, `${origin}/gone is dead: the server has no such page (HTTP 404)`);
      assert.equal(report.problems[2].fixes[0].edits[0].text, `${origin}/page#here`);
      const external = {
        urls: 4,
        cachedUrls: 0,
        ok: 3,
        broken: 2,
        unchecked: { 'unexpected-response': 1 },
        offline: false,
      };
      assert.deepEqual(report.summary, { files: 1, links: 7, ok: 3, broken: 3, unchecked: 1, external });
      assert.equal(report.status, 1);
    });
  }

  it('prints each problem once, and ends with the counts by reason', async () => {
    const { origin } = await network.startHost(ROUTES);
    using workspace = createTemporaryWorkspace({
      'index.html': toPage([`<a href="${origin}/gone">`, `<a href="${origin}/odd">`, '<img src="gone.png">']),
    });
    const { stdout } = await runCommand(workspace.directory, ...EXTERNAL);
    assert.deepEqual(stdout.match(/\[[a-z-]+\]/g), ['[missing-file]', '[dead-link]']);
    assert.match(stdout, /1 external link unchecked: the response was inconclusive\n2 errors\./);
  });

  it('prints local problems while a host hangs, and exits with 2 on Ctrl+C', async () => {
    const host = await network.startHost({ '*': neverRespond });
    using workspace = createTemporaryWorkspace({ 'index.html': `<a href="${host.origin}/"><img src="gone.png">` });
    const child = spawn(process.execPath, [CLI, ...EXTERNAL, '--timeout=3000'], { cwd: workspace.directory });
    const [[output]] = await Promise.all([once(child.stdout, 'data'), once(host.server, 'request')]);
    child.kill('SIGINT');
    assert.match(String(output), /missing-file/);
    assert.deepEqual(await once(child, 'exit'), [2, null]);
  });

  it('makes no request unless asked, whatever the files of the workspace say', async () => {
    const host = await network.startHost(ROUTES);
    for (const settings of [{ external: true }, { external: { enabled: true } }, { rules: { 'dead-link': 'error' } }]) {
      using workspace = createTemporaryWorkspace({
        'index.html': `<a href="${host.origin}/gone">`,
        'hreflens.json': JSON.stringify(settings),
        '.vscode/settings.json': '{"hreflens.external.enabled": true, "hreflens.external.allowPrivate": true}',
      });
      await runCommand(workspace.directory, 'check');
    }
    assert.deepEqual(host.requests, []);
  });

  it('does not request what is private, ignored, secret, its own or no page', async () => {
    const [host, ownHost] = [await network.startHost(ROUTES), await network.startHost(ROUTES)];
    using workspace = createTemporaryWorkspace({
      'hreflens.json': JSON.stringify({ root: '.', url: `${ownHost.origin}/`, ignore: ['**/ignored'] }),
      'index.html': toPage([
        `<link rel="preconnect" href="${host.origin}"><link rel="dns-prefetch" href="${host.origin}/">`,
        `<form action="${host.origin}/send"></form><a ping="${host.origin}/ping">`,
        `<a href="${host.origin}/page?token=abc123"> <a href="${ownHost.origin}/"> <a href="${host.origin}/ignored">`,
        `<a href="${host.origin}/callback#access_token=abc123">`,
        '<!-- hreflens-ignore dead-link -->',
        `<a href="${host.origin}/suppressed">`,
        `<a href="${host.origin}/page">`,
      ]),
    });
    const { summary } = await getReport(workspace.directory, 'check', '--external');
    assert.deepEqual(summary.external.unchecked, { 'not-a-page-request': 4, 'secret-in-url': 2, 'private-address': 1 });
    assert.deepEqual(host.requests, []);
    await runCommand(workspace.directory, ...EXTERNAL);
    assert.deepEqual([host.listRequests(), ownHost.requests], [['HEAD /page'], []]);
  });

  it('is one message and exit status 2 when nothing can be reached', async () => {
    const hosts = [await network.startHost({}), await network.startHost({}), await network.startHost({})];
    await Promise.all(hosts.map(({ server }) => once(server.close(), 'close')));
    using workspace = createTemporaryWorkspace({
      'index.html': toPage(hosts.map(({ origin }) => `<a href="${origin}/">`)),
    });
    const { status, stdout, stderr } = await runCommand(workspace.directory, ...EXTERNAL);
    assert.equal(status, 2);
    assert.match(stderr, /^hreflens: No external host could be reached.*\n$/);
    assert.doesNotMatch(stdout, /dead-link/);
  });

  it('applies the baseline, which a run without --external leaves alone', async () => {
    const { origin } = await network.startHost(ROUTES);
    using workspace = createTemporaryWorkspace({
      'index.html': `<a href="${origin}/gone"><a href="${origin}/page#gone">`,
    });
    const readBaseline = () => fs.readFileSync(path.join(workspace.directory, 'hreflens-baseline.json'), 'utf8');
    await runCommand(workspace.directory, ...EXTERNAL, '--update-baseline');
    const baseline = readBaseline();
    const { status, summary } = await getReport(workspace.directory, ...EXTERNAL);
    assert.deepEqual([status, summary.suppressed], [0, 2]);
    assert.equal((await getReport(workspace.directory, 'check')).summary.staleBaselineEntries, 0);
    await runCommand(workspace.directory, 'check', '--update-baseline');
    assert.equal(readBaseline(), baseline);
  });

  it('rejects its options without --external, and a value that is no number', async () => {
    using workspace = createTemporaryWorkspace({ 'index.html': '' });
    assert.match(
      (await runCommand(workspace.directory, 'check', '--timeout', '3')).stderr,
      /--timeout needs --external/,
    );
    assert.match((await runCommand(workspace.directory, ...EXTERNAL, '--timeout', '3s')).stderr, /must be a number/);
  });

  it("is the API's external option", async () => {
    const host = await network.startHost(ROUTES);
    using workspace = createTemporaryWorkspace({ 'index.html': `<a href="${host.origin}/gone">` });
    assert.deepEqual(listProblems(await check({ cwd: workspace.directory })), []);
    assert.deepEqual(listProblems(await check({ cwd: workspace.directory, external: true })), []);
    assert.deepEqual(host.requests, []);
    const report = await check({ cwd: workspace.directory, external: { allowPrivate: true } });
    assert.deepEqual(listProblems(report), ['1 dead-link']);
  });
});
