import * as vscode from 'vscode';
import { SETTINGS_FILE, SITE_SETTINGS } from '../../../shared/settings.ts';
import type { Server } from '../server.ts';

const { pattern = '', patternErrorMessage } = SITE_SETTINGS.url;

/** Returns `undefined` if the user cancels. */
export async function showUrlInput(options: vscode.InputBoxOptions): Promise<string | undefined> {
  const url = await vscode.window.showInputBox({
    placeHolder: 'https://example.github.io/project/',
    ignoreFocusOut: true,
    validateInput: (text) => (new RegExp(pattern).test(text.trim()) ? undefined : `Enter ${patternErrorMessage}`),
    ...options,
  });
  return url?.trim();
}

/** Asks where the site of the file `uri` is published, and saves that in its settings. Returns false if the user cancels. */
export async function promptForSiteUrl(server: Server, uri: string): Promise<boolean> {
  const site = await server.request('hreflens/site', { uri });
  const url = await showUrlInput({
    title: `Where is ${site?.root ?? 'this site'} published?`,
    prompt: `Include any subpath. The URL is saved in ${SETTINGS_FILE}.`,
  });
  if (url === undefined) return false;

  const response = await server.request('hreflens/saveUrl', { uri, url });
  const edit = await server.toEditor.asWorkspaceEdit(response);
  const files = edit.entries().map(([file]) => file);
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`Could not write ${SETTINGS_FILE}.`);
  for (const file of files) await (await vscode.workspace.openTextDocument(file)).save();
  await server.reportWritten(files);
  await server.request('hreflens/settled', {});
  return true;
}
