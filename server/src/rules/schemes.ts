// What browsers block or mishandle, by scheme.
import { isAccessToken } from '../url/secrets.ts';
import { hasUrl } from '../site/site.ts';
import { File } from '../fs/tree.ts';
import { findTagAt } from '../languages/html/elements.ts';
import { UPGRADES_REQUESTS } from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import { ROLES } from '../languages/roles.ts';
import { validateMailtoUrl, validateTelUrl } from '../url/opaque/decode.ts';
import { decodeName } from '../url/path.ts';
import { replaceLinkPath, splitLink } from '../url/format-link.ts';
import type { Link } from '../resolver/link.ts';
import { mustBeAbsolute } from '../resolver/rewrite.ts';
import { formatDestination, quoteText, createRewriteFix, type LinkRule } from './rule.ts';
import { findFilesByName } from './suggestions.ts';
import { getRouteTable } from '../site/route-table.ts';

const LOOPBACK = /^(?:(?:.+\.)?localhost|127\.[\d.]+|\[::1\])$/;

export const mixedContent: LinkRule = {
  code: 'mixed-content',
  title: 'Insecure resource on a secure site',
  defaultLevel: 'warning',
  kind: 'link',
  check(linkCheck) {
    const { link, resolution } = linkCheck;
    const isInsecure =
      link.role.blockable && resolution.url?.protocol === 'http:' && !LOOPBACK.test(resolution.url.hostname);
    const isSecureSite = isInsecure && hasUrl(link.document.site) && link.document.site.origin.startsWith('https:');
    const isBlocked = isSecureSite && !(link.document.scan.traits & UPGRADES_REQUESTS);
    return isBlocked ? `Browsers block ${formatDestination(linkCheck)} on an https: page` : undefined;
  },
  fixes: ({ link }) =>
    createRewriteFix(link, link.text.replace(/^http:(\/\/[^/?#]*?(?=:80\b))?(?::80\b)?/i, 'https:$1'), 'Use https:'),
};

/** Returns the site's file whose path shares the longest suffix with the link's. */
function findIntendedFile({ document, reference }: Link): File | undefined {
  const names = reference.text.replace(/\?.*/s, '').split(/[\\/]/).map(decodeName);
  for (let first = 1; first < names.length; first++) {
    const entry = document.site.root.find(names.slice(first));
    if (entry instanceof File) return entry;
  }
  return findFilesByName(document, names.at(-1)!)[0];
}

export const fileUrl: LinkRule = {
  code: 'file-url',
  title: 'Link to a local file',
  defaultLevel: 'warning',
  kind: 'link',
  check({ link }) {
    const { scheme, text } = link.reference;
    const isLocal = scheme === 'file' || (scheme.length === 1 && /^.:[\\/]/.test(text));
    return isLocal
      ? `${quoteText(link.displayText)} names a file on one computer; a web page may not load it`
      : undefined;
  },
  fixes({ link }) {
    const { document } = link;
    const file = findIntendedFile(link);
    const path = file && getRouteTable(document.site).getAddress(file);
    if (!path) return [];
    const base = document.getLinkBase(link)?.path;
    const hostless = base ? 'relative' : 'rootRelative';
    const form = mustBeAbsolute(link) ? 'absolute' : hostless;
    if (form === 'absolute' && !hasUrl(document.site)) return [];
    return createRewriteFix(
      link,
      replaceLinkPath(splitLink(link.text).suffix, { path, form, base, origin: document.site.origin }),
    );
  },
};

export const blobUrl: LinkRule = {
  code: 'blob-url',
  title: 'Blob URL in source',
  defaultLevel: 'warning',
  kind: 'link',
  check: ({ link }) =>
    link.reference.scheme === 'blob'
      ? 'A blob: URL works only in the tab that created it, until that tab closes'
      : undefined,
};

export const dataNavigation: LinkRule = {
  code: 'data-navigation',
  title: 'Navigation to a data URL',
  defaultLevel: 'warning',
  kind: 'link',
  check: ({ link }) =>
    link.reference.scheme === 'data' && link.role === ROLES.anchor
      ? 'Browsers block a link to a data: URL, unless it is a download'
      : undefined,
  fixes({ link }) {
    const { text, file } = link.document;
    const tag = findTagAt(text.bytes, getLanguage(file)!.markup, link.start);
    const href = tag?.findAttribute('href') ?? -1;
    if (!tag || href < 0) return [];
    const start = tag.nameStarts[href]!;
    return [
      {
        title: 'Add download',
        edits: [{ start, end: start, text: getLanguage(file)!.markup?.xml ? 'download="" ' : 'download ' }],
      },
    ];
  },
};

export const credentials: LinkRule = {
  code: 'credentials',
  title: 'Password or token in a URL',
  defaultLevel: 'warning',
  kind: 'link',
  check(linkCheck) {
    const { url } = linkCheck.resolution;
    if (!url) return undefined;
    const secret = (isAccessToken(url.username) && 'access token') || (url.password && 'password');
    return secret ? `Every visitor can read the ${secret} in ${formatDestination(linkCheck)}` : undefined;
  },
  fixes({ link, resolution }) {
    const hasToken = isAccessToken(resolution.url!.username);
    const text = link.text.replace(
      /^([^\\/]*[\\/]+)([^\\/?#:]*)(?::[^\\/?#]*)?@/,
      (_, prefix: string, userName: string) => (userName && !hasToken ? `${prefix}${userName}@` : prefix),
    );
    return createRewriteFix(link, text, hasToken ? 'Remove the access token' : 'Remove the password');
  },
};

export const javascriptUrl: LinkRule = {
  code: 'javascript-url',
  title: 'JavaScript URL',
  defaultLevel: 'info',
  kind: 'link',
  check: ({ link }) =>
    link.reference.scheme === 'javascript'
      ? 'A javascript: link has no destination; use a <button> to run a script'
      : undefined,
};

export const mailtoFormat: LinkRule = {
  code: 'mailto-format',
  title: 'Malformed mailto URL',
  defaultLevel: 'info',
  kind: 'link',
  check: ({ link }) => (link.reference.scheme === 'mailto' ? validateMailtoUrl(link.text)?.message : undefined),
  fixes: ({ link }) => createRewriteFix(link, validateMailtoUrl(link.text)?.fixed, 'Encode it'),
};

export const telFormat: LinkRule = {
  code: 'tel-format',
  title: 'Phone number without a country code',
  defaultLevel: 'info',
  kind: 'link',
  check: ({ link }) =>
    link.reference.scheme === 'tel' || link.reference.scheme === 'sms' ? validateTelUrl(link.text) : undefined,
};
