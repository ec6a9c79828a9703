// Sends one HTTP request. Redirects, retries and scheduling are the callers'.
import type { LookupFunction } from 'node:net';
import type { Dispatcher } from 'undici';
import type { UrlFailure } from '../../../../shared/external-links.ts';
import { UserError } from '../../features/edits/change.ts';
import { loadUndici } from '../../libraries.ts';
import { classifyError, classifyResponse, parseRetryAfter, TIMEOUT_CODE } from './classify-failure.ts';
import { parseRemotePage, type RemotePage } from './remote-page.ts';

export interface HttpRequest {
  url: URL;
  method: 'HEAD' | 'GET';
  headers: Record<string, string>;
  /** How many bytes of an HTML body to read, after decompression. 0 reads none. */
  maxBodySize: number;
}

export type HttpResponse =
  | { kind: 'success'; httpStatus: number; page: RemotePage | undefined }
  | { kind: 'redirect'; location: URL; isPermanent: boolean; cookies: string[] }
  | { kind: 'failure'; failure: UrlFailure; retryAfter?: number | undefined };

/** Chromium's limit. Node.js's own 16 kB fails on sites with a long Content-Security-Policy. */
const MAX_HEADER_SIZE = 256 * 1024;
/** Bounds each stage of a nested encoding, whose intermediate output `maxBodySize` does not see. */
const MAX_DECOMPRESSED_SIZE = 64 * 1024 * 1024;
const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);
const HTML_CONTENT_TYPE = /^\s*(?:text\/html|application\/xhtml\+xml)\b/i;

const getFirstValue = (value: string | string[] | undefined) => (Array.isArray(value) ? value[0] : value);

export class HttpClient {
  readonly #dispatcher: Dispatcher;
  readonly #timeout: number;
  readonly #defaultHeaders: Record<string, string>;
  /** The protocols, such as `https:`, over which a server has answered. */
  readonly answeredProtocols = new Set<string>();

  /** `timeout` limits one request with its body, in milliseconds. */
  constructor(lookup: LookupFunction, timeout: number, userAgent: string) {
    const { EnvHttpProxyAgent, interceptors } = loadUndici();
    this.#timeout = timeout;
    try {
      this.#dispatcher = new EnvHttpProxyAgent({
        connect: { lookup },
        connectTimeout: timeout,
        maxHeaderSize: MAX_HEADER_SIZE,
        allowH2: false,
      }).compose(interceptors.decompress({ maxSize: MAX_DECOMPRESSED_SIZE }));
    } catch {
      // The value is not quoted, because it may hold a password.
      throw new UserError('HTTP_PROXY and HTTPS_PROXY must be URLs with a scheme, such as http://proxy:3128');
    }
    this.#defaultHeaders = {
      'user-agent': userAgent,
      // Some single-page applications answer 404 unless HTML is requested.
      accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
      'accept-language': '*',
      'accept-encoding': 'gzip, br',
    };
  }

  /** Never rejects. */
  async sendRequest({ url, method, headers, maxBodySize }: HttpRequest): Promise<HttpResponse> {
    const controller = new AbortController();
    const timer = setTimeout(
      () => controller.abort(Object.assign(new Error('the request timed out'), { code: TIMEOUT_CODE })),
      this.#timeout,
    );
    try {
      const response = await this.#dispatcher.request({
        origin: url.origin,
        path: url.pathname + url.search,
        method,
        headers: { ...this.#defaultHeaders, ...headers },
        signal: controller.signal,
        // By default undici closes the connection after HEAD.
        reset: false,
      });
      this.answeredProtocols.add(url.protocol);
      response.body.on('error', () => {});
      const result = await readResponse(url, response, maxBodySize);
      if (method === 'HEAD') await response.body.dump();
      else response.body.destroy();
      return result;
    } catch (error) {
      return { kind: 'failure', failure: classifyError(error) };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Fails the requests in progress, and closes every connection. */
  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }
}

async function readResponse(url: URL, response: Dispatcher.ResponseData, maxBodySize: number): Promise<HttpResponse> {
  const { statusCode, headers, body } = response;
  const location = REDIRECT_STATUSES.has(statusCode) ? parseLocation(getFirstValue(headers.location), url) : undefined;
  if (location) {
    const cookies = [headers['set-cookie'] ?? []].flat();
    return { kind: 'redirect', location, isPermanent: statusCode === 301 || statusCode === 308, cookies };
  }
  const failure = classifyResponse(statusCode, headers);
  if (failure) return { kind: 'failure', failure, retryAfter: parseRetryAfter(getFirstValue(headers['retry-after'])) };
  const contentType = getFirstValue(headers['content-type']) ?? '';
  const isPageNeeded = maxBodySize > 0 && HTML_CONTENT_TYPE.test(contentType);
  const page = isPageNeeded ? await readPage(body, contentType, maxBodySize) : undefined;
  // A 202 or 204 is not the page itself, and `Refresh` sends a browser to another one.
  if (page && (statusCode !== 200 || 'refresh' in headers)) page.isComplete = false;
  return { kind: 'success', httpStatus: statusCode, page };
}

/** Returns `undefined` unless `value` is an `http:` or `https:` URL. */
function parseLocation(value: string | undefined, base: URL): URL | undefined {
  // Header values arrive as Latin-1. A browser percent-encodes each of a location's bytes.
  const encoded = value?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  const location = encoded ? URL.parse(encoded, base) : null;
  return location && /^https?:$/.test(location.protocol) ? location : undefined;
}

async function readPage(body: AsyncIterable<Buffer>, contentType: string, maxBodySize: number): Promise<RemotePage> {
  const chunks: Buffer[] = [];
  let size = 0;
  let isComplete = false;
  try {
    for await (const chunk of body) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBodySize) break;
    }
    isComplete = size <= maxBodySize;
  } catch {
    // The status has shown that the page exists. What arrived before the error is still searched.
  }
  return parseRemotePage(Buffer.concat(chunks, Math.min(size, maxBodySize)), contentType, isComplete);
}
