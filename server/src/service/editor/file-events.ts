// Queues the file system changes that an editor reports or a poll finds, and applies them in batches.
import { setImmediate } from 'node:timers/promises';
import type { FileEvent } from '../../fs/file-changes.ts';
import type { PolledFileSystem } from '../../fs/polled-file-system.ts';
import type { LinkService } from '../link-service.ts';

/** A poll yields to requests after this many paths. */
const POLL_SLICE_SIZE = 250;

export class FileEventQueue {
  readonly #service: LinkService;
  readonly #fileSystem: PolledFileSystem;
  readonly #pendingEvents: FileEvent[] = [];
  #polls: Promise<void> = Promise.resolve();
  #isPollQueued = false;

  constructor(service: LinkService, fileSystem: PolledFileSystem) {
    this.#service = service;
    this.#fileSystem = fileSystem;
  }

  get isEmpty(): boolean {
    return this.#pendingEvents.length === 0;
  }

  add(event: FileEvent): void {
    this.#pendingEvents.push(event);
  }

  /** Resolves once the polls that were requested so far have queued their events. */
  waitForPolls(): Promise<void> {
    return this.#polls;
  }

  /** Calls that come before a poll starts share that poll. */
  poll(onEvent: () => void): void {
    if (this.#isPollQueued) return;
    this.#isPollQueued = true;
    this.#polls = this.#polls.then(async () => {
      this.#isPollQueued = false;
      let entryCount = 0;
      for (const event of this.#fileSystem.poll(this.#service.tree)) {
        if (event) {
          this.add(event);
          onEvent();
        }
        if (++entryCount % POLL_SLICE_SIZE === 0) await setImmediate();
      }
    });
  }

  /** Applies all pending events at once, so that a directory is listed once however many of them are in it. */
  applyBatch(): void {
    const events = this.#pendingEvents.splice(0);
    this.#service.incrementalChecker.applyFileEvents(events);
  }
}
