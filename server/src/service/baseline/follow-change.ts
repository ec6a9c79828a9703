// Keeps the baseline in step with an edit: entries follow their files, and the new text of their links.
import type { Change, FileEdits, Move } from '../../features/edits/change.ts';
import { MoveBatch } from '../../features/move/move-batch.ts';
import { isWithin } from '../../fs/file-system.ts';
import type { File } from '../../fs/tree.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { Checker } from '../../rules/checker.ts';
import type { Problem } from '../../rules/rule.ts';
import { isSource } from '../../site/walk.ts';
import { findPartitionPoint } from '../../text/binary-search.ts';
import { applyEdits, type Edit } from '../../text/splice.ts';
import { editBaseline } from './baseline-edits.ts';
import type { BaselineEntries, BaselineEntry } from './baseline-file.ts';
import { getBaselineKey, getProblemSubject, listBaselineFiles, matchBaseline, readBaseline } from './baseline.ts';

/** Returns the ordered `edits` that lie within the span of `problem`'s subject, with that span. */
function findSubjectEdits(problem: Problem, edits: Edit[]) {
  const { start, end } = problem.linkCheck?.link ?? problem;
  const low = findPartitionPoint(edits.length, (index) => edits[index]!.start < start);
  let high = low;
  while (high < edits.length && edits[high]!.end <= end) high++;
  return { span: { start, end }, subjectEdits: edits.slice(low, high) };
}

function followEdits(
  workspace: Workspace,
  entries: BaselineEntry[],
  { file, text, edits }: FileEdits,
  repairedCodes: Change['repairedCodes'],
): BaselineEntry[] {
  if (!isSource(file)) return entries;
  const document = new SourceDocument(workspace, file);
  const { suppressed } = matchBaseline(document, new Checker('hint').check(document).problems, entries);
  const remainingCounts = new Map(entries.map((entry) => [entry, entry.count]));
  const rewrittenEntries: BaselineEntry[] = [];
  for (const [problem, entry] of suppressed) {
    const { span, subjectEdits } = findSubjectEdits(problem, edits);
    if (subjectEdits.length === 0) continue;
    remainingCounts.set(entry, remainingCounts.get(entry)! - 1);
    if (repairedCodes?.has(entry.code)) continue;
    const link = getProblemSubject(applyEdits(text.bytes, subjectEdits, span));
    rewrittenEntries.push({ code: entry.code, link, count: 1 });
  }
  const keptEntries = [...remainingCounts].flatMap(([entry, count]) => (count > 0 ? [{ ...entry, count }] : []));
  return [...keptEntries, ...rewrittenEntries];
}

function followInBaseline(
  workspace: Workspace,
  baselineFile: File,
  { edits, repairedCodes }: Change,
  moves: Move[],
): FileEdits[] {
  const directory = baselineFile.parent;
  const batch = new MoveBatch(moves);
  const editsByPath = new Map(edits.map((fileEdits) => [fileEdits.file.path, fileEdits]));
  const updated: BaselineEntries = new Map();
  let hasChanged = false;
  for (const [key, entries] of readBaseline(workspace, baselineFile)) {
    const oldPath = directory.getChildPath(key);
    const newPath = batch.getPathAfter(oldPath);
    // The edits of a move that was already made refer to the new path.
    const fileEdits = editsByPath.get(oldPath) ?? editsByPath.get(newPath);
    hasChanged ||= newPath !== oldPath || fileEdits !== undefined;
    if (!isWithin(newPath, directory.path)) continue;
    const newKey = getBaselineKey(directory, newPath);
    const newEntries = fileEdits ? followEdits(workspace, entries, fileEdits, repairedCodes) : entries;
    updated.set(newKey, [...(updated.get(newKey) ?? []), ...newEntries]);
  }
  return hasChanged ? editBaseline(workspace, baselineFile, updated) : [];
}

/**
 * Returns the edits that keep each baseline of the workspace in step with `change`. `moves` may also be moves that were
 * already made. Throws a `UserError` if a baseline is damaged.
 */
export const followChangeInBaselines = (
  workspace: Workspace,
  change: Change,
  moves = change.moves ?? [],
): FileEdits[] =>
  listBaselineFiles(workspace)
    .filter((file) => !change.edits.some((fileEdits) => fileEdits.file === file))
    .flatMap((file) => followInBaseline(workspace, file, change, moves));
