// Network requests start only here, and take their options only from the client's request. The `hreflens` settings are
// never consulted, because many clients merge a workspace's files into them.
import type { CancellationToken, WorkDoneProgressReporter } from 'vscode-languageserver';
import { DEFAULT_EXTERNAL_OPTIONS, type ExternalSummary } from '../../../shared/external-links.ts';
import type { Requests } from '../../../shared/protocol.ts';
import { checkUrls } from '../node/http/check-urls.ts';
import { checkEditorExternalLinks } from '../service/editor/external-links.ts';
import { pickSettings } from '../service/editor/settings.ts';
import { createCancellationError, type Session } from './session.ts';

/** Resolves once the diagnostics that follow from the results are sent. */
export async function checkExternalLinks(
  session: Session,
  { uri, options }: Requests['hreflens/checkExternalLinks']['params'],
  progress: WorkDoneProgressReporter,
  token: CancellationToken,
): Promise<ExternalSummary> {
  const controller = new AbortController();
  const listener = token.onCancellationRequested(() => controller.abort(createCancellationError()));
  let reportedPercentage = -1;
  function onProgress(completedCount: number, totalCount: number): void {
    const percentage = Math.floor((100 * completedCount) / totalCount);
    if (percentage > reportedPercentage) progress.report(percentage, `${completedCount} of ${totalCount} URLs`);
    reportedPercentage = percentage;
  }
  progress.begin('Checking external links', 0, undefined, true);
  try {
    const summary = await checkEditorExternalLinks(session.service, session.documents.getScopePath(uri), checkUrls, {
      ...pickSettings(options, DEFAULT_EXTERNAL_OPTIONS),
      signal: AbortSignal.any([controller.signal, session.stopSignal]),
      onProgress,
    });
    session.scheduleCheck();
    await session.waitUntilSettled(token);
    return summary;
  } finally {
    listener.dispose();
    progress.done();
  }
}
