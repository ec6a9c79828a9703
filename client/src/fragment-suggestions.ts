// Where a language counts `#` as part of a word, as HTML and CSS do, VS Code does not treat it as a trigger character:
// it only filters an open list of paths by it, and closes that list.
import * as vscode from 'vscode';
import { restartSuggestions } from './built-in/completion.ts';
import type { Server } from './server.ts';
import { isSource } from './sources.ts';

async function suggestFragments(
  server: Server,
  editor: vscode.TextEditor,
  hashPosition: vscode.Position,
): Promise<void> {
  const { document } = editor;
  const position = hashPosition.translate(0, 1);
  const isCursorInWord = () => {
    const word = document.getWordRangeAtPosition(position);
    return (
      editor === vscode.window.activeTextEditor &&
      word?.contains(new vscode.Range(hashPosition, editor.selection.active))
    );
  };
  const isEnabled = vscode.workspace.getConfiguration('editor', document).get('suggestOnTriggerCharacters');
  if (!isEnabled || !isSource(document) || !isCursorInWord()) return;
  if ((await server.hasCompletions(document, position)) && isCursorInWord()) await restartSuggestions();
}

export function registerFragmentSuggestions(server: Server): vscode.Disposable {
  let typedHash: { document: vscode.TextDocument; position: vscode.Position } | undefined;
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges: [change, ...otherChanges], reason }) => {
      if (change?.text !== '#' || otherChanges.length > 0 || reason !== undefined) return;
      typedHash = { document, position: change.range.start };
    }),
    // The cursor moves after the change, and so after the language client has sent the change to the server.
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (typedHash?.document !== textEditor.document) return;
      suggestFragments(server, textEditor, typedHash.position).catch((error: Error) => server.log.error(error));
      typedHash = undefined;
    }),
  );
}
