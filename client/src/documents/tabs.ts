import * as vscode from 'vscode';

function listInputUris(input: unknown): vscode.Uri[] {
  if (input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom) return [input.uri];
  return input instanceof vscode.TabInputTextDiff ? [input.original, input.modified] : [];
}

/** The URIs of the documents that have a tab. VS Code also keeps documents open without one. */
export function listTabUris(): string[] {
  const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
  return [...new Set(tabs.flatMap(({ input }) => listInputUris(input).map(String)))];
}
