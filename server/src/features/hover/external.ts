// What the HTTP pass found at a link's URL.
import { DEAD_URL_CAUSES, UNCHECKED_URL_REASONS } from '../../../../shared/external-links.ts';
import type { ExternalCheck } from '../../resolver/external-links.ts';
import { formatUrl } from '../../url/display.ts';
import { formatCode, formatField, formatText, joinParts, type Line } from './markdown.ts';

function formatVerdict(check: ExternalCheck): Line {
  if (check.verdict === 'ok') return undefined;
  if (check.verdict === 'unchecked') {
    return formatField('Unchecked', formatText(UNCHECKED_URL_REASONS[check.reasonCode]));
  }
  const { result } = check;
  return formatField('Broken', result.status === 'dead' ? DEAD_URL_CAUSES[result.cause] : 'the page has no such id');
}

export function formatExternalCheck(check: ExternalCheck, url: URL): Line[] {
  const { result } = check;
  if (result?.status !== 'ok') return [joinParts([formatVerdict(check), result?.detail && formatText(result.detail)])];
  const isRedirected = result.finalUrl !== url.href.replace(/#.*/s, '');
  return [
    formatVerdict(check),
    joinParts([
      formatField('Status', `HTTP ${result.httpStatus}`),
      isRedirected && formatField('Final URL', formatCode(formatUrl(result.finalUrl))),
    ]),
    // A code span, so that no client turns a URL in the remote text into a link.
    formatField('Title', result.title && formatCode(result.title)),
  ];
}
