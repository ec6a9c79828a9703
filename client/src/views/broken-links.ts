import * as vscode from 'vscode';
import type { BrokenTarget } from '../../../shared/protocol.ts';
import { formatCount } from '../../../shared/wording.ts';
import type { Server } from '../server.ts';
import { createLocationRow, VERDICT_ICONS } from './rows.ts';
import { registerTree, type Row } from './tree.ts';

function createTargetRow({ target, links }: BrokenTarget): Row {
  return {
    label: target,
    description: formatCount(links.length, 'link'),
    tooltip: links[0]?.reason,
    iconPath: VERDICT_ICONS.broken,
    collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
    children: () => links.map(createLocationRow),
  };
}

export function registerBrokenLinks(server: Server): vscode.Disposable {
  return registerTree('hreflens.brokenLinks', server, async () => {
    const targets = await server.request('hreflens/brokenLinks', {});
    const total = targets.reduce((sum, { links }) => sum + links.length, 0);
    return {
      rows: targets.map(createTargetRow),
      description: total > 0 ? `${formatCount(total, 'link')} to ${formatCount(targets.length, 'target')}` : undefined,
      emptyMessage: 'No link is broken.',
    };
  });
}
