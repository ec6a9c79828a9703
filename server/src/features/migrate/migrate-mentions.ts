// Updates or lists the text outside links that names a migrating site's old URLs.
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import type { Site } from '../../site/site.ts';
import { getContentType } from '../../url/content-types.ts';
import type { FileEdits } from '../edits/change.ts';
import { MentionCollector, createEntryMatcher, type MentionEffect } from '../mentions/mention-collector.ts';
import { endsWith, matchEnd, type PathToken } from '../mentions/path-token.ts';
import type { Mention } from '../mentions/search-mentions.ts';
import { getComputedSuffix, isAppended, isLabel, isWholeValue } from '../mentions/token-context.ts';
import { existsInSite, migrateUrl } from './migrate-link.ts';
import type { UrlMigration } from './url-migration.ts';

const SCHEME_END = /(?<=(https?)(?::|%3A))/iy;
const MAILBOX_END = /(?<=\w@)/y;

/** `token` is a match of the old host name. */
function namesOldUrl(
  migration: UrlMigration,
  sites: Site[],
  { segments, nameIndex, before, after }: PathToken,
): boolean {
  if (endsWith(MAILBOX_END, before)) return false;
  const scheme = matchEnd(SCHEME_END, before);
  const host = segments[nameIndex]! + (/^:\d+/.exec(after)?.[0] ?? '');
  const path = /^:\d+(\/[^\s"'`<>]*)/.exec(after)?.[1] ?? `/${segments.slice(nameIndex + 1).join('/')}`;
  // A host name without a scheme is not affected by a change of scheme. On its own, it is not affected by one of subpath.
  if (scheme === undefined && path === '/' && host === new URL(migration.to.origin).host) return false;
  const url = URL.parse(`${scheme ? `${scheme}:` : new URL(migration.to.origin).protocol}//${host}${path}`);
  return url !== null && migrateUrl(migration, sites, url) !== undefined;
}

function getPathEffect(migration: UrlMigration, site: Site, { token, link }: Mention): MentionEffect {
  const { segments } = token;
  const exists = (sitePath: readonly string[]) => existsInSite(site, sitePath);
  const path = token.form === 'rootRelative' && !migration.isMigrated(segments, exists) && migration.mapPath(segments);
  if (!path || (isAppended(token) && /dir/i.test(token.before))) return undefined;
  const sitePath = segments.slice(migration.from.subpath.length);
  const isDirectory = site.mounts.some(({ directory }) => directory.find(sitePath.slice(0, -1))) && sitePath.length > 1;
  const isComputed = getComputedSuffix(token) !== undefined || segments.at(-1) === '';
  if (!exists(sitePath) || getComputedSuffix(token)) return isDirectory && isComputed ? 'stale' : undefined;
  const hasExtension = getContentType(segments.at(-1)!) !== undefined;
  if (!isWholeValue(token)) return hasExtension ? 'stale' : undefined;
  // In a framework's code, or after a variable, the subpath may be added by other means.
  return link || site.project || site.builder || isAppended(token) ? 'stale' : { urlPath: path };
}

export function migrateMentions(
  workspace: Workspace,
  migration: UrlMigration,
  { sites, files, plannedEdits }: { sites: Site[]; files: File[]; plannedEdits: FileEdits[] },
) {
  const collector = new MentionCollector(workspace, plannedEdits);
  const hostname = migration.from.hostname.replace(/^www\./, '');
  const hostMatcher = createEntryMatcher([], [hostname, `www.${hostname}`]);
  collector.search(files, { matcher: hostMatcher, isResolved: ({ url }) => url !== undefined }, ({ token }) =>
    !isLabel(token) && namesOldUrl(migration, sites, token) ? 'stale' : undefined,
  );
  if (!migration.changesSubpath) return collector.toChange();

  const entries = sites.flatMap(({ mounts }) => mounts.flatMap(({ directory }) => [...directory.entries.values()]));
  const pathMatcher = createEntryMatcher(entries, []);
  collector.search(
    files,
    { matcher: pathMatcher, isResolved: ({ lookupKind }) => lookupKind !== 'none' },
    (mention) => {
      const site = workspace.sites.getDirectorySite(mention.file.parent);
      return sites.includes(site) && !isLabel(mention.token) ? getPathEffect(migration, site, mention) : undefined;
    },
  );
  return collector.toChange();
}
