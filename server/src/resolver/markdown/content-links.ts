// Resolves a link in a generator's content: to a source file if the generator rewrites it, else as a URL.
import { hasFileExtension, type ContentLink, type LinkHandling } from '../../frameworks/content/renderer.ts';
import { isRepositoryDocument } from '../../frameworks/content/unmodelled-content.ts';
import { File, type Directory } from '../../fs/tree.ts';
import { SOURCE_HELPER } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { ROLES } from '../../languages/roles.ts';
import { findCaseVariants } from '../../site/case-variants.ts';
import { listRenderers } from '../../site/content-sites.ts';
import { type RouteMatch, getRouteTable } from '../../site/route-table.ts';
import { findMount } from '../../site/site.ts';
import { isAsset } from '../../url/content-types.ts';
import { decodeName, type UrlPath } from '../../url/path.ts';
import { getAddedBasePath } from '../added-base-path.ts';
import { explainMissingFile } from '../heuristics/explain-missing-file.ts';
import { findRouteGap } from '../heuristics/route-gaps.ts';
import { getRelativePath, type Link } from '../link.ts';
import { createUnchecked, Resolution } from '../resolution.ts';
import { resolveUrlPath } from '../resolve-path.ts';
import { resolveInRepository } from './repository-links.ts';

function getSyntax({ role, writing }: Link): ContentLink['syntax'] {
  if (writing === SOURCE_HELPER) return 'reference';
  if (role === ROLES.markdownImage) return 'markdownImage';
  if (role.isMarkdownSyntax || role === ROLES.routerLink) return 'markdownLink';
  return role.loadsWhileParsing ? 'htmlAsset' : 'htmlLink';
}

/** Returns what the generator of the link's site does with it, or `undefined` if the site has no generator. */
export function getLinkHandling(link: Link): LinkHandling | undefined {
  const { file, site, workspace, content } = link.document;
  const renderer =
    content?.renderer ?? (link.writing === SOURCE_HELPER ? listRenderers(site, workspace.sites)[0] : undefined);
  const path = decodeName(link.reference.text.replace(/\?.*/s, ''));
  return renderer?.getLinkHandling({ file, syntax: getSyntax(link), path });
}

function findFileExactly(directory: Directory, segments: UrlPath): File | undefined {
  const entry = segments.at(-1) === '' ? undefined : directory.find(segments);
  return entry instanceof File ? entry : undefined;
}

function createSourceResolution(link: Link, { prefix = '' }: LinkHandling, directory: Directory): Resolution {
  const path = prefix === '' ? getRelativePath(link) : link.reference.segments.slice(1);
  const isFromFile = directory === link.document.file.parent && link.reference.form === 'relative' && prefix === '';
  const resolution = Resolution.onDisk(isFromFile ? 'file' : 'alias', directory, path, prefix);
  resolution.isSourceLink = true;
  return resolution;
}

/** The generator replaces the link with the URL of `target`, if it publishes that file. */
function markSourceFound(link: Link, resolution: Resolution, target: File): Resolution {
  const { site, placement, workspace, content } = link.document;
  const routeTable = getRouteTable(site);
  if (target.name !== resolution.path!.at(-1)) resolution.added = 'extension';
  const isPage =
    getLanguage(target)?.isMarkdown && workspace.sites.findContentSite(target)?.site.project === site.project;
  resolution.publishedPath = isPage && !routeTable.hasRoute(target) ? undefined : routeTable.getUrlPaths(target)[0];
  resolution.markFound(target);
  // A bundler copies an asset from anywhere, and a draft may link to another draft.
  if (
    resolution.publishedPath ||
    (site.project!.isBundler && !getLanguage(target)?.isMarkdown) ||
    (content && !placement.address)
  ) {
    return resolution;
  }
  const gap = findRouteGap(site, [...site.subpath, ...resolution.path!.filter((segment) => segment !== '..')]);
  return gap ? resolution.markUnchecked(gap) : resolution.markBroken('missing-file', { code: 'unbuilt-source' });
}

function markSourceMissing(
  link: Link,
  attempts: Resolution[],
  findSource: NonNullable<LinkHandling['findSource']>,
): Resolution {
  for (const attempt of attempts) {
    const { directory } = attempt.mount!;
    attempt.caseVariants = findCaseVariants(directory, attempt.path!).filter((variant) =>
      findSource(directory, variant),
    );
    if (attempt.caseVariants.length > 0) return attempt.markBroken('case-mismatch');
  }
  const { site } = link.document;
  const searches = attempts.map(({ mount, path }): [Directory, UrlPath] => [mount!.directory, path!]);
  // A theme, a plugin or the build may supply a file at the path that the source would be copied to.
  const [directory, path] = searches[0]!;
  const mount = findMount(site, directory);
  const copiedPath =
    mount && link.reference.resolvePath([...mount.prefix, ...mount.directory.getSegmentsTo(directory), '']);
  const urlPath = copiedPath ?? [...site.subpath, ...path];
  const isSupplied = copiedPath && isAsset(path.at(-1)!) && getRouteTable(site).findTarget(copiedPath);
  const reason =
    findRouteGap(site, urlPath) ??
    explainMissingFile({
      link,
      lookupKind: copiedPath && isAsset(path.at(-1)!) ? 'helper' : 'alias',
      urlPath,
      searches,
    }) ??
    (isSupplied ? ({ code: 'theme-file' } as const) : undefined);
  return reason ? attempts[0]!.markUnchecked(reason) : attempts[0]!.markBroken('missing-file');
}

/** Returns the spellings of the URL of the page that `path` names, for a generator that infers its extension. */
function listPageVariants(path: UrlPath): UrlPath[] {
  const stem = path.at(-1)!.replace(/\.(?:md|html)$/, '');
  return stem === '' || stem === 'index' ? [path.with(-1, '')] : [path.with(-1, `${stem}.html`), path.with(-1, stem)];
}

function resolveAsUrl(link: Link, handling: LinkHandling): Resolution {
  const { document, reference } = link;
  const { site, placement } = document;
  const isRootRelative = reference.form === 'rootRelative';
  if (!isRootRelative && !placement.address) return createUnchecked(placement.reason!);
  const basePath = getAddedBasePath(link, handling);
  const addsSubpath = basePath !== undefined;
  const path = basePath ? [...basePath, ...reference.segments] : reference.resolvePath(placement.address?.path ?? []);
  const variant = handling.infersPageExtension
    ? listPageVariants(path).find((other) => getRouteTable(site).findTarget(other))
    : undefined;
  const resolution = resolveUrlPath(link, placement.address, variant ?? path);
  resolution.isSubpathAdded = addsSubpath;
  if (addsSubpath || variant) resolution.publishedPath = variant ?? path;
  const { target, route } = resolution;
  if (
    target instanceof File &&
    !route &&
    getLanguage(target)?.isMarkdown &&
    document.workspace.sites.findContentSite(target)
  ) {
    return resolution.markBroken('missing-file', { code: 'unbuilt-source' });
  }
  if (resolution.verdict !== 'broken') return resolution;
  // A link may have the base path although the generator adds one, if a hook that is not in the workspace does not.
  const literal =
    addsSubpath && site.subpath.length > 0 && !document.site.project!.isBundler
      ? resolveUrlPath(link, placement.address, reference.segments)
      : undefined;
  if (literal?.target) return literal;
  const leavesSite = !isRootRelative && reference.parentCount >= placement.address!.path!.length - site.subpath.length;
  return leavesSite && site.configuration.url === undefined && site.project!.url === undefined
    ? resolution.markUnchecked({ code: 'shared-host' })
    : resolution;
}

const isGeneratedPage = (match: RouteMatch | undefined) => match !== undefined && match.target === undefined;

function resolveWithHandling(link: Link, handling: LinkHandling): Resolution {
  const { sourceDirectories = [], findSource = findFileExactly, requiresSource } = handling;
  const attempts = sourceDirectories.map((directory) => createSourceResolution(link, handling, directory));
  for (const attempt of attempts) {
    const target = findSource(attempt.mount!.directory, attempt.path!);
    if (target) return markSourceFound(link, attempt, target);
  }
  const { site } = link.document;
  if (requiresSource) {
    // A helper may name a list page that has no source.
    const listPath = [...site.subpath, ...link.reference.segments.filter(Boolean), ''];
    const isListPage = link.writing === SOURCE_HELPER && isGeneratedPage(getRouteTable(site).findTarget(listPath));
    const resolution = isListPage
      ? resolveUrlPath(link, undefined, listPath)
      : markSourceMissing(link, attempts, findSource);
    if (isListPage) resolution.publishedPath = listPath;
    return resolution;
  }
  const asUrl = resolveAsUrl(link, handling);
  const namesSource =
    attempts.length > 0 && hasFileExtension(attempts[0]!.path!.at(-1)!) && !link.reference.text.endsWith('.html');
  // A path that names a source is broken even if the build could answer an unknown URL.
  const isExplained =
    asUrl.verdict === 'ok' || (asUrl.verdict === 'unchecked' && !(namesSource && /\.mdx?$/.test(link.reference.text)));
  return namesSource && !isExplained && asUrl.ruleId !== 'case-mismatch'
    ? markSourceMissing(link, attempts, findSource)
    : asUrl;
}

/** Resolves a link with a path and no host, in a generator's content or in one of its helpers. */
export function resolveContentLink(link: Link): Resolution {
  const handling = getLinkHandling(link);
  if (!handling || (link.writing === SOURCE_HELPER && !handling.sourceDirectories?.length && !handling.addsBasePath)) {
    return createUnchecked({ code: 'template-syntax' });
  }
  const resolution = resolveWithHandling(link, handling);
  if (resolution.verdict !== 'broken') return resolution;
  const { content, file, placement } = link.document;
  if (handling.rewrittenBy) {
    return resolution.markUnchecked({ code: 'rewritten-link', data: { origin: handling.rewrittenBy } });
  }
  // A partial's relative link is resolved from the page that includes it.
  const isPartial = content && !placement.address && !handling.requiresSource;
  if (isPartial && (link.reference.form === 'relative' || !resolution.isSourceLink)) {
    return resolution.markUnchecked(placement.reason!);
  }
  const onGitHub =
    content?.renderer.sharesReadmes && isRepositoryDocument(file) ? resolveInRepository(link) : undefined;
  return onGitHub && onGitHub.verdict !== 'broken'
    ? onGitHub.markUnchecked({ code: 'repository-document' })
    : resolution;
}
