// The references that the last refactoring could not update.
import * as vscode from 'vscode';
import type { UnupdatedReference } from '../../../shared/protocol.ts';
import { formatCount } from '../../../shared/wording.ts';
import type { Server } from '../server.ts';
import { createLocationRow } from './rows.ts';
import { registerTree } from './tree.ts';

const VIEW_ID = 'hreflens.unupdatedReferences';

export function registerUnupdatedReferences(server: Server): vscode.Disposable {
  let references: UnupdatedReference[] = [];
  const changeEmitter = new vscode.EventEmitter<void>();

  async function showReferences(newReferences: UnupdatedReference[]): Promise<void> {
    references = newReferences;
    changeEmitter.fire();
    await vscode.commands.executeCommand('setContext', 'hreflens.hasUnupdatedReferences', references.length > 0);
    if (references.length === 0) return;
    const message = `${formatCount(references.length, 'reference')} could not be updated.`;
    if (await vscode.window.showWarningMessage(message, 'Show')) {
      await vscode.commands.executeCommand(`${VIEW_ID}.focus`);
    }
  }

  const loadContent = () => ({
    rows: references.map(({ text, reason, ...location }) => createLocationRow({ ...location, link: text, reason })),
    description: formatCount(references.length, 'reference'),
  });
  return vscode.Disposable.from(
    changeEmitter,
    server.onDidListUnupdatedReferences(showReferences),
    registerTree(VIEW_ID, server, loadContent, changeEmitter.event),
  );
}
