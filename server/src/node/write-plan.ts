import type { Plan } from '../service/plan.ts';
import type { Selection, SelectionObserver } from '../service/selection.ts';
import { describeRecovery } from './journal/recovery.ts';
import { Transaction } from './journal/transaction.ts';
import { openSelection, type SelectionRequest } from './open-selection.ts';

/** Locks the workspace of `request`, calls `createPlan`, and writes the plan completely or not at all. */
export function writePlan<WrittenPlan extends Plan>(
  request: SelectionRequest,
  observer: SelectionObserver,
  createPlan: (selection: Selection) => WrittenPlan,
): { selection: Selection; plan: WrittenPlan } {
  using transaction = Transaction.begin(openSelection(request, observer).workspacePaths, (recovery) => {
    for (const message of describeRecovery(recovery)) observer.onWarning?.(message);
  });
  // Another run may have changed files while this one waited for the lock.
  const selection = openSelection(request, observer);
  const plan = createPlan(selection);
  transaction.commit(plan, (path) => selection.formatPath(path));
  return { selection, plan };
}
