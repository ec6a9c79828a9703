// The links of sitemaps, and of RSS and Atom feeds.
import { LAYER } from '../../text/escapes.ts';
import { readHtml } from '../html/links.ts';
import { getXmlTextSpan, findXmlTextEnd } from '../html/skipping.ts';
import { Tokenizer } from '../html/tokenizer.ts';
import { INNER_BASE, LINK_BITS, LINK_SIZE, NOT_A_SOURCE, SYNDICATED, WRITING_MASK } from '../records.ts';
import { Region } from '../region.ts';
import { ROLES } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { findFrontMatterEnd } from '../templates/template-code.ts';

const ROOTS = new Set(['urlset', 'sitemapindex', 'rss', 'feed', 'rdf:rdf']);
const URL_AS_TEXT = /^(?:(?:image:)?loc|video:\w+_loc|link|url|uri|icon|logo|comments|docs)$/;
const URL_IN_ATTRIBUTE =
  /^(?:(?:\w+:)?link|itunes:image|a) href$|^(?:enclosure|source|media:\w+) url$|^(?:content|img) src$/;
const RSS_HTML_ELEMENT = /^(?:description|content:encoded)$/;
/** These hold plain text unless `type` says otherwise: RFC 4287, sections 3.1.1 and 4.1.3.1. */
const ATOM_TEXT_ELEMENT = /^(?:content|summary|subtitle|rights)$/;

export function readFeed(source: Region, scan: ScanBuilder): void {
  const region = new Region(source.bytes, source.dialect, 0, SYNDICATED);
  const options = { dialect: region.dialect, xml: true, everything: true, noRawText: true };
  const tag = new Tokenizer(region.bytes, options, findFrontMatterEnd(region.bytes));
  let isFeed = false;
  let hasBase = false;
  for (let token = tag.next(); token !== 'end'; token = tag.next()) {
    if (token === 'comment') scan.addComment(region, tag.start, tag.end);
    if (token !== 'startTag') continue;
    // Atom's elements may have a prefix, in an Atom feed and in an RSS feed alike.
    const name = tag.getTagName().replace(/^atom:/, '');
    if (!(isFeed ||= ROOTS.has(name))) break;
    for (let index = 0; index < tag.attributeCount; index++) {
      const attribute = tag.getAttributeName(index);
      hasBase ||= attribute === 'xml:base';
      if (!URL_IN_ATTRIBUTE.test(`${name} ${attribute}`)) continue;
      scan.addLink(region, ROLES.listed, tag.valueStarts[index]!, tag.valueEnds[index]!, tag.getLayer(index));
    }
    const isHtml =
      RSS_HTML_ELEMENT.test(name) ||
      (ATOM_TEXT_ELEMENT.test(name) && /^(?:text\/)?html$/.test(tag.getValue(tag.findAttribute('type'))));
    if ((!isHtml && !URL_AS_TEXT.test(name)) || tag.selfClosing) continue;
    const text = getTextRegion(region, tag.end);
    if (isHtml) readHtml(text, scan, false, 1);
    else if (text.getBinary().trim() !== '') scan.addLink(text, ROLES.listed, 0, text.bytes.length, LAYER.verbatim);
  }
  if (!isFeed) scan.traits |= NOT_A_SOURCE;
  for (let at = LINK_BITS; hasBase && at < scan.linksEnd; at += LINK_SIZE) {
    if (!(scan.links[at]! & WRITING_MASK)) scan.links[at]! |= INNER_BASE;
  }
}

function getTextRegion(region: Region, start: number): Region {
  const text = getXmlTextSpan(region.bytes, start, findXmlTextEnd(region.bytes, start));
  return region.createInner(text.start, text.end, text.layer);
}
