import type { Site } from '../site/site.ts';
import type { Directory } from '../fs/tree.ts';
import { LINK_BITS, LINK_PATH, LINK_SIZE, USAGE_MASK } from '../languages/records.ts';
import { growArray } from '../text/string-table.ts';
import type { SourceDocument } from './source-document.ts';
import type { Resolution } from './resolution.ts';
import { resolveLink } from './resolve.ts';
import type { Dependency } from '../query/query-cache.ts';

/** The resolution of one path in one usage, shared by the sources of a directory. `data` belongs to the cache's owner. */
export interface CachedResolution<Data> {
  readonly path: number;
  readonly usage: number;
  readonly resolution: Resolution;
  /** Set if the resolution is valid for one document owner, as that of `#id` is. */
  readonly document: SourceDocument | undefined;
  readonly next: CachedResolution<Data> | undefined;
  readonly data: Data;
  /** What the resolution and `data` were derived from, if reads are being recorded. */
  readonly reads: Set<Dependency> | undefined;
}

/** Maps `pathId` to an index into `#entries`. Never cleared: a lookup is a miss if `#entries[index].path !== pathId`. */
let entryIndexes = new Int32Array(0);

/** Resolves each path once per directory, during one pass over sources in directory order. */
export class ResolutionCache<Data> {
  readonly #createData: (resolution: Resolution, document: SourceDocument) => Data;
  #entries: CachedResolution<Data>[] = [];
  #document: SourceDocument | undefined;
  #context: { directory: Directory; site: Site; key: string } | undefined;

  constructor(createData: (resolution: Resolution, document: SourceDocument) => Data) {
    this.#createData = createData;
  }

  enterDocument(document: SourceDocument): void {
    const { size } = document.workspace.strings;
    if (entryIndexes.length < size) entryIndexes = growArray(entryIndexes, 2 * size);
    const key = document.contextKey;
    const context = this.#context;
    if (context?.directory !== document.file.parent || context.site !== document.site || context.key !== key) {
      this.#context = { directory: document.file.parent, site: document.site, key };
      this.#entries = [];
    }
    this.#document = document;
  }

  /** Returns the entry for the link at `index` of the document last entered. */
  getEntry(index: number): CachedResolution<Data> {
    const document = this.#document!;
    const { links } = document.scan;
    const path = links[index * LINK_SIZE + LINK_PATH]!;
    const usage = links[index * LINK_SIZE + LINK_BITS]! & USAGE_MASK;
    const entryIndex = entryIndexes[path]!;
    let first = entryIndex < this.#entries.length ? this.#entries[entryIndex] : undefined;
    if (first?.path !== path) first = undefined;
    for (let entry = first; entry !== undefined; entry = entry.next) {
      if (entry.usage === usage && (entry.document === undefined || entry.document === document)) return entry;
    }
    return this.#add(document, index, usage, first);
  }

  #add(
    document: SourceDocument,
    index: number,
    usage: number,
    first: CachedResolution<Data> | undefined,
  ): CachedResolution<Data> {
    const link = document.getLink(index);
    const { queries } = document.workspace.tree;
    const reads = queries.isTrackingReads ? new Set<Dependency>() : undefined;
    const resolution = reads ? queries.captureReads(reads, () => resolveLink(link)) : resolveLink(link);
    const owner = link.reference.pathless ? document : undefined;
    const next = first?.document === owner ? first : undefined;
    const entry = {
      path: link.pathId,
      usage,
      resolution,
      document: owner,
      next,
      data: this.#createData(resolution, document),
      reads,
    };
    if (first) this.#entries[entryIndexes[link.pathId]!] = entry;
    else entryIndexes[link.pathId] = this.#entries.push(entry) - 1;
    return entry;
  }
}
