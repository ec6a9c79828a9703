import * as vscode from 'vscode';
import type { Server } from '../server.ts';

const fileExists = (uri: vscode.Uri) =>
  vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** Opens the settings of a file's site. A site without any gets a draft, so that a click alone writes nothing. */
export async function openSiteSettings(server: Server, file: vscode.Uri): Promise<void> {
  const site = await server.request('hreflens/site', { uri: file.toString() });
  if (!site) {
    void vscode.window.showInformationMessage('This file is in no site.');
    return;
  }
  const settings = vscode.Uri.parse(site.settingsUri);
  const isNew = !(await fileExists(settings));
  const editor = await vscode.window.showTextDocument(isNew ? settings.with({ scheme: 'untitled' }) : settings);
  if (isNew && editor.document.getText() === '') await editor.insertSnippet(new vscode.SnippetString('{\n\t$0\n}\n'));
}
