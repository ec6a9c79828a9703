// Checks one URL: follows its redirects, falls back from HEAD to GET, and retries what may be transient.
import { setTimeout as sleep } from 'node:timers/promises';
import type PQueue from 'p-queue';
import type { CookieJar } from 'tough-cookie';
import type { ReachableUrl, UrlFailure, UrlRequest, UrlResult } from '../../../../shared/external-links.ts';
import { loadPQueue, loadToughCookie } from '../../libraries.ts';
import { maskSecrets } from '../../url/secrets.ts';
import type { AddressGuard } from './address-guard.ts';
import { getFailureCode, type FailureCode } from './classify-failure.ts';
import { HostQueue, MAX_RETRY_AFTER } from './host-queue.ts';
import type { HttpClient, HttpRequest, HttpResponse } from './http-client.ts';
import { isSubstitutePage } from './redirect-targets.ts';
import { getFragmentStatus, type RemotePage } from './remote-page.ts';

const MAX_BODY_SIZE = 8 * 1024 * 1024;
/** How much of a page is read for its title alone. */
const MAX_TITLE_BODY_SIZE = 64 * 1024;
/** The Fetch Standard's limit. */
const MAX_REDIRECT_COUNT = 20;
/** Across all hosts. It keeps the open sockets within the usual limit on file descriptors. */
const MAX_TOTAL_CONCURRENCY = 512;
/** How often GET is repeated after each kind of failure. */
const RETRY_COUNTS: Partial<Record<FailureCode, number>> = {
  'rate-limited': 3,
  'server-error': 2,
  'connection-failed': 2,
  'connection-refused': 1,
  timeout: 1,
  'access-denied': 1,
  'bot-challenge': 1,
  'name-lookup-failed': 1,
  'unknown-host': 1,
  'redirect-loop': 1,
};

export interface ProberOptions {
  client: HttpClient;
  guard: AddressGuard;
  headersByOrigin: Map<string, Record<string, string>>;
  hostConcurrency: number;
  /** The delay before the first retry, in milliseconds. It doubles with each further one. */
  backoffDelay: number;
  includeDetails: boolean;
  signal: AbortSignal;
}

interface Attempt extends Pick<HttpRequest, 'method' | 'maxBodySize'> {
  /** 0 for a URL's first attempt. */
  index: number;
}

type ChainSuccess = { httpStatus: number; page: RemotePage | undefined; finalUrl: URL; permanentUrl: URL };
type ChainFailure = { failure: UrlFailure; retryAfter?: number | undefined; finalUrl: URL };

const stripFragment = (url: URL) => url.origin + url.pathname + url.search;

export class UrlProber {
  readonly #options: ProberOptions;
  readonly #hostQueues = new Map<string, HostQueue>();
  readonly #totalQueue: PQueue = new (loadPQueue().default)({ concurrency: MAX_TOTAL_CONCURRENCY });
  /** Shares one request among all redirect chains that lead to its URL. */
  readonly #responses = new Map<string, Promise<HttpResponse>>();

  constructor(options: ProberOptions) {
    this.#options = options;
  }

  async checkUrl({ url: href, fragments }: UrlRequest): Promise<UrlResult> {
    const { includeDetails } = this.#options;
    const url = new URL(href);
    const titleBodySize = includeDetails ? MAX_TITLE_BODY_SIZE : 0;
    const outcome = await this.#requestWithRetries(url, fragments.length > 0 ? MAX_BODY_SIZE : titleBodySize);
    if ('failure' in outcome) return outcome.failure;

    const { httpStatus, page, finalUrl, permanentUrl } = outcome;
    const isSubstitute = isSubstitutePage(url, finalUrl) || isSubstitutePage(url, permanentUrl);
    const result: ReachableUrl = { status: 'ok', httpStatus, finalUrl: maskSecrets(finalUrl.href), fragments: {} };
    for (const fragment of fragments) {
      // A fragment in a redirect's location replaces the link's own.
      const status = finalUrl.hash === '' ? getFragmentStatus(page, fragment) : 'found';
      result.fragments[fragment] = status === 'missing' && isSubstitute ? 'fragment-unread' : status;
    }
    if (page || includeDetails) result.title = page?.title ?? '';
    const isMoved =
      stripFragment(permanentUrl) !== stripFragment(url) && stripFragment(finalUrl) !== stripFragment(url);
    if (isMoved && !isSubstitute && maskSecrets(permanentUrl.href) === permanentUrl.href) {
      result.movedUrl = permanentUrl.href;
    } else if (includeDetails && url.protocol === 'http:') {
      const httpsUrl = new URL(href.replace('http:', 'https:'));
      const probe = await this.#followRedirects(httpsUrl, { method: 'GET', maxBodySize: titleBodySize, index: 0 });
      const isSamePage = !('failure' in probe) && (probe.page?.title ?? '') === result.title;
      if (isSamePage && probe.finalUrl.protocol === 'https:') result.httpsUrl = httpsUrl.href;
    }
    return result;
  }

  async #requestWithRetries(url: URL, maxBodySize: number): Promise<ChainSuccess | ChainFailure> {
    const { backoffDelay, signal } = this.#options;
    const firstMethod = maxBodySize > 0 ? 'GET' : 'HEAD';
    let retryCount = 0;
    for (let index = 0; ; index++) {
      const method = index === 0 ? firstMethod : 'GET';
      const outcome = await this.#followRedirects(url, { method, maxBodySize, index });
      if (!('failure' in outcome)) return outcome;

      // Only GET proves a URL dead.
      if (method === 'HEAD' && outcome.failure.status === 'dead') continue;
      const hostQueue = this.#getHostQueue(outcome.finalUrl);
      const code = getFailureCode(outcome.failure);
      const hasRetry = method === 'HEAD' || retryCount < (RETRY_COUNTS[code] ?? 0);
      if (!hasRetry || hostQueue.isCircuitOpen || (outcome.retryAfter ?? 0) > MAX_RETRY_AFTER) {
        hostQueue.recordFinalFailure(outcome.failure);
        return outcome;
      }
      const delay = backoffDelay * 2 ** retryCount;
      if (method === 'GET') retryCount++;
      // The queue has already paused for `retryAfter`.
      if (outcome.retryAfter !== undefined) continue;
      if (code === 'rate-limited') hostQueue.pause(delay);
      else if (method === 'GET') await sleep(delay, undefined, { signal });
    }
  }

  async #followRedirects(startUrl: URL, attempt: Attempt): Promise<ChainSuccess | ChainFailure> {
    let url = startUrl;
    let permanentUrl = startUrl;
    let userHeaders = this.#options.headersByOrigin.get(startUrl.origin);
    let cookieJar: CookieJar | undefined;
    // A URL may be visited again with other cookies.
    const visitedRequests = new Set<string>();
    while (visitedRequests.size <= MAX_REDIRECT_COUNT) {
      const cookie = [userHeaders?.cookie, cookieJar?.getCookieStringSync(url.href)].filter(Boolean).join('; ');
      const headers = { ...userHeaders, ...(cookie && { cookie }) };
      const requestKey = JSON.stringify([stripFragment(url), headers, attempt]);
      if (visitedRequests.has(requestKey)) break;
      visitedRequests.add(requestKey);
      if (!this.#responses.has(requestKey)) {
        // Work in progress goes before new URLs, so that a host's failure shows early.
        const priority = attempt.index + (url === startUrl ? 0 : 1);
        this.#responses.set(requestKey, this.#sendRequest({ ...attempt, url, headers }, priority));
      }
      const response = await this.#responses.get(requestKey)!;
      if (response.kind !== 'redirect') return { ...response, finalUrl: url, permanentUrl };

      for (const header of response.cookies) {
        cookieJar ??= new (loadToughCookie().CookieJar)(undefined, { looseMode: true, rejectPublicSuffixes: false });
        cookieJar.setCookieSync(header, url.href, { ignoreError: true });
      }
      const location = new URL(response.location);
      location.hash ||= url.hash;
      if (response.isPermanent && permanentUrl === url) permanentUrl = location;
      if (location.origin !== startUrl.origin) userHeaders = undefined;
      url = location;
    }
    return { failure: { status: 'dead', cause: 'redirect-loop' }, finalUrl: url };
  }

  async #sendRequest(request: HttpRequest, priority: number): Promise<HttpResponse> {
    const { client, guard } = this.#options;
    const reason = await guard.checkAddress(request.url);
    if (reason) return { kind: 'failure', failure: { status: 'unchecked', reason } };
    return this.#getHostQueue(request.url).schedule(request.url.href, priority, () =>
      this.#totalQueue.add(() => client.sendRequest(request)),
    );
  }

  #getHostQueue({ host }: URL): HostQueue {
    const { hostConcurrency, signal } = this.#options;
    if (!this.#hostQueues.has(host)) this.#hostQueues.set(host, new HostQueue(hostConcurrency, signal));
    return this.#hostQueues.get(host)!;
  }
}
