import * as vscode from 'vscode';
import type { Location } from 'vscode-languageclient';
import type { Form } from '../../../shared/protocol.ts';
import { FORM_NAMES } from '../../../shared/wording.ts';
import type { Server } from '../server.ts';
import { promptForSiteUrl } from './site-url.ts';

/** Prompts for each site URL that the conversion requires. Returns `undefined` if the user cancels. */
async function planConversion(
  server: Server,
  form: Form,
  file?: vscode.Uri,
): Promise<vscode.WorkspaceEdit | undefined> {
  const progress = { location: vscode.ProgressLocation.Window, title: 'Converting links' };
  const promptedUris = new Set<string>();
  for (;;) {
    const { edit, needsUrl } = await vscode.window.withProgress(progress, () =>
      server.request('hreflens/convert', { form, uri: file?.toString() }),
    );
    if (needsUrl === undefined) return server.toEditor.asWorkspaceEdit(edit);
    if (promptedUris.has(needsUrl)) throw new Error("The site's URL did not take effect. Check its hreflens.json.");
    promptedUris.add(needsUrl);
    if (!(await promptForSiteUrl(server, needsUrl))) return undefined;
  }
}

/**
 * VS Code opens its refactor preview only for an edit that needs confirmation, and leaves that edit unchecked. So the
 * mark goes on an empty notebook edit, which the preview neither lists nor applies, and every link starts out checked.
 */
export async function applyAfterPreview(edit: vscode.WorkspaceEdit, label: string): Promise<void> {
  const emptyEdit = vscode.NotebookEdit.updateNotebookMetadata({});
  edit.set(vscode.Uri.parse('untitled:preview'), [[emptyEdit, { label, needsConfirmation: true }]]);
  await vscode.workspace.applyEdit(edit, { isRefactoring: true });
}

/** Converts the links of `file`, or of the workspace if it is undefined. */
export async function convertLinks(server: Server, form: Form, file?: vscode.Uri): Promise<void> {
  const edit = await planConversion(server, form, file);
  if (!edit) return;
  if (edit.size > 0) return applyAfterPreview(edit, `Make links ${FORM_NAMES[form]}`);
  const scope = file ? 'this file' : 'the workspace';
  void vscode.window.showInformationMessage(`No link in ${scope} is left to make ${FORM_NAMES[form]}.`);
}

/** Prompts for the site's URL, then makes the links at `selection` absolute. */
export async function convertSelectionToAbsolute(server: Server, selection: Location): Promise<void> {
  if (!(await promptForSiteUrl(server, selection.uri))) return;
  const { edit } = await server.request('hreflens/convert', { ...selection, form: 'absolute' });
  await vscode.workspace.applyEdit(await server.toEditor.asWorkspaceEdit(edit));
}
