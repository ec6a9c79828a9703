import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { waitUntil, createPage, PNG, getText, useWindow } from './window.js';

const files = {
  'index.html': createPage(
    'Home',
    '<a href="about.html#team">Team</a>\n<a href="old.html">Old</a>\n<img src="logo.png" alt="">',
  ),
  'about.html': createPage('About', '<h2 id="team">Team</h2>'),
  'old.html': createPage('Old', ''),
  'logo.png': PNG,
  'style.css': 'a { background: url(logo.png); }\n',
  'docs/guide.html': createPage('Guide', '<a href="../about.html">About</a>\n<main></main>'),
  'docs/guide.css': '/* pasted */\n',
};

describe('editing', () => {
  let workbench;
  useWindow({ files }, (started) => (workbench = started));

  const fileExists = (file) => fs.existsSync(path.join(workbench.directory, file));
  const getExplorerRow = (name) => workbench.page.locator('.explorer-folders-view .monaco-list-row', { hasText: name });
  const assertText = (file, expected) => waitUntil(async () => assert.equal(await getText(workbench, file), expected));
  const assertEdited = (file, from, to) => assertText(file, files[file].replace(from, to));

  it('converts the link at the cursor', async () => {
    await workbench.open('docs/guide.html', '../ab|out.html');
    // VS Code drops the command if it refreshes its light bulb meanwhile.
    await waitUntil(async () => {
      await workbench.runCommand('editor.action.codeAction', {
        kind: 'refactor.rewrite.url.rootRelative',
        apply: 'first',
      });
      await setTimeout(1000);
      assert.notEqual(await getText(workbench), files['docs/guide.html']);
    });
    await assertEdited('docs/guide.html', '../about.html', '/about.html');
  });

  it('updates links once on a rename in the Explorer, and one undo reverts it', async () => {
    await workbench.open('index.html');
    await workbench.renameInExplorer('about.html', 'people.html');
    await assertEdited('index.html', 'about.html', 'people.html');
    await assertEdited('docs/guide.html', 'about.html', 'people.html');

    await workbench.undoInExplorer('about.html');
    assert.ok(!fileExists('people.html'));
    await assertText('index.html', files['index.html']);
    await assertText('docs/guide.html', files['docs/guide.html']);
  });

  for (const [verb, key] of [
    ['copied', 'C'],
    ['cut', 'X'],
  ]) {
    it(`rebases the links of markup that was ${verb} from another directory`, async () => {
      await workbench.open('index.html', '|<a href="about.html#team">Team</a>|');
      await workbench.page.keyboard.press(`ControlOrMeta+${key}`);
      await workbench.open('docs/guide.html', '<main>|');
      await workbench.page.keyboard.press('ControlOrMeta+V');
      await assertEdited('docs/guide.html', '<main>', '<main><a href="../about.html#team">Team</a>');
    });
  }

  it('pastes a whole line above the cursor, rebased', async () => {
    await workbench.open('index.html', 'Te|am</a>');
    await workbench.page.keyboard.press('ControlOrMeta+X');
    await workbench.open('docs/guide.html', '<main>|');
    await workbench.page.keyboard.press('ControlOrMeta+V');
    await assertEdited('docs/guide.html', '<main>', '<a href="../about.html#team">Team</a>\n<main>');
  });

  it('rebases the links of pasted CSS', async () => {
    await workbench.open('style.css', '|a { background: url(logo.png); }|');
    await workbench.page.keyboard.press('ControlOrMeta+C');
    await workbench.open('docs/guide.css', '*/\n|');
    await workbench.page.keyboard.press('ControlOrMeta+V');
    await assertText('docs/guide.css', '/* pasted */\na { background: url(../logo.png); }');
  });

  async function dropFile(name) {
    const { x, y } = await workbench.getCursorPoint();
    await getExplorerRow(name).hover();
    await workbench.page.mouse.down();
    // Without Shift, VS Code opens the file.
    await workbench.page.keyboard.down('Shift');
    await workbench.page.mouse.move(x, y, { steps: 10 });
    await workbench.page.mouse.up();
    await workbench.page.keyboard.up('Shift');
  }

  it('inserts a link to a file that is dropped into markup', async () => {
    await workbench.open('docs/guide.html', '<main>|');
    await dropFile('logo.png');
    await waitUntil(async () => assert.match(await getText(workbench), /<main><img src="\.\.\/logo\.png"/));
  });

  it('inserts a link to a file that is dropped into CSS', async () => {
    await workbench.open('docs/guide.css', '*/\n|');
    await dropFile('logo.png');
    await waitUntil(async () => assert.match(await getText(workbench), /url\("\.\.\/logo\.png"\)/));
  });

  it("renames a file with F2 on a link's path, and updates the link once", async () => {
    await workbench.open('index.html', 'ol|d.html');
    await workbench.renameSymbol('new.html');
    await getExplorerRow('new.html').waitFor();
    assert.ok(!fileExists('old.html'));
    await assertEdited('index.html', 'old.html', 'new.html');
  });

  it('renames an id and the links to it with F2', async () => {
    await workbench.open('about.html', 'id="te|am"');
    await workbench.renameSymbol('staff');
    await assertEdited('about.html', 'id="team"', 'id="staff"');
    await waitUntil(async () => assert.match(await getText(workbench, 'index.html'), /"about\.html#staff"/));
  });
});
