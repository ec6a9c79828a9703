import { FORMS } from '../../../../shared/protocol.ts';
import { FORM_NAMES, formatCount } from '../../../../shared/wording.ts';
import { planConversion } from '../../service/plan-conversion.ts';
import { applyPlan, printPlanSummary, printUnfixableReferences } from '../apply-plan.ts';
import { toSelectionRequest, type Invocation } from '../arguments.ts';
import type { Terminal } from '../terminal.ts';

export function runConvert(terminal: Terminal, invocation: Invocation): boolean {
  const form = FORMS.find((each) => FORM_NAMES[each] === invocation.flags.to);
  if (!form) throw new Error(`convert needs --to ${Object.values(FORM_NAMES).join('|')}`);
  const request = { ...toSelectionRequest(invocation), access: 'edit' as const };
  const applied = applyPlan(terminal, invocation, request, (selection) => planConversion(selection, form));
  printPlanSummary(terminal, invocation, applied);
  for (const { linkCount, message } of applied.plan.skipped) {
    terminal.writeLine(`Skipped ${formatCount(linkCount, 'link')} ${message}`);
  }
  // A link that is not converted still works, so the exit status stays 0.
  printUnfixableReferences(terminal, invocation, applied);
  return false;
}
