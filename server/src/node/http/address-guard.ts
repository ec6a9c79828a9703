// Decides which hosts may be requested, by name and by the address that is connected to.
import type { LookupAddress } from 'node:dns';
import { isIP, type LookupFunction } from 'node:net';
import type { UncheckedUrlReason } from '../../../../shared/external-links.ts';
import { loadIpaddr } from '../../libraries.ts';

/** Returns every address of `hostname`, or rejects with an error whose `code` is that of `dns.lookup`. */
export type NameResolver = (hostname: string) => Promise<LookupAddress[]>;

export const PRIVATE_ADDRESS_CODE = 'ERR_PRIVATE_ADDRESS';
/** Replaces `ENOTFOUND` for a requested host, to distinguish it from that of a proxy's own name. */
export const UNKNOWN_HOST_CODE = 'ERR_UNKNOWN_HOST';

/** RFC 2606 and RFC 6761. */
const RESERVED_DOMAIN = /(?:^|\.)(?:example(?:\.(?:com|net|org))?|invalid)$/;
const LOOPBACK_DOMAIN = /(?:^|\.)localhost$/;
/** A name with one label, or under a suffix that only a local network resolves. */
const PRIVATE_DOMAIN = /^[^.]*$|\.(?:localhost|local|internal|test|home\.arpa)$/;
/** How many host names `canResolveAny` tries. */
const MAX_PROBE_COUNT = 5;

export function isPrivateAddress(address: string): boolean {
  const ipaddr = loadIpaddr();
  const parsed = ipaddr.process(address);
  // On an IPv6-only network, NAT64 embeds the IPv4 address in the last four bytes.
  const effective = parsed.range() === 'rfc6052' ? ipaddr.fromByteArray(parsed.toByteArray().slice(12)) : parsed;
  return effective.range() !== 'unicast';
}

/** The host name of `url` without IPv6 brackets or a trailing dot. */
const getBareHostname = (url: URL) => url.hostname.replace(/^\[|[\].]$/g, '');

export class AddressGuard {
  readonly #resolveName: NameResolver;
  readonly #allowPrivate: boolean;
  /** One lookup a name, so that a connection uses the addresses that were checked. */
  readonly #lookups = new Map<string, Promise<LookupAddress[]>>();

  constructor(resolveName: NameResolver, allowPrivate: boolean) {
    this.#resolveName = resolveName;
    this.#allowPrivate = allowPrivate;
  }

  /** Returns why `url` must not be requested, by its text alone, or `undefined` if it may be. */
  checkName(url: URL): UncheckedUrlReason | undefined {
    const hostname = getBareHostname(url);
    if (RESERVED_DOMAIN.test(hostname)) return 'reserved-domain';
    if (this.#allowPrivate) return undefined;
    const isPrivate = isIP(hostname) ? isPrivateAddress(hostname) : PRIVATE_DOMAIN.test(hostname);
    return isPrivate ? 'private-address' : undefined;
  }

  /**
   * Like `checkName`, but also resolves the name, which a proxied request never does itself.
   * A failed lookup returns `undefined`, because a proxy may still resolve the name.
   */
  async checkAddress(url: URL): Promise<UncheckedUrlReason | undefined> {
    const reason = this.checkName(url);
    if (reason || isIP(getBareHostname(url))) return reason;
    const addresses = await this.#lookUp(url.hostname).catch(() => []);
    return this.#isAllowed(addresses) ? undefined : 'private-address';
  }

  /** The `lookup` option of every direct connection. */
  readonly lookup: LookupFunction = (hostname, options, callback) => {
    this.#lookUp(hostname).then(
      (addresses) => {
        if (!this.#isAllowed(addresses)) {
          callback(Object.assign(new Error(`${hostname} has a private address`), { code: PRIVATE_ADDRESS_CODE }), []);
        } else if (options.all) callback(null, addresses);
        else callback(null, addresses[0]!.address, addresses[0]!.family);
      },
      (error: NodeJS.ErrnoException) => {
        this.#lookups.delete(hostname);
        callback(
          error.code === 'ENOTFOUND' ? Object.assign(new Error(error.message), { code: UNKNOWN_HOST_CODE }) : error,
          [],
        );
      },
    );
  };

  /** Whether a new lookup succeeds for the host of one of `urls`, which shows that name resolution works now. */
  async canResolveAny(urls: URL[]): Promise<boolean> {
    const hostnames = new Set(urls.filter((url) => !this.checkName(url)).map(getBareHostname));
    const probes = hostnames.values().filter((hostname) => !isIP(hostname) && !LOOPBACK_DOMAIN.test(hostname));
    for (const hostname of probes.take(MAX_PROBE_COUNT)) {
      const addresses = await this.#resolveName(hostname).catch(() => undefined);
      if (addresses && this.#isAllowed(addresses)) return true;
    }
    return false;
  }

  #lookUp(hostname: string): Promise<LookupAddress[]> {
    if (!this.#lookups.has(hostname)) this.#lookups.set(hostname, this.#resolveName(hostname));
    return this.#lookups.get(hostname)!;
  }

  #isAllowed(addresses: LookupAddress[]): boolean {
    return this.#allowPrivate || !addresses.some(({ address }) => isPrivateAddress(address));
  }
}
