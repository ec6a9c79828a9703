import * as vscode from 'vscode';
import type { LinkLocation } from '../../../shared/protocol.ts';
import { formatCount } from '../../../shared/wording.ts';
import type { Server } from '../server.ts';
import { isSource, onDidChangeActiveSource } from '../sources.ts';
import { createLinkRow, createLocationRow } from './rows.ts';
import { registerTree, type Content, type Row } from './tree.ts';

/** The active tab's file. An image has no text editor, but it does have incoming links. */
function getCurrentFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  if (input instanceof vscode.TabInputCustom) return input.uri;
  const document = vscode.window.activeTextEditor?.document;
  return document && (document.uri.scheme === 'file' || isSource(document)) ? document.uri : undefined;
}

function createGroupRow(
  label: string,
  icon: string,
  links: LinkLocation[],
  createRow: (location: LinkLocation) => Row,
): Row {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    // VS Code keeps a row's state by its id, and would keep one that was empty collapsed.
    id: links.length > 0 ? label : `${label}, empty`,
    label,
    description: formatCount(links.length, 'link'),
    iconPath: new vscode.ThemeIcon(icon),
    collapsibleState: links.length > 0 ? Expanded : None,
    children: () => links.map(createRow),
  };
}

async function loadContent(server: Server): Promise<Content> {
  const file = getCurrentFile();
  if (!file) return { rows: [], emptyMessage: 'Open a file to see the links in it and to it.' };
  const { outgoing, incoming } = await server.request('hreflens/fileLinks', { uri: file.toString() });
  return {
    rows: [
      createGroupRow('Outgoing', 'arrow-right', outgoing, createLinkRow),
      createGroupRow('Incoming', 'arrow-left', incoming, createLocationRow),
    ],
    description: vscode.workspace.asRelativePath(file),
  };
}

export function registerFileLinks(server: Server): vscode.Disposable {
  const { onDidChangeTabs } = vscode.window.tabGroups;
  return registerTree(
    'hreflens.fileLinks',
    server,
    () => loadContent(server),
    onDidChangeActiveSource,
    onDidChangeTabs,
  );
}
