// Schedules the requests to one host: a concurrency limit, pauses that the host asks for, and a circuit breaker.
import { setTimeout as sleep } from 'node:timers/promises';
import type PQueue from 'p-queue';
import type { UrlFailure } from '../../../../shared/external-links.ts';
import { loadPQueue } from '../../libraries.ts';
import { getFailureCode, type FailureCode } from './classify-failure.ts';
import type { HttpResponse } from './http-client.ts';

/** The longest `Retry-After` that is waited for, in milliseconds. */
export const MAX_RETRY_AFTER = 60_000;
/** How many distinct URLs must fail in a row before the host's remaining URLs are given up. */
const CIRCUIT_BREAKER_URL_COUNT = 8;
/** The failures that are a property of the host rather than of one URL. */
const HOST_FAILURE_CODES = new Set<FailureCode>([
  'timeout',
  'rate-limited',
  'connection-refused',
  'connection-failed',
  'network-unreachable',
  'name-lookup-failed',
  'unknown-host',
]);

export class HostQueue {
  readonly #queue: PQueue;
  readonly #signal: AbortSignal;
  #resumeTime = 0;
  /** The URLs with a host failure since the last other response. */
  readonly #failingUrls = new Set<string>();
  /** Set while the circuit is open: the result of every further request. */
  #permanentFailure: UrlFailure | undefined;

  constructor(concurrency: number, signal: AbortSignal) {
    this.#queue = new (loadPQueue().default)({ concurrency });
    this.#signal = signal;
  }

  get isCircuitOpen(): boolean {
    return this.#permanentFailure !== undefined;
  }

  /** Calls `sendRequest` once the host may receive it. A higher `priority` goes first. */
  schedule(url: string, priority: number, sendRequest: () => Promise<HttpResponse>): Promise<HttpResponse> {
    return this.#queue.add(
      async (): Promise<HttpResponse> => {
        while (!this.#permanentFailure && performance.now() < this.#resumeTime) {
          await sleep(this.#resumeTime - performance.now(), undefined, { signal: this.#signal });
        }
        this.#signal.throwIfAborted();
        if (this.#permanentFailure) return { kind: 'failure', failure: this.#permanentFailure };
        const response = await sendRequest();
        this.#recordResponse(url, response);
        return response;
      },
      { priority },
    );
  }

  /** Opens the circuit if `failure`, which outlasted all retries of one URL, is shared by the host's other URLs. */
  recordFinalFailure(failure: UrlFailure): void {
    if (HOST_FAILURE_CODES.has(getFailureCode(failure)) && this.#failingUrls.size >= CIRCUIT_BREAKER_URL_COUNT) {
      this.#permanentFailure = failure;
    }
  }

  /** Holds back every request to the host for `delay` milliseconds. */
  pause(delay: number): void {
    this.#resumeTime = Math.max(this.#resumeTime, performance.now() + delay);
  }

  #recordResponse(url: string, response: HttpResponse): void {
    const failed = response.kind === 'failure' ? response : undefined;
    if (failed && HOST_FAILURE_CODES.has(getFailureCode(failed.failure))) this.#failingUrls.add(url);
    else this.#failingUrls.clear();
    if (failed?.retryAfter !== undefined && failed.retryAfter <= MAX_RETRY_AFTER) this.pause(failed.retryAfter);
  }
}
