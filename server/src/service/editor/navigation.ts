// Definition, references and document links.
import { createLinkLister } from '../../features/list-links.ts';
import { getDefinition } from '../../features/navigation/definition.ts';
import { findReferences, type ReferrerLookup } from '../../features/navigation/references.ts';
import { findIdAt, findLinkAt, type Id } from '../../features/navigation/symbols.ts';
import { File } from '../../fs/tree.ts';
import { Link } from '../../resolver/link.ts';
import type { EditorService } from './editor-service.ts';
import { FILE_START, type FilePosition, type FileRange, type Range } from './results.ts';

export const createReferrerLookup =
  ({ incrementalChecker }: EditorService): ReferrerLookup =>
  (file) =>
    incrementalChecker.getReferrers(file);

export const toFileRange = (symbol: Link | Id): FileRange => ({
  path: symbol.document.file.path,
  range: symbol.document.text.toRange(symbol),
});

export function findSymbol(service: EditorService, at: FilePosition): Link | Id | undefined {
  const cursor = service.findCursor(at);
  return cursor && (findLinkAt(cursor.document, cursor.offset) ?? findIdAt(cursor.document, cursor.offset));
}

export function findDefinition(
  service: EditorService,
  at: FilePosition,
): { linkRange: Range; target: FileRange } | undefined {
  const link = findSymbol(service, at);
  const definition = link instanceof Link ? getDefinition(link) : undefined;
  if (!link || !definition) return undefined;
  return {
    linkRange: toFileRange(link).range,
    target: { path: definition.file.path, range: definition.range ?? FILE_START },
  };
}

/** Requires a complete index. Returns `undefined` if there is no link or id at `at`. */
export function listReferences(
  service: EditorService,
  at: FilePosition,
  includeDeclaration: boolean,
): FileRange[] | undefined {
  const symbol = findSymbol(service, at);
  if (!symbol) return undefined;
  const { id, links } = findReferences(symbol, createReferrerLookup(service));
  return (id && includeDeclaration ? [id, ...links] : links).map(toFileRange);
}

/** `targetPath` is `undefined` for a link to a position, which takes a read of the target: see `findDefinition`. */
export function listDocumentLinks(service: EditorService, path: string): { range: Range; targetPath?: string }[] {
  const document = service.findDocument(path);
  return (document ? createLinkLister()(document) : []).flatMap(({ link, resolution: { target }, fragment }) => {
    if (!(target instanceof File) || (link.pathId === 0 && !fragment)) return [];
    const hasPosition = fragment !== undefined && (fragment.id >= 0 || fragment.passage !== undefined);
    return [{ range: toFileRange(link).range, targetPath: hasPosition ? undefined : target.path }];
  });
}
