// The mapping from a site's old URLs to its new ones.
import { decodePath, encodePath, startsWith, type UrlPath } from '../../url/path.ts';
import { UserError } from '../edits/change.ts';

export interface SiteUrl {
  origin: string;
  hostname: string;
  subpath: UrlPath;
  /** With a trailing slash. */
  href: string;
}

function parseSiteUrl(text: string, parameterName: string): SiteUrl {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new UserError(`${parameterName} must be an http or https URL with no credentials, query or fragment`);
  }
  const subpath = decodePath(url.pathname).filter(Boolean);
  return { origin: url.origin, hostname: url.hostname, subpath, href: url.origin + encodePath([...subpath, '']) };
}

const getHostWithoutWww = (origin: string) => origin.replace(/^https?:\/\/(?:www\.)?/, '');

/** Whether `url` is under `site`, with either scheme and with or without `www.`. */
export const isUnderSiteUrl = (site: SiteUrl, url: URL): boolean =>
  getHostWithoutWww(url.origin) === getHostWithoutWww(site.origin) &&
  startsWith(decodePath(url.pathname), site.subpath);

export class UrlMigration {
  readonly from: SiteUrl;
  readonly to: SiteUrl;

  constructor(from: string, to: string) {
    this.from = parseSiteUrl(from, 'the old URL');
    this.to = parseSiteUrl(to, 'the new URL');
    if (this.from.href === this.to.href) throw new UserError(`the old and the new URL are both ${this.to.href}`);
  }

  get changesSubpath(): boolean {
    return this.from.subpath.join('/') !== this.to.subpath.join('/');
  }

  /** Whether a path outside the site leads to another server afterwards. */
  get changesHost(): boolean {
    return getHostWithoutWww(this.from.origin) !== getHostWithoutWww(this.to.origin);
  }

  /** Returns `undefined` if `path` is outside the old subpath. */
  mapPath(path: UrlPath): UrlPath | undefined {
    if (!startsWith(path, this.from.subpath)) return undefined;
    const sitePath = path.slice(this.from.subpath.length);
    const newPath = [...this.to.subpath, ...sitePath];
    return newPath.length > 0 ? newPath : [''];
  }

  /**
   * Whether `path` already has the new subpath, as after an unfinished migration. The old site may have a directory of
   * the same name, which `existsInSite` tells for a path below the old subpath.
   */
  isMigrated(path: UrlPath, existsInSite: (sitePath: UrlPath) => boolean): boolean {
    const { from, to } = this;
    if (to.subpath.length <= from.subpath.length || !startsWith(path, to.subpath)) return false;
    return !startsWith(path, from.subpath) || !existsInSite(path.slice(from.subpath.length));
  }
}
