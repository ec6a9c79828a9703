// What git tracks decides some verdicts, so the server follows git's index as it does a source.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { getReport } from '../support/command.js';
import { CHANGED, CREATED, Editor, UNWATCHING, WATCHING } from '../support/editor.js';
import { createTemporaryWorkspace } from '../support/directory.js';

const FILES = { '.gitignore': '*.png', 'index.html': '<img src="a.png">', 'other.html': '', 'a.png': '' };

const CLIENTS = {
  'reports a change': [WATCHING, (editor, toPath) => editor.reportFileEvents([toPath('.git/index'), CHANGED])],
  'reports a new file': [WATCHING, (editor, toPath) => editor.reportFileEvents([toPath('.git/index'), CREATED])],
  'cannot watch, after a save': [UNWATCHING, (editor, toPath) => editor.reportSave(toPath('other.html'))],
};

describe("the server and git's index", () => {
  for (const [name, [capabilities, tell]] of Object.entries(CLIENTS)) {
    it(`agrees with a fresh check for a client that ${name}`, async () => {
      using workspace = createTemporaryWorkspace(FILES);
      const toPath = (file) => path.join(workspace.directory, file);
      const runGit = (command) =>
        execFileSync('git', command.split(' '), { cwd: workspace.directory, encoding: 'utf8' });
      runGit('init --quiet');
      const blob = runGit('hash-object -w a.png').trim();
      fs.rmSync(toPath('a.png'));
      await using editor = await Editor.start([workspace.directory], { capabilities });
      assert.deepEqual(await editor.getCodes(toPath('index.html')), []);

      for (const [command, expected] of [
        [`update-index --add --cacheinfo 100644,${blob},a.png`, ['missing-file']],
        ['update-index --force-remove a.png', []],
      ]) {
        runGit(command);
        await tell(editor, toPath);
        const fresh = (await getReport(workspace.directory, 'check')).problems.map(({ code }) => code);
        assert.deepEqual([await editor.getCodes(toPath('index.html')), fresh], [expected, expected]);
      }
    });
  }
});
