// Writes a plan, or with `--dry-run` prints it as a diff.
import { formatCount } from '../../../shared/wording.ts';
import { openSelection, type SelectionRequest } from '../node/open-selection.ts';
import { writePlan } from '../node/write-plan.ts';
import { diffPlan } from '../service/diff.ts';
import { sanitizeText } from '../service/display.ts';
import { describePlan, listUnfixableReferences } from '../service/plan-report.ts';
import { countEdits, type Plan } from '../service/plan.ts';
import type { Selection } from '../service/selection.ts';
import { hasFlag, type Invocation } from './arguments.ts';
import { formatJson } from './formats/json.ts';
import { formatLocation } from './formats/reporter.ts';
import { printFileDiff } from './print-diff.ts';
import type { Terminal } from './terminal.ts';

export function applyPlan<AppliedPlan extends Plan>(
  terminal: Terminal,
  invocation: Invocation,
  request: SelectionRequest,
  createPlan: (selection: Selection) => AppliedPlan,
): { selection: Selection; plan: AppliedPlan } {
  if (!hasFlag(invocation, 'dry-run')) return writePlan(request, terminal.observer, createPlan);
  const selection = openSelection(request, terminal.observer);
  const plan = createPlan(selection);
  if (invocation.flags.format !== 'json') for (const diff of diffPlan(selection, plan)) printFileDiff(terminal, diff);
  return { selection, plan };
}

export function formatEditCounts(plan: Plan): string {
  const { linkCount, fileCount } = countEdits(plan);
  return `${formatCount(linkCount, 'link')} in ${formatCount(fileCount, 'file')}`;
}

export function printPlanSummary(
  terminal: Terminal,
  invocation: Invocation,
  { selection, plan }: { selection: Selection; plan: Plan },
): void {
  const [moved, created, rewrote] = hasFlag(invocation, 'dry-run')
    ? ['Would move', 'Would create', 'Would rewrite']
    : ['Moved', 'Created', 'Rewrote'];
  for (const { from, to } of plan.moves) {
    terminal.writeLine(sanitizeText(`${moved} ${selection.formatPath(from)} to ${selection.formatPath(to)}`));
  }
  for (const { path } of plan.creations) terminal.writeLine(sanitizeText(`${created} ${selection.formatPath(path)}`));
  terminal.writeLine(`${rewrote} ${formatEditCounts(plan)}`);
}

/** Returns whether there is any. */
export function printUnfixableReferences(
  terminal: Terminal,
  invocation: Invocation,
  { selection, plan }: { selection: Selection; plan: Plan },
): boolean {
  const references = listUnfixableReferences(selection, plan, { isApplied: !hasFlag(invocation, 'dry-run') });
  if (references.length > 0) terminal.writeLine(`${formatCount(references.length, 'reference')} could not be updated:`);
  for (const reference of references) {
    terminal.writeLine(sanitizeText(`  ${formatLocation(reference)}: ${reference.text} (${reference.reason})`));
  }
  return references.length > 0;
}

/** Prints the outcome as text or as JSON. Returns whether a reference could not be updated. */
export function reportPlan(
  terminal: Terminal,
  invocation: Invocation,
  applied: { selection: Selection; plan: Plan },
): boolean {
  if (invocation.flags.format !== 'json') {
    printPlanSummary(terminal, invocation, applied);
    return printUnfixableReferences(terminal, invocation, applied);
  }
  const report = describePlan(applied.selection, applied.plan, { isApplied: !hasFlag(invocation, 'dry-run') });
  terminal.writeLine(formatJson(report));
  return report.unfixable.length > 0;
}
