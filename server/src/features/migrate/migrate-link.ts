// Rewrites one link for a migration.
import { INNER_BASE, ROOT_HELPER, STATIC_HELPER, TEMPLATED } from '../../languages/records.ts';
import { ROLES } from '../../languages/roles.ts';
import type { Link } from '../../resolver/link.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import type { Site } from '../../site/site.ts';
import { replaceLinkPath } from '../../url/format-link.ts';
import { decodePath, type UrlPath } from '../../url/path.ts';
import type { RewriteResult } from '../edits/bulk-rewrite.ts';
import type { UnfixableReason } from '../edits/unfixable-references.ts';
import { isProcessedByBundler } from '../move/build-inputs.ts';
import { isUnderSiteUrl, type UrlMigration } from './url-migration.ts';
import { getRouteTable } from '../../site/route-table.ts';

type Result = RewriteResult<UnfixableReason>;

/** `sitePath` is relative to the site's subpath. */
export const existsInSite = (site: Site, sitePath: UrlPath): boolean =>
  getRouteTable(site).findTarget([...site.subpath, ...(sitePath.length > 0 ? sitePath : [''])]) !== undefined;

/** Returns `undefined` if `url` is not one of the old site's, or is already one of the new site's. */
export function migrateUrl(migration: UrlMigration, sites: Site[], url: URL): UrlPath | undefined {
  if (!isUnderSiteUrl(migration.from, url)) return undefined;
  const path = decodePath(url.pathname);
  const isMigrated =
    !migration.changesHost &&
    migration.isMigrated(path, (sitePath) => sites.some((site) => existsInSite(site, sitePath)));
  const newPath = isMigrated ? path : migration.mapPath(path)!;
  return url.origin === migration.to.origin && newPath.join('/') === path.join('/') ? undefined : newPath;
}

function migrateAbsoluteLink(migration: UrlMigration, sites: Site[], { reference, role }: Link): Result {
  const url = URL.parse(reference.text, migration.from.href);
  const path = url && migrateUrl(migration, sites, url);
  if (!path) return undefined;
  if (url.username || url.password) return { reason: 'no-equivalent-path' };
  const origin = reference.scheme ? migration.to.origin : migration.to.origin.replace(/^https?:/, '');
  return role === ROLES.origin ? origin : replaceLinkPath(reference.text, { path, form: 'absolute', origin });
}

/** A link that leaves the old subpath keeps its target on the old host. */
const keepOldTarget = (migration: UrlMigration, { reference }: Link, path: UrlPath): string =>
  replaceLinkPath(reference.text, {
    path,
    form: migration.changesHost ? 'absolute' : 'rootRelative',
    origin: migration.from.origin,
  });

function migrateRootRelativeLink(migration: UrlMigration, link: Link, resolution: Resolution): Result {
  const { reference, document } = link;
  const { segments } = reference;
  if (link.role === ROLES.routerLink || resolution.isSubpathAdded) return undefined;
  if (link.role.mayNotBeUrl && (document.site.project || !resolution.target)) {
    return migration.changesSubpath && resolution.target ? { reason: 'build-dependent' } : undefined;
  }
  const exists = (sitePath: UrlPath) => existsInSite(document.site, sitePath);
  const path = migration.mapPath(segments);
  if (isProcessedByBundler(link) && (!path || migration.from.subpath.length === 0)) {
    // Every bundler adds its base path in a page, but only some do in a stylesheet.
    return migration.changesSubpath && document.language.isStylesheet ? { reason: 'build-dependent' } : undefined;
  }
  if (migration.isMigrated(segments, exists)) return undefined;
  if (path) return replaceLinkPath(reference.text, { path, form: 'rootRelative' });
  // A link that only lacks the subpath is broken, and does not refer to the old host.
  return segments.some(Boolean) && exists(segments) ? undefined : keepOldTarget(migration, link, segments);
}

/** Only a link that climbs above the site's root depends on the subpath. */
function migrateRelativeLink(migration: UrlMigration, link: Link, { base }: Resolution): Result {
  const { reference, document } = link;
  const siteBase = base?.path?.slice(document.site.subpath.length);
  if (!siteBase || reference.parentCount < siteBase.length) return undefined;
  if (base!.file !== document.file) return { reason: 'several-bases' };
  const oldPath = reference.resolvePath([...migration.from.subpath, ...siteBase]);
  const path = migration.mapPath(oldPath);
  const newBase = [...migration.to.subpath, ...siteBase];
  const isUnaffected = reference.resolvePath(newBase).join('/') === (path ?? oldPath).join('/');
  if (isUnaffected && (path || !migration.changesHost)) return undefined;
  return path
    ? replaceLinkPath(reference.text, { path, form: 'relative', base: newBase })
    : keepOldTarget(migration, link, oldPath);
}

/** Whether `text`, which may contain code, starts with a literal root-relative path that lacks the new subpath. */
export function needsNewSubpath(migration: UrlMigration, site: Site, text: string): boolean {
  const directory = /^\/(?!\/)(?:[\w.~%-]+(?:\/|$))*/.exec(text)?.[0];
  if (directory === undefined || !migration.changesSubpath) return false;
  const path = decodePath(directory);
  const isMigrated = migration.isMigrated(path, (sitePath) => existsInSite(site, sitePath));
  return !isMigrated && migration.mapPath(path) !== undefined;
}

/** `sites` are those that migrate. A link in any other site changes only if it is absolute. */
export function migrateLink(migration: UrlMigration, sites: Site[], link: Link, resolution: Resolution): Result {
  const { reference, writing, document } = link;
  if (writing === TEMPLATED) {
    return sites.includes(document.site) && needsNewSubpath(migration, document.site, link.text)
      ? { reason: 'build-dependent' }
      : undefined;
  }
  // A manifest's `scope` is a URL prefix, for which no file is looked up.
  const isUrl = resolution.lookupKind === 'url' || (link.role === ROLES.origin && reference.form === 'rootRelative');
  let result: Result;
  if (reference.hasHost) result = migrateAbsoluteLink(migration, sites, link);
  else if (writing === INNER_BASE || !isUrl || !sites.includes(document.site)) {
    return undefined;
  } else if (writing === ROOT_HELPER || writing === STATIC_HELPER) return undefined;
  else if (reference.form === 'rootRelative') result = migrateRootRelativeLink(migration, link, resolution);
  else result = migrateRelativeLink(migration, link, resolution);
  return result === reference.text ? undefined : result;
}
