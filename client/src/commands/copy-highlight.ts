import * as vscode from 'vscode';
import type { Server } from '../server.ts';
import { copyToClipboard } from './clipboard.ts';

export async function copyHighlight(server: Server, { document, selection }: vscode.TextEditor): Promise<void> {
  const range = server.toProtocol.asRange(selection);
  const url = await server.request('hreflens/highlight', { uri: document.uri.toString(), range });
  if (url !== null) return copyToClipboard(url);
  void vscode.window.showInformationMessage(
    'No link can highlight this selection. Select a passage that the page shows.',
  );
}
