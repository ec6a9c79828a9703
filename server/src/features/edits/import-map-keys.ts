// The keys of an import map that are URLs. They fetch nothing, so they are not links, but they must follow their files.
import { createFullTokenizer } from '../../languages/html/elements.ts';
import { NO_FRAGMENT } from '../../languages/records.ts';
import { ROLES } from '../../languages/roles.ts';
import { Link } from '../../resolver/link.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import { LAYER, unescapeText } from '../../text/escapes.ts';

const JSON_STRING = /"((?:[^"\\]|\\.)*)"(\s*:)?/g;
const URL_SPECIFIER = /^(?:\.{0,2}\/|https?:)[^#]*$/;

/** Returns the keys as links that need no file. It reads the text only of a source that has an import map's value. */
export function listImportMapKeys(document: SourceDocument): Link[] {
  const { markup } = document.language;
  const [value] = markup
    ? [ROLES.importMapValue, ROLES.importMapPrefix].flatMap((role) => document.listLinksByRole(role))
    : [];
  if (!value) return [];
  const { bytes } = document.text;
  const bits = value.bits - value.role.id + ROLES.importMapPrefix.id;
  const keys: Link[] = [];
  const tag = createFullTokenizer(bytes, markup!);
  for (let token = tag.next(); token !== 'end'; token = tag.next()) {
    if (token !== 'startTag' || tag.element.name !== 'script') continue;
    if (tag.getValue(tag.findAttribute('type'))?.trim().toLowerCase() !== 'importmap') continue;
    for (const { 1: key, 2: colon, index } of bytes.toString('latin1', tag.end, tag.textEnd).matchAll(JSON_STRING)) {
      const text = unescapeText(key!, LAYER.json);
      if (!colon || !URL_SPECIFIER.test(text)) continue;
      const start = tag.end + index + 1;
      const pathId = document.workspace.strings.internText(text);
      keys.push(new Link(document, 0, [pathId, NO_FRAGMENT, bits, start, start + key!.length, LAYER.json]));
    }
  }
  return keys;
}
