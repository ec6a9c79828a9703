// Tells the server about every open file, and about which of them have a tab. A refactoring may edit any text file, and
// must compute its edit from the buffer.
import * as vscode from 'vscode';
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  DidSaveTextDocumentNotification,
  TextDocumentSyncKind,
  type BaseLanguageClient,
  type StaticFeature,
} from 'vscode-languageclient';
import { TABS_NOTIFICATION } from '../../../shared/protocol.ts';
import { UNTITLED_SOURCES } from '../sources.ts';
import { listTabUris } from './tabs.ts';

export function createSynchronizationFeature(client: BaseLanguageClient): StaticFeature {
  let tabListener: vscode.Disposable | undefined;
  let sentUris: string | undefined;

  function sendTabs(): void {
    const uris = listTabUris().toSorted();
    if (uris.join(' ') === sentUris) return;
    sentUris = uris.join(' ');
    client
      .sendNotification(TABS_NOTIFICATION, { uris })
      .catch((error) => client.error('Could not send the tabs', error, false));
  }

  return {
    getState: () => ({ kind: 'static' }),
    fillClientCapabilities(capabilities) {
      capabilities.experimental = { ...capabilities.experimental, hreflens: true };
    },
    initialize() {
      const documentSelector = [{ scheme: 'file' }, ...UNTITLED_SOURCES];
      const registration = {
        id: 'hreflens',
        registerOptions: { documentSelector, syncKind: TextDocumentSyncKind.Incremental as TextDocumentSyncKind },
      };
      sendTabs();
      tabListener = vscode.window.tabGroups.onDidChangeTabs(sendTabs);
      client.getFeature(DidOpenTextDocumentNotification.method).register(registration);
      client.getFeature(DidChangeTextDocumentNotification.method).register(registration);
      client.getFeature(DidSaveTextDocumentNotification.method).register(registration);
      client.getFeature(DidCloseTextDocumentNotification.method).register(registration);
    },
    clear() {
      tabListener?.dispose();
      sentUris = undefined;
    },
  };
}
