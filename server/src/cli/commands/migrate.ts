import { planMigration } from '../../service/plan-migration.ts';
import { applyPlan, reportPlan } from '../apply-plan.ts';
import { toSelectionRequest, type Invocation } from '../arguments.ts';
import type { Terminal } from '../terminal.ts';

export function runMigrate(terminal: Terminal, invocation: Invocation): boolean {
  const { from, to } = invocation.flags;
  if (!from || !to) throw new Error('migrate needs --from URL and --to URL');
  const request = { ...toSelectionRequest(invocation), access: 'edit' as const };
  const applied = applyPlan(terminal, invocation, request, (selection) => planMigration(selection, { from, to }));
  return reportPlan(terminal, invocation, applied);
}
