// A page that sends visitors on, for a host that has no redirect rules.
import { escapeText, LAYER } from '../../text/escapes.ts';

/**
 * Every URL in the page is a link, so a later move updates it and no chain forms. The script keeps the query and the
 * fragment, which a refresh drops.
 */
export function formatRedirectPage(relativeUrl: string, canonicalUrl: string | undefined): string {
  const url = escapeText(relativeUrl, LAYER.doubleQuoted);
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<title>Moved</title>',
    ...(canonicalUrl ? [`<link rel="canonical" href="${escapeText(canonicalUrl, LAYER.doubleQuoted)}">`] : []),
    `<meta http-equiv="refresh" content="0; url=${url}">`,
    `<p>This page has <a href="${url}">moved</a>.</p>`,
    '<script>location.replace(document.links[0].href + location.search + location.hash);</script>',
    '</html>',
    '',
  ].join('\n');
}
