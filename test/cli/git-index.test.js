// A file that git tracks and that is gone was deleted, even if .gitignore matches its path.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { getReport } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';

const FILES = {
  '.gitignore': '*.png',
  'index.html': '<img src="img/a.png"> <img src="a.png"> <img src="img/later.png">',
  'img/a.png': '',
};

/** The links reported after git has run `commands`, and a file is deleted. */
async function listBrokenAfterDeletion(files, deleted, ...commands) {
  using workspace = createTemporaryWorkspace(files);
  const { directory } = workspace;
  for (const command of ['init --quiet', 'add --force .', ...commands]) {
    execFileSync('git', command.split(' '), { cwd: directory });
  }
  fs.rmSync(path.join(directory, deleted));
  return (await getReport(directory, 'check')).problems.map(({ link }) => link);
}

describe("git's index", () => {
  it('tells a deleted file from one that is not built yet', async () => {
    assert.deepEqual(await listBrokenAfterDeletion(FILES, 'img/a.png'), ['img/a.png']);
  });

  it('does not count a file that a sparse checkout leaves out', async () => {
    assert.deepEqual(await listBrokenAfterDeletion(FILES, 'img/a.png', 'update-index --skip-worktree img/a.png'), []);
  });

  it('tells in which of several static directories a file was', async () => {
    const files = {
      'manage.py': '',
      'blog/static/blog.css': '',
      'static/colours.css': '',
      'tools/colours.less': '',
      'templates/base.html': `<link rel="stylesheet" href="{% static 'colours.css' %}">`,
    };
    assert.deepEqual(await listBrokenAfterDeletion(files, 'static/colours.css'), ['colours.css']);
  });

  it('tells a font that SCSS lost from one that a build copies', async () => {
    const stylesheet = '@font-face { src: url(../fonts/a.woff), url(../fonts/copied.woff) }';
    const files = { 'scss/parts/_fonts.scss': stylesheet, 'fonts/a.woff': '' };
    assert.deepEqual(await listBrokenAfterDeletion(files, 'fonts/a.woff'), ['../fonts/a.woff']);
  });

  it('reports nothing if it is damaged', async () => {
    using workspace = createTemporaryWorkspace({ ...FILES, '.git/index': 'a.png\0' });
    assert.deepEqual((await getReport(workspace.directory, 'check')).problems, []);
  });
});
