// A link's hover: the resolved URL first, then the target, what a click does, the base, and the URL's parts.
import { TEMPLATED } from '../../languages/records.ts';
import { ROLES } from '../../languages/roles.ts';
import { formatUrl } from '../../url/display.ts';
import { describeScheme } from '../../url/schemes.ts';
import { checkLink, getResolvedUrl, type LinkCheck } from '../../resolver/check-link.ts';
import type { Link } from '../../resolver/link.ts';
import { formatBase, formatBaseEffect } from './base.ts';
import { formatCause } from './cause.ts';
import { formatExternalCheck } from './external.ts';
import { describeClick } from './click.ts';
import { formatCode, joinParts, formatField, joinParagraphs, formatText, type Line } from './markdown.ts';
import { formatTextDirectives, formatUrlComponents, formatOpaqueUrl } from './parts.ts';
import type { ImageUrlFormatter } from './image-preview.ts';
import { formatSite } from './site.ts';
import { formatTarget } from './target.ts';
import { formatReasonMessage } from '../../resolver/reasons.ts';

const MAX_URL_LENGTH = 240;
const MAX_SENTENCE_LENGTH = 200;

/** The parts of a URL with no host follow, decoded, so its first line can be short. */
function formatUrlLine(url: URL): string {
  if (url.protocol === 'data:') return formatCode(url.href.replace(/,.*/s, ',…'));
  return formatCode(formatUrl(url.href), url.host === '' ? MAX_URL_LENGTH / 3 : MAX_URL_LENGTH);
}

function formatInternalLink(linkCheck: LinkCheck, url: URL | undefined, formatImageUrl: ImageUrlFormatter): Line[] {
  const { link, ruleId, verdict, reason, resolution } = linkCheck;
  const isBase = link.role === ROLES.base;
  return [
    ruleId && formatField('Broken', formatCause(linkCheck)),
    verdict === 'unchecked' &&
      !isBase &&
      formatField('Unchecked', formatText(formatReasonMessage(reason!), MAX_SENTENCE_LENGTH)),
    ...formatTarget(linkCheck, formatImageUrl),
    ...formatTextDirectives(link),
    formatField('Click', describeClick(linkCheck, url)),
    isBase ? formatBaseEffect(link) : formatBase(linkCheck),
    resolution.lookupKind === 'url' && formatSite(linkCheck),
  ];
}

/** The reason is omitted for a link that is unchecked only because it leaves the site. */
function formatExternalLink(linkCheck: LinkCheck, url: URL, formatImageUrl: ImageUrlFormatter): Line[] {
  const { link, external } = linkCheck;
  const click = describeClick(linkCheck, url);
  const isWeb = url.protocol.startsWith('http');
  const meaning = formatText(isWeb ? 'another site' : describeScheme(url.protocol).meaning, MAX_SENTENCE_LENGTH);
  return [
    ...(external ? formatExternalCheck(external, url) : []),
    joinParts([!external && formatField(isWeb ? 'Unchecked' : 'Names', meaning), formatField('Click', click)]),
    ...(url.host === '' ? formatOpaqueUrl(link, formatImageUrl) : []),
    ...formatTextDirectives(link),
    formatBase(linkCheck),
  ];
}

export function getLinkHover(link: Link, formatImageUrl: ImageUrlFormatter): string {
  const linkCheck = checkLink(link);
  const { resolution, ruleId } = linkCheck;
  const url = link.writing === TEMPLATED ? undefined : getResolvedUrl(link, resolution);
  const isOffSite =
    url && resolution.lookupKind === 'none' && (!ruleId || linkCheck.external) && link.role !== ROLES.base;
  const showsHost = url && url.host !== '' && (link.reference.hasHost || resolution.lookupKind === 'none');
  return joinParagraphs([
    [url && formatUrlLine(url)],
    [
      ...(isOffSite
        ? formatExternalLink(linkCheck, url, formatImageUrl)
        : formatInternalLink(linkCheck, url, formatImageUrl)),
      ...(showsHost ? formatUrlComponents(link, url, resolution.target !== undefined) : []),
    ],
  ]);
}
