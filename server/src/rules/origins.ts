// Whether a link should have an origin, and which.
import { convertLinkForm } from '../resolver/convert-link.ts';
import { hasUrl } from '../site/site.ts';
import { LITERAL, REDIRECTS, SYNDICATED } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { maskSecrets } from '../url/secrets.ts';
import { splitLink } from '../url/format-link.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import type { Link } from '../resolver/link.ts';
import { mustBeAbsolute, rewriteLinkPath } from '../resolver/rewrite.ts';
import { formatDestination, createRewriteFix, type LinkRule } from './rule.ts';

function describeContext({ bits, role }: Link): string {
  if (bits & SYNDICATED) return 'A sitemap or feed';
  return role.needsAbsolute ? 'This tag' : 'A file that the "absolute" setting matches';
}

export const needsAbsolute: LinkRule = {
  code: 'needs-absolute',
  title: 'Link that needs a host',
  defaultLevel: 'warning',
  kind: 'link',
  check(linkCheck) {
    const { link, resolution } = linkCheck;
    if (link.reference.hasHost || link.writing !== LITERAL || !mustBeAbsolute(link)) return undefined;
    // Generators write a relative canonical link on their redirect pages, which no visitor sees.
    if (link.document.scan.traits & REDIRECTS) return undefined;
    // A bundler may make it absolute, a bare fragment needs no host, and a canonical link honours an absolute base.
    const isRewritten =
      link.document.site.project?.isBundler && link.role === ROLES.social && link.reference.form === 'relative';
    if (isRewritten || link.pathId === 0 || resolution.base?.element?.reference.hasHost) return undefined;
    return `${describeContext(link)} requires an absolute URL, but ${formatDestination(linkCheck)} has no scheme and no host`;
  },
  fixes: ({ link, resolution }) => createRewriteFix(link, convertLinkForm(link, link.text, resolution, 'absolute')),
};

export const absoluteSelfLink: LinkRule = {
  code: 'absolute-self-link',
  title: 'Needless absolute link to this site',
  defaultLevel: 'hint',
  kind: 'link',
  check({ link, resolution }) {
    const isOnSite =
      link.reference.form === 'absolute' && resolution.target && resolution.url?.origin === link.document.site.origin;
    const hasForeignBase = resolution.base !== undefined && !resolution.base.path;
    return isOnSite && !hasForeignBase && !mustBeAbsolute(link) && link.role !== ROLES.related
      ? 'This absolute URL is on the site itself, so a preview or a mirror links to the live site'
      : undefined;
  },
  fixes: ({ link, resolution }) =>
    (['rootRelative', 'relative'] as const).flatMap((form) =>
      createRewriteFix(link, convertLinkForm(link, link.text, resolution, form)),
    ),
};

function getCanonicalText({ link, resolution }: LinkCheck): string | undefined {
  const { site } = link.document;
  const { url, path, target, lookupKind, added } = resolution;
  if (lookupKind !== 'url' || !target || link.reference.form === 'relative' || link.writing !== LITERAL) {
    return undefined;
  }
  const namesIndex =
    added === 'nothing' &&
    path!.at(-1) === 'index.html' &&
    site.index[0] === 'index.html' &&
    link.role.expects === 'page';
  const text = (namesIndex && rewriteLinkPath(link, resolution, path!.with(-1, ''))) || link.text;
  const parts = splitLink(text);
  const isVariant = link.reference.form === 'absolute' && hasUrl(site) && url!.origin !== site.origin;
  if (isVariant) return site.origin + parts.path + parts.suffix;
  return namesIndex ? text : undefined;
}

export const nonCanonical: LinkRule = {
  code: 'non-canonical',
  title: "Link to another form of this site's address",
  defaultLevel: 'hint',
  kind: 'link',
  check(linkCheck) {
    const text = getCanonicalText(linkCheck);
    return text && `The canonical form of this URL is ${maskSecrets(text)}`;
  },
  fixes: (linkCheck) => createRewriteFix(linkCheck.link, getCanonicalText(linkCheck)),
};

export const schemeRelative: LinkRule = {
  code: 'scheme-relative',
  title: 'URL without a scheme',
  defaultLevel: 'info',
  kind: 'link',
  check: ({ link, resolution }) =>
    link.reference.form === 'schemeRelative' && resolution.url
      ? "This URL inherits the page's scheme, so it fails under file: and is insecure under http:"
      : undefined,
  fixes: ({ link }) => createRewriteFix(link, `https:${link.text}`, 'Add https:'),
};
