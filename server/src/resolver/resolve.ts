// Resolves a link to its target, leaving its fragment aside. Every feature uses this one resolver.
import { isAsset } from '../url/content-types.ts';
import { hasUrl, isSiteHostname } from '../site/site.ts';
import { Directory } from '../fs/tree.ts';
import {
  BAD_CSS_URL,
  IN_SRCDOC,
  INNER_BASE,
  LATE_IMPORT,
  LITERAL,
  ROOT_HELPER,
  STATIC_HELPER,
  TEMPLATED,
  SOURCE_HELPER,
} from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { decodePath } from '../url/path.ts';
import { getAddedBasePath, isBundledStylesheet } from './added-base-path.ts';
import type { Base } from './base.ts';
import { getRelativePath, type Link } from './link.ts';
import { namesDeletedFile, namesMissingAsset } from './heuristics/unknown-base.ts';
import { findMountOfDeletedFile } from './heuristics/git-state.ts';
import { getLinkHandling, resolveContentLink } from './markdown/content-links.ts';
import { resolveOutsideContent } from './markdown/repository-links.ts';
import { isUntitled } from './source-document.ts';
import { Resolution, createUnchecked } from './resolution.ts';
import {
  lookUpFromFile,
  resolveAlias,
  resolveImport,
  resolvePackage,
  resolveStaticFile,
  resolveStaticHelper,
} from './resolve-file.ts';
import { isPageImport, resolveScriptImport } from './script-imports.ts';
import { resolveTemplatedLink } from './templated-links.ts';
import { refineRuleDestination } from './rule-destinations.ts';
import { resolveUrlPath } from './resolve-path.ts';
import { getIncluderBases } from './includer-bases.ts';
import { getRouteTable } from '../site/route-table.ts';

const UNESCAPED_PERCENT = /^[^?]*?%(?![\da-f]{2})/i;

export function resolveLink(link: Link): Resolution {
  const resolution = resolveAsWritten(link);
  if (link.role === ROLES.ruleDestination) return refineRuleDestination(link, resolution);
  if (resolution.verdict !== 'broken') return resolution;
  const { content } = link.document;
  // No visitor follows either of these.
  if (content && link.role === ROLES.unusedDefinition) return resolution.markUnchecked({ code: 'unused-definition' });
  if (
    link.role === ROLES.bareUrl &&
    (resolution.ruleId === 'invalid-url' || (content && !content.renderer.linksBareUrls))
  ) {
    return resolution.markUnchecked({ code: 'unlinked-url' });
  }
  if (link.role === ROLES.optionalLessModule) return resolution.markUnchecked({ code: 'optional-import' });
  if (!link.role.mayNotBeUrl) return resolution;
  // It found a file until that was deleted.
  const wasDeleted = resolution.lookupKind === 'url' && findMountOfDeletedFile(link.document, resolution.path!);
  return wasDeleted ? resolution : resolution.markUnchecked({ code: 'component-attribute' });
}

function resolveAsWritten(link: Link): Resolution {
  const { writing, reference, document } = link;
  if (writing === TEMPLATED) return resolveTemplatedLink(link);
  if (writing === SOURCE_HELPER) return reference.pathless ? resolveLiteral(link) : resolveContentLink(link);
  if (writing === STATIC_HELPER || writing === ROOT_HELPER) return resolveHelper(link);
  if (writing === INNER_BASE && !reference.hasHost) return createUnchecked({ code: 'inner-base' });
  const resolution = resolveLiteral(link);
  // A bundler reads what a browser would discard.
  if (writing !== LITERAL && writing !== INNER_BASE && !(writing === LATE_IMPORT && document.site.project?.isBundler)) {
    return writing === BAD_CSS_URL && link.role === ROLES.preprocessedUrl
      ? resolution
      : resolution.markBroken('malformed-link');
  }
  const isLocal =
    resolution.path !== undefined &&
    !reference.plain &&
    !link.role.isMarkdownSyntax &&
    !link.role.module &&
    !link.role.scriptImport;
  return isLocal && UNESCAPED_PERCENT.test(reference.text) ? resolution.markBroken('malformed-link') : resolution;
}

function resolveHelper(link: Link): Resolution {
  const { document, reference } = link;
  if (reference.hasHost) return resolveLiteral(link);
  if (link.writing === STATIC_HELPER || !document.site.project) return resolveStaticHelper(link);
  return resolveUrlPath(link, undefined, [
    ...(getAddedBasePath(link, getLinkHandling(link)) ?? []),
    ...(reference.pathless ? [''] : reference.segments),
  ]);
}

function resolveLiteral(link: Link): Resolution {
  const { document, reference, role } = link;
  const { site } = document;
  if (role.module && reference.scheme === 'sass') return createUnchecked({ code: 'sass-built-in' });
  if (role.module && reference.scheme === 'pkg') return resolvePackage(link)!;
  const base = document.getLinkBase(link);
  if (reference.hasHost) return resolveUrl(link, base, reference.resolveUrl(base ?? document.rootBase));
  if (reference.text.startsWith('#') && !role.scriptImport) {
    return resolveAlias(link) ?? createUnchecked({ code: 'possible-alias' });
  }
  if (reference.pathless && !role.scriptImport) return resolvePathless(link, base);
  if (isUntitled(document.file)) return createUnchecked({ code: 'untitled' });

  if (role.scriptImport && !isPageImport(link)) return resolveScriptImport(link, resolveRootRelative);
  if (role === ROLES.routerLink && reference.form === 'relative') return createUnchecked({ code: 'relative-route' });

  const aliased = site.aliases.length > 0 ? resolveAlias(link) : undefined;
  if (document.language.isMarkdown) {
    const inMarkdown = document.content ? resolveContentLink(link) : resolveOutsideContent(link);
    return !inMarkdown.target && aliased && (aliased.target || /^[@~#]/.test(reference.text)) ? aliased : inMarkdown;
  }
  if (aliased && (aliased.target || !/^[\w/]/.test(reference.text))) return aliased;
  const resolution = reference.form === 'relative' ? resolveRelative(link, base) : resolveRootRelative(link, base);
  if (resolution.verdict !== 'broken') return resolution;
  // A tool may know a bare name as a package.
  const isForTool = !document.language.isStaticPage || site.project?.isBundler || reference.text.startsWith('~');
  return aliased ?? (isForTool ? resolvePackage(link) : undefined) ?? resolution;
}

function resolveUrl(link: Link, base: Base | undefined, url: URL | null): Resolution {
  if (!url) return new Resolution('none', base).markBroken('invalid-url');
  if (hasUrl(link.document.site) || !link.reference.hasHost || link.reference.scheme === 'https') {
    if (isSiteHostname(link.document.site, url)) return resolveUrlPath(link, base, decodePath(url.pathname), url);
  }
  const resolution = new Resolution('none', base);
  resolution.url = url;
  if (link.role === ROLES.base) return resolution;
  return resolution.markUnchecked(/^https?:$/.test(url.protocol) ? { code: 'external' } : { code: 'other-scheme' });
}

function resolveAgainstBase(link: Link, base: Base): Resolution {
  if (!base.path) return resolveUrl(link, base, URL.parse(link.reference.text, base.href));
  return resolveUrlPath(link, base, link.reference.resolvePath(base.path));
}

function resolvePathless(link: Link, base: Base | undefined): Resolution {
  const { document, role } = link;
  const isBare = link.pathId === 0;
  if (isBare && role.staysInDocument && document.language.isStylesheet) {
    return createUnchecked({ code: 'stylesheet-fragment' });
  }
  if (isBare && role.staysInDocument && link.bits & IN_SRCDOC) return createUnchecked({ code: 'frame-fragment' });
  // An empty `src` fetches nothing.
  const stays = isBare && (role.staysInDocument || role.loadsWhileParsing);
  if (base?.element && !stays) return resolveAgainstBase(link, base);
  if (document.baseElement && !base && !stays) return createUnchecked({ code: 'unknown-base' });
  return new Resolution('document', stays ? document.placement.address : base).markFound(document.file);
}

function resolveRootRelative(link: Link, base?: Base): Resolution {
  if (link.role.module) return createUnchecked({ code: 'load-path' });
  const basePath = getAddedBasePath(link);
  if (basePath?.length) {
    const resolution = resolveUrlPath(link, undefined, [...basePath, ...link.reference.segments]);
    resolution.publishedPath = resolution.path;
    resolution.isSubpathAdded = true;
    return resolution;
  }
  const served = base ? resolveAgainstBase(link, base) : resolveUrlPath(link, undefined, link.reference.segments);
  return served.target ? served : (resolveStaticFile(link) ?? served);
}

/** Whether a bundler, not the browser, follows a relative link. */
function isBundled({ document, role, reference }: Link): boolean {
  const { project } = document.site;
  const { language } = document;
  if (!project?.isBundler || role.expects === 'page') return false;
  if (language.isComponent) {
    // A script's style object is not a stylesheet.
    if (language.isScript) return false;
    const isInCss = role.staysInDocument || role === ROLES.cssImport || role === ROLES.font;
    return isInCss || ((language.bundlesAttributeUrls || role === ROLES.script) && reference.text.startsWith('.'));
  }
  return isBundledStylesheet(document);
}

function resolveRelative(link: Link, base: Base | undefined): Resolution {
  const { document, role } = link;
  if (role.module) return resolveImport(link);
  if (role.resolvesElsewhere) {
    const resolution = role === ROLES.customProperty && base ? resolveAgainstBase(link, base) : lookUpFromFile(link);
    if (resolution.verdict !== 'broken') return resolution;
    return namesDeletedFile(link)
      ? resolution.markBroken('missing-file', { code: 'deleted-file' })
      : resolution.markUnchecked({ code: role === ROLES.customProperty ? 'custom-property' : 'compiled-stylesheet' });
  }
  if (isBundled(link)) return resolveImport(link);
  if (base) return resolveAboveInferredRoot(link, base) ?? resolveAgainstBase(link, base);
  if (document.baseElement && role !== ROLES.base) return createUnchecked({ code: 'unknown-base' });

  const { isOutside, reason } = document.placement;
  const onDisk = isOutside ? lookUpFromFile(link) : undefined;
  if (onDisk) return onDisk.target ? onDisk : onDisk.markUnchecked(reason!);
  return resolveFromIncluders(link);
}

/** A partial's relative link is broken only if it fails from every base that the partial can have. */
function resolveFromIncluders(link: Link): Resolution {
  const reason = link.document.placement.reason!;
  const { bases, isOpen } = getIncluderBases(link.document);
  let failure: Resolution | undefined;
  for (const base of bases) {
    const resolution = resolveAboveInferredRoot(link, base) ?? resolveAgainstBase(link, base);
    if (resolution.verdict === 'ok') return resolution;
    if (!failure || (failure.verdict === 'broken' && resolution.verdict === 'unchecked')) failure = resolution;
  }
  if (failure && (failure.verdict === 'unchecked' || !isOpen)) return failure;
  return reason.code !== 'test-markup' && namesMissingAsset(link, link.reference.segments)
    ? new Resolution('none').markBroken('missing-file', { code: 'no-matching-file' })
    : createUnchecked(reason);
}

/** If the root was only inferred, a link may reach a file on disk above it. */
function resolveAboveInferredRoot(link: Link, base: Base): Resolution | undefined {
  const { document, reference } = link;
  const { site } = document;
  if (
    !base.path ||
    reference.parentCount < base.path.length - site.subpath.length ||
    base.element ||
    site.configuration.root
  ) {
    return undefined;
  }
  const path = getRelativePath(link);
  const entry = base.file.parent.find(path);
  const target = entry instanceof Directory ? getRouteTable(site).findIndexPage(entry) : entry;
  if (!target || (site.routed && !isAsset(target.name))) return undefined;
  const resolution = Resolution.onDisk('file', base.file.parent, path).markFound(target);
  resolution.base = base;
  if (target !== entry) resolution.added = 'index';
  return resolution;
}
