// A plan as the plain data that the command prints and the API returns.
import { describeUnfixableReason } from '../features/edits/unfixable-references.ts';
import { MoveBatch } from '../features/move/move-batch.ts';
import { truncateText } from '../url/display.ts';
import { maskSecrets } from '../url/secrets.ts';
import { SourceText } from '../text/source-text.ts';
import { countEdits, toBuffer, type Plan } from './plan.ts';
import { toRange } from './problems.ts';
import type { ListedReference, PlanReport } from './results.ts';
import type { Selection } from './selection.ts';

const MAX_TEXT_LENGTH = 200;

/** With `isApplied`, each `file` is the path after the plan's moves. */
export function listUnfixableReferences(
  selection: Selection,
  { moves, unfixableReferences = [] }: Plan,
  { isApplied }: { isApplied: boolean },
): ListedReference[] {
  const batch = new MoveBatch(isApplied ? moves : []);
  return unfixableReferences.map(({ path, range: { start, end }, text, reason }) => ({
    file: selection.formatPath(batch.getPathAfter(path)),
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
    text: truncateText(maskSecrets(text), MAX_TEXT_LENGTH),
    reason: describeUnfixableReason(reason),
    reasonCode: reason,
  }));
}

/** The positions of `edits` refer to the files before the plan. `isApplied` selects the paths of `unfixable`. */
export function describePlan(selection: Selection, plan: Plan, options: { isApplied: boolean }): PlanReport {
  const edits = plan.files.flatMap((filePlan) => {
    const text = new SourceText(toBuffer(filePlan.text));
    const file = selection.formatPath(filePlan.path);
    return filePlan.edits.map((edit) => ({ ...toRange(file, text, edit), text: maskSecrets(edit.text) }));
  });
  const unfixable = listUnfixableReferences(selection, plan, options);
  const { linkCount, fileCount } = countEdits(plan);
  return {
    moves: plan.moves.map(({ from, to }) => ({ from: selection.formatPath(from), to: selection.formatPath(to) })),
    edits,
    creations: plan.creations.map(({ path, content }) => ({
      file: selection.formatPath(path),
      text: maskSecrets(content),
    })),
    unfixable,
    summary: { files: fileCount, links: linkCount, unfixable: unfixable.length },
  };
}
