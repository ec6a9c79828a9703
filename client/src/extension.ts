import * as vscode from 'vscode';
import { registerAutomaticExternalChecks } from './commands/external-links.ts';
import { registerCommands } from './commands/register.ts';
import { registerDrop } from './drop.ts';
import { registerFragmentSuggestions } from './fragment-suggestions.ts';
import { registerPaste } from './paste.ts';
import { Server } from './server.ts';
import { onSourceFound } from './sources.ts';
import { registerStatusBar } from './status-bar.ts';
import { registerBrokenLinks } from './views/broken-links.ts';
import { registerFileLinks } from './views/file-links.ts';
import { registerOrphans } from './views/orphans.ts';
import { registerUnupdatedReferences } from './views/unupdated-references.ts';

/** What other extensions, and the tests, may call. */
export interface Api {
  /** Resolves once every change so far is analysed and its diagnostics are sent. */
  settled(): Promise<null>;
}

let activeServer: Server | undefined;

export function activate(context: vscode.ExtensionContext): Api {
  const server = (activeServer = new Server(context.asAbsolutePath('dist/cli.js')));
  context.subscriptions.push(
    registerCommands(server),
    registerBrokenLinks(server),
    registerFileLinks(server),
    registerOrphans(server),
    registerUnupdatedReferences(server),
    registerFragmentSuggestions(server),
    registerAutomaticExternalChecks(server),
    registerStatusBar(server),
    registerPaste(server),
    registerDrop(server),
    onSourceFound(() => void server.start()),
  );
  return { settled: () => server.request('hreflens/settled', {}) };
}

export async function deactivate(): Promise<void> {
  await activeServer?.dispose();
}
