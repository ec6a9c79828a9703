// What a user does in VS Code, for the tests and the screenshots.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import type { Locator, Page } from 'playwright-core';
import type { Api } from '../../client/src/extension.ts';
import { waitUntil, TIMEOUT_MS } from './wait-until.ts';
import type { Evaluate } from './extension-host.ts';
import { launchEditor, type LaunchedEditor, type LaunchOptions } from './launch.ts';

const RETRY_TIMEOUT_MS = 10_000;

export class Workbench {
  readonly page: Page;
  readonly evaluate: Evaluate;
  readonly close: () => Promise<void>;
  readonly directory: string;

  static async start(options: LaunchOptions): Promise<Workbench> {
    return new Workbench(await launchEditor(options), options.directory ?? '');
  }

  private constructor({ page, evaluate, close }: LaunchedEditor, directory: string) {
    page.setDefaultTimeout(TIMEOUT_MS);
    this.page = page;
    this.evaluate = evaluate;
    this.close = close;
    this.directory = directory;
  }

  /** Runs a command to its end. For one that waits for the user, see `runPaletteCommand`. */
  async runCommand(id: string, ...args: unknown[]): Promise<void> {
    await this.evaluate(
      async (vscode, name, rest) => {
        await vscode.commands.executeCommand(name, ...rest);
      },
      id,
      args,
    );
  }

  /** Picks a command from the Command Palette by its title. */
  async runPaletteCommand(title: string): Promise<void> {
    // The palette closes if an editor takes the focus.
    await waitUntil(async () => {
      await this.runCommand('workbench.action.quickOpen', `>${title}`);
      await this.getQuickPickRow(title).click({ timeout: RETRY_TIMEOUT_MS });
    });
  }

  /** A row of the quick pick. */
  getQuickPickRow(text: string): Locator {
    return this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  }

  /** Waits until the server has analysed every change. The extension must have activated by itself. */
  async waitUntilSettled(): Promise<void> {
    await this.evaluate(async (vscode) => {
      const extension = vscode.extensions.getExtension<Api>('hreflens.hreflens')!;
      while (!extension.isActive) await new Promise((resolve) => setTimeout(resolve, 50));
      await extension.exports.settled();
    });
  }

  /** Opens a file, with the cursor at the `|` of `markedText`, a piece of its text. Two marks make a selection. */
  async open(file: string, markedText = '|'): Promise<void> {
    await this.evaluate(
      async (vscode, absolute) => {
        await vscode.window.showTextDocument(vscode.Uri.file(absolute));
      },
      path.resolve(this.directory, file),
    );
    await this.select(markedText);
    await this.waitUntilSettled();
  }

  async select(markedText: string): Promise<void> {
    await this.evaluate((vscode, marked) => {
      const editor = vscode.window.activeTextEditor!;
      const start = editor.document.getText().indexOf(marked.replaceAll('|', ''));
      if (start < 0) throw new Error(`No ${marked} in ${editor.document.fileName}`);
      const [before = '', selected = ''] = marked.split('|').slice(0, -1);
      const toPosition = (offset: number) => editor.document.positionAt(start + offset);
      editor.selection = new vscode.Selection(toPosition(before.length), toPosition(before.length + selected.length));
      editor.revealRange(editor.selection, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }, markedText);
    await this.runCommand('workbench.action.focusActiveEditorGroup');
  }

  async setUserSetting(key: string, value: unknown): Promise<void> {
    await this.evaluate(
      (vscode, ...setting) => vscode.workspace.getConfiguration().update(...setting, true),
      key,
      value,
    );
  }

  /** Presses F2 at the cursor, and enters `newName`. */
  async renameSymbol(newName: string): Promise<void> {
    // After a move, the Explorer may take the focus back late, and then receives the key.
    await waitUntil(async () => {
      await this.runCommand('workbench.action.focusActiveEditorGroup');
      await this.page.keyboard.press('F2');
      await this.page.locator('.rename-box input').fill(newName, { timeout: RETRY_TIMEOUT_MS });
    });
    await this.page.keyboard.press('Enter');
  }

  /** `newName` may contain directories. With `hasEdits`, accepts the dialog in which VS Code asks about them. */
  async renameInExplorer(file: string, newName: string, { hasEdits = true } = {}): Promise<void> {
    const oldPath = path.resolve(this.directory, file);
    await this.waitUntilSettled();
    const input = this.page.locator('.explorer-folders-view input');
    const options = { timeout: RETRY_TIMEOUT_MS };
    // The tab that VS Code opens for a file that an earlier step edited may take the focus, which closes the input.
    await waitUntil(async () => {
      await this.page.keyboard.press('Escape');
      await this.evaluate(async (vscode, target) => {
        await vscode.commands.executeCommand('revealInExplorer', vscode.Uri.file(target));
        void vscode.commands.executeCommand('renameFile');
      }, oldPath);
      assert.equal(await input.inputValue(options), path.basename(file));
      await input.fill(newName, options);
      await input.press('Enter', options);
    });
    if (hasEdits) await this.page.getByRole('dialog').getByRole('button', { name: 'OK' }).click();
    await waitUntil(() => assert.ok(fs.existsSync(path.resolve(oldPath, '..', newName))));
    await input.waitFor({ state: 'hidden' });
  }

  /** Undoes the move of `file`. VS Code ignores the key until it has finished that move. */
  async undoInExplorer(file: string): Promise<void> {
    await waitUntil(async () => {
      await this.runCommand('workbench.files.action.focusFilesExplorer');
      await this.page.keyboard.press('ControlOrMeta+Z');
      await waitUntil(() => assert.ok(fs.existsSync(path.resolve(this.directory, file))), RETRY_TIMEOUT_MS);
    });
  }

  async applyPreview(): Promise<void> {
    const preview = this.page.locator('.bulk-edit-panel');
    await preview.locator('.monaco-list-row').first().waitFor();
    await preview.getByRole('button', { name: 'Apply' }).click();
  }

  /** The point on the screen just after the cursor. */
  async getCursorPoint(): Promise<{ x: number; y: number }> {
    await this.page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    const box = (await this.page.locator('.editor-group-container.active .cursor').first().boundingBox())!;
    return { x: box.x + 3, y: box.y + box.height / 2 };
  }

  /** Rests the mouse at the cursor until the hover has loaded. VS Code may miss a move while it draws a new editor. */
  async hover(): Promise<Locator> {
    const hover = this.page.locator('.monaco-editor .monaco-hover:visible');
    await waitUntil(async () => {
      const { x, y } = await this.getCursorPoint();
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x, y, { steps: 3 });
      await hover.filter({ hasText: /\S/, hasNotText: 'Loading...' }).waitFor({ timeout: RETRY_TIMEOUT_MS });
    });
    return hover;
  }

  /** The rows of a view in the side bar, by the view's title. */
  getViewRows(view: string): Locator {
    const header = this.page.locator('.pane-header .title', { hasText: view });
    return this.page.locator('.sidebar .pane', { has: header }).locator('.monaco-list-row');
  }
}
