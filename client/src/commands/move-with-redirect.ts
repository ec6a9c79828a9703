import * as vscode from 'vscode';
import type { Server } from '../server.ts';

/** Prompts for the new path of the page or directory at `oldUri`, moves it, and keeps its old URLs working. */
export async function moveWithRedirect(server: Server, oldUri: vscode.Uri): Promise<void> {
  const folder = vscode.workspace.getWorkspaceFolder(oldUri);
  if (!folder) throw new Error(`${oldUri.fsPath} is not in a workspace folder.`);
  const oldPath = vscode.workspace.asRelativePath(oldUri, false);
  const newPath = await vscode.window.showInputBox({
    title: 'Move with Redirect',
    prompt: `The new path, relative to ${folder.name}.`,
    value: oldPath,
    ignoreFocusOut: true,
  });
  if (!newPath || newPath === oldPath) return;
  const newUri = vscode.Uri.joinPath(folder.uri, newPath);
  const params = { oldUri: oldUri.toString(), newUri: newUri.toString() };
  const { edit, creations } = await server.request('hreflens/moveWithRedirect', params);
  const workspaceEdit = await server.toEditor.asWorkspaceEdit(edit);
  // A text edit could not fill a stub at the old path: VS Code still has the moved page's document under that URI.
  for (const { uri, content } of creations) {
    workspaceEdit.createFile(vscode.Uri.parse(uri), { contents: Buffer.from(content) });
  }
  if (!(await vscode.workspace.applyEdit(workspaceEdit, { isRefactoring: true }))) {
    throw new Error(`Could not move ${oldPath}.`);
  }
}
