// Keeps successes between runs. A file that is damaged or cannot be written is treated as an empty cache.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { ReachableUrl, UrlRequest } from '../../../../shared/external-links.ts';

const CACHE_FILE_NAME = 'external-links.json';
const CACHE_VERSION = 1;
/** The statuses that may be reused. `missing` is a failure, and `fragment-unread` may have been one. */
const REUSABLE_FRAGMENT_STATUSES = new Set(['found', 'fragment-scripted', 'fragment-not-html']);

interface CacheEntry {
  /** Milliseconds since the epoch. */
  time: number;
  hasDetails: boolean;
  result: ReachableUrl;
}

function isCacheEntry(value: unknown): value is CacheEntry {
  const { time, result } = Object(value) as Partial<CacheEntry>;
  return (
    typeof time === 'number' &&
    result?.status === 'ok' &&
    typeof result.httpStatus === 'number' &&
    result.fragments instanceof Object &&
    typeof result.finalUrl === 'string' &&
    typeof (result.title ?? '') === 'string' &&
    [result.movedUrl, result.httpsUrl].every(
      (url) => url === undefined || (typeof url === 'string' && URL.canParse(url)),
    )
  );
}

export class ResultCache {
  readonly #filePath: string;
  readonly #lifetime: number;
  #storedEntries = new Map<string, CacheEntry>();
  readonly #newEntries = new Map<string, CacheEntry>();

  /** `lifetime` is in milliseconds. 0 disables the cache. */
  constructor(directory: string, lifetime: number) {
    this.#filePath = path.join(directory, CACHE_FILE_NAME);
    this.#lifetime = lifetime;
  }

  async load(): Promise<void> {
    if (this.#lifetime === 0) return;
    const now = Date.now();
    try {
      const { version, entries } = JSON.parse(await fs.readFile(this.#filePath, 'utf8'));
      const isFresh = (entry: unknown) => isCacheEntry(entry) && entry.time <= now && now - entry.time < this.#lifetime;
      const freshEntries = Object.entries<CacheEntry>(entries).filter(([, entry]) => isFresh(entry));
      if (version === CACHE_VERSION) this.#storedEntries = new Map(freshEntries);
    } catch {
      // See the file's header.
    }
  }

  /** Returns `undefined` unless a stored success answers all of `request`. */
  getResult({ url, fragments }: UrlRequest, needsDetails: boolean): ReachableUrl | undefined {
    const entry = this.#storedEntries.get(url);
    if (!entry || (needsDetails && !entry.hasDetails)) return undefined;
    const { result } = entry;
    return fragments.every((name) => REUSABLE_FRAGMENT_STATUSES.has(result.fragments[name]!)) ? result : undefined;
  }

  addResult(url: string, result: ReachableUrl, hasDetails: boolean): void {
    this.#newEntries.set(url, { time: Date.now(), hasDetails, result });
  }

  async save(): Promise<void> {
    if (this.#lifetime === 0 || this.#newEntries.size === 0) return;
    // Another process may have written the file meanwhile.
    await this.load();
    const entries = Object.fromEntries([...this.#storedEntries, ...this.#newEntries]);
    const temporaryPath = `${this.#filePath}.${randomUUID()}`;
    try {
      await fs.mkdir(path.dirname(this.#filePath), { recursive: true, mode: 0o700 });
      await fs.writeFile(temporaryPath, JSON.stringify({ version: CACHE_VERSION, entries }), { mode: 0o600 });
      await fs.rename(temporaryPath, this.#filePath);
    } catch {
      await fs.unlink(temporaryPath).catch(() => {});
    }
  }
}
