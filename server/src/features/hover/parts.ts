// The components of a URL.
import { domainToUnicode } from 'node:url';
import { hasUrl } from '../../site/site.ts';
import { unescapeText } from '../../text/escapes.ts';
import { getUrlComponents, getSiteRelation } from '../../url/components.ts';
import { decodeParts } from '../../url/opaque/decode.ts';
import { isAccessToken, isSecretParameter, SECRET_MASK } from '../../url/secrets.ts';
import { parseTextDirectives, splitFragment, type TextTerms } from '../../url/text-fragments/index.ts';
import type { Link } from '../../resolver/link.ts';
import { formatCode, joinParts, formatField, formatText, type Line } from './markdown.ts';
import { formatDimensions, readInlineImage, formatImagePreview, type ImageUrlFormatter } from './image-preview.ts';

const MAX_ITEMS = 6;
const TERMS: (keyof TextTerms)[] = ['prefix', 'start', 'end', 'suffix'];

const formatPart = (label: string, value: string | undefined): Line => value && `${label} ${formatCode(value, 80)}`;
const limitParts = (items: Line[]) => [
  ...items.slice(0, MAX_ITEMS),
  items.length > MAX_ITEMS && `${items.length - MAX_ITEMS} more`,
];
const decodeDomain = (domain: string | undefined) => (domain?.includes('xn--') ? domainToUnicode(domain) : domain);

function formatOrigin({ document: { site } }: Link, url: URL, origin: string, ownSite: string | undefined): Line {
  const relation = hasUrl(site) && getSiteRelation(url, new URL(site.origin));
  if (origin === ownSite) return formatField('Origin and site', joinParts([formatCode(origin), relation]));
  return formatField('Origin', joinParts([formatCode(origin), formatPart('site', ownSite), relation]));
}

/** With `hasTarget`, the file is named elsewhere in the hover. */
export function formatUrlComponents(link: Link, url: URL, hasTarget: boolean): Line[] {
  const { scheme, host, unicodeHost, port, userName, origin, site, fileName, parameters, ...domains } =
    getUrlComponents(url);
  const spellings = unicodeHost ? `${formatCode(unicodeHost)}, sent as ${formatCode(host)}` : formatCode(host);
  const domain = [
    formatPart('subdomain', decodeDomain(domains.subdomain)),
    formatPart('registrable', decodeDomain(domains.registrableDomain)),
    formatPart('public suffix', decodeDomain(domains.publicSuffix)),
  ];
  const address = [
    spellings,
    formatPart('scheme', scheme),
    formatPart('port', port?.toString()),
    formatPart('user', userName && isAccessToken(userName) ? SECRET_MASK : userName),
  ];
  const query = parameters.map(
    ([name, value]) =>
      `${formatCode(name, 40)} = ${formatCode(value && isSecretParameter(name) ? SECRET_MASK : value, 60)}`,
  );
  const fileLine = formatField('File', !hasTarget && fileName && formatCode(fileName, 60));
  return [
    formatField('Host', joinParts(address)),
    formatField('Domain', joinParts(domain)),
    scheme.startsWith('http') && origin && formatOrigin(link, url, origin, site),
    joinParts([fileLine, formatField('Query', joinParts(limitParts(query), ', '))]),
  ];
}

export function formatOpaqueUrl(link: Link, formatImageUrl: ImageUrlFormatter): Line[] {
  // The index keeps only the start of a data: URL.
  const whole = unescapeText(link.document.text.bytes.toString('latin1', link.start, link.end), link.layers);
  const image = readInlineImage(whole);
  const shown = decodeParts(whole).filter(([label]) => !(image && label === 'text'));
  const parts = shown
    .slice(0, MAX_ITEMS)
    .map(([label, value]) =>
      formatField(
        formatText(label.charAt(0).toUpperCase() + label.slice(1), 24),
        formatText(isSecretParameter(label) ? SECRET_MASK : value),
      ),
    );
  return image ? [joinParts([...parts, formatDimensions(image)]), formatImagePreview(image, formatImageUrl)] : parts;
}

export function formatTextDirectives(link: Link): Line[] {
  const { directive = '' } = splitFragment(link.fragment ?? '');
  return parseTextDirectives(directive)
    .slice(0, MAX_ITEMS)
    .map(({ terms }) => formatField('Text', terms && joinParts(TERMS.map((term) => formatPart(term, terms[term])))));
}
