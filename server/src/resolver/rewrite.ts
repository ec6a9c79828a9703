// Writes a link anew so that it leads to a given path. Fixes, conversions and moves all come through here.
import type { Form } from '../../../shared/protocol.ts';
import { hasUrl } from '../site/site.ts';
import { STATIC_HELPER, SYNDICATED, SOURCE_HELPER } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { encodeName, startsWith, type UrlPath } from '../url/path.ts';
import { disambiguateRelativePath, replaceLinkPath, formatSegments, splitLink } from '../url/format-link.ts';
import { getAddedBasePath } from './added-base-path.ts';
import type { Link } from './link.ts';
import { getLinkHandling } from './markdown/content-links.ts';
import type { Resolution } from './resolution.ts';

const getForm = ({ reference }: Link): Form => (reference.hasHost ? 'absolute' : (reference.form as Form));

export const mustBeAbsolute = (link: Link): boolean =>
  link.role.needsAbsolute === true || (link.bits & SYNDICATED) !== 0 || link.document.needsAbsoluteLinks;

/** A helper and Less take a file's name as it is. Sass takes a URL, but forgives all that does not change its meaning. */
export function getSegmentEncoder({ role, writing }: Link): (name: string) => string {
  if (role.module === 'sass') return (name) => name.replace(/[%#?]/g, encodeURIComponent);
  return role.module ||
    role.scriptImport === 'module' ||
    role === ROLES.componentTemplate ||
    role === ROLES.componentStyle ||
    writing === STATIC_HELPER ||
    writing === SOURCE_HELPER
    ? String
    : encodeName;
}

/** Import maps and bundlers read a path without `./` as a package. */
export function preserveDotPrefix(link: Link, text: string): string {
  const isImport = link.document.language.isComponent && link.reference.text.startsWith('.');
  return (link.role.specifier || isImport) && !/^\.{0,2}\/|^\.\.?$/.test(text) ? `./${text}` : text;
}

/** Writes `path` without `basePath`, which the build prepends. A leading slash stays as it is in `text`. */
function rewriteBelowBasePath(basePath: UrlPath, text: string, path: UrlPath): string | undefined {
  if (!startsWith(path, basePath)) return undefined;
  const written = splitLink(text);
  const slash = written.path.startsWith('/') ? '/' : '';
  return slash + formatSegments(path.slice(basePath.length), written.path) + written.suffix;
}

/** `text`, which is the link's or its part before `#`, led to `path` on the site's host in the form that it has. */
export function rewriteUrlPath(link: Link, text: string, path: UrlPath, base: UrlPath | undefined): string | undefined {
  const form = getForm(link);
  const basePath = getAddedBasePath(link, getLinkHandling(link));
  if (basePath) return rewriteBelowBasePath(basePath, text, path);
  if (form === 'relative') return base && preserveDotPrefix(link, replaceLinkPath(text, { path, form, base }));
  // `https:a.html` has a scheme and no host.
  const lacksHost = form === 'absolute' && !/[\\/]{2}/.test(splitLink(text).origin);
  if (!lacksHost) return replaceLinkPath(text, { path, form });
  return hasUrl(link.document.site)
    ? replaceLinkPath(text, { path, form, origin: link.document.site.origin })
    : undefined;
}

/** `text` led along `names` from the directory of its own file. */
export function rewriteRelativePath(link: Link, text: string, names: UrlPath): string {
  const written = splitLink(text);
  const path = formatSegments(names, written.path, getSegmentEncoder(link));
  const keepsDot = written.path.startsWith('./') && names[0] !== '..';
  return preserveDotPrefix(link, keepsDot ? `./${path}` : disambiguateRelativePath(path)) + written.suffix;
}

/** For a link that a tool follows: `names` is relative to the directory at which its lookup starts. */
export function rewriteFilePath(
  link: Link,
  text: string,
  { prefix, lookupKind }: Resolution,
  names: UrlPath,
): string | undefined {
  if (lookupKind === 'file') return rewriteRelativePath(link, text, names);
  const written = splitLink(text.slice(prefix.length));
  const path = formatSegments(names, written.path, getSegmentEncoder(link));
  // A quote would end the helper's own string.
  if (lookupKind === 'helper' && /['"]/.test(path)) return undefined;
  return prefix + (written.path.startsWith('/') ? '/' : '') + path + written.suffix;
}

/** The link, led to another `path` of the same route. */
export function rewriteLinkPath(link: Link, resolution: Resolution, path: UrlPath): string | undefined {
  return resolution.lookupKind === 'url'
    ? rewriteUrlPath(link, link.text, path, resolution.base?.path)
    : rewriteFilePath(link, link.text, resolution, path);
}
