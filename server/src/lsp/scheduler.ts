// Runs the service's pending work in short time slices, between the client's messages.
import { setImmediate } from 'node:timers/promises';
import type { Connection, WorkDoneProgressServerReporter } from 'vscode-languageserver';
import { CHANGED_NOTIFICATION } from '../../../shared/protocol.ts';
import { scanInOrder } from '../node/workers/scan-all.ts';
import type { EditorService } from '../service/editor/editor-service.ts';
import { ProblemTracker, type CheckStep } from '../service/editor/problem-tracker.ts';
import { NAME } from '../version.ts';
import type { Publisher } from './diagnostics.ts';
import { logError } from './messages.ts';

/** Lets a request that follows a keystroke, such as a hover, precede that keystroke's diagnostics. */
const DEFAULT_DELAY_MS = 10;
const PROGRESS_STEP = 0.05;

interface SchedulerOptions {
  connection: Connection;
  publisher: Publisher;
  /** Passes the client's changes to the service. Returns false if some are left for another call. */
  applyChanges: () => Promise<boolean>;
  listSettingsErrors: () => string[];
  sliceMs: number;
}

type FilesToScan = NonNullable<CheckStep['filesToScan']>;

export class Scheduler {
  readonly #service: EditorService;
  readonly #tracker: ProblemTracker;
  readonly #options: SchedulerOptions;
  #timer: NodeJS.Timeout | undefined;
  #round: Promise<void> | undefined;
  #hasWork = false;
  #isStopped = false;

  constructor(service: EditorService, options: SchedulerOptions) {
    this.#service = service;
    this.#tracker = new ProblemTracker(service);
    this.#options = options;
  }

  /** Call it after each change. */
  schedule(delayMs = DEFAULT_DELAY_MS): void {
    this.#hasWork = true;
    this.#timer ??= setTimeout(() => void this.settle(), delayMs);
  }

  stop(): void {
    this.#isStopped = true;
  }

  /** Resolves once all work is done and its diagnostics are sent. */
  async settle(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    while ((this.#hasWork || this.#round) && !this.#isStopped) {
      await (this.#round ??= this.#runRound().finally(() => (this.#round = undefined)));
    }
  }

  async #runRound(): Promise<void> {
    const { connection, publisher, applyChanges, listSettingsErrors } = this.#options;
    for (let isDone = false; !isDone;) {
      this.#hasWork = false;
      const outcome = (await applyChanges()) ? this.#runSlice('workspace') : 'paused';
      if (Array.isArray(outcome)) await this.#scanFiles(outcome);
      else if (outcome === 'paused') await setImmediate();
      else isDone = true;
      if (this.#isStopped) return;
    }
    const { updates, messages } = this.#tracker.finishRound();
    for (const update of updates) publisher.publish(update);
    publisher.showErrors([...listSettingsErrors(), ...messages]);
    void connection.sendNotification(CHANGED_NOTIFICATION, {});
  }

  #runSlice(scope: 'workspace' | 'open-files'): 'done' | 'paused' | FilesToScan {
    const { connection, publisher, sliceMs } = this.#options;
    const deadline = performance.now() + sliceMs;
    do {
      const step = this.#tracker.runStep(scope);
      if (!step) return 'done';
      if (step.filesToScan) return step.filesToScan;
      if (step.error !== undefined) logError(connection, step.error);
      if (step.update) publisher.publish(step.update);
    } while (performance.now() < deadline);
    return 'paused';
  }

  async #scanFiles(files: FilesToScan): Promise<void> {
    const { connection, applyChanges } = this.#options;
    let progress: WorkDoneProgressServerReporter | undefined;
    // The scan does not wait for the client's response.
    const progressCreation = connection.window.createWorkDoneProgress().then(
      (created) => (progress = created).begin(NAME, 0, 'indexing'),
      () => {},
    );
    const onWorkerFailure = (cause: string) =>
      connection.console.warn(`A worker thread failed (${cause}); its files are scanned again`);
    let [scannedFraction, reportedFraction] = [0, 0];
    try {
      for (const batch of scanInOrder(this.#service.workspace, files, { isInteractive: true, onWorkerFailure })) {
        scannedFraction += batch.length / files.length;
        if (scannedFraction >= reportedFraction + PROGRESS_STEP) {
          reportedFraction = scannedFraction;
          progress?.report(Math.round(100 * reportedFraction));
        }
        await setImmediate();
        await applyChanges();
        this.#runSlice('open-files');
      }
    } catch (error) {
      // Each remaining file is scanned when it is checked.
      logError(connection, error);
    }
    void progressCreation.then(() => progress?.done());
  }
}
