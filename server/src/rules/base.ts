// Problems that a <base> element causes.
import { hasUrl } from '../site/site.ts';
import { Directory } from '../fs/tree.ts';
import { getAttributeSpan, createRemovalEdit, findTagAt } from '../languages/html/elements.ts';
import { BEFORE_BASE, HAS_BASE, LITERAL } from '../languages/records.ts';
import { getLanguage } from '../languages/registry.ts';
import { ROLES } from '../languages/roles.ts';
import type { Edit } from '../text/splice.ts';
import { formatUrl } from '../url/display.ts';
import { decodePath, startsWith } from '../url/path.ts';
import { splitLink } from '../url/format-link.ts';
import type { Base } from '../resolver/base.ts';
import type { Link } from '../resolver/link.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import { rewriteUrlPath } from '../resolver/rewrite.ts';
import { formatDestination, createRewriteFix, type Fix, type LinkRule, type DocumentRule } from './rule.ts';
import { getRouteTable } from '../site/route-table.ts';

/** Whether `link` resolves to different URLs against the bases `from` and `to`. */
export function isMovedBetween(link: Link, from: Base, to: Base): boolean {
  if (link.writing !== LITERAL || link.role.ignoresBase || (link.pathId === 0 && !link.role.navigates)) return false;
  return URL.parse(link.reference.text, from.href)?.href !== URL.parse(link.reference.text, to.href)?.href;
}

/** The edit that keeps a link's URL when its base changes. */
function createRebaseEdits(link: Link, from: Base, to: Base): Edit[] {
  const { reference } = link;
  // The URL would be the same, but with an excess `../`.
  const exceedsRoot =
    link.writing === LITERAL && !link.role.ignoresBase && reference.parentCount >= (to.path?.length ?? Infinity);
  const url = (exceedsRoot || isMovedBetween(link, from, to)) && URL.parse(link.text, from.href);
  if (!url) return [];
  const base = new URL(to.href);
  if (url.origin !== base.origin) return [link.rewrite(url.href)];
  const { path, suffix } = splitLink(link.text);
  const text = path + (reference.pathless ? url.search + url.hash : suffix);
  return [link.rewrite(rewriteUrlPath(link, text, decodePath(url.pathname), decodePath(base.pathname))!)];
}

/** A link under a base on another host can name a page of this site only by the site's URL. */
const canLinkToSite = ({ base, site }: SourceDocument) => base!.path !== undefined || hasUrl(site);

/** Removes the element, or only its `href` if it has other attributes. */
function createRemoveHrefEdit(element: Link): Edit {
  const { text, file } = element.document;
  const tag = findTagAt(text.bytes, getLanguage(file)!.markup, element.start)!;
  if (tag.attributeCount === 1) return createRemovalEdit(text, tag);
  return { ...getAttributeSpan(text.bytes, tag, tag.findAttribute('href')), text: '' };
}

const isBareFragment = (link: Link) => link.pathId === 0 && link.fragment !== undefined;

function createRemoveBaseFix(document: SourceDocument): Fix[] {
  const elements = document.listLinksByRole(ROLES.base);
  const moved = document.listLinks().filter((link) => !(link.bits & BEFORE_BASE) && !isBareFragment(link));
  // A link that is never edited could not keep its target.
  if (elements.length === 0 || moved.some((link) => link.writing !== LITERAL && link.reference.form === 'relative')) {
    return [];
  }
  const edits = moved.flatMap((link) => createRebaseEdits(link, document.base!, document.placement.address!));
  return [
    { title: 'Remove <base>, and keep every other target', edits: [...elements.map(createRemoveHrefEdit), ...edits] },
  ];
}

export const baseMovesFragment: LinkRule = {
  code: 'base-moves-fragment',
  title: 'The base sends a same-page link to another page',
  defaultLevel: 'warning',
  kind: 'broken',
  check: (linkCheck) => `<base> sends this link to another page: ${formatDestination(linkCheck)}`,
  fixes({ link }) {
    const { document } = link;
    const { address } = document.placement;
    const edits = canLinkToSite(document) ? createRebaseEdits(link, address!, document.base!) : [];
    return [
      ...(edits.length > 0 ? [{ title: "Write the page's own path", edits }] : []),
      ...createRemoveBaseFix(document),
    ];
  },
};

const listBaseElements = (document: SourceDocument) =>
  document.scan.traits & HAS_BASE ? document.listLinksByRole(ROLES.base) : [];
const locateLink = (link: Link) => ({ start: link.start, end: link.end, link });

export const baseDuplicate: DocumentRule = {
  code: 'base-duplicate',
  title: 'More than one base',
  defaultLevel: 'warning',
  kind: 'document',
  check: (document) =>
    listBaseElements(document)
      .slice(1)
      .map((link) => ({
        ...locateLink(link),
        message: 'Only the first <base href> applies; this one is ignored',
        fixes: () => [{ title: 'Remove this <base href>', edits: [createRemoveHrefEdit(link)] }],
      })),
};

function createMoveUpFix(element: Link, earlier: Link[]): Fix[] {
  const { document } = element;
  const { text, file } = document;
  if (!canLinkToSite(document)) return [];
  const tag = findTagAt(text.bytes, getLanguage(file)!.markup, element.start)!;
  const { start } = findTagAt(text.bytes, getLanguage(file)!.markup, earlier[0]!.start)!;
  const indent = text.slice({ start: text.getLineSpan(text.toPosition(start).line).start, end: start });
  const insertion = {
    start,
    end: start,
    text: text.slice(tag) + (indent.trim() === '' ? text.lineBreak + indent : ''),
  };
  const edits = earlier.flatMap((link) => createRebaseEdits(link, document.placement.address!, document.base!));
  const title = "Move <base> up, and keep the earlier links' targets";
  return [{ title, edits: [insertion, ...edits, createRemovalEdit(text, tag)] }];
}

export const baseLate: DocumentRule = {
  code: 'base-late',
  title: 'Base after a link that it would move',
  defaultLevel: 'warning',
  kind: 'document',
  check(document) {
    const [element] = listBaseElements(document);
    const { address } = document.placement;
    if (!element || !address || !document.base) return [];
    const earlier = document
      .listLinksBetween(0, element.start)
      .filter((link) => link.bits & BEFORE_BASE && isMovedBetween(link, address, document.base!));
    if (earlier.length === 0) return [];
    const message = `<base> comes too late for ${earlier[0]!.displayText}, which has already loaded from the page's own address`;
    return [{ ...locateLink(element), message, fixes: () => createMoveUpFix(element, earlier) }];
  },
};

function namesDirectory({ site, base }: SourceDocument): boolean {
  const path = base?.element && base.path;
  if (!path || path.at(-1) === '' || getRouteTable(site).findTarget(path)?.added === 'nothing') return false;
  return site.mounts.some(
    ({ prefix, directory }) =>
      startsWith(path, prefix) && directory.find(path.slice(prefix.length)) instanceof Directory,
  );
}

export const baseNoSlash: DocumentRule = {
  code: 'base-no-slash',
  title: 'Base that names a directory without its final slash',
  defaultLevel: 'warning',
  kind: 'document',
  check(document) {
    const [element] = listBaseElements(document);
    if (element?.writing !== LITERAL || element.reference.pathless || !namesDirectory(document)) return [];
    const { origin, path, suffix } = splitLink(element.text);
    const parent = formatUrl(new URL('.', document.base!.href).href);
    const message = `The base names a directory but has no final slash, so relative links are resolved against ${parent}`;
    return [
      {
        ...locateLink(element),
        message,
        fixes: () => createRewriteFix(element, `${origin}${path}/${suffix}`, 'Add the slash'),
      },
    ];
  },
};

export const baseTarget: DocumentRule = {
  code: 'base-target',
  title: 'Base that opens every link in a new tab',
  defaultLevel: 'hint',
  kind: 'document',
  check: (document) =>
    (document.scan.extras?.baseTargets ?? [])
      .filter((span) => document.text.slice(span).toLowerCase() === '_blank')
      .map((span) => ({
        ...span,
        message: 'Every link of this page opens a new tab, with no indication to the visitor',
      })),
};
