// VS Code's own Markdown features run beside ours.
import assert from 'node:assert/strict';
import { createPage, getText, getTexts, PNG, useWindow, waitUntil } from './window.js';

const createIndex = (guide) => `# Index\n\n[Guide](${guide}#first-steps)\n`;
const createGuide = (prefix) => `# Guide\n\n## First steps\n\n[Index](${prefix}index.md) ![Logo](${prefix}logo.png)\n`;
const createDocs = (directory) => ({
  [`${directory}/index.md`]: createIndex('guide.md'),
  [`${directory}/guide.md`]: createGuide(''),
  [`${directory}/logo.png`]: PNG,
  [`${directory}/page.html`]: createPage('Page', '<a href="guide.md">Source</a>'),
});
const files = {
  ...createDocs('always'),
  ...createDocs('never'),
  ...createDocs('reading'),
  ...createDocs('heading'),
  'reading/complete.md': '[Path](./)\n\n[Heading](guide.md#)\n',
  'broken.md': '[File](gone.md) [Heading](reading/guide.md#gone)\n',
};

describe('Markdown', () => {
  let workbench;
  useWindow({ files, settings: { 'editor.wordBasedSuggestions': 'off' } }, (started) => (workbench = started));

  before(() =>
    workbench.evaluate(async (vscode) => {
      await vscode.extensions.getExtension('vscode.markdown-language-features').activate();
    }),
  );

  const listLocations = (command) =>
    workbench.evaluate(async (vscode, name) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const results = await vscode.commands.executeCommand(name, document.uri, selection.active);
      return results
        .map(
          (each) =>
            `${vscode.workspace.asRelativePath(each.targetUri ?? each.uri)}:${(each.targetRange ?? each.range).start.line + 1}`,
        )
        .toSorted();
    }, command);

  for (const mode of ['always', 'never']) {
    it(`has each link updated once by a move, with markdown.updateLinksOnFileMove set to ${mode}`, async () => {
      await workbench.setUserSetting('markdown.updateLinksOnFileMove.enabled', mode);
      await workbench.renameInExplorer(`${mode}/guide.md`, 'manual/guide.md');
      const assertLinks = async () => {
        assert.equal(await getText(workbench, `${mode}/index.md`), createIndex('manual/guide.md'));
        assert.equal(await getText(workbench, `${mode}/manual/guide.md`), createGuide('../'));
        assert.match(await getText(workbench, `${mode}/page.html`), /"manual\/guide\.md"/);
      };
      await waitUntil(assertLinks);
      await workbench.open(`${mode}/index.md`, '#first|-steps');
      assert.deepEqual(await listLocations('vscode.executeDefinitionProvider'), [`${mode}/manual/guide.md:3`]);
      await assertLinks();
    });
  }

  it('has each broken link reported once, with markdown.validate on and off', async () => {
    const listCodes = () =>
      workbench.evaluate((vscode) =>
        vscode.languages
          .getDiagnostics(vscode.window.activeTextEditor.document.uri)
          .map(({ code }) => code)
          .toSorted(),
      );
    await workbench.open('broken.md');
    for (const [isEnabled, ...codes] of [
      [true, 'link.no-such-file', 'link.no-such-header-in-file'],
      [false, 'missing-file', 'missing-fragment'],
    ]) {
      await workbench.setUserSetting('markdown.validate.enabled', isEnabled);
      await waitUntil(async () => assert.deepEqual(await listCodes(), codes));
    }
  });

  it('has each reference to a heading listed once', async () => {
    await workbench.open('reading/guide.md', 'First| steps');
    assert.deepEqual(await listLocations('vscode.executeReferenceProvider'), [
      'reading/guide.md:3',
      'reading/index.md:3',
    ]);
  });

  for (const [markedText, ...expectedLabels] of [
    ['(./|)', 'complete.md', 'guide.md', 'index.md', 'logo.png', 'page.html'],
    ['guide.md#|', '#first-steps', '#guide'],
  ]) {
    it(`has nothing completed twice in ${markedText}`, async () => {
      await workbench.open('reading/complete.md', markedText);
      await workbench.runCommand('editor.action.triggerSuggest');
      const labels = workbench.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
      await waitUntil(async () => assert.deepEqual((await getTexts(labels)).toSorted(), expectedLabels));
    });
  }

  it('has a heading renamed with F2, and the links to it', async () => {
    await workbench.open('heading/guide.md', 'First| steps');
    await workbench.renameSymbol('Quick start');
    await waitUntil(async () =>
      assert.equal(
        await getText(workbench, 'heading/index.md'),
        createIndex('guide.md').replace('first-steps', 'quick-start'),
      ),
    );
    assert.equal(await getText(workbench), createGuide('').replace('First steps', 'Quick start'));
  });
});
