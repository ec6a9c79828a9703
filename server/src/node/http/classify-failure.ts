// Maps HTTP statuses and system errors to failures. Only what also fails in a browser is `dead`.
import type { IncomingHttpHeaders } from 'node:http';
import type { UncheckedUrlReason, UrlFailure } from '../../../../shared/external-links.ts';
import { PRIVATE_ADDRESS_CODE, UNKNOWN_HOST_CODE } from './address-guard.ts';

export const TIMEOUT_CODE = 'ETIMEDOUT';

const INVALID_CERTIFICATE_CODES = new Set([
  'CERT_HAS_EXPIRED',
  'CERT_NOT_YET_VALID',
  'CERT_REVOKED',
  'DEPTH_ZERO_SELF_SIGNED_CERT',
  'ERR_TLS_CERT_ALTNAME_INVALID',
]);

const REASON_BY_ERROR_CODE = new Map<string, UncheckedUrlReason>([
  [PRIVATE_ADDRESS_CODE, 'private-address'],
  [TIMEOUT_CODE, 'timeout'],
  ['UND_ERR_CONNECT_TIMEOUT', 'timeout'],
  ['ECONNREFUSED', 'connection-refused'],
  ['ENETUNREACH', 'network-unreachable'],
  ['ENETDOWN', 'network-unreachable'],
  ['ENOTFOUND', 'name-lookup-failed'],
  ['EAI_AGAIN', 'name-lookup-failed'],
  ['EAI_FAIL', 'name-lookup-failed'],
  // A browser fetches a missing intermediate certificate, and may trust an issuer that Node.js does not.
  ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'unknown-issuer'],
  ['UNABLE_TO_GET_ISSUER_CERT_LOCALLY', 'unknown-issuer'],
  ['SELF_SIGNED_CERT_IN_CHAIN', 'unknown-issuer'],
]);

export function classifyError(error: unknown): UrlFailure {
  const { code, cause } = error as NodeJS.ErrnoException;
  // undici wraps the error of a connection through a proxy.
  if (cause instanceof Error) return classifyError(cause);
  const detail = String(code ?? (error as Error).name);
  if (detail === UNKNOWN_HOST_CODE) return { status: 'dead', cause: 'unknown-host', detail: 'ENOTFOUND' };
  if (INVALID_CERTIFICATE_CODES.has(detail)) return { status: 'dead', cause: 'invalid-certificate', detail };
  return { status: 'unchecked', reason: REASON_BY_ERROR_CODE.get(detail) ?? 'connection-failed', detail };
}

/** The headers by which Cloudflare, Vercel and AWS WAF mark a challenge. */
const CHALLENGE_HEADERS = ['cf-mitigated', 'x-vercel-mitigated', 'x-amzn-waf-action'];
/** LinkedIn's status for clients that are not browsers. */
const REQUEST_DENIED_STATUS = 999;

/** Returns `undefined` for a success. `httpStatus` is not that of a redirect that can be followed. */
export function classifyResponse(httpStatus: number, headers: IncomingHttpHeaders): UrlFailure | undefined {
  const detail = `HTTP ${httpStatus}`;
  if (httpStatus === REQUEST_DENIED_STATUS || CHALLENGE_HEADERS.some((name) => name in headers)) {
    return { status: 'unchecked', reason: 'bot-challenge', detail };
  }
  if (httpStatus >= 200 && httpStatus < 300) return undefined;
  if (httpStatus === 404 || httpStatus === 410) return { status: 'dead', cause: 'not-found', detail };
  if (httpStatus === 401 || httpStatus === 403) return { status: 'unchecked', reason: 'access-denied', detail };
  if (httpStatus === 408) return { status: 'unchecked', reason: 'timeout', detail };
  if (httpStatus === 429) return { status: 'unchecked', reason: 'rate-limited', detail };
  return { status: 'unchecked', reason: httpStatus >= 500 ? 'server-error' : 'unexpected-response', detail };
}

export const getFailureCode = (failure: UrlFailure) => (failure.status === 'dead' ? failure.cause : failure.reason);
export type FailureCode = ReturnType<typeof getFailureCode>;

/** Returns the delay in milliseconds that a `Retry-After` header asks for, or `undefined` if it is absent or invalid. */
export function parseRetryAfter(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const delay = /^\d+(?:\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(delay) ? undefined : Math.max(0, delay);
}
