// Which files `check` reads, and what it says about the others.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { CLI, getReport, runCommand } from '../support/command.js';
import { createTemporaryWorkspace, writeFiles } from '../support/directory.js';

const BROKEN = '<a href="gone.html">';
const listFiles = ({ problems }) => problems.map(({ file }) => file);
const listLinks = ({ problems }) => problems.map(({ link }) => link);

describe('--exclude', () => {
  it('may be repeated, adds to the setting, and leaves the files as targets', async () => {
    using site = createTemporaryWorkspace({
      'hreflens.json': '{"exclude": ["a.html"]}',
      'index.html': `${BROKEN}<a href="drafts/c.html">`,
      ...Object.fromEntries(['a.html', 'b.old.html', 'drafts/c.html'].map((name) => [name, BROKEN])),
    });
    const report = await getReport(site.directory, 'check', '--exclude', 'drafts', '--exclude', '*.old.html');
    assert.deepEqual([listFiles(report), report.summary.ok], [['index.html'], 1]);
  });
});

describe('--staged', () => {
  const IDENTITY = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];

  function createRepository(files) {
    const site = createTemporaryWorkspace(files);
    const runGit = (...args) => execFileSync('git', [...IDENTITY, ...args], { cwd: site.directory, stdio: 'pipe' });
    runGit('init', '-q');
    return { ...site, runGit };
  }

  it('treats an untracked, an unstaged and an intent-to-add target as missing, and skips untracked pages', async () => {
    const names = ['staged.png', 'new/untracked.png', 'intended.png', 'removed.png'];
    using site = createRepository({
      'index.html': names.map((name) => `<img src="${name}">`).join(''),
      'untracked.html': BROKEN,
      ...Object.fromEntries(names.map((name) => [name, 'png'])),
    });
    site.runGit('add', 'index.html', 'staged.png', 'removed.png');
    site.runGit('add', '--intent-to-add', 'intended.png');
    site.runGit('rm', '--cached', 'removed.png');
    assert.deepEqual(listLinks(await getReport(site.directory, 'check', '--staged')), names.slice(1));
  });

  it('reads the index that git passes to a pre-commit hook', () => {
    using site = createRepository({ 'index.html': '<p>' });
    site.runGit('add', '.');
    site.runGit('commit', '-qm', 'first');
    const hook = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check --staged\n`;
    writeFiles(site.directory, { '.git/hooks/pre-commit': hook, 'index.html': '<img src="a.png">', 'a.png': 'png' });
    fs.chmodSync(`${site.directory}/.git/hooks/pre-commit`, 0o755);
    site.runGit('add', '.');
    assert.throws(() => site.runGit('commit', '-m', 'only the page', 'index.html'), /a\.png/);
    site.runGit('commit', '-qm', 'both');
  });

  it('needs a repository', async () => {
    using site = createTemporaryWorkspace({ 'index.html': '' });
    fs.rmdirSync(`${site.directory}/.git`);
    const { status, stderr } = await runCommand(site.directory, 'check', '--staged');
    assert.match(stderr, /--staged needs a git repository/);
    assert.equal(status, 2);
  });
});

describe('a symbolic link to a page outside the workspace', () => {
  it('is a target, and nothing of that page is printed', async () => {
    using outside = createTemporaryWorkspace({
      'private.html':
        '<h1 id="confidential-a">x</h1><a href="confidential.html"></a><a href="/index.html?confidential">',
    });
    using site = createTemporaryWorkspace({
      'index.html': '<a href="alias.html"></a><a href="alias.html#confidentiel-a"></a>',
      'alias.html': { linksTo: `${outside.directory}/private.html` },
    });
    const commands = ['check', 'check --format json', 'links', 'links alias.html', 'mv index.html a.html --dry-run'];
    for (const command of commands) {
      const { stdout, stderr } = await runCommand(site.directory, ...command.split(' '));
      assert.doesNotMatch(stdout + stderr, /confidential/, command);
    }
    const { summary, notices } = await getReport(site.directory, 'check');
    assert.deepEqual([summary.files, summary.ok, notices[0].code], [1, 1, 'outside-workspace']);
  });
});

describe('--fix --dry-run', () => {
  it('prints a diff that git applies, and changes nothing', async () => {
    using site = createTemporaryWorkspace({ 'index.html': '<a href="About.html">\n', 'about.html': '' });
    const { status, stdout, stderr } = await runCommand(site.directory, 'check', '--fix', '--dry-run');
    assert.deepEqual([status, stderr], [1, 'hreflens: would fix 1 link in 1 file\n']);
    assert.equal(spawnSync('git', ['apply'], { cwd: site.directory, input: stdout }).status, 0);
    assert.equal(fs.readFileSync(`${site.directory}/index.html`, 'utf8'), '<a href="about.html">\n');
  });
});
