// The part of `check` that reports problems.
import { isAtLeast, type Level } from '../../../../shared/problems.ts';
import { openSelection } from '../../node/open-selection.ts';
import { checkSources, type CheckOutcome } from '../../service/check.ts';
import type { FoundProblem } from '../../service/problems.ts';
import { hasFlag, toSelectionRequest, type Invocation } from '../arguments.ts';
import type { CheckFormatName } from '../command-table.ts';
import { OUTPUT_FORMATS } from '../formats/registry.ts';
import type { Reporter } from '../formats/reporter.ts';
import type { Terminal } from '../terminal.ts';

const getLowerLevel = (a: Level, b: Level) => (isAtLeast(a, b) ? b : a);

/** `--fail-on` alone lowers the reported level with it, so that a run does not fail on a problem that it hides. */
export function getLevels({ flags }: Invocation): Record<'reported' | 'failing' | 'checked', Level> {
  const failing = (flags['fail-on'] ?? 'warning') as Level;
  const reported = (flags.level as Level | undefined) ?? getLowerLevel(failing, 'warning');
  return { reported, failing, checked: getLowerLevel(reported, failing) };
}

export function startReport(terminal: Terminal, invocation: Invocation) {
  const levels = getLevels(invocation);
  const format = OUTPUT_FORMATS[(invocation.flags.format ?? 'text') as CheckFormatName];
  const selection = openSelection(toSelectionRequest(invocation), terminal.observer);
  const useBaseline = !hasFlag(invocation, 'no-baseline');
  // Created on first use, because a reporter may start its output, and a run may still fail before that.
  let reporter: Reporter | undefined;
  const getReporter = () => (reporter ??= format.createReporter(terminal));
  let hasFailingProblem = false;

  /** Checks the selection, and reports the problems that `predicate` accepts. */
  function addProblems(predicate: (problem: FoundProblem) => boolean = () => true): CheckOutcome {
    const run = checkSources(selection, { level: levels.checked, detail: format.detail, useBaseline });
    for (const { problems } of run.results) {
      if (problems.length === 0) continue;
      hasFailingProblem ||= problems.some(({ severity }) => isAtLeast(severity, levels.failing));
      getReporter().addProblems(
        problems.filter((problem) => isAtLeast(problem.severity, levels.reported) && predicate(problem)),
      );
    }
    return run.getOutcome();
  }

  /** Returns whether a problem is at the `--fail-on` level or above. */
  function finish(outcome: CheckOutcome): boolean {
    getReporter().finish(outcome);
    if (hasFailingProblem && hasFlag(invocation, 'staged')) {
      terminal.warn("with --staged, a file that is not in git's index counts as missing; git add stages it");
    }
    return hasFailingProblem;
  }

  return { selection, format, getReporter, addProblems, finish };
}

export function reportProblems(terminal: Terminal, invocation: Invocation): boolean {
  const report = startReport(terminal, invocation);
  return report.finish(report.addProblems());
}
