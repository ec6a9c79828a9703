import * as vscode from 'vscode';
import type { Location } from 'vscode-languageclient';
import { CONVERT_SELECTION_COMMAND, FORMS } from '../../../shared/protocol.ts';
import type { Server } from '../server.ts';
import { getActiveSourceEditor, onDidChangeActiveSource } from '../sources.ts';
import { convertLinks, convertSelectionToAbsolute } from './convert.ts';
import { copyHighlight } from './copy-highlight.ts';
import { copyUrl } from './copy-url.ts';
import { checkExternalLinks } from './external-links.ts';
import { migrateSite } from './migrate.ts';
import { moveWithRedirect } from './move-with-redirect.ts';
import { openSiteSettings } from './site-settings.ts';

const registerCommand = <Argument>(name: string, run: (argument?: Argument) => unknown) =>
  vscode.commands.registerCommand(`hreflens.${name}`, run);

/** Menus hide these commands outside a source, but a key binding can still run them. */
function registerEditorCommand(name: string, run: (editor: vscode.TextEditor) => Promise<void>): vscode.Disposable {
  return registerCommand(name, async () => {
    const editor = getActiveSourceEditor();
    if (editor) await run(editor);
    else void vscode.window.showInformationMessage('Open a page, a stylesheet, a script or a Markdown file first.');
  });
}

function updateMenus(): void {
  void vscode.commands.executeCommand('setContext', 'hreflens.inSource', getActiveSourceEditor() !== undefined);
}

export function registerCommands(server: Server): vscode.Disposable {
  updateMenus();
  return vscode.Disposable.from(
    onDidChangeActiveSource(updateMenus),
    ...FORMS.flatMap((form) => [
      registerEditorCommand(`convertFile.${form}`, ({ document }) => convertLinks(server, form, document.uri)),
      registerCommand(`convertWorkspace.${form}`, () => convertLinks(server, form)),
    ]),
    vscode.commands.registerCommand(CONVERT_SELECTION_COMMAND, (selection: Location) =>
      convertSelectionToAbsolute(server, selection),
    ),
    registerEditorCommand('copyUrl', ({ document, selection }) => copyUrl(server, document.uri, selection.active)),
    registerCommand<vscode.Uri>('copyFileUrl', (file) => file && copyUrl(server, file)),
    registerEditorCommand('copyHighlight', (editor) => copyHighlight(server, editor)),
    registerEditorCommand('openSiteSettings', ({ document }) => openSiteSettings(server, document.uri)),
    registerCommand('migrate', () => migrateSite(server)),
    registerCommand<vscode.Uri>(
      'moveWithRedirect',
      (file = vscode.window.activeTextEditor?.document.uri) => file && moveWithRedirect(server, file),
    ),
    registerEditorCommand('checkExternal.file', ({ document }) => checkExternalLinks(server, document.uri)),
    registerCommand('checkExternal.workspace', () => checkExternalLinks(server)),
    registerCommand('restart', () => server.restart()),
    registerCommand('showLog', () => server.log.show()),
  );
}
