import { SYNDICATED } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import { getSiteUrl, isSiteHostname } from '../site/site.ts';
import { replaceLinkPath } from '../url/format-link.ts';
import { decodePath, type UrlPath } from '../url/path.ts';
import { createRewriteFix, formatDestination, type LinkRule } from './rule.ts';
import { getRouteTable } from '../site/route-table.ts';

/** The most leading segments of a URL's path that are tried as its former subpath. */
const MAX_SUBPATH_LENGTH = 2;

/** The path in this site that a canonical or sitemap URL on another host also has. */
function findOwnPath({ link, resolution: { url } }: LinkCheck): UrlPath | undefined {
  const { site, file } = link.document;
  const isCanonical = link.role === ROLES.canonical;
  if (!isCanonical && !(link.role === ROLES.listed && link.bits & SYNDICATED)) return undefined;
  if (site.configuration.url === undefined || !url?.protocol.startsWith('http') || isSiteHostname(site, url)) {
    return undefined;
  }
  const segments = decodePath(url.pathname);
  for (let length = 0; length <= Math.min(MAX_SUBPATH_LENGTH, segments.length - 1); length++) {
    const sitePath = segments.slice(length);
    const target = getRouteTable(site).findTarget([...site.subpath, ...sitePath])?.target;
    // Every site has a home page, so that path says nothing unless the home page itself claims it.
    const isSpecific = sitePath.some(Boolean) || (isCanonical ? target === file : length === 0);
    if (target && isSpecific && (length === 0 || !isCanonical || target === file)) {
      return [...site.subpath, ...sitePath];
    }
  }
  return undefined;
}

export const unfinishedMigration: LinkRule = {
  code: 'unfinished-migration',
  title: 'Canonical or sitemap URL on a former host',
  defaultLevel: 'warning',
  kind: 'link',
  check: (linkCheck) =>
    findOwnPath(linkCheck) &&
    `${formatDestination(linkCheck)} has a path of this site, but the site's URL is ${getSiteUrl(linkCheck.link.document.site)}; "hreflens migrate" updates such URLs`,
  fixes(linkCheck) {
    const { link } = linkCheck;
    const destination = { path: findOwnPath(linkCheck)!, form: 'absolute' as const, origin: link.document.site.origin };
    return createRewriteFix(link, replaceLinkPath(link.text, destination));
  },
};
