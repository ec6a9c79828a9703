// The file tree after a batch of moves, so that a link can be resolved in it before anything is written.
import { isWithin, getParentPath } from '../../fs/file-system.ts';
import { getLanguage } from '../../languages/registry.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { SettingsSource } from '../../site/configuration.ts';
import { findMount, type Site } from '../../site/site.ts';
import { File, Directory, FileTree, type Entry } from '../../fs/tree.ts';
import type { UrlPath } from '../../url/path.ts';
import { Workspace } from '../../resolver/workspace.ts';
import type { RouteList } from '../../hosting/route.ts';
import { isRedirectStatus, type RedirectRule } from '../../hosting/redirect-rule.ts';
import { getRedirectDestination } from '../../site/redirect-destinations.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { MoveBatch } from './move-batch.ts';
import { listPatternRoutes } from './pattern-routes.ts';
import { createPostMoveFileSystem } from './post-move-file-system.ts';

export const getSegmentsBetween = (directory: string, path: string): string[] =>
  path.slice(directory.length).split('/').filter(Boolean);

const getRealPath = (entry: Entry) => (entry instanceof File ? entry.real : entry).path;

/** The redirects from a URL to a file that moves to that URL. Each would become a loop. */
function listObsoleteRules(postMoveTree: PostMoveTree, site: Site, postMoveSite: Site): RedirectRule[] {
  return site.hosting.rules.filter((rule) => {
    const { pattern, sourceSpan, status, isConditional } = rule;
    if (!('paths' in pattern) || !sourceSpan || isConditional || !isRedirectStatus(status)) return false;
    const destination = getRedirectDestination(site, rule);
    const target = destination && getRouteTable(site).findTarget(destination.path)?.target;
    if (!(target instanceof File) || !postMoveTree.batch.movesPath(target.path)) return false;
    const table = getRouteTable(postMoveSite);
    return pattern.paths.some((path) =>
      postMoveTree.isSuccessor(table.findTarget(path.slice(1).split('/'))?.target, target),
    );
  });
}

export class PostMoveTree {
  readonly batch: MoveBatch;
  readonly #workspace: Workspace;
  readonly #tree: FileTree;
  #postMoveWorkspace: Workspace | undefined;
  readonly #documents = new Map<File, SourceDocument>();
  readonly #sites = new Map<Site, Site>();
  readonly #unpublishedPages = new Map<Site, Set<File>>();

  constructor(workspace: Workspace, batch: MoveBatch) {
    this.batch = batch;
    this.#workspace = workspace;
    const { tree } = workspace;
    const read = (path: string) => tree.getFileNode(path).buffer ?? tree.fileSystem.read(path);
    this.#tree = new FileTree(createPostMoveFileSystem({ ...tree.fileSystem, read, readShared: read }, batch));
  }

  /** The site that an entry of `site` is moved into, if that is another one. */
  findDestinationSite(site: Site, entry: Entry): Site | undefined {
    const { tree, sites } = this.#workspace;
    const movesWithSite = this.batch.movesPath(site.root.path) && site.root.contains(entry);
    if (movesWithSite || !this.batch.movesPath(entry.path)) return undefined;
    const destination = tree.getDirectoryNode(getParentPath(this.batch.getPathAfter(entry.path)));
    const directory = destination.getAncestors().find(({ path }) => tree.findEntry(path) instanceof Directory)!;
    const other = sites.getDirectorySite(directory);
    // A page's own links may show a root that its directory's do not.
    const isSame = other.root === site.root || other.root === sites.getDirectorySite(entry.parent!).root;
    return !isSame && findMount(other, directory) ? other : undefined;
  }

  /** The last segment of the address that `file` loses, which text may use in place of its name. */
  listVacatedUrlNames(file: File): string[] {
    const site = this.#workspace.sites.getDirectorySite(file.parent);
    if (site.index.includes(file.name)) return [file.parent.name];
    const table = getRouteTable(site);
    if (table.hasRoute(file)) return table.getAddress(file)!.filter(Boolean).slice(-1);
    return listPatternRoutes(site, file).flatMap(
      ({ segments }) => segments.findLast((segment) => typeof segment === 'string') ?? [],
    );
  }

  /** A workspace over the post-move tree, with the editor's unsaved text. Links in it are not edited yet. */
  getWorkspace(): Workspace {
    const { directories, editorSettings, flags } = this.#workspace.options;
    const relocate = (source: SettingsSource) => ({ ...source, directory: this.getDirectory(source.directory.path) });
    return (this.#postMoveWorkspace ??= new Workspace(this.#tree, {
      directories: directories.map(({ path }) => this.getDirectory(path)),
      editorSettings: editorSettings.map(relocate),
      flags: flags && relocate(flags),
    }));
  }

  /** The post-move entry of the pre-move `entry`. */
  getEntry(entry: Entry): Entry {
    const path = this.batch.getPathAfter(entry.path);
    return entry instanceof File ? this.#tree.getFileNode(path) : this.getDirectory(path);
  }

  /** Returns `undefined` if the pre-move source `file` is moved to a name that is no source's. */
  getDocument(file: File): SourceDocument | undefined {
    const movedFile = this.getEntry(file) as File;
    if (!this.#documents.has(file) && getLanguage(movedFile)) {
      this.#documents.set(file, new SourceDocument(this.getWorkspace(), movedFile));
    }
    return this.#documents.get(file);
  }

  getDirectory(path: string): Directory {
    return this.#tree.getDirectoryNode(path);
  }

  /** Whether the post-move entry `found` is the pre-move entry `target`. */
  isSuccessor(found: Entry | undefined, target: Entry): boolean {
    return found !== undefined && getRealPath(found) === this.batch.getPathAfter(getRealPath(target));
  }

  /** `site` over the post-move tree. A served directory that moves stays served, and a rule that would loop is gone. */
  getSite(site: Site): Site {
    if (!this.#sites.has(site)) {
      const mounts = site.mounts.map(({ prefix, directory }) => ({
        prefix,
        directory: this.getEntry(directory) as Directory,
      }));
      let routes: RouteList | undefined;
      const routeList = site.routeList && { get: () => (routes ??= this.#listRoutes(site)) };
      const movedSite = { ...site, mounts, routeList };
      const obsoleteRules = new Set(listObsoleteRules(this, site, movedSite));
      const rules = site.hosting.rules.filter((rule) => !obsoleteRules.has(rule));
      this.#sites.set(site, obsoleteRules.size > 0 ? { ...movedSite, hosting: { ...site.hosting, rules } } : movedSite);
    }
    return this.#sites.get(site)!;
  }

  #listRoutes(site: Site): RouteList | undefined {
    const routeList = site.routeList!.get();
    const { directory: projectDirectory, frameworks } = site.project!;
    const directories = [projectDirectory, ...site.mounts.map(({ directory }) => directory)];
    if (!routeList) return undefined;
    if (!directories.some(({ path }) => this.batch.movesPath(path))) {
      const movedSite = directories
        .map((directory) => this.getWorkspace().sites.getDirectorySite(this.getEntry(directory) as Directory))
        .find(
          ({ project }) =>
            project?.directory.path === projectDirectory.path &&
            project.frameworks[0]!.framework === frameworks[0]!.framework,
        );
      if (movedSite) return movedSite.routeList?.get();
    }
    // The user updates the configuration of a directory that moves as a whole, so its routes keep their URLs.
    const routes = routeList.routes.map((route) => ({
      ...route,
      source: route.source && (this.getEntry(route.source) as File),
    }));
    return { ...routeList, routes };
  }

  /** The post-move address of the pre-move `file`. Returns `undefined` if `site` will not serve it. */
  getAddress(site: Site, file: File): UrlPath | undefined {
    return getRouteTable(this.getSite(site)).getAddress(this.getEntry(file) as File);
  }

  /** As `getAddress`, but returns `undefined` unless a framework routes the file. */
  getRouteAddress(site: Site, file: File): UrlPath | undefined {
    return getRouteTable(this.getSite(site)).hasRoute(this.getEntry(file) as File)
      ? this.getAddress(site, file)
      : undefined;
  }

  /** The pages of `site` that do not move, and lose their routes because another page does: its translations, for example. */
  getUnpublishedPages(site: Site): Set<File> {
    if (!this.#unpublishedPages.has(site)) {
      const pages =
        getRouteTable(site)
          .getRouteList()
          ?.routes.flatMap(({ source }) => source ?? []) ?? [];
      const isMoved = ({ path }: File) => this.batch.movesPath(path);
      const losesRoute = (page: File) =>
        !isMoved(page) && getRouteTable(site).hasRoute(page) && !this.getRouteAddress(site, page);
      this.#unpublishedPages.set(site, new Set(pages.some(isMoved) ? pages.filter(losesRoute) : []));
    }
    return this.#unpublishedPages.get(site)!;
  }

  /** The URL path at which the post-move `filePath` is served, under `prefix` if possible. */
  getUrlPath(site: Site, filePath: string, prefix?: UrlPath): string[] | undefined {
    const mounts = this.getSite(site)
      .mounts.filter(({ directory }) => isWithin(filePath, directory.path))
      .sort((a, b) => b.directory.depth - a.directory.depth);
    const mount = mounts.find((other) => other.prefix.join('/') === prefix?.join('/')) ?? mounts[0];
    return mount && [...mount.prefix, ...getSegmentsBetween(mount.directory.path, filePath)];
  }
}
