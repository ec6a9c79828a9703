// The bases against which a partial's relative links are resolved: those of the pages that include it.
import type { File } from '../fs/tree.ts';
import { getRouteTable } from '../site/route-table.ts';
import { Base } from './base.ts';
import { findIncluders } from './includes.ts';
import { isWholeDocument } from './partials.ts';
import { SourceDocument } from './source-document.ts';
import type { Workspace } from './workspace.ts';

export interface IncluderBases {
  bases: Base[];
  /** The partial is not included, or is also included by a page whose address is not known. */
  isOpen: boolean;
}

/** The direct includers of one file, reduced to what differs between them. */
interface IncluderSummary {
  /** One page for each distinct base. */
  pagesByBase: Map<string, File>;
  /** The includers that have no base and are included in turn. */
  partials: File[];
  isOpen: boolean;
}

const MAX_INCLUDE_DEPTH = 8;

const getBaseKey = (base: Base) => (base.element ? base.href : base.file.parent.path);

/** A query of its own, so that an edit to one of many including pages recomputes only this. */
function readBaseKey(file: File, workspace: Workspace): string | undefined {
  const { base } = new SourceDocument(workspace, file);
  return base && getBaseKey(base);
}

const listIncluders = (file: File, workspace: Workspace) =>
  findIncluders(file, workspace.sites.getFileSite(file), workspace);

function summarizeIncluders(file: File, workspace: Workspace): IncluderSummary {
  const includers = listIncluders(file, workspace);
  const summary: IncluderSummary = { pagesByBase: new Map(), partials: [], isOpen: includers.length === 0 };
  for (const includer of includers) {
    const key = workspace.query(readBaseKey, includer);
    if (key !== undefined) summary.pagesByBase.set(key, includer);
    else if (listIncluders(includer, workspace).length > 0) summary.partials.push(includer);
    else summary.isOpen = true;
  }
  return summary;
}

/** An included file that is a whole document may also be visited at its own address. */
function getOwnBase(file: File, workspace: Workspace): Base | undefined {
  const site = workspace.sites.getFileSite(file);
  const isVisited = isWholeDocument(workspace.getAnchorScan(file).traits) && listIncluders(file, workspace).length > 0;
  const address = isVisited ? getRouteTable(site).getAddress(file) : undefined;
  return address && new Base(site, file, address);
}

function collectIncluderBases(file: File, workspace: Workspace): IncluderBases {
  const bases = new Map<string, Base>();
  const depths = new Map([[file, 0]]);
  let isOpen = false;
  for (const [partial, depth] of depths) {
    const summary = workspace.query(summarizeIncluders, partial);
    const ownBase = getOwnBase(partial, workspace);
    if (ownBase) bases.set(getBaseKey(ownBase), ownBase);
    for (const [key, page] of summary.pagesByBase) {
      if (!bases.has(key)) bases.set(key, new SourceDocument(workspace, page).base!);
    }
    const unvisited = summary.partials.filter((includer) => !depths.has(includer));
    isOpen ||= summary.isOpen || (depth === MAX_INCLUDE_DEPTH && unvisited.length > 0);
    if (depth < MAX_INCLUDE_DEPTH) for (const includer of unvisited) depths.set(includer, depth + 1);
  }
  return { bases: [...bases.values()], isOpen };
}

export const getIncluderBases = ({ file, workspace }: SourceDocument): IncluderBases =>
  workspace.query(collectIncluderBases, file);
