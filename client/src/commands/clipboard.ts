import * as vscode from 'vscode';

const CONFIRMATION_MILLISECONDS = 4000;

export async function copyToClipboard(url: string): Promise<void> {
  await vscode.env.clipboard.writeText(url);
  vscode.window.setStatusBarMessage(`Copied ${url}`, CONFIRMATION_MILLISECONDS);
}
