// Attribute values that hold links among other things.
import { getContentType } from '../../url/content-types.ts';
import { LAYER } from '../../text/escapes.ts';
import { BAD_MAP_NAME } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { TemplateCode } from '../templates/template-code.ts';

export const maskTemplateCode = (region: Region) => new TemplateCode(region.bytes, region.dialect).maskCode();

/** A file name before the end of a URL or of a helper's string. */
const FILE_NAME = /\.\w{2,5}(?=$|[?#'"])/g;

/** Whether `url` names an image, a video or a sound. Scripts put other values in `data-src` too. */
export function hasMediaExtension(url: string): boolean {
  const type = getContentType(url.match(FILE_NAME)?.[0] ?? '');
  return type === 'image' || type === 'media';
}

/** https://html.spec.whatwg.org/multipage/common-microsyntaxes.html#rules-for-parsing-a-hash-name-reference */
export function readUsemap(region: Region, scan: ScanBuilder): void {
  const { length } = region.bytes;
  const hash = maskTemplateCode(region).indexOf('#');
  if (hash >= 0) scan.addLink(region, ROLES.imageMap, hash, length, LAYER.verbatim);
  else if (length > 0) scan.addLink(region, ROLES.imageMap, 0, length, LAYER.verbatim, BAD_MAP_NAME);
}

export function readPing(region: Region, scan: ScanBuilder): void {
  for (const url of maskTemplateCode(region).matchAll(/[^\t\n\f\r ]+/g)) {
    scan.addLink(region, ROLES.ping, url.index, url.index + url[0].length, LAYER.verbatim);
  }
}

/** A page with a longer delay is meant to be read. */
const MAX_REDIRECT_SECONDS = 30;
const REFRESH_PREFIX = /^[\t-\r ]*[\d.x]+(?=[;,\t-\r ])[\t-\r ]*[;,]?[\t-\r ]*(?:url[\t-\r ]*=[\t-\r ]*)?(["']?)/i;

/**
 * https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
 * Returns whether the page only redirects.
 */
export function readRefresh(region: Region, scan: ScanBuilder): boolean {
  const text = maskTemplateCode(region);
  const [prefix, quote] = REFRESH_PREFIX.exec(text) ?? [];
  if (prefix === undefined || prefix.length === text.length) return false;
  const closing = quote ? text.indexOf(quote, prefix.length) : -1;
  scan.addLink(region, ROLES.refresh, prefix.length, closing < 0 ? text.length : closing, LAYER.verbatim);
  return !(Number.parseInt(prefix) > MAX_REDIRECT_SECONDS);
}
