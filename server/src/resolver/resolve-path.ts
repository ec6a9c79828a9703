// Resolves a path on the site's own origin, as its hosting provider would serve it.
import { mayBePage } from '../url/content-types.ts';
import { findCaseVariants } from '../site/case-variants.ts';
import { followRules, MAX_REDIRECT_COUNT } from '../site/follow-rules.ts';
import { getRouteTable, type RouteMatch } from '../site/route-table.ts';
import { isUnpublished } from '../site/unpublished-files.ts';
import type { Mount, Site } from '../site/site.ts';
import { Directory } from '../fs/tree.ts';
import { startsWith, type UrlPath } from '../url/path.ts';
import type { Base } from './base.ts';
import { explainMissingFile } from './heuristics/explain-missing-file.ts';
import type { Link } from './link.ts';
import { Resolution } from './resolution.ts';
import { listSearchedMounts } from './search-mounts.ts';

export function resolveUrlPath(link: Link, base: Base | undefined, path: UrlPath, url?: URL): Resolution {
  const { site } = link.document;
  const resolution = new Resolution('url', base);
  resolution.path = path;
  resolution.url = url;
  if (link.role.needsNoFile) return resolution;

  const { expects } = link.role;
  const outcome = followRules(site, path, (expects === 'page' || expects === 'any') && mayBePage(path.at(-1)!));
  resolution.rule = outcome.rule;
  resolution.finalUrl = outcome.finalUrl;
  if (outcome.reason) return resolution.markUnchecked(outcome.reason);
  if (outcome.isLoop) {
    return resolution.markBroken('missing-file', {
      code: 'redirect-loop',
      data: { count: String(MAX_REDIRECT_COUNT) },
    });
  }
  return applyMatch(link, resolution, outcome.path, outcome.match);
}

function applyMatch(link: Link, resolution: Resolution, path: UrlPath, match: RouteMatch | undefined): Resolution {
  if (!match) return resolveMissingPath(link, resolution, path);
  const { site, file } = link.document;
  const { target, mount } = match;
  resolution.mount = mount;
  resolution.route = match.route;
  resolution.added = match.added;
  resolution.redirect = match.redirect;
  if (!target) return resolution;
  // No visitor follows a link on a page that is itself not published.
  if (mount?.directory === site.root && isUnpublished(site, target) && !isUnpublished(site, file.parent)) {
    resolution.markBroken('missing-file', { code: 'unpublished', data: { cause: site.hosting.unpublished!.cause } });
  }
  return resolution.markFound(target);
}

export function normalizeSeparators(path: UrlPath): UrlPath {
  const split = path.flatMap((name) => name.split('/'));
  return split.filter((name, index) => name !== '' || index === split.length - 1);
}

function resolveMissingPath(link: Link, resolution: Resolution, path: UrlPath): Resolution {
  const { document } = link;
  const { site } = document;
  if (!startsWith(path, site.subpath)) return resolveOutsideSubpath(link, resolution, path);

  const hasOddSeparator = path.some((name, index) => name.includes('/') || (name === '' && index < path.length - 1));
  const plain = hasOddSeparator ? normalizeSeparators(path) : undefined;
  const match = plain && getRouteTable(site).findTarget(plain);
  if (match) {
    resolution.hasOddSeparator = true;
    applyMatch(link, resolution, plain, match);
    return site.hosting.provider.id ? resolution.markUnchecked({ code: 'ambiguous-separator' }) : resolution;
  }

  const mounts = listSearchedMounts(site.mounts, path, document.workspace);
  const caseMismatch = findCaseMismatch(site, mounts, path);
  resolution.mount = caseMismatch?.mount ?? mounts[0];
  // A build fills a longer prefix, such as `public/assets`, from the directories that are mounted there.
  const searches = mounts
    .filter(({ prefix }) => prefix.length === mounts[0]!.prefix.length)
    .map(({ directory, prefix }): [Directory, UrlPath] => [directory, path.slice(prefix.length)]);
  const reason = explainMissingFile({
    link,
    lookupKind: 'url',
    urlPath: path,
    searches,
    hasCaseVariant: !!caseMismatch,
  });
  if (reason) return resolution.markUnchecked(reason);
  if (caseMismatch) {
    // The fix rewrites the link, which does not help if a redirect rule produced `path`.
    resolution.caseVariants = resolution.rule ? [] : caseMismatch.variants;
    return resolution.markBroken('case-mismatch');
  }
  const isDirectory = mounts.some(
    ({ directory, prefix }) => directory.find(path.slice(prefix.length)) instanceof Directory,
  );
  return resolution.markBroken('missing-file', isDirectory ? { code: 'no-index-page' } : undefined);
}

function findCaseMismatch(
  site: Site,
  mounts: Mount[],
  path: UrlPath,
): { mount: Mount; variants: UrlPath[] } | undefined {
  for (const mount of mounts) {
    const variants = findCaseVariants(mount.directory, path.slice(mount.prefix.length))
      .map((segments) => [...mount.prefix, ...segments])
      .filter((variant) => getRouteTable(site).findInMount(mount, variant));
    if (variants.length > 0) return { mount, variants };
  }
  return undefined;
}

export const prependSubpath = (site: Site, path: UrlPath): UrlPath => [...site.subpath, ...path];

function resolveOutsideSubpath(link: Link, resolution: Resolution, path: UrlPath): Resolution {
  const { site } = link.document;
  if (link.reference.hasHost) return resolution.markUnchecked({ code: 'other-site-on-host' });
  if (site.configuration.url !== undefined) return resolution.markBroken('outside-site');
  // The subpath is only inferred, so a link to another part of the host may be right.
  const { form } = link.reference;
  const lacksSubpath =
    form === 'rootRelative' && path.some(Boolean) && namesOwnTarget(site, prependSubpath(site, path));
  return lacksSubpath || (form === 'relative' && !site.urlIsInferred)
    ? resolution.markBroken('outside-site')
    : resolution.markUnchecked({ code: 'shared-host' });
}

/** A route with parameters matches other sites' paths too, so it does not count. */
function namesOwnTarget(site: Site, path: UrlPath): boolean {
  const match = getRouteTable(site).findTarget(path);
  return match !== undefined && match.route?.kind !== 'pattern';
}
