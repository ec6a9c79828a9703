// The base path that a build prepends to a root-relative link.
import type { LinkHandling } from '../frameworks/content/renderer.ts';
import { ROOT_HELPER } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { findMount } from '../site/site.ts';
import { startsWith, type UrlPath } from '../url/path.ts';
import type { Link } from './link.ts';
import type { SourceDocument } from './source-document.ts';

/** A stylesheet in a directory that is copied verbatim is not bundled. */
export const isBundledStylesheet = ({ language, site, file }: SourceDocument): boolean =>
  language.isStylesheet && !/^(?:public|static)$/.test(findMount(site, file.parent)?.directory.name ?? '');

/** A bundler treats these as it does a stylesheet's URLs: a component's styles, and the media that its compiler imports. */
function isBundledComponentUrl({ document: { language }, role }: Link): boolean {
  if (!language.isComponent || language.isScript) return false;
  const isMedia = role === ROLES.image || role === ROLES.media || role === ROLES.svgReference;
  return isMedia ? language.bundlesAttributeUrls : role.staysInDocument || role === ROLES.font;
}

function isBasePathAdded(link: Link, handling: LinkHandling | undefined): boolean {
  const { document, reference, writing } = link;
  if (writing === ROOT_HELPER) return true;
  if (reference.form !== 'rootRelative' || reference.hasHost) return false;
  if (handling) return handling.addsBasePath === true;
  const { language, site } = document;
  if (site.project?.addsBasePathToStylesheets && (isBundledStylesheet(document) || isBundledComponentUrl(link))) {
    return true;
  }
  return site.project?.addsBasePathToPages === true && language.isMarkup && !language.markup?.xml;
}

/** Returns the segments that the build prepends to `link`, or `undefined` if it leaves the link as written. */
export function getAddedBasePath(link: Link, handling?: LinkHandling): UrlPath | undefined {
  if (!isBasePathAdded(link, handling)) return undefined;
  const { site, language } = link.document;
  const basePath = [...site.subpath, ...(handling?.localePath ?? [])];
  // The path of an image in Markdown syntax names a file, and is no URL.
  const avoidsRepeat =
    language.isStylesheet ||
    isBundledComponentUrl(link) ||
    (site.project?.avoidsRepeatedBasePath && link.role !== ROLES.markdownImage);
  const isRepeat = avoidsRepeat && basePath.length > 0 && startsWith(link.reference.segments, basePath);
  return isRepeat ? undefined : basePath;
}
