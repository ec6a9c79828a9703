import assert from 'node:assert/strict';
import { createPage, getProblemCodes, getText, getTexts, PNG, useWindow, waitUntil } from './window.js';

const createApp = (button) =>
  `import { Button } from '${button}';\nimport logo from './logo.png';\nexport const App = () => <Button icon={logo} />;\n`;
const createButton = (prefix) =>
  `import { theme } from '${prefix}theme';\nimport '${prefix}button.css';\nexport const Button = () => theme;\n`;
const createProject = (directory) => ({
  [`${directory}/App.tsx`]: createApp('./Button'),
  [`${directory}/Button.tsx`]: createButton('./'),
  [`${directory}/theme.ts`]: 'export const theme = 1;\n',
  [`${directory}/button.css`]: '',
  [`${directory}/logo.png`]: PNG,
  [`${directory}/ui/index.ts`]: 'export {};\n',
});
const files = {
  'package.json': '{ "devDependencies": { "vite": "8" } }',
  'index.html': createPage('Index', ''),
  'src/tsconfig.json': '{ "compilerOptions": { "jsx": "preserve", "module": "preserve" } }',
  ...createProject('src/always'),
  ...createProject('src/never'),
  ...createProject('src/reading'),
  ...createProject('loose'),
  'src/reading/complete.ts': "import './';\n",
  'src/Unopened.tsx': 'export const Unopened = () => <img src="/gone.png" />;\n',
};

describe('scripts', () => {
  let workbench;
  const settings = { 'editor.wordBasedSuggestions': 'off', 'js/ts.tsserver.automaticTypeAcquisition.enabled': false };
  useWindow({ files, settings }, (started) => (workbench = started));

  const listDefinitions = () =>
    workbench.evaluate(async (vscode) => {
      const { document, selection } = vscode.window.activeTextEditor;
      const results = await vscode.commands.executeCommand(
        'vscode.executeDefinitionProvider',
        document.uri,
        selection.active,
      );
      return results.map(({ uri, targetUri }) => vscode.workspace.asRelativePath(targetUri ?? uri));
    });

  /** Only TypeScript finds the definition of an identifier, and only once it has loaded the project. */
  async function waitForTypeScript(directory) {
    await workbench.open(`${directory}/App.tsx`, '<But|ton');
    await waitUntil(async () => assert.deepEqual(await listDefinitions(), [`${directory}/Button.tsx`]));
  }

  it('are checked without being opened', async () => {
    await workbench.waitUntilSettled();
    await waitUntil(async () => assert.deepEqual(await getProblemCodes(workbench, 'Unopened.tsx'), ['missing-file']));
  });

  for (const [directory, mode, title] of [
    ['src/always', 'always', "with TypeScript's own update on"],
    ['src/never', 'never', "with TypeScript's own update off"],
    ['loose', 'always', 'outside a TypeScript project'],
  ]) {
    it(`have each import updated once by a move, ${title}`, async () => {
      await workbench.setUserSetting('js/ts.updateImportsOnFileMove.enabled', mode);
      await waitForTypeScript(directory);
      await workbench.renameInExplorer(`${directory}/Button.tsx`, 'ui/Button.tsx');
      const assertImports = async () => {
        assert.equal(await getText(workbench, `${directory}/App.tsx`), createApp('./ui/Button'));
        assert.equal(await getText(workbench, `${directory}/ui/Button.tsx`), createButton('../'));
      };
      await waitUntil(assertImports);
      // TypeScript answers in order, so it has handled the move by the time that it answers this.
      await workbench.open(`${directory}/ui/Button.tsx`, '=> the|me');
      await waitUntil(async () => assert.deepEqual(await listDefinitions(), [`${directory}/theme.ts`]));
      await assertImports();
    });
  }

  it("have one definition for an import, and keep TypeScript's rename", async () => {
    await waitForTypeScript('src/reading');
    for (const [markedText, name] of [
      ["'./But|ton", 'Button.tsx'],
      ["'./lo|go", 'logo.png'],
    ]) {
      await workbench.select(markedText);
      assert.deepEqual(await listDefinitions(), [`src/reading/${name}`]);
    }
    await workbench.select('const Ap|p');
    await workbench.renameSymbol('Root');
    await waitUntil(async () => assert.match(await getText(workbench), /const Root/));
  });

  it("have assets completed beside TypeScript's modules, and nothing twice", async () => {
    await waitForTypeScript('src/reading');
    await workbench.open('src/reading/complete.ts', './|');
    await workbench.runCommand('editor.action.triggerSuggest');
    const labels = workbench.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
    await waitUntil(async () =>
      assert.deepEqual((await getTexts(labels)).toSorted(), ['App', 'Button', 'button.css', 'logo.png', 'theme', 'ui']),
    );
  });
});
