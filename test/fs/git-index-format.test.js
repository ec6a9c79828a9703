// The index parser against real git: each index that git writes must parse to what `git ls-files` lists.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseIndex } from '../../server/src/fs/git/index-format.ts';
import { createTemporaryWorkspace } from '../support/directory.js';

const FILES = {
  'index.html': '',
  'é/ü b.html': '',
  [`${'long-name/'.repeat(20)}a.html`]: '',
  'other/a.png': '',
  ...Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`docs/page-${index}.html`, ''])),
};
const SUBMODULE_COMMAND = 'update-index --add --cacheinfo 160000,HEAD,theme';
const SCENARIOS = {
  'ordinary entries': [],
  'extended flags and a submodule': ['update-index --skip-worktree index.html', 'add -N new.html', SUBMODULE_COMMAND],
  'a split index': ['update-index --split-index'],
  'a split index with deletions, replacements and additions': [
    'config splitIndex.maxPercentChange 100',
    'update-index --split-index',
    'rm --quiet --cached -r docs',
    'update-index --skip-worktree other/a.png index.html',
    'add new.html',
  ],
  'a sparse checkout': ['sparse-checkout set --cone docs'],
  'a sparse index': ['sparse-checkout set --cone --sparse-index docs'],
};

function listExpectedEntries(runGit) {
  const intendedPaths = runGit('diff --name-only --diff-filter=A -z').split('\0');
  return Array.from(runGit('ls-files --sparse --stage -t -z').matchAll(/(\w) (\d+) .*?\t(.*?)\/?\0/g), (match) => {
    const [, tag, mode, entryPath] = match;
    const presentKind = intendedPaths.includes(entryPath) ? 'intent-to-add' : 'file';
    const fileKind = tag === 'S' ? 'skip-worktree' : presentKind;
    return `${entryPath} ${{ '040000': 'sparse-directory', 160000: 'submodule' }[mode] ?? fileKind}`;
  });
}

function createRepository(objectFormat, version) {
  const workspace = createTemporaryWorkspace(FILES);
  const cwd = workspace.directory;
  const runGit = (command) => execFileSync('git', command.split(' '), { cwd, encoding: 'utf8', stdio: 'pipe' });
  runGit(`init --object-format=${objectFormat}`);
  runGit(`-c index.version=${version} add .`);
  runGit('-c user.name=a -c user.email=a@example.com commit --message=a');
  fs.writeFileSync(path.join(cwd, 'new.html'), '');
  return { ...workspace, runGit, readGitFile: (name) => fs.readFileSync(path.join(cwd, '.git', name)) };
}

describe('parseIndex', () => {
  for (const [objectFormat, hashSize, version] of [
    ['sha1', 20, 2],
    ['sha1', 20, 4],
    ['sha256', 32, 2],
    ['sha256', 32, 4],
  ]) {
    for (const [title, commands] of Object.entries(SCENARIOS)) {
      it(`reads ${title} (${objectFormat}, version ${version})`, () => {
        using repository = createRepository(objectFormat, version);
        const { runGit, readGitFile } = repository;
        for (const command of commands) runGit(command.replace('HEAD', () => runGit('rev-parse HEAD').trim()));
        const entries = parseIndex(readGitFile('index'), hashSize, readGitFile);
        const actual = entries.map((entry) => `${entry.path} ${entry.kind}`);
        assert.deepEqual(actual.sort(), listExpectedEntries(runGit).sort());
      });
    }
  }

  it('throws for a truncated file, an unknown version and an unknown mandatory extension', () => {
    using repository = createRepository('sha1', 2);
    const bytes = repository.readGitFile('index');
    for (const length of [0, 11, 100, bytes.length - 1]) assert.throws(() => parseIndex(bytes.subarray(0, length), 20));
    assert.throws(() => parseIndex(Buffer.from(bytes).fill(5, 7, 8), 20), /version 5/);
    const treeOffset = bytes.lastIndexOf('TREE');
    assert.throws(() => parseIndex(Buffer.from(bytes).fill('x', treeOffset, treeOffset + 1), 20), /"xREE"/);
  });
});
