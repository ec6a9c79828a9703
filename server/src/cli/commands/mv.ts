import { resolveOperand } from '../../node/open-selection.ts';
import { planCompletedMove } from '../../service/plan-completed-move.ts';
import { planMove } from '../../service/plan-move.ts';
import { applyPlan, reportPlan } from '../apply-plan.ts';
import { hasFlag, toSelectionRequest, type Invocation } from '../arguments.ts';
import type { Terminal } from '../terminal.ts';

export function runMove(terminal: Terminal, invocation: Invocation): boolean {
  const { operands } = invocation;
  if (operands.length < 2) throw new Error('mv needs FROM and TO');
  const [origins, operand] = [operands.slice(0, -1), operands.at(-1)!];
  const isCompleted = hasFlag(invocation, 'after');
  const paths = isCompleted ? [operand] : origins;
  const request = { ...toSelectionRequest(invocation), paths, access: 'move' as const };
  const options = { redirect: hasFlag(invocation, 'redirect') };
  const applied = applyPlan(terminal, invocation, request, (selection) =>
    isCompleted
      ? planCompletedMove(
          selection,
          origins.map((origin) => resolveOperand(request, origin)),
          options,
        )
      : planMove(selection, { operand, realPath: resolveOperand(request, operand) }, options),
  );
  return reportPlan(terminal, invocation, applied);
}
