// A file that is dropped into a source becomes a link to it.
import * as vscode from 'vscode';
import type { Server } from './server.ts';
import { PASTE_TARGETS } from './sources.ts';

const URI_LIST = 'text/uri-list';
const KIND = vscode.DocumentDropOrPasteEditKind.Empty.append('link', 'hreflens');

export function registerDrop(server: Server): vscode.Disposable {
  const provider: vscode.DocumentDropEditProvider = {
    async provideDocumentDropEdits(document, position, dataTransfer, token) {
      const uriList = (await dataTransfer.get(URI_LIST)?.asString()) ?? '';
      const targets = uriList.split(/\r?\n/).filter((line) => line.startsWith('file:'));
      if (targets.length === 0) return undefined;
      const params = { uri: document.uri.toString(), position: server.toProtocol.asPosition(position), targets };
      const snippet = await server.request('hreflens/linkTo', params, token);
      if (snippet === null) return undefined;
      return new vscode.DocumentDropEdit(new vscode.SnippetString(snippet), 'Insert Link', KIND);
    },
  };
  return vscode.languages.registerDocumentDropEditProvider(PASTE_TARGETS, provider, {
    providedDropEditKinds: [KIND],
    dropMimeTypes: [URI_LIST],
  });
}
