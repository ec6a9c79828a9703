// The options and the plain results of checking URLs on other sites.
import { formatCount } from './wording.ts';

export interface ExternalOptions {
  /** The time limit of one request, in seconds. */
  timeout: number;
  /** How long a success is reused, in hours. 0 neither reads nor writes the cache. */
  cacheLifetime: number;
  /** The maximum number of simultaneous requests to one host. */
  hostConcurrency: number;
  /** The `User-Agent` header. An empty string selects the default. */
  userAgent: string;
  /** Request headers, each as `HOST=Name: value`. */
  headers: string[];
  /** Permits requests to loopback and private addresses. */
  allowPrivate: boolean;
}

export const DEFAULT_EXTERNAL_OPTIONS: ExternalOptions = {
  timeout: 10,
  cacheLifetime: 24,
  hostConcurrency: 4,
  userAgent: '',
  headers: [],
  allowPrivate: false,
};

/** The causes that prove a URL dead, and their descriptions. */
export const DEAD_URL_CAUSES = {
  'not-found': 'the server has no such page',
  'unknown-host': 'the host name does not exist',
  'invalid-certificate': 'the TLS certificate is invalid',
  'redirect-loop': 'the redirects never end',
} as const;

/** The reasons for which a URL, or its fragment, is neither `ok` nor dead, and their descriptions. */
export const UNCHECKED_URL_REASONS = {
  'access-denied': 'the server denied access',
  'bot-challenge': 'the server sent a bot challenge',
  'rate-limited': 'the server limits the request rate',
  'server-error': 'the server reported an error',
  'unexpected-response': 'the response was inconclusive',
  timeout: 'the request timed out',
  'connection-refused': 'the connection was refused',
  'connection-failed': 'the connection failed',
  'network-unreachable': 'the network is unreachable',
  'name-lookup-failed': 'the host name lookup failed',
  'unknown-issuer': "the TLS certificate's issuer could not be verified",
  'private-address': 'loopback and private addresses are not requested',
  'reserved-domain': 'reserved example domains are not requested',
  'own-url': "the page's own URL is not requested",
  'secret-in-url': 'URLs that contain a secret are not requested',
  'not-a-page-request': 'form actions, pings and connection hints are not requested',
  'fragment-not-html': 'the fragment is on a resource that is not HTML',
  'fragment-scripted': 'the fragment may be created by a script',
  'fragment-unread': 'the fragment may be on a part of the page that was not read',
} as const;

export type DeadUrlCause = keyof typeof DEAD_URL_CAUSES;
export type UncheckedUrlReason = keyof typeof UNCHECKED_URL_REASONS;
export type FragmentStatus = 'found' | 'missing' | Extract<UncheckedUrlReason, `fragment-${string}`>;

export interface UrlRequest {
  /** An `http:` or `https:` URL with no fragment. */
  url: string;
  /** The fragments to look up, each with its `#`. */
  fragments: string[];
}

export interface ReachableUrl {
  status: 'ok';
  httpStatus: number;
  /** The URL after all redirects, with secrets masked. */
  finalUrl: string;
  /** The URL that replaces this one, if permanent redirects name one. */
  movedUrl?: string;
  /** The `https:` form of an `http:` URL, if it was requested and works. */
  httpsUrl?: string;
  /** Untrusted text. Empty if the page has no title, and absent if the page was not read. */
  title?: string;
  /** The status of each of `UrlRequest.fragments`. */
  fragments: Record<string, FragmentStatus>;
}

/** `detail` is an HTTP status such as `HTTP 404`, or a system error code. */
export type UrlFailure =
  | { status: 'dead'; cause: DeadUrlCause; detail?: string }
  | { status: 'unchecked'; reason: UncheckedUrlReason; detail?: string };

export type UrlResult = ReachableUrl | UrlFailure;

export interface UrlCheckOptions extends Partial<ExternalOptions> {
  /** Also reads each page's title and tries the `https:` form of each `http:` URL, for an editor. */
  includeDetails?: boolean;
  /** Aborting it rejects the check with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(completedCount: number, totalCount: number): void;
}

export interface UrlCheckReport {
  /** By `UrlRequest.url`. */
  results: Map<string, UrlResult>;
  cachedCount: number;
  /** Requests were attempted, and their failures show that the network is down. */
  isOffline: boolean;
}

export type UrlChecker = (requests: UrlRequest[], options: UrlCheckOptions) => Promise<UrlCheckReport>;

/** The outcome of one pass, counted in links unless the name says otherwise. */
export interface ExternalSummary {
  urls: number;
  cachedUrls: number;
  ok: number;
  broken: number;
  unchecked: Partial<Record<UncheckedUrlReason, number>>;
  offline: boolean;
}

export const OFFLINE_MESSAGE =
  'No external host could be reached, so external links were not checked. Check the network connection and the proxy variables.';

/** A pass in which no URL could be checked is not clean. */
export const isExternalPassClean = ({ offline, broken, ok, urls }: ExternalSummary): boolean =>
  !offline && broken === 0 && (ok > 0 || urls === 0);

/** The outcome of a pass on one line, for an editor. */
export function formatExternalSummary({ offline, ok, broken, unchecked }: ExternalSummary): string {
  if (offline) return OFFLINE_MESSAGE;
  const uncheckedCounts = Object.entries(unchecked).map(
    ([reason, count]) => `${formatCount(count)} unchecked (${UNCHECKED_URL_REASONS[reason as UncheckedUrlReason]})`,
  );
  return `External links: ${[`${formatCount(ok)} ok`, `${formatCount(broken)} broken`, ...uncheckedCounts].join(', ')}.`;
}
