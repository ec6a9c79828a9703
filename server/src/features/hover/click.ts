// What a click on a link does.
import { hasUrl } from '../../site/site.ts';
import { findLinkingTag } from '../../languages/html/elements.ts';
import { getExtension } from '../../text/file-extension.ts';
import { NO_FRAGMENT } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { ROLES } from '../../languages/roles.ts';
import { describeScheme } from '../../url/schemes.ts';
import type { LinkCheck } from '../../resolver/check-link.ts';

const DOWNLOADED = /^(?:zip|gz|tgz|bz2|xz|7z|rar|tar|exe|msi|dmg|pkg|deb|rpm|apk|iso|docx?|xlsx?|pptx?|epub|csv)$/;
const BY_SCHEME = {
  'hands-off': 'hands off to an application',
  blocked: 'is blocked',
  runs: 'runs a script and goes nowhere',
  loads: 'loads',
};

function opensTab({ link }: LinkCheck): boolean {
  const { text, file, scan } = link.document;
  const { markup } = getLanguage(file)!;
  const tag = markup && findLinkingTag(text.bytes, markup, link.start);
  const own = tag?.findAttribute('target') ?? -1;
  const [inherited] = scan.extras?.baseTargets ?? [];
  return (own >= 0 ? tag!.getValue(own) : inherited && text.slice(inherited))?.toLowerCase() === '_blank';
}

/** Returns `undefined` for a link that cannot be clicked. */
export function describeClick(linkCheck: LinkCheck, url: URL | undefined): string | undefined {
  const { link, resolution, ruleId, fragment } = linkCheck;
  const { document, role, reference } = link;
  if (!role.navigates || ruleId === 'invalid-url' || (!url && !resolution.target)) return undefined;
  const scheme = url?.protocol.slice(0, -1) ?? 'https';
  const isCrossOrigin = resolution.lookupKind === 'none' && scheme.startsWith('http') && hasUrl(document.site);
  if (role === ROLES.download && /^(?:https?|data|blob)$/.test(scheme) && !isCrossOrigin) return 'downloads it';
  if (!scheme.startsWith('http')) return BY_SCHEME[describeScheme(scheme).click];
  if (resolution.verdict === 'broken' && ruleId !== 'base-moves-fragment') return undefined;
  if (DOWNLOADED.test(getExtension(url?.pathname ?? ''))) return 'downloads it';

  const isNewTab = opensTab(linkCheck);
  const isSamePage =
    !isNewTab && resolution.target === document.file && !reference.text.includes('?') && resolution.added === 'nothing';
  if (isSamePage && link.fragmentId === NO_FRAGMENT) return 'reloads this page';
  if (isSamePage) return ruleId ? 'changes the address, and nothing else' : 'only scrolls';
  const isRedirected = resolution.redirect !== undefined || resolution.finalUrl !== undefined;
  return `loads it${isNewTab ? ' in a new tab' : ''}${isRedirected ? ' after a redirect' : ''}${describeScroll(fragment)}`;
}

function describeScroll(fragment: LinkCheck['fragment']): string {
  if (fragment?.passage) return ', then highlights the text';
  return fragment && fragment.id >= 0 ? ', then scrolls' : '';
}
