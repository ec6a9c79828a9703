// https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute
import { LAYER } from '../../text/escapes.ts';
import { BAD_DESCRIPTOR, LITERAL, SPACE_IN_SRCSET } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { hasMediaExtension, maskTemplateCode } from './values.ts';

const CANDIDATE_URL = /[^\t\n\f\r ,][^\t\n\f\r ]*/g;
const WORD = /[^\t\n\f\r ]+/g;
const DESCRIPTORS_END = /[,(]/g;
const MAX_DESCRIPTOR_LENGTH = 64;
/** A number with any unit. Another word after a URL is the rest of that URL. */
const DESCRIPTOR_LIKE = /^[+-]?[\d.]*\d(?:e[+-]?\d+)?[a-z%]{0,4}$|^\d+\.[wxh]$/i;
const SIZE = String.raw`0*[1-9]\d*`;
const DENSITY = String.raw`(?:\d+|\d*\.\d+)(?:[eE][+-]?\d+)?x`;
const VALID_DESCRIPTORS = new RegExp(`^(?:|${DENSITY}|${SIZE}w(?: ${SIZE}h)?|${SIZE}h ${SIZE}w)$`);
/** What `maskTemplateCode` leaves of template code. */
const MASKED_CODE = 'xx';

/** With `ROLES.lazyImage`, only a candidate that has a media extension is a link. */
export function readSrcset(region: Region, scan: ScanBuilder, role = ROLES.image): void {
  if (region.dialect === 'expressions' && region.getBinary().includes('{')) {
    return scan.addLink(region, role, 0, region.bytes.length, LAYER.verbatim);
  }
  const text = maskTemplateCode(region);
  CANDIDATE_URL.lastIndex = 0;
  for (let url = CANDIDATE_URL.exec(text); url; url = CANDIDATE_URL.exec(text)) {
    const wordEnd = CANDIDATE_URL.lastIndex;
    let end = wordEnd;
    while (text[end - 1] === ',') end--;
    let writing = LITERAL;
    if (end === wordEnd) {
      CANDIDATE_URL.lastIndex = findDescriptorsEnd(text, wordEnd);
      const descriptors = classifyDescriptors(text.slice(wordEnd, CANDIDATE_URL.lastIndex));
      writing = descriptors.writing;
      end += descriptors.urlLength;
    }
    if (role === ROLES.image || hasMediaExtension(region.getBinary(url.index, end))) {
      scan.addLink(region, role, url.index, end, LAYER.verbatim, writing);
    }
  }
}

/** `urlLength` is the length of the start of `text` that the author meant as a part of the URL. */
function classifyDescriptors(text: string): { writing: number; urlLength: number } {
  const words = [...text.matchAll(WORD)];
  const literals = words.filter(([word]) => !word.includes(MASKED_CODE));
  const urlWord = literals.findLast(([word]) => word.length > MAX_DESCRIPTOR_LENGTH || !DESCRIPTOR_LIKE.test(word));
  if (urlWord) return { writing: SPACE_IN_SRCSET, urlLength: urlWord.index + urlWord[0].length };
  const isValid = literals.length < words.length || VALID_DESCRIPTORS.test(words.map(([word]) => word).join(' '));
  return { writing: isValid ? LITERAL : BAD_DESCRIPTOR, urlLength: 0 };
}

function findDescriptorsEnd(text: string, start: number): number {
  DESCRIPTORS_END.lastIndex = start;
  for (let match = DESCRIPTORS_END.exec(text); match; match = DESCRIPTORS_END.exec(text)) {
    if (match[0] === ',') return match.index;
    DESCRIPTORS_END.lastIndex = text.indexOf(')', match.index) + 1 || text.length;
  }
  return text.length;
}
