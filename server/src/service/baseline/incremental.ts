// The baseline in the incremental checker. It is read through the query cache, so a change to it updates every source.
import type { File } from '../../fs/tree.ts';
import { getErrorMessage } from '../../fs/file-system.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import type { Problem } from '../../rules/rule.ts';
import type { SettingsError } from '../../site/configuration.ts';
import type { BaselineEntries, BaselineEntry } from './baseline-file.ts';
import { findBaselineFile, getBaselineKey, listBaselineFiles, matchBaseline, readBaseline } from './baseline.ts';

function loadBaseline(file: File, workspace: Workspace): { entries?: BaselineEntries; error?: string } {
  try {
    return { entries: readBaseline(workspace, file) };
  } catch (error) {
    return { error: getErrorMessage(error) };
  }
}

/** A query of its own, so that a change to the baseline invalidates only the sources whose entries changed. */
function getSourceEntries(source: File, workspace: Workspace): BaselineEntry[] | undefined {
  const file = findBaselineFile(workspace.sites.getWorkspaceRoot(source.parent));
  return file && workspace.query(loadBaseline, file).entries?.get(getBaselineKey(file.parent, source.path));
}

/** Lowers the problems that the baseline records to hints if `keepsHints` is set, and otherwise omits them. */
export function applyBaseline(document: SourceDocument, problems: Problem[], keepsHints: boolean): Problem[] {
  const entries = problems.length > 0 && document.workspace.query(getSourceEntries, document.file);
  if (!entries) return problems;
  const { suppressed } = matchBaseline(document, problems, entries);
  if (!keepsHints) return problems.filter((problem) => !suppressed.has(problem));
  return problems.map((problem) => (suppressed.has(problem) ? { ...problem, level: 'hint' } : problem));
}

export const listBaselineErrors = (workspace: Workspace): SettingsError[] =>
  listBaselineFiles(workspace).flatMap((file) => {
    const { error } = workspace.query(loadBaseline, file);
    return error === undefined ? [] : [{ origin: file.name, file, message: error }];
  });
