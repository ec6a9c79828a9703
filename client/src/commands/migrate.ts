import * as vscode from 'vscode';
import type { Server } from '../server.ts';
import { getActiveSourceEditor } from '../sources.ts';
import { applyAfterPreview } from './convert.ts';
import { showUrlInput } from './site-url.ts';

/** Moves the site of the active file, or else of the workspace, to another scheme, host or subpath. */
export async function migrateSite(server: Server): Promise<void> {
  const uri = getActiveSourceEditor()?.document.uri.toString();
  const site = uri ? await server.request('hreflens/site', { uri }) : null;
  const from = await showUrlInput({
    title: 'Migrate Site (1/2)',
    prompt: 'The current URL of the site.',
    value: site?.url,
  });
  if (from === undefined) return;
  const to = await showUrlInput({ title: 'Migrate Site (2/2)', prompt: 'The new URL, with any subpath.', value: from });
  if (to === undefined) return;
  const edit = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Migrating links' },
    async () =>
      server.toEditor.asWorkspaceEdit(
        await server.request('hreflens/migrate', { from, to, uri: site ? uri : undefined }),
      ),
  );
  if (edit.size > 0) await applyAfterPreview(edit, `Migrate to ${to}`);
  else void vscode.window.showInformationMessage('No link depends on that change.');
}
