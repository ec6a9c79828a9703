// VS Code keeps an edited document open with no tab, also after its file is moved or deleted.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createPage, getProblemCodes, getText, useWindow, waitUntil } from './window.js';

const createSite = (directory) => ({
  [`${directory}/about.html`]: createPage('About', '<h2 id="team">Team</h2>'),
  [`${directory}/docs/guide.html`]: createPage('Guide', '<a href="../about.html#team">Team</a>'),
  [`${directory}/sub/index.html`]: createPage('Sub', ''),
});
const files = {
  'index.html': createPage('Index', ''),
  ...createSite('undo'),
  ...createSite('twice'),
  ...createSite('delete'),
  ...createSite('prompt'),
  'data/logo.svg': '<svg/>',
  'data/team.yml': 'photo: /data/logo.svg\n',
};

describe('moves', () => {
  let workbench;
  useWindow({ files, settings: { 'hreflens.updateLinksOnMove': 'prompt' } }, (started) => (workbench = started));

  const toPath = (name) => path.join(workbench.directory, name);
  const listFiles = (directory) => fs.globSync('**/*.html', { cwd: toPath(directory) }).toSorted();
  const saveAndAssertLink = (name, url) =>
    waitUntil(async () => {
      await workbench.runCommand('workbench.action.files.saveFiles');
      assert.equal(/href="(.*?)"/.exec(fs.readFileSync(toPath(name), 'utf8'))[1], url);
    });

  async function renameTeamId(directory) {
    await workbench.open(`${directory}/about.html`, 'id="te|am"');
    await workbench.renameSymbol('members');
    await waitUntil(async () => assert.match(await getText(workbench), /id="members"/));
    await workbench.runCommand('workbench.action.files.saveFiles');
  }

  it('leave nothing behind after an undo and a second move', async () => {
    await workbench.renameInExplorer('undo/docs', 'sub/docs');
    await workbench.undoInExplorer('undo/docs');
    await workbench.renameInExplorer('undo/about.html', 'people.html');
    await saveAndAssertLink('undo/docs/guide.html', '../people.html#team');
    assert.deepEqual(listFiles('undo'), ['docs/guide.html', 'people.html', 'sub/index.html']);
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'guide.html'), []));
  });

  it('do not recreate a page that was moved twice', async () => {
    await workbench.renameInExplorer('twice/docs/guide.html', 'a/guide.html');
    await workbench.renameInExplorer('twice/docs/a/guide.html', 'b/guide.html');
    await renameTeamId('twice');
    await saveAndAssertLink('twice/docs/a/b/guide.html', '../../../about.html#members');
    assert.deepEqual(listFiles('twice'), ['about.html', 'docs/a/b/guide.html', 'sub/index.html']);
  });

  it('do not recreate a page that was moved and deleted', async () => {
    await workbench.renameInExplorer('delete/docs/guide.html', 'a/guide.html');
    await saveAndAssertLink('delete/docs/a/guide.html', '../../about.html#team');
    await workbench.evaluate(async (vscode, file) => {
      const edit = new vscode.WorkspaceEdit();
      edit.deleteFile(vscode.Uri.file(file));
      await vscode.workspace.applyEdit(edit);
    }, toPath('delete/docs/a/guide.html'));
    await renameTeamId('delete');
    assert.deepEqual(listFiles('delete'), ['about.html', 'sub/index.html']);
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'guide.html'), []));
  });

  it("ask once under updateLinksOnMove: prompt, in VS Code's own dialog", async () => {
    await workbench.renameInExplorer('prompt/about.html', 'people.html');
    await saveAndAssertLink('prompt/docs/guide.html', '../people.html#team');
    await workbench.runCommand('notifications.showList');
    assert.equal(await workbench.page.getByText('Update the links').count(), 0);
  });

  it('update a mention in the unsaved buffer of a file that is not a source', async () => {
    await workbench.open('data/team.yml');
    await workbench.page.keyboard.insertText('# unsaved\n');
    await workbench.renameInExplorer('data/logo.svg', 'mark.svg');
    await waitUntil(async () =>
      assert.equal(await getText(workbench, 'data/team.yml'), '# unsaved\nphoto: /data/mark.svg\n'),
    );
  });
});
