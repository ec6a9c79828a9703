// The link or id at an offset.
import { File } from '../../fs/tree.ts';
import { countIds, getIdName, getIdSpan } from '../../languages/ids.ts';
import { ID_SIZE } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { getFragmentTarget } from '../../resolver/markdown/fragments.ts';
import type { Span } from '../../text/span.ts';
import type { LinkCheck } from '../../resolver/check-link.ts';
import type { Link } from '../../resolver/link.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { namesPackage } from '../../resolver/script-imports.ts';
import { SourceDocument } from '../../resolver/source-document.ts';

export interface Id extends Span {
  document: SourceDocument;
  /** Interned. */
  name: number;
}

export const findLinkAt = (document: SourceDocument, offset: number): Link | undefined =>
  document
    .listLinksBetween(offset, offset)
    .find((link) => !(link.role.scriptImport && namesPackage(resolveLink(link))));

export const getId = (document: SourceDocument, index: number): Id => ({
  document,
  name: getIdName(document.scan, index),
  ...getIdSpan(document.scan, index),
});

export function findIdAt(document: SourceDocument, offset: number): Id | undefined {
  let index = countIds(document.scan) - 1;
  while (index >= 0 && document.scan.ids[index * ID_SIZE + 1]! > offset) index--;
  const id = index < 0 ? undefined : getId(document, index);
  return id && offset <= id.end ? id : undefined;
}

/** The page that a link leads to. */
export function getTargetDocument({ link, resolution }: LinkCheck): SourceDocument | undefined {
  const target = getFragmentTarget(link, resolution);
  if (!(target instanceof File) || !getLanguage(target)?.hasAnchors) return undefined;
  return target === link.document.file
    ? link.document
    : new SourceDocument(
        link.document.workspace,
        getLanguage(target.real) === getLanguage(target) ? target.real : target,
      );
}

/** The id that a link leads to. */
export function getTargetId(linkCheck: LinkCheck): Id | undefined {
  const index = linkCheck.fragment?.id ?? -1;
  return index < 0 ? undefined : getId(getTargetDocument(linkCheck)!, index);
}
