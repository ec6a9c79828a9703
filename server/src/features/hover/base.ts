// The base that a link is resolved against, and the effect of a <base>.
import { formatCount } from '../../../../shared/wording.ts';
import { isMovedBetween } from '../../rules/base.ts';
import { BEFORE_BASE } from '../../languages/records.ts';
import { formatUrl } from '../../url/display.ts';
import type { Base } from '../../resolver/base.ts';
import type { LinkCheck } from '../../resolver/check-link.ts';
import type { Link } from '../../resolver/link.ts';
import { getDisplayPath } from '../list-sites.ts';
import { formatCode, joinParts, formatField, type Line } from './markdown.ts';

const MAX_EXAMPLES = 3;

function formatBaseOrigin({ element, file }: Base, { document, bits }: Link): string {
  if (element) {
    const isOwn = element.document.file === document.file;
    const location = isOwn
      ? `on line ${document.text.toPosition(element.start).line + 1}`
      : `in ${formatCode(element.document.file.name)}`;
    return `from ${formatCode('<base href>')} ${location}`;
  }
  if (file !== document.file) return 'a page that includes this file';
  if (bits & BEFORE_BASE) return `this file's address, because ${formatCode('<base>')} comes later`;
  return document.placement.address ? "this file's address" : "the site's root";
}

/** Omitted if the resolved URL equals the base or does not depend on it. */
export function formatBase({ link, resolution: { base, lookupKind, mount } }: LinkCheck): Line {
  const { document, reference } = link;
  if (lookupKind !== 'url' && mount) {
    const { workspace } = document;
    if (!workspace.containsPath(mount.directory.path)) return undefined;
    return formatField('From', `the directory ${formatCode(getDisplayPath(workspace, mount.directory))}`);
  }
  if (!base || reference.hasHost || lookupKind === 'document') return undefined;
  return formatField('Base', joinParts([formatCode(formatUrl(base.href)), formatBaseOrigin(base, link)]));
}

export function formatBaseEffect(element: Link): Line {
  const { document } = element;
  const { base } = document;
  const { address } = document.placement;
  if (document.baseElement?.index !== element.index) {
    return formatField('Moves', `nothing: only the first ${formatCode('<base href>')} counts`);
  }
  if (!base || !address) return undefined;
  const moved = document
    .listLinks()
    .filter((link) => !(link.bits & BEFORE_BASE) && isMovedBetween(link, address, base));
  const fragments = moved.filter((link) => link.pathId === 0).length;
  const examples = [...new Set(moved.map((link) => link.displayText))]
    .slice(0, MAX_EXAMPLES)
    .map((link) => formatCode(link, 40));
  const facts = [
    `${moved.length} of this page's ${formatCount(document.linkCount - 1, 'link')}`,
    examples.join(', '),
    fragments > 0 && `${fragments} meant for this page itself`,
  ];
  return formatField('Moves', joinParts(facts));
}
