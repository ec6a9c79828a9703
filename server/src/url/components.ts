// The parts of a URL that has a host, and how it relates to a site.
import { domainToUnicode } from 'node:url';
import { loadTldts } from '../libraries.ts';
import { decodeLeniently } from './decode-leniently.ts';

export interface UrlComponents {
  /** Without its colon. */
  scheme: string;
  /** In ASCII, as it is sent, and without the port. */
  host: string;
  /** As people read it, where that differs. */
  unicodeHost: string | undefined;
  /** Only where it is not the scheme's default. */
  port: number | undefined;
  /** The URLs of most other schemes than the web's own have neither origin nor site. */
  origin: string | undefined;
  site: string | undefined;
  registrableDomain: string | undefined;
  publicSuffix: string | undefined;
  subdomain: string | undefined;
  fileName: string | undefined;
  parameters: [name: string, value: string][];
  userName: string | undefined;
}

export type Relation = 'same-origin' | 'same-site' | 'cross-site';

type Domains = Pick<UrlComponents, 'registrableDomain' | 'publicSuffix' | 'subdomain'>;

const NO_DOMAINS: Domains = { registrableDomain: undefined, publicSuffix: undefined, subdomain: undefined };
const OPAQUE_ORIGIN = 'null';

export function getUrlComponents(url: URL): UrlComponents {
  const host = url.hostname;
  const unicodeHost = host.includes('xn--') ? domainToUnicode(host) : '';
  return {
    scheme: url.protocol.slice(0, -1),
    host,
    unicodeHost: unicodeHost && unicodeHost !== host ? unicodeHost : undefined,
    port: url.port ? Number(url.port) : undefined,
    origin: url.origin === OPAQUE_ORIGIN ? undefined : url.origin,
    site: getSite(url),
    ...(hasDomain(url) ? getDomains(host) : NO_DOMAINS),
    fileName: decodeLeniently(url.pathname.slice(url.pathname.lastIndexOf('/') + 1)) || undefined,
    parameters: [...url.searchParams],
    userName: decodeLeniently(url.username) || undefined,
  };
}

/** https://html.spec.whatwg.org/multipage/browsers.html#same-site, which compares schemes too. */
export function getSiteRelation(url: URL, siteUrl: URL): Relation {
  if (url.origin === OPAQUE_ORIGIN) return 'cross-site';
  if (url.origin === siteUrl.origin) return 'same-origin';
  return getSite(url) === getSite(siteUrl) ? 'same-site' : 'cross-site';
}

/** https://html.spec.whatwg.org/multipage/browsers.html#obtain-a-site */
function getSite(url: URL): string | undefined {
  const origin = URL.parse(url.origin);
  return origin ? `${origin.protocol}//${getDomains(origin.hostname).registrableDomain ?? origin.hostname}` : undefined;
}

/** The "host" of an application's URL, as in `vscode://file/a`, is often just a word. */
function hasDomain(url: URL): boolean {
  return url.hostname.includes('.');
}

function getDomains(host: string): Domains {
  // https://url.spec.whatwg.org/#host-public-suffix: a final dot stays, and makes another site.
  const dot = host.endsWith('.') ? '.' : '';
  const name = host.slice(0, host.length - dot.length).toLowerCase();
  const options = { allowPrivateDomains: true, extractHostname: false };
  const { isIp, domain, publicSuffix, subdomain } = loadTldts().parse(name, options);
  if (isIp) return NO_DOMAINS;
  return {
    registrableDomain: domain ? domain + dot : undefined,
    publicSuffix: publicSuffix ? publicSuffix + dot : undefined,
    subdomain: subdomain || undefined,
  };
}
