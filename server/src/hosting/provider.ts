// The interface of a hosting provider. To add one, write a file in providers/ and list it in registry.ts.
import type { HostName } from '../../../shared/settings.ts';
import type { ProjectFiles } from '../fs/project-files.ts';
import type { Directory, File } from '../fs/tree.ts';
import type { Language } from '../languages/language.ts';
import type { UrlPath } from '../url/path.ts';
import type { HostingReason } from './reasons.ts';
import type { RedirectRule } from './redirect-rule.ts';
import type { UrlStyle } from './url-style.ts';
import type { Insertion, NewRedirect, RedirectWriterContext } from './rule-edits.ts';

/** A site, as far as its provider reads it. */
export interface HostingContext {
  files: ProjectFiles;
  root: Directory;
  /** The nearest of the provider's `configFileNames`, at or above the root. */
  configFile: File | undefined;
  /** The directories that are served at the top of the site, and that of the project that builds it. */
  siteDirectories: Directory[];
  /** The `cleanUrls` setting, which overrides the provider's own. */
  cleanUrls: boolean | undefined;
  /** A framework or a generator builds the site, so its files are not published as they are. */
  isBuilt: boolean;
  /** Returns the export `name` of a script, evaluated statically. Computed parts are neither strings nor arrays. */
  readExport: (script: File, name: string) => unknown;
}

/** Plain data. */
export interface HostingConfig {
  urlStyle: UrlStyle;
  /** In the order in which they are tried. */
  rules: RedirectRule[];
  /** Entries below `directory` are not deployed if they match `patterns`, in `.gitignore` syntax. `cause` names their origin. */
  unpublished?: { directory: Directory; patterns: string[]; cause: string };
}

export interface PublishDirectory {
  /** Relative to the configuration file. */
  path: string;
  /** The configuration names none, and this is the provider's default for a project with no framework. */
  isDefault?: boolean;
}

export interface HostingProvider {
  /** `undefined` for a description of several providers that cannot be told apart. */
  id: HostName | undefined;
  /** Files at or above the root that identify the provider. */
  configFileNames?: string[];
  /** Whether `configFile` configures hosting, for a file that also configures other products. */
  isOwnConfig?(configFile: File, files: ProjectFiles): boolean;
  /** Files in a site directory that identify the provider, and that show the directory to be a root. */
  markerFileNames?: string[];
  /** By default it serves `file.html` at both `/file` and `/file.html`, with no redirect. */
  servesBothPageForms?: boolean;
  /** The languages of its files whose rules have destinations. */
  ruleLanguages?: Language[];
  domainSuffixes?: string[];
  /** The first segments of the paths that the provider itself answers. */
  reservedSegments: string[];
  listPublishDirectories?(configFile: File, files: ProjectFiles): PublishDirectory[];
  readConfig(context: HostingContext): HostingConfig;
  /** Returns the text that adds `redirects` to the provider's rules, or `undefined` if no file can take them. */
  addRedirects?(redirects: NewRedirect[], context: RedirectWriterContext): Insertion | undefined;
  /** Returns the names that replace `defaultNames` as the index pages of `directory`. */
  getIndexNames?(directory: Directory, defaultNames: string[], site: ServedSite): string[];
  /** Returns why the provider may serve `segments` below `directory`, where no file is, or `undefined`. */
  explainMissingFile?(directory: Directory, segments: UrlPath, site: ServedSite): HostingReason | undefined;
}

export type ServedSite = Pick<HostingContext, 'files' | 'root'>;

export const findSiteFile = ({ siteDirectories }: HostingContext, name: string): File | undefined =>
  siteDirectories.map((directory) => directory.peek(name)).find((file) => file !== undefined);
