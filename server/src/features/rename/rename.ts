// What F2 renames: an id, or the file that a link's path names.
import { getContentType } from '../../url/content-types.ts';
import { getBaseName, isWithin, getParentPath } from '../../fs/file-system.ts';
import { toFilePath } from '../../site/site.ts';
import { File, Directory, type Entry } from '../../fs/tree.ts';
import { unescapeBinary } from '../../text/escapes.ts';
import { findId } from '../../languages/ids.ts';
import type { Span } from '../../text/span.ts';
import { checkLink } from '../../resolver/check-link.ts';
import type { Link } from '../../resolver/link.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { UserError, type Move } from '../edits/change.ts';
import { findIdUses } from './id-uses.ts';
import { findIdAt, getId, findLinkAt, getTargetId, type Id } from '../navigation/symbols.ts';
import { findHeading } from './rename-heading.ts';

export type RenameTarget = Span & { placeholder: string } & ({ id: Id } | { link: Link });

const getIdText = (id: Id) => findHeading(id)?.source ?? id.document.workspace.strings.getText(id.name);

/** The source offset of the first match of `delimiters` in `link`, or the end of `link`. */
function findDelimiterOffset(link: Link, delimiters: RegExp): number {
  const { binary, toRaw } = unescapeBinary(
    link.document.text.bytes.toString('latin1', link.start, link.end),
    link.layers,
  );
  const index = binary.search(delimiters);
  return index < 0 ? link.end : link.start + toRaw(index);
}

/** An id where it is declared, or where an attribute or a selector of its page names it. */
function findIdUseAt(document: SourceDocument, offset: number): RenameTarget | undefined {
  const declared = findIdAt(document, offset);
  if (declared) return { start: declared.start, end: declared.end, placeholder: getIdText(declared), id: declared };
  if (!document.language.isMarkup) return undefined;
  const use = findIdUses(document).find(({ start, end }) => start <= offset && offset <= end);
  if (!use) return undefined;
  const index = findId(document.scan, document.workspace.strings.internText(use.name));
  return index < 0 ? undefined : { start: use.start, end: use.end, placeholder: use.name, id: getId(document, index) };
}

export function prepareRename(document: SourceDocument, offset: number): RenameTarget | undefined {
  const link = findLinkAt(document, offset);
  if (!link) return findIdUseAt(document, offset);
  const linkCheck = checkLink(link);
  const hash = findDelimiterOffset(link, /#/);
  if (hash < link.end && (offset > hash || link.reference.pathless)) {
    const id = getTargetId(linkCheck);
    if (!id) throw new UserError('This fragment leads to no id.');
    return { start: hash + 1, end: findDelimiterOffset(link, /:~:/), placeholder: getIdText(id), id };
  }
  const { target, lookupKind, rule } = linkCheck.resolution;
  if (!target || lookupKind === 'document' || lookupKind === 'package' || rule) {
    throw new UserError('This link names no file that can be renamed.');
  }
  return {
    start: link.start,
    end: findDelimiterOffset(link, /[?#]/),
    placeholder: link.reference.text.replace(/\?.*/s, ''),
    link,
  };
}

/** The entry to move and its new path, so that the link's target is at `namedPath`, whose last segment is `name`. */
function getMoveEnds({ target, added, path }: Resolution, namedPath: string, name: string): [Entry, string] {
  const entry = target!;
  const namesFile = name !== '' && getContentType(name) !== undefined;
  if (added === 'nothing' || namesFile || !(entry instanceof File)) {
    return [entry, name === '' && entry instanceof File ? `${namedPath}/${entry.name}` : namedPath];
  }
  // A clean URL or a module leaves out the extension, and a partial its underscore.
  const written = path!.findLast(Boolean) ?? '';
  const [, underscore, extension] = /^(_?).*?((?:\.\w+)?)$/s.exec(entry.name)!;
  const isByDirectory = added === 'index' || (added === 'module' && !entry.name.includes(written));
  if (isByDirectory) return [entry.parent, namedPath];
  if (name === '' && path!.at(-1) !== '') return [entry, `${namedPath}/${entry.name}`];
  const prefix = added === 'module' && !written.startsWith('_') && !name.startsWith('_') ? underscore : '';
  return [entry, `${getParentPath(namedPath)}/${prefix}${getBaseName(namedPath)}${extension}`];
}

/** The move after which `newPath` reaches the link's target. */
export function getRenameMove(link: Link, newPath: string): Move {
  const { workspace } = link.document;
  // Only the path is being renamed, so these are part of a name.
  const { mount, path } = resolveLink(link.cloneWithText(newPath.replace(/[#?]/g, encodeURIComponent)));
  if (!mount || !path || newPath === '') throw new UserError(`"${newPath}" is not a path in this site.`);
  const [entry, to] = getMoveEnds(resolveLink(link), toFilePath(mount, path), path.at(-1)!);
  if (isWithin(to, entry.path)) throw new UserError(`"${newPath}" is the current path, or lies inside it.`);
  // On a case-insensitive file system the new name resolves to the file itself, but a listing has only real names.
  const directory = workspace.tree.findEntry(getParentPath(to));
  const changesCaseOnly = to.toLowerCase() === entry.path.toLowerCase();
  const isTaken = changesCaseOnly
    ? directory instanceof Directory && directory.entries.has(getBaseName(to))
    : workspace.tree.findEntry(to);
  if (isTaken) throw new UserError(`"${newPath}" already exists.`);
  if (![entry.path, to].every((end) => workspace.containsPath(getParentPath(end)))) {
    throw new UserError('Only files inside the workspace can be renamed.');
  }
  return { from: entry.path, to };
}
