// The entry point of this directory: checks a set of URLs over the network.
import dns from 'node:dns/promises';
import { setMaxListeners } from 'node:events';
import {
  DEFAULT_EXTERNAL_OPTIONS,
  type ExternalOptions,
  type UrlCheckOptions,
  type UrlCheckReport,
  type UrlRequest,
  type UrlResult,
} from '../../../../shared/external-links.ts';
import { loadEnvPaths } from '../../libraries.ts';
import { UserError } from '../../features/edits/change.ts';
import { VERSION } from '../../version.ts';
import { AddressGuard, type NameResolver } from './address-guard.ts';
import { HttpClient } from './http-client.ts';
import { reclassifyLocalFailures } from './local-failures.ts';
import { HEADERS_VARIABLE, parseRequestHeaders } from './request-headers.ts';
import { ResultCache } from './result-cache.ts';
import { UrlProber } from './url-prober.ts';

/** What tests replace. */
export interface NetworkEnvironment {
  resolveName: NameResolver;
  cacheDirectory: string;
  /** The delay before the first retry, in milliseconds. */
  backoffDelay: number;
}

const DEFAULT_USER_AGENT = `Mozilla/5.0 (compatible; hreflens/${VERSION}; link checker)`;
const MILLISECONDS_PER_HOUR = 3_600_000;
const MAX_TIMEOUT_SECONDS = 3600;
/** How many cached URLs one connectivity check may request. */
const MAX_CONNECTIVITY_PROBE_COUNT = 3;

/** Throws a `UserError` for an invalid option. A failed request is a result, never an error. */
export async function checkUrls(
  requests: UrlRequest[],
  options: UrlCheckOptions,
  environment: Partial<NetworkEnvironment> = {},
): Promise<UrlCheckReport> {
  const { timeout, cacheLifetime, hostConcurrency, userAgent, headers, allowPrivate } = resolveOptions(options);
  const {
    resolveName = (hostname) => dns.lookup(hostname, { all: true }),
    cacheDirectory = loadEnvPaths().default('hreflens', { suffix: '' }).cache,
    backoffDelay = 1000,
  } = environment;
  const { includeDetails = false } = options;
  const headersByOrigin = parseRequestHeaders([...(process.env[HEADERS_VARIABLE] ?? '').split('\n'), ...headers]);
  const cache = new ResultCache(cacheDirectory, cacheLifetime * MILLISECONDS_PER_HOUR);
  await cache.load();

  // A signal of our own, because every waiting request listens to it.
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  signal.throwIfAborted();
  const guard = new AddressGuard(resolveName, allowPrivate);
  const client = new HttpClient(guard.lookup, timeout * 1000, userAgent || DEFAULT_USER_AGENT);
  const prober = new UrlProber({
    client,
    guard,
    headersByOrigin,
    hostConcurrency,
    backoffDelay,
    includeDetails,
    signal,
  });
  const results = new Map<string, UrlResult>();
  const cachedUrls: URL[] = [];

  async function checkRequest(request: UrlRequest): Promise<void> {
    const url = new URL(request.url);
    const reason = guard.checkName(url);
    const cachedResult = reason ? undefined : cache.getResult(request, includeDetails);
    const result = reason
      ? { status: 'unchecked' as const, reason }
      : (cachedResult ?? (await prober.checkUrl(request)));
    signal.throwIfAborted();
    if (cachedResult) cachedUrls.push(url);
    else if (result.status === 'ok') cache.addResult(request.url, result, includeDetails);
    results.set(request.url, result);
    options.onProgress?.(results.size, requests.length);
  }

  /** The cache may have left only failing hosts to request, so cached URLs are requested if no server has answered. */
  async function checkConnectivity(protocols: string[]): Promise<boolean> {
    const hasAnswer = () => protocols.some((protocol) => client.answeredProtocols.has(protocol));
    const urlsByHost = new Map(
      cachedUrls.filter((url) => protocols.includes(url.protocol)).map((url) => [url.host, url]),
    );
    for (const url of urlsByHost.values().take(MAX_CONNECTIVITY_PROBE_COUNT)) {
      if (!hasAnswer()) await prober.checkUrl({ url: url.href, fragments: [] });
    }
    return hasAnswer();
  }

  async function checkAllRequests(): Promise<UrlCheckReport> {
    await Promise.all(requests.map(checkRequest));
    const isOffline = await reclassifyLocalFailures(results, guard, checkConnectivity);
    return { results, cachedCount: cachedUrls.length, isOffline };
  }

  const cancellation = Promise.withResolvers<never>();
  const cancel = () => cancellation.reject(signal.reason);
  signal.addEventListener('abort', cancel);
  try {
    return await Promise.race([cancellation.promise, checkAllRequests()]);
  } finally {
    signal.removeEventListener('abort', cancel);
    await Promise.all([client.close(), cache.save()]);
  }
}

function resolveOptions(options: UrlCheckOptions): ExternalOptions {
  const givenOptions = Object.entries(options).filter(([, value]) => value !== undefined);
  const resolved: ExternalOptions = { ...DEFAULT_EXTERNAL_OPTIONS, ...Object.fromEntries(givenOptions) };
  const { timeout, cacheLifetime, hostConcurrency, userAgent } = resolved;
  if (!(timeout > 0 && timeout <= MAX_TIMEOUT_SECONDS)) {
    throw new UserError(`the timeout must be above 0 and at most ${MAX_TIMEOUT_SECONDS} seconds, but is ${timeout}`);
  }
  if (!(cacheLifetime >= 0)) throw new UserError(`the cache lifetime must be 0 hours or more, but is ${cacheLifetime}`);
  if (!Number.isInteger(hostConcurrency) || hostConcurrency < 1) {
    throw new UserError(`the host concurrency must be a positive integer, but is ${hostConcurrency}`);
  }
  if (/[^ -~]/.test(userAgent)) throw new UserError('the user agent must consist of printable ASCII characters');
  return resolved;
}
