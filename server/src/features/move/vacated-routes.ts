// Indexes the URLs that moved pages lose, for the values to which a framework prepends a prefix that is not known.
import type { Directory, File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { UrlPath } from '../../url/path.ts';
import type { PostMoveTree } from './post-move-tree.ts';

/** Removes what the spellings of one page's URL differ in: the extension, `index` and the trailing slash. */
const normalizeSegments = (path: UrlPath): string[] =>
  path
    .join('/')
    .replace(/\.(?:html|md)$/, '')
    .replace(/(?:^|\/)index$/, '')
    .split('/')
    .filter(Boolean);

export class VacatedRoutes {
  /** The last segment of each URL, without its extension. */
  readonly names = new Set<string>();
  readonly #workspace: Workspace;
  /** Every suffix of each URL, by the directory of its project. */
  readonly #suffixesByProject = new Map<Directory | undefined, Set<string>>();

  constructor(workspace: Workspace, postMoveTree: PostMoveTree, movedFiles: File[]) {
    this.#workspace = workspace;
    for (const file of movedFiles) {
      const site = workspace.sites.getFileSite(file);
      const table = getRouteTable(site);
      if (!table.hasRoute(file)) continue;
      const address = table.getAddress(file)!;
      if (address.join('/') === postMoveTree.getAddress(site, file)?.join('/')) continue;
      const segments = normalizeSegments(address.slice(site.subpath.length));
      if (segments.length === 0) continue;
      const suffixes = this.#suffixesByProject.get(site.project?.directory) ?? new Set();
      this.#suffixesByProject.set(site.project?.directory, suffixes);
      for (const index of segments.keys()) suffixes.add(segments.slice(index).join('/'));
      this.names.add(segments.at(-1)!);
    }
  }

  /** Whether `path` is a suffix of a URL that the project of `file` loses. */
  hasSuffix(file: File, path: UrlPath): boolean {
    const { project } = this.#workspace.sites.getDirectorySite(file.parent);
    return this.#suffixesByProject.get(project?.directory)?.has(normalizeSegments(path).join('/')) ?? false;
  }
}
