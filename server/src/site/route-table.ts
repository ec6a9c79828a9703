// The only mapping between URL paths and files. follow-rules.ts adds redirects and rewrites on top of it.
import { Directory, File, type Entry } from '../fs/tree.ts';
import type { Route, RouteList } from '../hosting/route.ts';
import { LISTING_INDEX } from '../hosting/url-style.ts';
import { startsWith, type UrlPath } from '../url/path.ts';
import { matchUrlForms, toAddress, type FormMatch } from './match-url-forms.ts';
import { getRouteIndex, type RouteIndex } from './route-index.ts';
import { findMount, type Mount, type ServerConfig } from './site.ts';
import { selectMounts } from './mount-index.ts';

export interface RouteMatch extends FormMatch<Entry | undefined> {
  /** A directory where the server lists it, and `undefined` for a route with no source file. */
  target: Entry | undefined;
  /** Exactly one of `mount` and `route` is set. */
  mount?: Mount;
  route?: Route;
}

/** Holds no state, so it is always current. A move builds a second table from mounts in the post-move tree. */
export class RouteTable {
  readonly config: ServerConfig;

  constructor(config: ServerConfig) {
    this.config = config;
  }

  /** The framework's routes, listed on first use. `undefined` if the site has no framework that lists them. */
  getRouteList(): RouteList | undefined {
    return this.config.routeList?.get();
  }

  getRouteIndex(): RouteIndex | undefined {
    const routeList = this.getRouteList();
    return routeList && getRouteIndex(routeList);
  }

  /** Whether the framework serves no page that this table lacks. */
  get isComplete(): boolean {
    return this.getRouteList()?.isComplete ?? false;
  }

  /** Returns what is served at `urlPath`, apart from redirect rules, or `undefined` if nothing is. */
  findTarget(urlPath: UrlPath): RouteMatch | undefined {
    const { urlStyle } = this.config;
    const match = this.#findUnnormalized(urlPath);
    const normalizedPath = urlStyle.normalizePath?.(match?.redirect ?? urlPath);
    const normalizedMatch = normalizedPath && (match ?? this.#findUnnormalized(normalizedPath));
    return normalizedMatch ? { ...normalizedMatch, redirect: normalizedPath } : match;
  }

  /** Returns the paths at which `file` is served with no redirect, its address first. */
  getUrlPaths(file: File): UrlPath[] {
    const routes = this.getRouteIndex()?.listRoutesOf(file) ?? [];
    if (routes.some(isAddress)) return routes.map(({ urlPath }) => this.#getRouteAddress(urlPath));
    const mount = findMount(this.config, file.parent);
    return mount ? [this.#getMountAddress(mount, file)] : [];
  }

  /**
   * A file may have an address in each locale. Returns the one with the longest common prefix with `urlPath`, and of
   * several such the shortest.
   */
  findNearestAddress(file: File, urlPath: UrlPath): UrlPath | undefined {
    const routes = this.getRouteIndex()?.listRoutesOf(file).filter(isAddress) ?? [];
    const mountedDirectory = findMount(this.config, file.parent)?.directory;
    const addresses =
      routes.length > 0
        ? routes.map((route) => this.#getRouteAddress(route.urlPath))
        : this.config.mounts
            .filter(({ directory }) => directory === mountedDirectory)
            .map((mount) => this.#getMountAddress(mount, file));
    const countCommonSegments = (address: UrlPath) =>
      [...address, undefined].findIndex((segment, index) => segment === undefined || segment !== urlPath[index]);
    return addresses.sort((a, b) => countCommonSegments(b) - countCommonSegments(a) || a.length - b.length)[0];
  }

  /** Whether a framework serves `file` at a route of its own. */
  hasRoute(file: File): boolean {
    return Boolean(this.getRouteIndex()?.listRoutesOf(file).length);
  }

  /** Returns `undefined` for a file that is not served. */
  getAddress(file: File): UrlPath | undefined {
    return this.getUrlPaths(file)[0];
  }

  /** Returns the address of the file whose path, with its name, is `filePath`, whether or not it exists. */
  toAddress(filePath: UrlPath): UrlPath {
    return toAddress(this.config.urlStyle, filePath);
  }

  /** Returns `directory` itself if the server lists it, and `undefined` if it serves nothing there. */
  findIndexPage(directory: Directory): Entry | undefined {
    const { index, configuration, hosting } = this.config;
    const names = (!configuration?.index && hosting?.provider.getIndexNames?.(directory, index, hosting)) || index;
    for (const name of names) {
      const entry = directory.entries.get(name);
      if (entry instanceof File) return entry;
    }
    return names.includes(LISTING_INDEX) ? directory : undefined;
  }

  /** `urlPath` starts with the prefix of `mount`. */
  findInMount(mount: Mount, urlPath: UrlPath): RouteMatch | undefined {
    const end = urlPath.at(-1) === '' ? urlPath.length - 1 : urlPath.length;
    let parent: Directory | undefined;
    let entry: Entry | undefined = mount.directory;
    for (let index = mount.prefix.length; index < end; index++) {
      if (!(entry instanceof Directory)) return undefined;
      parent = entry;
      entry = parent.entries.get(urlPath[index]!);
    }
    const match = matchUrlForms<Entry>(this.config.urlStyle, urlPath, {
      findFile(name) {
        const file = parent?.entries.get(name);
        return file instanceof File ? file : undefined;
      },
      findIndex: () => (entry instanceof Directory ? this.findIndexPage(entry) : undefined),
    });
    return match && { target: match.target, added: match.added, redirect: match.redirect, mount };
  }

  #getRouteAddress(sitePath: UrlPath): UrlPath {
    const path = [...this.config.subpath, ...sitePath];
    return this.config.urlStyle.normalizePath?.(path) ?? this.toAddress(path);
  }

  #getMountAddress({ prefix, directory }: Mount, file: File): UrlPath {
    return this.toAddress([...prefix, ...directory.getSegmentsTo(file)]);
  }

  #findUnnormalized(urlPath: UrlPath): RouteMatch | undefined {
    const { mounts, subpath, urlStyle } = this.config;
    const routeIndex = startsWith(urlPath, subpath) ? this.getRouteIndex() : undefined;
    const sitePath = routeIndex && toSitePath(urlPath, subpath);
    const staticMatch = routeIndex?.findStaticRoute(urlStyle, sitePath!);
    if (staticMatch) {
      const { target: route, added, redirect } = staticMatch;
      return { target: route.source, route, added, redirect: redirect && [...subpath, ...redirect] };
    }
    for (const mount of selectMounts(mounts, urlPath)) {
      const match = this.findInMount(mount, urlPath);
      // The source of a route is served at that route only, unless the route is a further copy.
      const isRouteSource = match?.target instanceof File && routeIndex?.listRoutesOf(match.target).some(isAddress);
      if (match && !isRouteSource) return match;
    }
    const route = routeIndex?.findPatternRoute(sitePath!);
    return route && { target: route.source, route, added: 'nothing', redirect: undefined };
  }
}

const isAddress = ({ isAlias }: { isAlias?: boolean }) => !isAlias;

/** Returns `urlPath`, which starts with `subpath`, relative to it. */
export const toSitePath = (urlPath: UrlPath, subpath: UrlPath): UrlPath =>
  urlPath.length > subpath.length ? urlPath.slice(subpath.length) : [''];

export const getRouteTable = (config: ServerConfig): RouteTable => new RouteTable(config);
