// The links that lead to a file, or to an id in it.
import { File } from '../../fs/tree.ts';
import { getIdName } from '../../languages/ids.ts';
import { LINK_FRAGMENT, LINK_SIZE, NO_FRAGMENT } from '../../languages/records.ts';
import { applyRedirectFragment, checkLink } from '../../resolver/check-link.ts';
import { getIdScan } from '../../resolver/fragments.ts';
import { Link } from '../../resolver/link.ts';
import { getFragmentTarget } from '../../resolver/markdown/fragments.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { ResolutionCache } from '../../resolver/resolution-cache.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { getTargetId, type Id } from './symbols.ts';

/** Returns the sources that may link to a file. */
export type ReferrerLookup = (file: File) => File[];

/** With `name`, only the links whose fragment finds the id of that interned name. */
export function findLinksTo(workspace: Workspace, referrers: ReferrerLookup, file: File, name?: number): Link[] {
  const resolver = new ResolutionCache(() => undefined);
  const leadsToName = new Map<number, boolean>();
  const found: Link[] = [];
  for (const source of referrers(file)) {
    const document = new SourceDocument(workspace, source);
    resolver.enterDocument(document);
    for (let index = 0, count = document.linkCount; index < count; index++) {
      const fragment = document.scan.links[index * LINK_SIZE + LINK_FRAGMENT]!;
      if (name !== undefined && (fragment === NO_FRAGMENT || leadsToName.get(fragment) === false)) continue;
      const { resolution } = resolver.getEntry(index);
      if (!resolution.target || (resolution.target !== file.parent && (resolution.target as File).real !== file.real)) {
        continue;
      }
      const link = document.getLink(index);
      if (resolution.target === file.parent && (name === undefined || getFragmentTarget(link, resolution) !== file)) {
        continue;
      }
      if (name === undefined) {
        // A lone fragment targets a position in its page, not to the file.
        if (link.pathId !== 0 || resolution.lookupKind !== 'document') found.push(link);
        continue;
      }
      if (applyRedirectFragment(link, resolution) !== link) continue;
      const result = checkLink(link, resolution).fragment;
      if (!result) continue;
      const matches = result.id >= 0 && getIdName(getIdScan(workspace, file)!, result.id) === name;
      if (link.role.expects !== 'font') leadsToName.set(fragment, matches);
      if (matches) found.push(link);
    }
  }
  return found;
}

export interface References {
  id: Id | undefined;
  links: Link[];
}

/** The id that `symbol` is or targets, and all links to it; with no id, the links to `symbol`'s target file. */
export function findReferences(symbol: Link | Id, referrers: ReferrerLookup): References {
  const { workspace } = symbol.document;
  if (!(symbol instanceof Link)) {
    return { id: symbol, links: findLinksTo(workspace, referrers, symbol.document.file, symbol.name) };
  }
  const linkCheck = checkLink(symbol);
  const id = getTargetId(linkCheck);
  if (id) return findReferences(id, referrers);
  const { target } = linkCheck.resolution;
  const isFound = target instanceof File && !linkCheck.fragment?.ruleId;
  return { id: undefined, links: isFound ? findLinksTo(workspace, referrers, target) : [] };
}
