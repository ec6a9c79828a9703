import type * as vscode from 'vscode';
import { formatCount } from '../../../shared/wording.ts';
import type { Server } from '../server.ts';
import { createFileRow } from './rows.ts';
import { registerTree } from './tree.ts';

export function registerOrphans(server: Server): vscode.Disposable {
  return registerTree('hreflens.orphans', server, async () => {
    const files = await server.request('hreflens/orphans', {});
    return {
      rows: files.map(createFileRow),
      description: files.length > 0 ? formatCount(files.length, 'file') : undefined,
      emptyMessage: 'Every page and asset has a link to it.',
    };
  });
}
