// Which attribute of which element holds a link, and in what role.
import { ROLE_LIST, ROLES, type Role } from '../roles.ts';
import { ATTRIBUTE_NAMES, ELEMENT_NAMES, type Attribute } from './names.ts';
import type { Tokenizer } from './tokenizer.ts';

type RolesByElement = [elements: string, role: Role][];

const HTML: Record<string, RolesByElement> = {
  href: [
    ['a area', ROLES.anchor],
    ['link', ROLES.related],
    ['base', ROLES.base],
  ],
  src: [
    // The parser turns `<image>` into `<img>`.
    ['img image input', ROLES.image],
    ['script', ROLES.script],
    ['iframe frame', ROLES.frame],
    ['embed', ROLES.object],
    ['source track audio video', ROLES.media],
  ],
  srcset: [['img image source', ROLES.image]],
  imagesrcset: [['link', ROLES.image]],
  usemap: [['img image object', ROLES.imageMap]],
  poster: [['video', ROLES.image]],
  data: [['object', ROLES.object]],
  action: [['form', ROLES.action]],
  formaction: [['button input', ROLES.action]],
  cite: [['blockquote q ins del', ROLES.citation]],
  ping: [['a area', ROLES.ping]],
  background: [['body table thead tbody tfoot tr td th', ROLES.image]],
};

const SVG_HREF: RolesByElement = [
  ['a', ROLES.anchor],
  ['image', ROLES.image],
  ['script', ROLES.script],
  ['use feimage textpath mpath pattern lineargradient radialgradient filter', ROLES.svgReference],
  ['set animate animatemotion animatetransform', ROLES.svgReference],
];

const getCellIndex = (attribute: number, element: number) => attribute * ELEMENT_NAMES.length + element;

/** One more than a role's id, for each attribute of each element. */
function toCells(table: Record<string, RolesByElement>): Uint8Array {
  const cells = new Uint8Array(getCellIndex(ATTRIBUTE_NAMES.length, 0));
  for (const [attribute, rows] of Object.entries(table)) {
    for (const [elements, role] of rows) {
      for (const name of elements.split(' ')) {
        cells[getCellIndex(ATTRIBUTE_NAMES.indexOf(attribute), ELEMENT_NAMES.indexOf(name))] = role.id + 1;
      }
    }
  }
  return cells;
}

const HTML_ROLES = toCells(HTML);
const SVG_ROLES = toCells({ href: SVG_HREF, 'xlink:href': SVG_HREF });

const ATTRIBUTE_IDS = new Map(ATTRIBUTE_NAMES.map((name, id) => [name, id]));

const ROLE_OF_REL = new Map([
  ['stylesheet', ROLES.stylesheet],
  ['canonical', ROLES.canonical],
  ['preconnect', ROLES.origin],
  ['dns-prefetch', ROLES.origin],
  ['modulepreload', ROLES.script],
  ['icon', ROLES.image],
  ['apple-touch-icon', ROLES.image],
  ['apple-touch-icon-precomposed', ROLES.image],
  ['mask-icon', ROLES.image],
  ['preload', ROLES.preload],
  ['prefetch', ROLES.preload],
  ['manifest', ROLES.preload],
]);
const ROLE_OF_DESTINATION = new Map([
  ['style', ROLES.stylesheet],
  ['script', ROLES.script],
  ['font', ROLES.font],
  ['image', ROLES.image],
]);

/** Returns the value of the current tag's `attribute` in lower case; empty if the tag has none. */
export type Keyword = (attribute: string) => string;

function getLinkElementRole(keyword: Keyword): Role {
  const relations = keyword('rel');
  const findKnownRelation = () => relations.split(/\s+/).find((relation) => ROLE_OF_REL.has(relation));
  const role = ROLE_OF_REL.get(/\s/.test(relations) ? (findKnownRelation() ?? '') : relations) ?? ROLES.related;
  return (role === ROLES.preload && ROLE_OF_DESTINATION.get(keyword('as'))) || role;
}

export function getAttributeRole(tag: Tokenizer, attribute: Attribute, keyword: Keyword): Role | undefined {
  const cell = (tag.foreign ? SVG_ROLES : HTML_ROLES)[getCellIndex(attribute.id, tag.element.id)]!;
  if (cell === 0) return undefined;
  const role = ROLE_LIST[cell - 1]!;
  if (role === ROLES.related) return getLinkElementRole(keyword);
  return role === ROLES.anchor && tag.attributeCount > 1 && tag.findAttribute('download') >= 0 ? ROLES.download : role;
}

/** The role of `attribute` on the HTML or SVG element `element`. `findKeyword` returns `undefined` for an absent attribute. */
export function getRoleByName(
  element: string,
  attribute: string,
  findKeyword: (attribute: string) => string | undefined,
): Role | undefined {
  const attributeId = ATTRIBUTE_IDS.get(attribute);
  if (attributeId === undefined) return undefined;
  const index = getCellIndex(attributeId, Math.max(0, ELEMENT_NAMES.indexOf(element)));
  const role = ROLE_LIST[(HTML_ROLES[index]! || SVG_ROLES[index]!) - 1];
  if (role === ROLES.related) return getLinkElementRole((name) => findKeyword(name) ?? '');
  return role === ROLES.anchor && findKeyword('download') !== undefined ? ROLES.download : role;
}

/** Whether the browser ignores the URL in the tag's attribute `name`. */
export function isNeverFetched(
  tag: { element: { name: string }; findAttribute(name: string): number },
  name: string,
  keyword: Keyword,
): boolean {
  if (name === 'xlink:href') return tag.findAttribute('href') >= 0;
  if (name !== 'src') return false;
  if (tag.element.name === 'iframe') return tag.findAttribute('srcdoc') >= 0;
  return tag.element.name === 'input' && tag.findAttribute('type') >= 0 && keyword('type') !== 'image';
}

const SOCIAL_TAG =
  /^(?:og:(?:url|(?:image|video|audio)(?::(?:secure_)?url)?)|twitter:(?:url|image(?::src)?|player(?::stream)?))$/;

export const isSocialTag = (keyword: Keyword): boolean =>
  SOCIAL_TAG.test(keyword('property')) || SOCIAL_TAG.test(keyword('name'));
