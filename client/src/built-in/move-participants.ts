// VS Code's own TypeScript and Markdown features may update links after a move.
import path from 'node:path';
import * as vscode from 'vscode';
import type { MoveParticipation } from '../../../shared/protocol.ts';

const UPDATE_IMPORTS_KEY = 'updateImportsOnFileMove.enabled';

/** The `js/ts` setting, if it is set, overrides the older ones of each language. */
function updatesImports(): boolean {
  const settings = vscode.workspace.getConfiguration('js/ts');
  const { globalValue, workspaceValue } = settings.inspect(UPDATE_IMPORTS_KEY) ?? {};
  const sections = (workspaceValue ?? globalValue) ? ['js/ts'] : ['typescript', 'javascript'];
  const isEnabled = sections.every(
    (section) => vscode.workspace.getConfiguration(section).get(UPDATE_IMPORTS_KEY) !== 'never',
  );
  // It starts when a script is opened, and misses a move that comes before that.
  return isEnabled && vscode.extensions.getExtension('vscode.typescript-language-features')?.isActive === true;
}

async function updatesMarkdownLinks(oldUri: vscode.Uri, newUri: vscode.Uri): Promise<boolean> {
  const extension = vscode.extensions.getExtension('vscode.markdown-language-features');
  const settings = vscode.workspace.getConfiguration('markdown.updateLinksOnFileMove', newUri);
  if (!extension || settings.get('enabled', 'never') === 'never') return false;
  // Our own edit could activate it at any moment of the move.
  await extension.activate();
  if (settings.get<string[]>('include', []).some((glob) => path.matchesGlob(newUri.fsPath, glob))) return true;
  const isDirectory = (await vscode.workspace.fs.stat(oldUri)).type === vscode.FileType.Directory;
  return isDirectory && settings.get('enableForDirectories', true);
}

export async function getMoveParticipation(files: { oldUri: string; newUri: string }[]): Promise<MoveParticipation> {
  const updatesLinks = await Promise.all(
    files.map(({ oldUri, newUri }) => updatesMarkdownLinks(vscode.Uri.parse(oldUri), vscode.Uri.parse(newUri))),
  );
  return {
    updatesImports: updatesImports(),
    markdownUris: files.filter((_, index) => updatesLinks[index]).map(({ oldUri }) => oldUri),
  };
}
