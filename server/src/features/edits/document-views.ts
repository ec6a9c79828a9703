// One text may be read from several bases: through a symbolic link to its file or directory, or as an include.
import { Directory, type File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { Base } from '../../resolver/base.ts';
import { findIncluders } from '../../resolver/includes.ts';
import { SourceDocument, type Placement } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { getRouteTable } from '../../site/route-table.ts';
import { getIncluderBases } from '../../resolver/includer-bases.ts';

/** A source as it is read from one base. Its links have the same indexes as those of the source. */
export interface DocumentView {
  document: SourceDocument;
  /** Set if the source is reached through `symbolicLink`, which points to `target`. */
  directoryLink?: { symbolicLink: File; target: Directory };
}

class RebasedDocument extends SourceDocument {
  readonly #address: Base;

  constructor({ workspace, file }: SourceDocument, address: Base) {
    super(workspace, file);
    this.#address = address;
  }

  override get placement(): Placement {
    return { address: this.#address, reason: undefined, isOutside: false };
  }
}

function listDirectoryLinkViews(document: SourceDocument, symbolicLinks: Map<unknown, File[]>): DocumentView[] {
  const { file, site } = document;
  return [...file.parent.getAncestors()].flatMap((target) =>
    (symbolicLinks.get(target) ?? []).flatMap((symbolicLink) => {
      // A link to one of its own ancestors creates infinitely many addresses, and no site publishes them.
      const linkPath = target.contains(symbolicLink) ? undefined : getRouteTable(site).getAddress(symbolicLink);
      if (!linkPath) return [];
      const address = new Base(site, file, [...linkPath, ...target.getSegmentsTo(file)]);
      return [{ document: new RebasedDocument(document, address), directoryLink: { symbolicLink, target } }];
    }),
  );
}

/** Whether the source's relative links are resolved against the pages that include it. */
export const isIncluded = (document: SourceDocument): boolean =>
  !document.placement.address && !document.placement.isOutside && getIncluderBases(document).bases.length > 0;

function listIncluderBases(document: SourceDocument, getGroupKey: ((includer: File) => string) | undefined): Base[] {
  const { workspace, site } = document;
  if (!getGroupKey) return getIncluderBases(document).bases;
  const bases = new Map<string, Base>();
  const addBase = (base: Base) =>
    bases.set(`${base.element?.text}\0${base.file.parent.path}\0${getGroupKey(base.file)}`, base);
  getIncluderBases(document).bases.forEach(addBase);
  const partials = new Set([document.file]);
  for (const partial of partials) {
    for (const includer of findIncluders(partial, site, workspace)) {
      const { base } = new SourceDocument(workspace, includer);
      if (base) addBase(base);
      else partials.add(includer);
    }
  }
  return [...bases.values()];
}

/**
 * Returns a function that lists the views of a source other than the source itself. For most sources there is none.
 * Call it after the workspace's directories are listed, because only a listing reveals a symbolic link.
 * The includers of one directory share a view, unless `getGroupKey` tells them apart.
 */
export function createViewLookup(
  workspace: Workspace,
  getGroupKey?: (includer: File) => string,
): (document: SourceDocument) => DocumentView[] {
  const symbolicLinks = Map.groupBy(
    workspace.tree.symbolicLinks.values().filter(({ path }) => workspace.containsPath(path)),
    (link) => {
      const entry = link.parent.entries.get(link.name);
      const targetFile = link.real === link ? undefined : link.real;
      return entry instanceof Directory ? entry : targetFile;
    },
  );
  const listIncluderViews = (document: SourceDocument): DocumentView[] =>
    isIncluded(document)
      ? listIncluderBases(document, getGroupKey).map((base) => ({ document: new RebasedDocument(document, base) }))
      : [];

  return (document) => {
    if (symbolicLinks.size === 0) return listIncluderViews(document);
    const aliases = (symbolicLinks.get(document.file) ?? [])
      .filter((link) => getLanguage(link) === document.language)
      .map((link) => new SourceDocument(workspace, link));
    return [
      ...aliases.filter((alias) => !isIncluded(alias)).map((alias) => ({ document: alias })),
      ...[document, ...aliases].flatMap(listIncluderViews),
      ...(isIncluded(document) ? [] : listDirectoryLinkViews(document, symbolicLinks)),
    ];
  };
}
