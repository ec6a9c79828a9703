// Stops a write at each of its file-system calls in turn.
import fs from 'node:fs';
import { Transaction } from '../../server/src/node/journal/transaction.ts';

const WRITING_CALLS = /^(?:open|write|writeFile|ftruncate|rename|unlink|rm|mkdir|rmdir|symlink)Sync$/;

/** Writes `plan` as the command does. `directory` is the workspace. */
export function commitPlan(directory, plan) {
  using transaction = Transaction.begin([directory], () => {});
  transaction.commit(plan, String);
}

/**
 * Runs the synchronous `action`, and stops it at the file-system call number `callIndex` among those that may write.
 * An interrupted `writeSync` writes half of its bytes. In mode `kill` all later calls fail too, which leaves the disk as
 * SIGKILL would; in mode `fail` only that call does. Returns `false` if `action` made too few calls to be stopped.
 */
export function runInterrupted(callIndex, mode, action) {
  const originals = Object.fromEntries(
    Object.keys(fs).flatMap((name) => (WRITING_CALLS.test(name) ? [[name, fs[name]]] : [])),
  );
  let callCount = 0;
  for (const [name, original] of Object.entries(originals)) {
    fs[name] = (...args) => {
      // Creating the journal's directory has a fallback, so its failure would stop nothing.
      if (name === 'mkdirSync' && args[1]?.recursive) return original(...args);
      const index = callCount++;
      if (index < callIndex || (index > callIndex && mode === 'fail')) return original(...args);
      if (index === callIndex && name === 'writeSync') original(...args.with(3, args[3] >> 1));
      throw Object.assign(new Error('interrupted'), { code: 'EIO' });
    };
  }
  try {
    action();
  } catch (error) {
    if (callCount <= callIndex) throw error;
  } finally {
    Object.assign(fs, originals);
  }
  return callCount > callIndex;
}

/**
 * Repeats `write`, stopping it at its first, second, … call, and calls `afterInterruption(callIndex)` each time.
 * That callback normally calls `recoverInterruptedWrites([directory])` and compares the workspace with its old state.
 * The last repetition runs to its end. Returns the number of interruptions.
 */
export function interruptAtEachCall(write, afterInterruption, mode = 'kill') {
  let callIndex = 0;
  while (runInterrupted(callIndex, mode, write)) afterInterruption(callIndex++);
  return callIndex;
}
