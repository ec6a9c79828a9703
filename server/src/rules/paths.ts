// Advice on paths that work, but need a redirect or are not portable.
import { HOSTING_PROVIDERS } from '../hosting/registry.ts';
import { LITERAL, NO_FRAGMENT } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { formatUrl } from '../url/display.ts';
import { decodePath, encodePath, type UrlPath } from '../url/path.ts';
import { splitLink } from '../url/format-link.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import { normalizeSeparators } from '../resolver/resolve-path.ts';
import { rewriteLinkPath } from '../resolver/rewrite.ts';
import { formatDestination, createRewriteFix, type Fix, type LinkRule } from './rule.ts';

function getFinalPath({ resolution: { redirect, finalUrl, target } }: LinkCheck): UrlPath | undefined {
  return redirect ?? (finalUrl && target ? decodePath(finalUrl.pathname) : undefined);
}

export const redirected: LinkRule = {
  code: 'redirected',
  title: 'Link that costs a redirect',
  defaultLevel: 'info',
  kind: 'link',
  check(linkCheck) {
    const { resolution, link } = linkCheck;
    if (resolution.verdict === 'broken' || link.reference.pathless || (resolution.rule && !resolution.finalUrl)) {
      return undefined;
    }
    const path = getFinalPath(linkCheck);
    const to = path ? encodePath(path) : resolution.finalUrl && formatUrl(resolution.finalUrl.href);
    return to && `${formatDestination(linkCheck)} costs a redirect to ${to}`;
  },
  fixes(linkCheck) {
    const { link, resolution } = linkCheck;
    const path = getFinalPath(linkCheck);
    const { finalUrl, rule, added } = resolution;
    // A redirect keeps the link's query and fragment, unless it has its own.
    const appendSuffix = (text: string | undefined) => {
      if (text === undefined || !finalUrl) return text;
      const [, query = '', fragment = ''] = /(\?[^#]*)?(#.*)?$/s.exec(link.text)!;
      return text.replace(/[?#].*/s, '') + (finalUrl.search || query) + (finalUrl.hash || fragment);
    };
    if (!path) {
      return link.writing === LITERAL && finalUrl ? createRewriteFix(link, appendSuffix(formatUrl(finalUrl.href))) : [];
    }
    if (rule || added !== 'index') return createRewriteFix(link, appendSuffix(rewriteLinkPath(link, resolution, path)));
    const { origin, path: written, suffix } = splitLink(link.text);
    return createRewriteFix(link, `${origin}${written}/${suffix}`, 'Add the slash', true);
  },
};

export const hostDependent: LinkRule = {
  code: 'host-dependent',
  title: 'Link that works on some hosts only',
  defaultLevel: 'info',
  kind: 'link',
  check({ link, resolution: { verdict, added, hasOddSeparator } }) {
    if (verdict !== 'ok') return undefined;
    if (hasOddSeparator) return 'Only some hosts read %2F or // as a plain slash';
    const isHostDependent =
      added === 'extension' && link.document.site.urlStyle.isAssumed && !link.document.site.routed;
    return isHostDependent ? 'Only some hosts serve a page without its .html' : undefined;
  },
  fixes({ link, resolution }) {
    const plain = normalizeSeparators(resolution.path!);
    const portable = resolution.added === 'extension' ? plain.with(-1, resolution.target!.name) : plain;
    const hosts = resolution.hasOddSeparator
      ? []
      : HOSTING_PROVIDERS.filter(({ servesBothPageForms }) => servesBothPageForms).map(({ id }) => id);
    const settings = hosts.map((value): Fix => ({
      title: `Set the host to ${value}`,
      setting: { keys: ['host'], value },
    }));
    return [...createRewriteFix(link, rewriteLinkPath(link, resolution, portable)), ...settings];
  },
};

export const aboveRoot: LinkRule = {
  code: 'above-root',
  title: 'Link with more ../ segments than directories',
  defaultLevel: 'info',
  kind: 'link',
  check({ link, resolution: { lookupKind, base, verdict } }) {
    const excessCount =
      lookupKind === 'url' && base?.path && verdict === 'ok' ? link.reference.parentCount - (base.path.length - 1) : 0;
    return excessCount > 0
      ? `This link has ${excessCount} more ../ than there are directories above it; the browser stops at the root`
      : undefined;
  },
  fixes({ link, resolution }) {
    const isCertain =
      link.document.site.configuration.root !== undefined && link.document.placement.address !== undefined;
    return createRewriteFix(link, rewriteLinkPath(link, resolution, resolution.path!), undefined, isCertain);
  },
};

export const unencoded: LinkRule = {
  code: 'unencoded',
  title: 'Space or backslash in a URL',
  defaultLevel: 'info',
  kind: 'link',
  check({ link, resolution, ruleId }) {
    const isUrl = resolution.lookupKind === 'url' || resolution.url?.protocol.startsWith('http');
    if (!isUrl || ruleId || link.reference.plain) return undefined;
    const { path } = splitLink(link.text.trim());
    if (path.includes('\\')) return 'The browser repairs the backslash to /, but other tools do not';
    return path.includes(' ') ? 'The browser repairs the space to %20, but other tools do not' : undefined;
  },
  fixes({ link, verdict }) {
    const { origin, path, suffix } = splitLink(link.text.trim());
    const repaired = (origin + path).replaceAll('\\', '/').replaceAll(' ', '%20');
    return createRewriteFix(link, repaired + suffix, undefined, verdict === 'ok');
  },
};

export const emptyUrl: LinkRule = {
  code: 'empty-url',
  title: 'Empty URL',
  defaultLevel: 'info',
  kind: 'link',
  check({ link }) {
    const isEmpty = link.pathId === 0 && link.fragmentId === NO_FRAGMENT && link.writing === LITERAL;
    if (!isEmpty || link.role.endpoint || link.role === ROLES.base) return undefined;
    if (!link.role.navigates) return 'An empty URL loads nothing';
    return link.document.baseElement ? "An empty link leads to the page's base" : 'An empty link only reloads the page';
  },
};

export const placeholderLink: LinkRule = {
  code: 'placeholder-link',
  title: 'Placeholder link',
  defaultLevel: 'hint',
  kind: 'link',
  check: ({ link, fragment }) =>
    link.pathId === 0 &&
    link.role.navigates &&
    (link.fragmentId === 0 || (link.fragment === '_' && fragment?.id === -1))
      ? `href="#${link.fragment}" is a placeholder; if the link runs a script, use a <button>`
      : undefined,
};
