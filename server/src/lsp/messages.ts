// Text for the client to show.
import { ShowMessageNotification, type Connection, type MessageType } from 'vscode-languageserver';
import { getErrorMessage, sanitizeText } from '../service/display.ts';

export function showMessage(connection: Connection, type: MessageType, text: string): void {
  // Some clients turn `[text](target)` in a message into a link.
  const message = sanitizeText(text).replaceAll('](', '] (');
  void connection.sendNotification(ShowMessageNotification.type, { type, message });
}

export function logError(connection: Connection, error: unknown): void {
  connection.console.error((error instanceof Error && error.stack) || getErrorMessage(error));
}
