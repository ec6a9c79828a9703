// The syntax of ids in each attribute that refers to them.
import { fromBinary } from '../../text/ascii.ts';
import { LAYER, unescapeText } from '../../text/escapes.ts';
import { decodeName, encodeFragment } from '../../url/path.ts';
import { UserError } from '../edits/change.ts';

export interface Notation {
  /** Finds each id in a binary string, where `\s` would match a part of a character too. */
  ids: RegExp;
  read: (binary: string) => string;
  format: (name: string) => string;
}

/** https://drafts.csswg.org/cssom/#serialize-an-identifier */
export const escapeCssIdentifier = (name: string): string =>
  name
    .replace(/[^\w\u0080-\uffff-]|^-$/g, '\\$&')
    .replace(/^(-?)(\d)/, (_, dash: string, digit: string) => `${dash}\\3${digit} `);

const VERBATIM = { read: fromBinary, format: (name: string) => name };

export const ONE_ID: Notation = { ...VERBATIM, ids: /.+/gs };
const ID_LIST: Notation = { ...VERBATIM, ids: /[^\t\n\f\r ]+/g };

export const FRAGMENT: Notation = {
  ids: /(?<=^#).+/gs,
  read: (binary) => decodeName(fromBinary(binary)),
  format: encodeFragment,
};

/** Not `page.html#a`, which is more likely a URL. */
const SELECTOR: Notation = {
  ids: /(?<=(?:^|[\t\n\f\r ,>+~])#)(?:[\w\x80-\xff-]|\\[\da-f]{1,6} ?|\\.){1,1024}/gi,
  read: (binary) => unescapeText(binary, LAYER.cssUnquoted),
  format: escapeCssIdentifier,
};

/** An SVG animation's `begin` or `end`: `a.end; b.click+1s`. */
export const TIMING: Notation = {
  ids: /(?<=^|[\t\n\f\r ;])(?!\d)(?:[\w\x80-\xff-]|\\[.+-]){1,1024}(?=\.[a-z])/gi,
  read: (binary) => fromBinary(binary.replaceAll('\\', '')),
  format(name) {
    // Not every browser reads an escape there.
    if (/^(?!\d)[\w\u0080-\uffff]+$/.test(name)) return name;
    throw new UserError(
      "An SVG animation's timing names this id, so it can hold only letters, digits and _, and no digit first.",
    );
  },
};

const ID_LIST_ATTRIBUTE =
  /^(?:for|headers|list|form|itemref|popovertarget|commandfor|interestfor|aria-(?:activedescendant|controls|describedby|details|errormessage|flowto|labelledby|owns))$/;
/** As Bootstrap's `data-bs-target="#menu"` and htmx's `hx-target` do. */
const SELECTOR_ATTRIBUTE = /^(?:data|hx)-(?:[\w-]+-)?(?:target|parent)$/;

/** For an attribute that names ids on any element. */
export function getNotation(attribute: string): Notation | undefined {
  if (ID_LIST_ATTRIBUTE.test(attribute)) return ID_LIST;
  return SELECTOR_ATTRIBUTE.test(attribute) ? SELECTOR : undefined;
}
