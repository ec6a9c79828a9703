import { encodePath, type UrlPath } from '../url/path.ts';
import { NO_ORIGIN } from '../url/reference.ts';
import type { Configuration } from './configuration.ts';
import { joinPath } from '../fs/file-system.ts';
import type { HostingConfig, HostingProvider, ServedSite } from '../hosting/provider.ts';
import type { Project } from '../frameworks/project.ts';
import type { UrlStyle } from '../hosting/url-style.ts';
import type { RouteList } from '../hosting/route.ts';
import type { Directory, File } from '../fs/tree.ts';
import { findInnermostMount } from './mount-index.ts';

export const DEFAULT_INDEX = ['index.html', 'index.htm', 'index.php', 'index.xhtml', 'index.shtml'];

/** A directory, and the path that it is served at. */
export interface Mount {
  prefix: UrlPath;
  directory: Directory;
}

/** A site's hosting provider, and what it read in the site. */
export interface Hosting extends Omit<HostingConfig, 'urlStyle'>, ServedSite {
  provider: HostingProvider;
  configFile: File | undefined;
}

/** The inputs of a `RouteTable`. */
export interface ServerConfig {
  /** In the order in which they are tried. Their prefixes include the subpath. */
  mounts: Mount[];
  subpath: UrlPath;
  index: string[];
  urlStyle: UrlStyle;
  /** Its files may replace `index`, unless that is configured. */
  hosting?: Hosting;
  configuration?: Pick<Configuration, 'index'>;
  /** The routes of the site's framework, listed on the first call. */
  routeList?: { get(): RouteList | undefined } | undefined;
}

/** A root directory, and how it is served. */
export interface Site extends ServerConfig {
  root: Directory;
  /** Nothing states or confirms `root`. */
  isRootAssumed: boolean;
  origin: string;
  /** The origin is the site's own, but no setting says so. */
  urlIsInferred: boolean;
  hosting: Hosting;
  routed: boolean;
  aliases: [prefix: string, Directory][];
  /** The project whose own directories these are. */
  project: Project | undefined;
  /** The project whose build may yet make files that this site links to. */
  builder: Project | undefined;
  configuration: Configuration;
  /** What was inferred or set, and from what. */
  evidence: Partial<Record<'root' | 'subpath' | 'url' | 'host' | 'routed', string>>;
}

export const hasUrl = (site: Site): boolean => site.origin !== NO_ORIGIN;

export const getSiteUrl = (site: Site): string | undefined =>
  hasUrl(site) ? site.origin + encodePath([...site.subpath, '']) : undefined;

const stripWww = (host: string) => (host.startsWith('www.') ? host.slice(4) : host);

/** `http:` and the other `www.` form lead to the same site. */
export function isSiteHostname(site: Site, url: URL): boolean {
  if (url.protocol !== 'https:' && url.protocol !== 'http:') return false;
  return stripWww(url.host) === stripWww(site.origin.slice(site.origin.indexOf('//') + 2));
}

/** The innermost mount that holds a directory. */
export function findMount({ mounts }: ServerConfig, directory: Directory): Mount | undefined {
  return findInnermostMount(mounts, directory);
}

/** Returns the file path that `path` names in `mount`, whether or not it exists. */
export const toFilePath = (mount: Mount, path: UrlPath): string =>
  joinPath(mount.directory.path, path.slice(mount.prefix.length));

export const getSiteDirectory = (site: Site): Directory => site.project?.directory ?? site.root;
