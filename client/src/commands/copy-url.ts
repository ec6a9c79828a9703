import * as vscode from 'vscode';
import { FORMS } from '../../../shared/protocol.ts';
import { FORM_NAMES } from '../../../shared/wording.ts';
import type { Server } from '../server.ts';
import { getActiveSourceEditor } from '../sources.ts';
import { copyToClipboard } from './clipboard.ts';

/** Offers the address of a file, or of the id at `position`, in each form. The relative one suits the open file. */
export async function copyUrl(server: Server, file: vscode.Uri, position?: vscode.Position): Promise<void> {
  const from = getActiveSourceEditor()?.document.uri;
  const addresses = await server.request('hreflens/addresses', {
    uri: file.toString(),
    position: position && server.toProtocol.asPosition(position),
    from: from?.toString(),
  });
  const choices = FORMS.flatMap((form) => {
    const origin = form === 'relative' && from ? `, from ${vscode.workspace.asRelativePath(from)}` : '';
    return addresses[form] ? [{ label: addresses[form], description: FORM_NAMES[form] + origin }] : [];
  });
  if (choices.length === 0) {
    void vscode.window.showInformationMessage('This file has no URL: no site serves it.');
    return;
  }
  const choice = await vscode.window.showQuickPick(choices, { title: 'Copy URL', matchOnDescription: true });
  if (choice) await copyToClipboard(choice.label);
}
