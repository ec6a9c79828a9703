// `mv` and `convert` lose nothing.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI, runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { takeSnapshot } from '../support/snapshot.js';

const LINKED = { 'index.html': '<a href="a.html">\n', 'a.html': '<a href="index.html">\n' };

async function assertRefused(directory, args, message) {
  const before = takeSnapshot(directory);
  const { status, stderr } = await runCommand(directory, ...args.split(' '));
  assert.match(stderr, message);
  assert.equal(status, 2);
  assert.deepEqual(takeSnapshot(directory), before);
}

describe('writing', () => {
  it('never overwrites', async () => {
    const others = { 'docs/a.html': 'mine', 'x/index.html': '', dangling: { linksTo: 'nowhere' } };
    using site = createTemporaryWorkspace({ ...LINKED, ...others });
    for (const args of ['a.html docs/a.html', 'a.html docs', 'a.html dangling', 'index.html x/index.html new']) {
      await assertRefused(site.directory, `mv ${args}`, /already exists/);
    }
    await assertRefused(site.directory, 'mv docs docs/inner', /into a directory that moves/);
  });

  it('stays inside the workspace, also through symbolic links', async () => {
    using outer = createTemporaryWorkspace({
      'outside/x.html': '<a href="../site/a.html"><a href="y.html">',
      'outside/y.html': '',
      'site/.git/HEAD': '',
      'site/a.html': '<a href="shared/x.html">',
      'site/shared': { linksTo: '../outside' },
      'site/alias.html': { linksTo: '../outside/x.html' },
    });
    const directory = path.join(outer.directory, 'site');
    const outside = takeSnapshot(outer.directory, 'outside');
    const escapes = ['a.html ../a.html', 'a.html shared/a.html', 'shared/x.html shared/z.html', '. ../other'];
    for (const args of escapes) await assertRefused(directory, `mv ${args}`, /side the workspace/);
    await assertRefused(directory, 'convert --to root-relative shared', /outside the workspace/);
    await assertRefused(directory, 'check --fix shared', /outside the workspace/);
    for (const args of [
      'mv shared deep/shared',
      'mv alias.html deep/alias.html',
      'convert --to root-relative --root .',
    ]) {
      assert.equal((await runCommand(directory, ...args.split(' '))).status, 0);
    }
    assert.deepEqual(takeSnapshot(outer.directory, 'outside'), outside);
    assert.equal(fs.readFileSync(path.join(directory, 'a.html'), 'utf8'), '<a href="/deep/shared/x.html">');
    assert.equal(fs.readlinkSync(path.join(directory, 'deep/shared')), '../../outside');
  });

  it('keeps encoding, line ends and mode', async () => {
    const createPages = (name) => ({
      'legacy.html': Buffer.from(`<meta charset=iso-8859-1>\r\né\x81<a href="${name}">\r`, 'latin1'),
      'wide.html': Buffer.from(`\ufeff😀<a href="${name}">\n`, 'utf16le'),
      'marked.html': Buffer.concat([Buffer.from('\ufeff'), Buffer.of(0xff), Buffer.from(`<a href="${name}">`)]),
    });
    using site = createTemporaryWorkspace({ ...createPages('a.html'), 'a.html': '' });
    using expected = createTemporaryWorkspace({ ...createPages('%C3%A9.html'), 'é.html': '' });
    for (const { directory } of [site, expected]) fs.chmodSync(path.join(directory, 'legacy.html'), 0o750);
    assert.equal((await runCommand(site.directory, 'mv', 'a.html', 'é.html')).status, 0);
    assert.deepEqual(takeSnapshot(site.directory), takeSnapshot(expected.directory));
  });

  it('changes nothing when there is no room for a file', () => {
    using site = createTemporaryWorkspace({ ...LINKED, 'large.html': `<a href="a.html">${' '.repeat(1 << 20)}` });
    const before = takeSnapshot(site.directory);
    const limited = ['-c', 'ulimit -f 64; exec "$@"', 'sh', process.execPath, CLI, 'mv', 'a.html', 'b/a.html'];
    const { status, stderr } = spawnSync('sh', limited, { cwd: site.directory, encoding: 'utf8' });
    assert.match(stderr, /cannot write the journal .*Nothing was changed/);
    assert.equal(status, 2);
    assert.deepEqual(takeSnapshot(site.directory), before);
  });

  it('undoes its edits when the move itself fails', async () => {
    using site = createTemporaryWorkspace({ ...LINKED, alias: { linksTo: 'a.html' } });
    await assertRefused(site.directory, `mv a.html new/${'x'.repeat(300)}`, /Nothing was changed/);
    assert.ok(!fs.existsSync(path.join(site.directory, 'new')));
  });

  it('hides a password in a diff, and says that it will not apply', async () => {
    using site = createTemporaryWorkspace({ ...LINKED, 'b.html': '<a href="a.html"><a href="//me:hunter2@b.test/">' });
    const { stdout, stderr } = await runCommand(site.directory, 'mv', 'a.html', 'c.html', '--dry-run');
    assert.doesNotMatch(stdout, /hunter2/);
    assert.match(stderr, /^hreflens: the diff of b\.html will not apply.*\n$/);
  });

  it('lists the relative links of a page that leaves the directory of its symbolic link', async () => {
    using site = createTemporaryWorkspace({ ...LINKED, 'alias.html': { linksTo: 'a.html' } });
    const { stdout } = await runCommand(site.directory, 'mv', 'a.html', 'd/a.html');
    assert.match(stdout, /could not be updated:\n {2}d\/a\.html:1:10: index\.html \(the file is read from several/);
  });

  for (const tool of ['git apply', 'patch -p1']) {
    it(`prints a diff with which ${tool} does the same`, async function () {
      if (spawnSync(tool.split(' ')[0], ['--version']).error) this.skip();
      const files = {
        'index.html': `<a href="d/a.html">\n1\n<a href="d/a.html"><a href="d/a.html">\n2\n3\n4\n5\n\t<a href="d/a.html">`,
        'my "page".html': '\ufeff<p>é\r\n<a href="d/a.html">\r\n\r\n',
        'd/a.html': '<p>\n<a href="../index.html">\n<a href="../index.html">\n<p>',
        'd/logo.png': '\0',
      };
      using patched = createTemporaryWorkspace(files);
      using moved = createTemporaryWorkspace(files);
      const { stdout: input } = await runCommand(patched.directory, 'mv', 'd', 'e/f', '--dry-run');
      const { status, stderr } = spawnSync(tool, { cwd: patched.directory, input, shell: true, encoding: 'utf8' });
      assert.equal(status, 0, stderr + input);
      await runCommand(moved.directory, 'mv', 'd', 'e/f');
      assert.deepEqual(takeSnapshot(patched.directory), takeSnapshot(moved.directory));
    });
  }
});
