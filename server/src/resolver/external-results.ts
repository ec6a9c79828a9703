import type { UrlResult } from '../../../shared/external-links.ts';
import { Input, type QueryCache } from '../query/query-cache.ts';

/** The latest result of each URL that was checked, by the URL without its fragment. */
export class ExternalResults {
  readonly #queries: QueryCache;
  readonly #input = new Input();
  readonly #results = new Map<string, UrlResult>();

  constructor(queries: QueryCache) {
    this.#queries = queries;
  }

  /** A read of it is recorded, so that `update` invalidates every document that has an external link. */
  get results(): ReadonlyMap<string, UrlResult> {
    if (this.#queries.isTrackingReads) this.#queries.recordRead(this.#input);
    return this.#results;
  }

  update(results: ReadonlyMap<string, UrlResult>): void {
    for (const [url, result] of results) this.#results.set(url, result);
    this.#input.invalidate(this.#queries);
  }
}
