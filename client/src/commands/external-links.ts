// The server makes no request unless it is sent `hreflens/checkExternalLinks`, and takes its options from that request.
import * as vscode from 'vscode';
import {
  DEFAULT_EXTERNAL_OPTIONS,
  formatExternalSummary,
  isExternalPassClean,
  type ExternalOptions,
} from '../../../shared/external-links.ts';
import type { Server } from '../server.ts';
import { getActiveSourceEditor, isSource } from '../sources.ts';

/** Reads only the user's own settings, never those of a workspace. */
const getUserSetting = (key: string) =>
  vscode.workspace.getConfiguration('hreflens.external').inspect(key)?.globalValue;

function readOptions(): Partial<ExternalOptions> {
  return Object.fromEntries(Object.keys(DEFAULT_EXTERNAL_OPTIONS).map((key) => [key, getUserSetting(key)]));
}

/** Checks the external links of `file`, or of the workspace if it is undefined. */
export async function checkExternalLinks(server: Server, file?: vscode.Uri): Promise<void> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: 'Checking external links',
    cancellable: true,
  };
  const summary = await vscode.window.withProgress(options, async (progress, token) => {
    const workDoneToken = crypto.randomUUID();
    let reportedPercentage = 0;
    const listener = server.onProgress(workDoneToken, ({ message, percentage = reportedPercentage }) => {
      progress.report({ message, increment: percentage - reportedPercentage });
      reportedPercentage = percentage;
    });
    try {
      const params = { uri: file?.toString(), options: readOptions(), workDoneToken };
      return await server.request('hreflens/checkExternalLinks', params, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
  if (!summary) return;
  const { showInformationMessage, showWarningMessage } = vscode.window;
  void (isExternalPassClean(summary) ? showInformationMessage : showWarningMessage)(formatExternalSummary(summary));
}

/** Under `hreflens.external.enabled`, checks a source when it becomes the active one and when it is saved. */
export function registerAutomaticExternalChecks(server: Server): vscode.Disposable {
  /** The version of each document at its last check. */
  const checkedVersions = new WeakMap<vscode.TextDocument, number>();

  function checkDocument(document: vscode.TextDocument | undefined): void {
    // A half-typed URL is not requested, and neither is one of a workspace that the user does not trust.
    if (!document || document.isDirty || !isSource(document) || !vscode.workspace.isTrusted) return;
    if (getUserSetting('enabled') !== true || checkedVersions.get(document) === document.version) return;
    checkedVersions.set(document, document.version);
    server.request('hreflens/checkExternalLinks', { uri: document.uri.toString(), options: readOptions() }).then(
      (summary) => server.log.info(`${document.fileName}: ${formatExternalSummary(summary)}`),
      (error: Error) => server.log.error(error),
    );
  }
  const checkActiveDocument = () => checkDocument(getActiveSourceEditor()?.document);
  checkActiveDocument();
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(checkActiveDocument),
    vscode.workspace.onDidChangeConfiguration(checkActiveDocument),
    vscode.workspace.onDidGrantWorkspaceTrust(checkActiveDocument),
    vscode.workspace.onDidSaveTextDocument(checkDocument),
  );
}
