// Problems of links to other sites. They appear only after the HTTP pass has checked a link's URL.
import { DEAD_URL_CAUSES } from '../../../shared/external-links.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import { formatUrl } from '../url/display.ts';
import { createRewriteFix, formatDestination, type LinkRule } from './rule.ts';

export const deadLink: LinkRule = {
  code: 'dead-link',
  title: 'Link to a URL that no longer works',
  defaultLevel: 'error',
  kind: 'broken',
  check(linkCheck) {
    const result = linkCheck.external?.result;
    if (result?.status !== 'dead') return undefined;
    const url = formatDestination(linkCheck).replace(/#.*/s, '');
    return `${url} is dead: ${DEAD_URL_CAUSES[result.cause]}${result.detail ? ` (${result.detail})` : ''}`;
  },
};

const getReachableUrl = ({ external }: LinkCheck) => (external?.result?.status === 'ok' ? external.result : undefined);

export const movedLink: LinkRule = {
  code: 'moved-link',
  title: 'Link to a URL that has moved',
  defaultLevel: 'info',
  kind: 'link',
  check(linkCheck) {
    const { movedUrl, httpsUrl } = getReachableUrl(linkCheck) ?? {};
    if (movedUrl) return `${formatDestination(linkCheck)} has moved permanently to ${formatUrl(movedUrl)}`;
    return httpsUrl && `${formatDestination(linkCheck)} is also served over https:`;
  },
  fixes(linkCheck) {
    const { link } = linkCheck;
    const { movedUrl, httpsUrl } = getReachableUrl(linkCheck)!;
    // A remote server chose this text, so it must not become template syntax.
    const url = (movedUrl ?? httpsUrl!).replace(/[`{}\\]/g, encodeURIComponent);
    // As in a browser, a fragment in the redirect replaces the link's own.
    return createRewriteFix(link, link.fragment === undefined || url.includes('#') ? url : `${url}#${link.fragment}`);
  },
};
