// Links that resolve to no file.
import { loadTldts } from '../libraries.ts';
import { getContentType } from '../url/content-types.ts';
import { joinPath } from '../fs/file-system.ts';
import { LITERAL } from '../languages/records.ts';
import { encodePath, type UrlPath } from '../url/path.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import type { Link } from '../resolver/link.ts';
import { prependSubpath } from '../resolver/resolve-path.ts';
import { rewriteLinkPath } from '../resolver/rewrite.ts';
import { formatDestination, quoteText, createRewriteFix, type Fix, type LinkRule } from './rule.ts';
import { findFilesByName, createLinkTo, findSimilarLinks } from './suggestions.ts';
import { formatReasonMessage } from '../resolver/reasons.ts';
import { getRouteTable } from '../site/route-table.ts';

const EMAIL_ADDRESS = /^[^\s@/:?#]{1,64}@[\w-]+(?:\.[\w-]+)+(?:$|\?)/;
const HOST_NAME = /^[\w-]+(?:\.[\w-]+)+(?=$|[/?#])/;
/** Top-level domains that are more often a file's extension. */
const AMBIGUOUS_TOP_LEVEL_DOMAIN = /\.(?:md|py|sh|pl|rs|so|ps|cc|zip|mov|map|java|ai|am|in|mk|pm|ml|tf|pub|cab)$/i;

/** Returns the scheme to add to a relative link that looks like a host name or an email address. */
function inferMissingScheme({ link }: LinkCheck): string | undefined {
  const { text, form } = link.reference;
  if (form !== 'relative' || link.writing !== LITERAL || link.role.module) return undefined;
  const host = HOST_NAME.exec(text)?.[0];
  if (!host) return EMAIL_ADDRESS.test(text) && !getContentType(text) ? 'mailto:' : undefined;
  if (getContentType(host) || (host === text && AMBIGUOUS_TOP_LEVEL_DOMAIN.test(host))) return undefined;
  return host.startsWith('www.') || loadTldts().parse(host).isIcann ? 'https://' : undefined;
}

/** Without an `@`, the list of public suffixes need not be loaded. */
const lacksMailto = (linkCheck: LinkCheck) =>
  linkCheck.link.reference.text.includes('@') && inferMissingScheme(linkCheck) === 'mailto:';

/** Returns the path of the file that would be served for `segments`. */
function getTargetFilePath({ role, document }: Link, segments: UrlPath): UrlPath {
  const name = segments.at(-1) ?? '';
  if (name.includes('.')) return segments;
  if (!role.module) return [...segments, document.site.index[0] ?? 'index.html'];
  return segments.with(-1, name + (role.module === 'sass' ? '.scss' : '.less'));
}

function createFileFix({ link, resolution: { mount, path, rule, lookupKind } }: LinkCheck): Fix[] {
  if (!mount || !path || rule || lookupKind === 'package') return [];
  // A generator's page is created from a source, whose path the URL does not give.
  if (lookupKind === 'url' && link.document.content) return [];
  const segments = path.slice(mount.prefix.length);
  const file = getTargetFilePath(link, segments);
  const create = joinPath(mount.directory.path, file);
  const { workspace } = link.document;
  const type = getContentType(create);
  const isText = type === undefined || type === 'page' || type === 'style' || type === 'script';
  const isSafe =
    segments.every((part) => !/[\\/\0]/.test(part)) &&
    workspace.containsPath(create) &&
    !workspace.tree.findEntry(create);
  return isText && isSafe ? [{ title: `Create ${quoteText(file.filter(Boolean).join('/'))}`, create }] : [];
}

export const missingFile: LinkRule = {
  code: 'missing-file',
  title: 'Link to a missing file',
  defaultLevel: 'error',
  kind: 'broken',
  check(linkCheck) {
    const { resolution } = linkCheck;
    const { finalUrl, lookupKind } = resolution;
    const reason = resolution.reason && formatReasonMessage(resolution.reason);
    const destination = formatDestination(linkCheck);
    if (finalUrl) {
      const outcome = reason ? `and ${reason}` : 'where nothing is served';
      return `${destination} redirects to ${finalUrl.pathname}, ${outcome}`;
    }
    const hint = reason ?? (lacksMailto(linkCheck) ? 'an email address needs mailto:' : undefined);
    return `${lookupKind === 'url' ? 'Nothing is served' : 'There is no file'} at ${destination}${hint ? `: ${hint}` : ''}`;
  },
  fixes(linkCheck) {
    const { link, resolution } = linkCheck;
    const scheme = inferMissingScheme(linkCheck);
    if (scheme) return createRewriteFix(link, scheme + link.text, `Add ${scheme}`);
    const similarLinks = findSimilarLinks(linkCheck);
    const sameNameLinks = findFilesByName(link.document, resolution.path?.at(-1) ?? '').map((file) =>
      createLinkTo(linkCheck, file),
    );
    // A moved file of the same name is more likely than a file of a similar name.
    return [
      ...[...new Set([...sameNameLinks, ...similarLinks])].flatMap((text) => createRewriteFix(link, text)),
      ...createFileFix(linkCheck),
    ];
  },
};

export const caseMismatch: LinkRule = {
  code: 'case-mismatch',
  title: 'Link differs from its file in letter case or Unicode form',
  defaultLevel: 'error',
  kind: 'broken',
  check(linkCheck) {
    const [variant] = linkCheck.resolution.caseVariants!;
    const actualPath = variant && (linkCheck.resolution.lookupKind === 'url' ? encodePath(variant) : variant.join('/'));
    return `${formatDestination(linkCheck)} differs in letter case or Unicode form from ${actualPath ?? 'the file'}`;
  },
  fixes: ({ link, resolution }) =>
    resolution.caseVariants!.flatMap((path) =>
      createRewriteFix(link, rewriteLinkPath(link, resolution, path), undefined, resolution.caseVariants!.length === 1),
    ),
};

export const invalidUrl: LinkRule = {
  code: 'invalid-url',
  title: 'Invalid URL',
  defaultLevel: 'error',
  kind: 'broken',
  check: ({ link }) => `${quoteText(link.displayText)} is not a valid URL, so the browser cannot follow it`,
};

export const outsideSite: LinkRule = {
  code: 'outside-site',
  title: "Link that leaves the site's subpath",
  defaultLevel: 'warning',
  kind: 'broken',
  check: (linkCheck) =>
    `${formatDestination(linkCheck)} is outside the site, which is served under ${encodePath([...linkCheck.link.document.site.subpath, ''])}`,
  fixes({ link, resolution }) {
    const path = prependSubpath(link.document.site, resolution.path!);
    const hasTarget = getRouteTable(link.document.site).findTarget(path) !== undefined;
    return hasTarget || link.document.site.routed
      ? createRewriteFix(link, rewriteLinkPath(link, resolution, path), undefined, hasTarget)
      : [];
  },
};
