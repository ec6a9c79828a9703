// Recognizes the failures that the user's own network causes, so that they are not reported as dead links.
import type { UrlResult } from '../../../../shared/external-links.ts';
import type { AddressGuard } from './address-guard.ts';
import { getFailureCode, type FailureCode } from './classify-failure.ts';

/** Resolves to whether a server answers over one of `protocols`. */
export type ConnectivityCheck = (protocols: string[]) => Promise<boolean>;

const OFFLINE_CODES = new Set<FailureCode>(['name-lookup-failed', 'network-unreachable']);
const UNREACHABLE_CODES = new Set<FailureCode>([
  ...OFFLINE_CODES,
  'timeout',
  'connection-refused',
  'connection-failed',
]);
/** If this many hosts fail alike and none answers, the cause is local, such as a firewall or a proxy. */
const OFFLINE_HOST_COUNT = 3;

/** Changes the dead `results` that have a local cause to `unchecked`. Resolves to whether the network is down. */
export async function reclassifyLocalFailures(
  results: Map<string, UrlResult>,
  guard: AddressGuard,
  checkConnectivity: ConnectivityCheck,
): Promise<boolean> {
  await confirmUnknownHosts(results, guard);
  await confirmInvalidCertificates(results, checkConnectivity);
  return indicatesOffline(results) && !(await checkConnectivity(['http:', 'https:']));
}

/** Some resolvers report every name as unknown while offline, so `unknown-host` stands only if another name resolves. */
async function confirmUnknownHosts(results: Map<string, UrlResult>, guard: AddressGuard): Promise<void> {
  const listUrls = (predicate: (result: UrlResult) => boolean) =>
    [...results].filter(([, result]) => predicate(result)).map(([url]) => url);
  const isUnknownHost = (result: UrlResult) => result.status === 'dead' && result.cause === 'unknown-host';
  const unknownUrls = listUrls(isUnknownHost);
  if (unknownUrls.length === 0) return;
  const otherUrls = [...listUrls(({ status }) => status === 'ok'), ...listUrls((result) => !isUnknownHost(result))];
  if (await guard.canResolveAny(otherUrls.map((url) => new URL(url)))) return;
  for (const url of unknownUrls) results.set(url, { status: 'unchecked', reason: 'name-lookup-failed' });
}

/** A captive portal or a wrong clock causes the same certificate error on every host. */
async function confirmInvalidCertificates(
  results: Map<string, UrlResult>,
  checkConnectivity: ConnectivityCheck,
): Promise<void> {
  const failures = [...results].flatMap(([url, result]) =>
    result.status === 'dead' && result.cause === 'invalid-certificate' ? [{ url, detail: result.detail }] : [],
  );
  const isWidespread = Map.groupBy(failures, ({ detail }) => detail)
    .values()
    .some((group) => new Set(group.map(({ url }) => new URL(url).hostname)).size >= OFFLINE_HOST_COUNT);
  if (!isWidespread || (await checkConnectivity(['https:']))) return;
  for (const { url, detail } of failures) {
    results.set(url, { status: 'unchecked', reason: 'connection-failed', detail });
  }
}

/** Whether the failures among `results` are those of a network that is down. */
function indicatesOffline(results: Map<string, UrlResult>): boolean {
  const failures = [...results].flatMap(([url, result]) =>
    result.status === 'ok' ? [] : [{ host: new URL(url).host, code: getFailureCode(result) }],
  );
  const attempts = failures.filter(({ code }) => code !== 'private-address' && code !== 'reserved-domain');
  if (attempts.length === 0 || !attempts.every(({ code }) => UNREACHABLE_CODES.has(code))) return false;
  const hostCount = new Set(attempts.map(({ host }) => host)).size;
  return hostCount >= OFFLINE_HOST_COUNT || attempts.every(({ code }) => OFFLINE_CODES.has(code));
}
