// The current file's site and how many of its links are broken.
import * as vscode from 'vscode';
import type { SiteSummary } from '../../shared/protocol.ts';
import { formatCount } from '../../shared/wording.ts';
import { serializeRefresh } from './serialize-refresh.ts';
import type { Server } from './server.ts';
import { getActiveSourceEditor, onDidChangeActiveSource } from './sources.ts';

function formatTooltip({ root, url, evidence, broken }: SiteSummary): string {
  const heading = `Site ${root}${url ? ` at ${url}` : ''}: ${formatCount(broken, 'broken link')}`;
  return [heading, ...evidence, "Click to open the site's settings."].join('\n');
}

export function registerStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('site', vscode.StatusBarAlignment.Right);
  item.name = 'hreflens Site';
  item.command = 'hreflens.openSiteSettings';

  const refresh = serializeRefresh(
    async () => {
      const uri = getActiveSourceEditor()?.document.uri.toString();
      const site = uri && server.isRunning ? await server.request('hreflens/site', { uri }) : null;
      if (!site) return item.hide();
      item.text = `$(link) ${site.root} ${site.broken > 0 ? `$(error) ${site.broken}` : '$(check)'}`;
      item.tooltip = formatTooltip(site);
      item.accessibilityInformation = { label: `Site ${site.root}, ${formatCount(site.broken, 'broken link')}` };
      item.show();
    },
    (error) => server.log.error(error),
  );
  return vscode.Disposable.from(item, server.onDidChange(refresh), onDidChangeActiveSource(refresh));
}
