// Pages that a provider also serves from other directories than their own, where a relative link would lead elsewhere.
import type { File } from '../fs/tree.ts';
import { getPatternDirectory } from '../hosting/patterns/path-pattern.ts';
import { isRedirectStatus, type RedirectRule } from '../hosting/redirect-rule.ts';
import { getLanguage } from '../languages/registry.ts';
import { getRedirectDestination, type RedirectDestination } from '../site/redirect-destinations.ts';
import { getRouteTable } from '../site/route-table.ts';
import type { Site } from '../site/site.ts';
import type { SourceDocument } from './source-document.ts';

const ERROR_PAGE = /^[45]\d\d\.html?$/;

/** As `/about` to `/about.html` does, or `/blog/:name` to `/blog/:name.html`. */
function keepsDirectory({ pattern }: RedirectRule, { path, hasPlaceholder }: RedirectDestination): boolean {
  const { directory, isRecursive } = getPatternDirectory(pattern);
  // A splat keeps its depth only if the destination uses it.
  return directory === ['', ...path.with(-1, '')].join('/') && (!isRecursive || hasPlaceholder);
}

/** Returns the paths of the files and directories that are served in other directories, with no redirect. */
function listRewriteTargets(site: Site): Set<string> {
  const filePaths = site.hosting.rules.flatMap((rule) => {
    const destination = isRedirectStatus(rule.status) ? undefined : getRedirectDestination(site, rule);
    return destination && !keepsDirectory(rule, destination) ? [destination.filePath] : [];
  });
  return new Set(filePaths);
}

function isRewriteTarget(site: Site, file: File): boolean {
  const filePaths = site.root.tree.queries.get(listRewriteTargets, site);
  return filePaths.size > 0 && [file, ...file.parent.getAncestors()].some(({ path }) => filePaths.has(path));
}

export function hasMultipleBases({ file, site, baseElement }: SourceDocument): boolean {
  if (!getLanguage(file)!.isStaticPage || (baseElement && baseElement.reference.form !== 'relative')) return false;
  if (ERROR_PAGE.test(file.name) || isRewriteTarget(site, file)) return true;
  // A relative link resolves differently from `/dir` and from `/dir/`.
  const isServedWithoutSlash =
    site.urlStyle.index.bare === 'bare' && site.urlStyle.normalizePath?.(['directory']) === undefined;
  return (
    isServedWithoutSlash && site.index.includes(file.name) && getRouteTable(site).findTarget([''])?.target !== file
  );
}
