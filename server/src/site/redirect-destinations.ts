// The file or directory that a redirect or a rewrite leads to, whichever path it matches.
import { findPlaceholder, type RedirectRule } from '../hosting/redirect-rule.ts';
import { decodePath, startsWith, type UrlPath } from '../url/path.ts';
import { getRouteTable } from './route-table.ts';
import { isSiteHostname, toFilePath, type Mount, type Site } from './site.ts';

export interface RedirectDestination {
  mount: Mount;
  /** A file, or the directory that holds all that the rule's placeholders can name. */
  filePath: string;
  /** The URL path, up to the segment with the first placeholder. */
  path: UrlPath;
  hasPlaceholder: boolean;
  /** With its `#`, or empty. */
  hash: string;
}

/** Returns `undefined` if `rule` leads to server code, to another site or to no mounted directory. */
export function getRedirectDestination(site: Site, rule: RedirectRule): RedirectDestination | undefined {
  const { destination } = rule;
  if (destination === undefined) return undefined;
  const placeholderOffset = findPlaceholder(rule);
  const hasPlaceholder = placeholderOffset >= 0 && !/[?#]/.test(destination.slice(0, placeholderOffset));
  const literal = hasPlaceholder ? destination.slice(0, placeholderOffset).replace(/[^/]*$/, '') : destination;
  const url = URL.parse(literal, site.origin);
  if (!url || !isSiteHostname(site, url)) return undefined;
  const path = decodePath(url.pathname);
  const match = hasPlaceholder ? undefined : getRouteTable(site).findTarget(path);
  const mount = match?.mount ?? site.mounts.find(({ prefix }) => startsWith(path, prefix));
  const filePath = mount && (match?.target?.path ?? toFilePath(mount, path));
  return mount && { mount, filePath: filePath!, path, hasPlaceholder, hash: url.hash };
}
