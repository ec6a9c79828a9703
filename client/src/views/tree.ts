// A tree view that queries the server only while it is visible.
import * as vscode from 'vscode';
import { serializeRefresh } from '../serialize-refresh.ts';
import type { Server } from '../server.ts';

export interface Row extends vscode.TreeItem {
  /** Called when the row is expanded: one target may have thousands of links. */
  children?: () => Row[];
}

export interface Content {
  rows: Row[];
  /** Beside the view's title. */
  description?: string;
  /** Shown if `rows` is empty. */
  emptyMessage?: string;
}

const NOT_RUNNING: Content = { rows: [], emptyMessage: 'The hreflens server is not running.' };

export function registerTree(
  id: string,
  server: Server,
  loadContent: () => Content | Promise<Content>,
  ...otherEvents: ((listener: () => void) => vscode.Disposable)[]
): vscode.Disposable {
  let rows: Row[] = [];
  const changeEmitter = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<Row>(id, {
    treeDataProvider: {
      onDidChangeTreeData: changeEmitter.event,
      getTreeItem: (row) => row,
      getChildren: (row) => (row ? row.children?.() : rows),
    },
  });
  view.message = 'Reading the workspace…';
  const refresh = serializeRefresh(
    async () => {
      if (!view.visible) return;
      await server.start();
      const content = server.isRunning ? await loadContent() : NOT_RUNNING;
      rows = content.rows;
      view.description = content.description;
      view.message = rows.length === 0 ? content.emptyMessage : undefined;
      changeEmitter.fire();
    },
    (error) => server.log.error(error),
  );
  refresh();
  const events = [server.onDidChange, view.onDidChangeVisibility, ...otherEvents];
  return vscode.Disposable.from(view, changeEmitter, ...events.map((onChange) => onChange(refresh)));
}
