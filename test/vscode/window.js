// Gives a suite a VS Code window of its own, and reads that window's state.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Workbench } from '../../scripts/workbench/workbench.ts';
import { writeFiles } from '../support/directory.js';

export { waitUntil } from '../../scripts/workbench/wait-until.ts';

export const PNG = fs.readFileSync(new URL('../../media/icon.png', import.meta.url));

export const createPage = (title, body) => `<!doctype html>\n<html>\n<title>${title}</title>\n${body}\n</html>\n`;

function writeDirectory(files) {
  const directory = path.join(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hreflens-'))), 'site');
  writeFiles(directory, files);
  return directory;
}

/** A provider that registers late makes VS Code drop the request that a test has under way. */
async function activateBuiltIns(vscode) {
  const names = ['html-language-features', 'css-language-features', 'emmet'];
  await Promise.all(names.map((name) => vscode.extensions.getExtension(`vscode.${name}`).activate()));
}

async function discardEditors(vscode) {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  await vscode.commands.executeCommand('notifications.clearAll');
}

/**
 * Opens `files` as a workspace, or with `noDirectory` only writes them, and hands the window to `onStart`. Unsaved edits
 * end with each test. With SCREENSHOTS naming a directory, each test leaves a picture of its last state there.
 */
export function useWindow({ files, noDirectory, ...options }, onStart) {
  let directory, workbench;
  before('start VS Code', async () => {
    directory = writeDirectory(files);
    workbench = await Workbench.start({ ...options, directory: noDirectory ? undefined : directory });
    await workbench.evaluate(activateBuiltIns);
    onStart(workbench, directory);
  });
  afterEach('reset the window', async function () {
    const name = this.currentTest.fullTitle().replace(/\W+/g, '-');
    const { SCREENSHOTS } = process.env;
    if (SCREENSHOTS) await workbench.page.screenshot({ path: path.join(SCREENSHOTS, `${name}.png`) });
    await workbench.page.keyboard.press('Escape');
    await workbench.page.mouse.move(0, 0);
    await workbench.evaluate(discardEditors);
  });
  after('stop VS Code', async () => {
    await workbench?.close();
    fs.rmSync(path.dirname(directory), { recursive: true, force: true });
  });
}

/** A file's text as the editor has it, or by default the active editor's. */
export function getText(workbench, file) {
  if (!file) return workbench.evaluate((vscode) => vscode.window.activeTextEditor.document.getText());
  return workbench.evaluate(
    async (vscode, absolute) => (await vscode.workspace.openTextDocument(absolute)).getText(),
    path.join(workbench.directory, file),
  );
}

/** Where the cursor is, as `file:line`. */
export const getCursor = (workbench) =>
  workbench.evaluate((vscode) => {
    const { document, selection } = vscode.window.activeTextEditor;
    return `${vscode.workspace.asRelativePath(document.uri)}:${selection.start.line + 1}`;
  });

/** The codes of what hreflens reports in files whose URI ends with `name`. */
export const getProblemCodes = (workbench, name) =>
  workbench.evaluate(
    (vscode, ending) =>
      vscode.languages
        .getDiagnostics()
        .flatMap(([uri, diagnostics]) => (uri.toString().endsWith(ending) ? diagnostics : []))
        .filter(({ source }) => source === 'hreflens')
        .map(({ code }) => code.value ?? code),
    name,
  );

export const getClipboard = (workbench) => workbench.evaluate((vscode) => vscode.env.clipboard.readText());

/** The text of each element, with its labels set apart by one space. */
export const getTexts = async (locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());

export const openUntitled = (workbench, language, content) =>
  workbench.evaluate(
    async (vscode, options) => {
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument(options));
    },
    { language, content },
  );
