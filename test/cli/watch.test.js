import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { CLI } from '../support/command.js';
import { createTemporaryWorkspace, writeFiles } from '../support/directory.js';

/** `readUntil` resolves to the output up to the first line that matches, which it waits for. */
function startWatching(directory, ...args) {
  const command = ['-c', 'exec "$@" 2>&1', 'sh', process.execPath, CLI, 'check', '--watch', ...args];
  const child = spawn('sh', command, { cwd: directory });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async readUntil(pattern) {
      for (let output = ''; ;) {
        const { value, done } = await lines.next();
        assert.ok(!done, `the command ended after: ${output}`);
        output += `${value}\n`;
        if (pattern.test(value)) return output;
      }
    },
    [Symbol.dispose]: () => child.kill(),
  };
}

/** Replaces a file in one step, so that the command never sees it empty. */
function replaceFile(directory, name, content) {
  fs.writeFileSync(`${directory}/.git/replacement`, content);
  fs.renameSync(`${directory}/.git/replacement`, `${directory}/${name}`);
}

describe('check --watch', () => {
  it('prints the problems that appear and are resolved, and not those that only move', async () => {
    using site = createTemporaryWorkspace({
      'index.html': '<a href="old.html"><a href="docs/a.html#x">',
      'docs/a.html': '<p id=x>',
    });
    using watching = startWatching(site.directory);
    assert.match(await watching.readUntil(/^1 problem\. Watching/), /index\.html:1:10: error: .*old\.html/);

    replaceFile(site.directory, 'index.html', '\n<a href="old.html"><a href="docs/a.html#x"><img src="new.png">');
    const afterEdit = await watching.readUntil(/^2 problems \(1 new, 0 resolved\)/);
    assert.match(afterEdit, /new\.png/);
    assert.doesNotMatch(afterEdit, /old\.html/);

    writeFiles(site.directory, { 'new.png': '' });
    assert.match(
      await watching.readUntil(/^1 problem \(0 new, 1 resolved\)/),
      /index\.html:2:\d+: resolved: .*new\.png/,
    );

    fs.rmSync(`${site.directory}/docs`, { recursive: true });
    await watching.readUntil(/^2 problems/);
    writeFiles(site.directory, { 'docs/a.html': '<p id=x>' });
    await watching.readUntil(/^1 problem/);
    fs.writeFileSync(`${site.directory}/docs/a.html`, '<p id=y>');
    await watching.readUntil(/missing-fragment/);
  });

  it('follows a built site that is deleted and built again', async () => {
    using site = createTemporaryWorkspace({
      '.gitignore': '_site',
      '_site/index.html': '<a href="a.html">',
      'other.html': '<a href="b">',
    });
    using watching = startWatching(site.directory, '_site');
    await watching.readUntil(/^1 problem\. /);
    fs.rmSync(`${site.directory}/_site`, { recursive: true });
    await watching.readUntil(/^No problems/);
    writeFiles(site.directory, { '_site/index.html': '<a href="c.html">' });
    await watching.readUntil(/c\.html/);
  });

  it('follows the settings above PATH', async () => {
    using site = createTemporaryWorkspace({ 'a/b/c/index.html': '<a href="gone.html">' });
    using watching = startWatching(site.directory, 'a/b/c');
    await watching.readUntil(/^1 problem\. /);
    replaceFile(site.directory, 'hreflens.json', '{"rules": {"missing-file": "off"}}');
    await watching.readUntil(/^No problems/);
  });

  it('applies the baseline, and survives invalid settings', async () => {
    const baseline = '{"version": 1, "files": {"index.html": {"missing-file": {"old.html": 1}}}}';
    using site = createTemporaryWorkspace({ 'index.html': '<a href="old.html">', 'hreflens-baseline.json': baseline });
    using watching = startWatching(site.directory);
    await watching.readUntil(/^No problems\. /);
    replaceFile(site.directory, 'hreflens.json', '{"rot": 1}');
    await watching.readUntil(/hreflens\.json:1: "rot" is not a known key/);
    fs.rmSync(`${site.directory}/hreflens-baseline.json`);
    await watching.readUntil(/^1 problem \(1 new/);
  });
});
