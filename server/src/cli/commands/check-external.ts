// `check --external`.
import { OFFLINE_MESSAGE, type UrlCheckOptions } from '../../../../shared/external-links.ts';
import { checkUrls } from '../../node/http/check-urls.ts';
import { checkSelectedExternalLinks, type ExternalPass } from '../../service/check-external.ts';
import type { FoundProblem } from '../../service/problems.ts';
import type { Selection } from '../../service/selection.ts';
import { hasFlag, type Invocation } from '../arguments.ts';
import { formatLocation } from '../formats/reporter.ts';
import type { Terminal } from '../terminal.ts';
import { startReport } from './check-report.ts';

function toExternalOptions(invocation: Invocation): UrlCheckOptions {
  const { flags, flagValues } = invocation;
  function parseNumber(name: string): number | undefined {
    const text = flags[name];
    if (text !== undefined && !/^\d*\.?\d+$/.test(text)) throw new Error(`--${name} must be a number, not ${text}`);
    return text === undefined ? undefined : Number(text);
  }
  return {
    timeout: parseNumber('timeout'),
    cacheLifetime: parseNumber('cache-lifetime'),
    hostConcurrency: parseNumber('host-concurrency'),
    userAgent: flags['user-agent'],
    headers: flagValues.header,
    allowPrivate: hasFlag(invocation, 'allow-private'),
  };
}

/** Ctrl+C cancels the pass, and keeps its successes in the cache. */
export async function runExternalPass(
  terminal: Terminal,
  invocation: Invocation,
  selection: Selection,
): Promise<ExternalPass> {
  const controller = new AbortController();
  const cancel = () => controller.abort(new Error('the check of external links was cancelled'));
  process.once('SIGINT', cancel);
  try {
    const pass = await checkSelectedExternalLinks(selection, checkUrls, {
      ...toExternalOptions(invocation),
      signal: controller.signal,
      onProgress: (completedCount, totalCount) => terminal.showRequestProgress(completedCount / totalCount),
    });
    if (pass.summary.offline) terminal.fail(OFFLINE_MESSAGE);
    return pass;
  } finally {
    process.off('SIGINT', cancel);
  }
}

const getProblemKey = (problem: FoundProblem) => `${formatLocation(problem)} ${problem.code}`;

/** A format that can print in parts reports the local problems before the first request. */
export async function reportWithExternalLinks(terminal: Terminal, invocation: Invocation): Promise<boolean> {
  const report = startReport(terminal, invocation);
  const reportedKeys = new Set<string>();
  if (report.format.printsInParts) {
    report.addProblems((problem) => Boolean(reportedKeys.add(getProblemKey(problem))));
    report.getReporter().flush!();
    terminal.out.flush();
  }
  const { summary: external } = await runExternalPass(terminal, invocation, report.selection);
  const { summary, notices } = report.addProblems((problem) => !reportedKeys.has(getProblemKey(problem)));
  return report.finish({ summary: { ...summary, external }, notices });
}
