// Writes a plan completely or not at all, also if the process is killed. It does not sync, so a power loss is not covered.
import fs from 'node:fs';
import type { Plan } from '../../service/plan.ts';
import { toPlainError } from '../file-system.ts';
import { sleepSync } from '../sleep.ts';
import { JournalFile } from './journal-file.ts';
import { listSteps } from './plan-steps.ts';
import { findJournals, recoverInterruptedWrites, rollBack, type Recovery } from './recovery.ts';
import { getStepState, setStepState, statEntry, type Step } from './steps.ts';

const LOCK_TIMEOUT_MS = 30_000;
const MAX_LOCK_RETRY_DELAY_MS = 100;
const DEFERRED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

const getWrittenPath = (step: Step) => (step.type === 'rename' ? step.newPath : step.path);

class StepError extends Error {
  readonly path: string;

  constructor(step: Step, cause: unknown) {
    super(toPlainError(cause).message, { cause });
    this.path = getWrittenPath(step);
  }
}

function runForStep<Result>(step: Step, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw new StepError(step, error);
  }
}

/** Checks that each edited file is writable, and keeps one step for the hard links to one file. */
function validateSteps(steps: Step[]): Step[] {
  const contentByInode = new Map<string, Buffer>();
  return steps.filter((step) =>
    runForStep(step, () => {
      if (step.type !== 'content' || !step.before) return true;
      const { mode, dev, ino, nlink } = fs.statSync(step.path, { bigint: true });
      // `access` lets root write to any file.
      if ((mode & 0o222n) === 0n) throw new Error('it is read-only');
      fs.accessSync(step.path, fs.constants.W_OK);
      if (nlink === 1n || !step.after) return true;
      const otherContent = contentByInode.get(`${dev} ${ino}`);
      if (otherContent?.equals(step.after) === false) throw new Error('a hard link to it needs different edits');
      contentByInode.set(`${dev} ${ino}`, step.after);
      return !otherContent;
    }),
  );
}

function requireUnchanged(step: Step): void {
  if (getStepState(step) === 'before') return;
  const isNewPath = step.type === 'rename' || step.type === 'directory' || step.before === undefined;
  throw new Error(isNewPath && statEntry(getWrittenPath(step)) ? 'it already exists' : 'it changed after it was read');
}

/** Holds the write lock on some workspaces. Take it before planning, so that no other run invalidates the plan. */
export class Transaction implements Disposable {
  readonly #journal: JournalFile;
  #state: 'locked' | 'needsRecovery' | 'released' = 'locked';

  private constructor(journal: JournalFile) {
    this.#journal = journal;
  }

  /** Waits for other runs in `workspacePaths`, and undoes the batches of those that were killed. */
  static begin(workspacePaths: string[], onRecovery: (recovery: Recovery) => void): Transaction {
    for (const deadline = Date.now() + LOCK_TIMEOUT_MS; ; sleepSync(Math.random() * MAX_LOCK_RETRY_DELAY_MS)) {
      recoverInterruptedWrites(workspacePaths).forEach(onRecovery);
      // Each run creates its journal before it looks for others, so two cannot both see none.
      using stack = new DisposableStack();
      const transaction = stack.use(new Transaction(createJournal(workspacePaths)));
      const other = findJournals(workspacePaths).find(({ path }) => path !== transaction.#journal.path);
      if (!other) {
        stack.move();
        return transaction;
      }
      if (Date.now() > deadline) {
        throw new Error(
          `another hreflens process (id ${other.ownerId}) is editing this workspace. Nothing was changed.`,
        );
      }
    }
  }

  /** Writes `plan` and releases the lock. `formatPath` formats the paths in an error's message. */
  commit(plan: Plan, formatPath: (path: string) => string): void {
    // With a handler installed, a signal waits until this synchronous method has returned.
    const deferSignal = () => {};
    for (const signal of DEFERRED_SIGNALS) process.on(signal, deferSignal);
    let steps: Step[] = [];
    let startedIndex = -1;
    try {
      steps = validateSteps(listSteps(plan));
      this.#journal.writeSteps(steps);
      for (const [index, step] of steps.entries()) {
        runForStep(step, () => requireUnchanged(step));
        this.#journal.writeStepIndex(index);
        [this.#state, startedIndex] = ['needsRecovery', index];
        runForStep(step, () => setStepState(step, 'after', 'before'));
      }
      this.#release();
    } catch (error) {
      const target = error instanceof StepError ? formatPath(error.path) : `the journal ${this.#journal.path}`;
      const outcome = this.#rollBack(steps, startedIndex, formatPath);
      throw new Error(`cannot write ${target}: ${toPlainError(error).message}. ${outcome}`, { cause: error });
    } finally {
      for (const signal of DEFERRED_SIGNALS) process.off(signal, deferSignal);
    }
  }

  /** Returns a sentence that says what state the files are in. */
  #rollBack(steps: Step[], stepIndex: number, formatPath: (path: string) => string): string {
    try {
      const paths = rollBack(this.#journal, steps, stepIndex).map(({ path }) => formatPath(path));
      this.#state = 'locked';
      return paths.length > 0
        ? `All was undone, except in what changed meanwhile: ${paths.join(', ')}.`
        : 'Nothing was changed.';
    } catch (error) {
      return `Undoing failed too (${toPlainError(error).message}); the next run of hreflens tries again.`;
    }
  }

  #release(): void {
    this.#journal.remove();
    this.#state = 'released';
  }

  [Symbol.dispose](): void {
    try {
      if (this.#state === 'locked') this.#release();
    } finally {
      this.#journal.close();
    }
  }
}

function createJournal(workspacePaths: string[]): JournalFile {
  try {
    return JournalFile.create(workspacePaths);
  } catch (error) {
    throw new Error(`cannot create the write journal: ${toPlainError(error).message}`, { cause: error });
  }
}
