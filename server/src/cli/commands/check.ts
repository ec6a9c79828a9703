// `check` with the flags that write.
import { formatCount } from '../../../../shared/wording.ts';
import { openSelection } from '../../node/open-selection.ts';
import { writePlan } from '../../node/write-plan.ts';
import { planBaselineUpdate } from '../../service/baseline/plan-update.ts';
import { sanitizeText } from '../../service/display.ts';
import { planFixes } from '../../service/plan-fixes.ts';
import { applyPlan, formatEditCounts } from '../apply-plan.ts';
import { hasFlag, rejectCombination, toSelectionRequest, type Invocation } from '../arguments.ts';
import type { Terminal } from '../terminal.ts';
import { EXTERNAL_FLAGS } from '../external-flags.ts';
import { reportWithExternalLinks, runExternalPass } from './check-external.ts';
import { getLevels, reportProblems } from './check-report.ts';
import { watchProblems } from './check-watch.ts';

const isTextFormat = ({ flags }: Invocation) => (flags.format ?? 'text') === 'text';

function applyFixes(terminal: Terminal, invocation: Invocation): void {
  const request = { ...toSelectionRequest(invocation), access: 'edit' as const };
  const { plan } = applyPlan(terminal, invocation, request, planFixes);
  terminal.warn(`${hasFlag(invocation, 'dry-run') ? 'would fix' : 'fixed'} ${formatEditCounts(plan)}`);
}

async function updateBaseline(terminal: Terminal, invocation: Invocation): Promise<boolean> {
  const pass = hasFlag(invocation, 'external')
    ? await runExternalPass(terminal, invocation, openSelection(toSelectionRequest(invocation)))
    : undefined;
  if (pass?.summary.offline) return false;
  const { plan } = writePlan(toSelectionRequest(invocation), terminal.observer, (selection) => {
    if (pass) selection.service.workspace.externalResults.update(pass.results);
    return planBaselineUpdate(selection, getLevels(invocation).checked);
  });
  for (const { file, problemCount } of plan.baselines) {
    const message = `Recorded ${formatCount(problemCount, 'problem')} in ${file}`;
    if (isTextFormat(invocation)) terminal.writeLine(sanitizeText(message));
    else terminal.warn(message);
  }
  // A script that asks for a format parses the output, so it gets the report under the new baseline.
  return !isTextFormat(invocation) && reportProblems(terminal, invocation);
}

export function runCheck(terminal: Terminal, invocation: Invocation): boolean | Promise<boolean> {
  rejectCombination(invocation, 'update-baseline', ['no-baseline', 'dry-run', 'watch']);
  rejectCombination(invocation, 'watch', ['staged', 'fail-on', 'fix', 'dry-run', 'external']);
  const externalFlag = Object.keys(EXTERNAL_FLAGS).find((name) => hasFlag(invocation, name));
  if (externalFlag && externalFlag !== 'external') throw new Error(`--${externalFlag} needs --external`);
  if (hasFlag(invocation, 'watch') && !isTextFormat(invocation)) throw new Error('--watch prints only text');
  if (hasFlag(invocation, 'dry-run') && !hasFlag(invocation, 'fix')) throw new Error('--dry-run needs --fix');
  if (hasFlag(invocation, 'dry-run') && !isTextFormat(invocation) && invocation.flags.format !== 'json') {
    throw new Error('--dry-run prints only text or json');
  }
  if (hasFlag(invocation, 'watch')) return watchProblems(terminal, invocation);
  if (hasFlag(invocation, 'fix')) applyFixes(terminal, invocation);
  if (hasFlag(invocation, 'update-baseline')) return updateBaseline(terminal, invocation);
  const report = hasFlag(invocation, 'external') ? reportWithExternalLinks : reportProblems;
  // After a dry run, the report is that of the unchanged files. Patch tools ignore text that follows a diff.
  return report(terminal, invocation);
}
