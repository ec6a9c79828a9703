// Undoes the batches of processes that ended while they were writing.
import fs from 'node:fs';
import path from 'node:path';
import { isWithin } from '../../fs/file-system.ts';
import { findOwnerProcess, listJournalPaths } from './journal-directory.ts';
import { JOURNAL_VERSION, JournalFile, readJournalHeader } from './journal-file.ts';
import { getStepState, setStepState, type Step } from './steps.ts';

/** A path that was not restored, because another program changed it after the batch did. */
export interface RollbackConflict {
  path: string;
  /** A copy of the file's content from before the batch. */
  backupPath?: string;
}

export interface Recovery {
  conflicts: RollbackConflict[];
}

function saveBackup(journal: JournalFile, step: Step, index: number): string | undefined {
  if (step.type !== 'content' || !step.before) return undefined;
  const backupPath = `${journal.path}.${index}${path.extname(step.path)}`;
  fs.writeFileSync(backupPath, step.before, { mode: 0o600 });
  return backupPath;
}

/** Reverts `steps[stepIndex]` and all steps before it. It can itself be interrupted and repeated. */
export function rollBack(journal: JournalFile, steps: Step[], stepIndex: number): RollbackConflict[] {
  const conflicts: RollbackConflict[] = [];
  for (let index = stepIndex; index >= 0; index--) {
    const step = steps[index]!;
    const state = getStepState(step);
    if (state === 'before') continue;
    if (state === 'after' || (state === 'partial' && index === stepIndex)) {
      journal.writeStepIndex(index);
      setStepState(step, 'before', state);
    } else if (step.type !== 'directory') {
      conflicts.push({ path: step.path, backupPath: saveBackup(journal, step, index) });
    }
  }
  return conflicts.reverse();
}

/** Lists the journals of the workspaces that contain, or are inside, one of `paths`. */
export function findJournals(paths: string[]): { path: string; version: number; ownerId: number | undefined }[] {
  return listJournalPaths().flatMap((journalPath) => {
    const ownerId = findOwnerProcess(journalPath);
    const header = readJournalHeader(journalPath);
    if (!header && ownerId === undefined) fs.rmSync(journalPath, { force: true });
    const overlaps = header?.workspacePaths.some((workspacePath) =>
      paths.some((other) => isWithin(other, workspacePath) || isWithin(workspacePath, other)),
    );
    return overlaps ? [{ path: journalPath, version: header!.version, ownerId }] : [];
  });
}

function recoverJournal(journalPath: string): Recovery[] {
  const journal = JournalFile.claim(journalPath);
  if (!journal) return [];
  try {
    const batch = journal.readSteps();
    const conflicts = batch && rollBack(journal, batch.steps, batch.stepIndex);
    journal.remove();
    return conflicts ? [{ conflicts }] : [];
  } catch (error) {
    const message = `cannot undo the interrupted edit that ${journal.path} records: ${(error as Error).message}`;
    throw new Error(message, { cause: error });
  } finally {
    journal.close();
  }
}

/** Undoes each interrupted batch in the workspaces of `paths`, which are absolute and real. Returns one item a batch. */
export function recoverInterruptedWrites(paths: string[]): Recovery[] {
  return findJournals(paths)
    .filter(({ ownerId }) => ownerId === undefined)
    .flatMap(({ path: journalPath, version }) => {
      if (version === JOURNAL_VERSION) return recoverJournal(journalPath);
      throw new Error(
        `${journalPath} records an interrupted edit in journal version ${version}, but this release reads version ` +
          `${JOURNAL_VERSION}; run the release that wrote it`,
      );
    });
}

export function describeRecovery({ conflicts }: Recovery): string[] {
  return [
    'an earlier run was interrupted while it was writing; its edits were undone',
    ...conflicts.map(({ path: conflictPath, backupPath }) => {
      const backup = backupPath ? `; its content from before that run is in ${backupPath}` : '';
      return `${conflictPath} has changed since, so it was not restored; review its links${backup}`;
    }),
  ];
}
