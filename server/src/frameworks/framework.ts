// The interface that each generator, bundler and server framework implements.
import type { Directory, File } from '../fs/tree.ts';
import type { RouteList } from '../hosting/route.ts';
import type { TemplateHelper } from '../languages/templates/helpers.ts';
import type { UrlPath } from '../url/path.ts';
import type { MarkdownRenderer } from './content/renderer.ts';
import type { Setting } from './evaluation/values.ts';
import type { ProjectReader } from './project-reader.ts';
import type { FrameworkReason } from './reasons.ts';
import type { Insertion, NewRedirect } from '../hosting/rule-edits.ts';
import type { SourceText } from '../text/source-text.ts';

/** A directory is a project if it matches one of the first four markers, and has one of `requiredPaths`. */
export interface ProjectMarkers {
  /** Paths of files or directories. */
  files?: string[];
  /** Dependencies in package.json. */
  packages?: string[];
  /** Files whose text matches `pattern`. */
  contents?: [paths: string[], pattern: RegExp];
  /** The end of a file's name. It is looked for only beside one of `requiredPaths`. */
  extension?: string;
  requiredPaths?: string[];
}

/** Directories that are served, unchanged, under a URL prefix. */
export type MountSetting = [urlPrefix: Setting, ...directories: Setting[]];

/** Files that the build copies into its output. */
export interface CopySetting {
  /** A file, a directory or a glob. */
  from: Setting;
  /** The URL path of the destination directory. */
  to: Setting;
  /** The directory whose structure the copies of a glob keep. Default: the glob's leading literal directories. */
  base?: Setting;
  /** Copies each file of a glob directly into `to`. */
  isFlattened?: boolean;
  /** The new name of a single file. */
  name?: Setting;
}

/**
 * What a project's configuration says. A path is absolute or relative to the project, and `*` in a directory's path is
 * any one name. URL prefixes are relative to `basePath`. An `UNKNOWN` setting makes the links that it could affect
 * unchecked, and stops a conversion that depends on it.
 */
export interface FrameworkConfig {
  mounts?: MountSetting[];
  copies?: CopySetting[];
  /** Where the static-file helper looks. Default: each directory of `mounts`, with no prefix. */
  helperMounts?: MountSetting[];
  /** Directories whose files are rendered at other addresses. */
  templateDirectories?: Setting[];
  /** All templates are shown in one page, so their relative links are resolved against the site's root. */
  hasRootBasedTemplates?: boolean;
  /** Its source directories, beside the mounts and the templates. Default: the whole project. */
  ownedDirectories?: Setting[];
  /** Directories that look like projects, but are parts of this one. */
  nestedDirectories?: Setting[];
  /** Each is a static site of its own. */
  outputDirectories?: Setting[];
  /** Directories whose files the build inlines or moves, so that their relative links have another base. */
  relocatedDirectories?: Setting[];
  /** Mounted directories that a bundler fills with scripts, styles and fonts. */
  bundleDirectories?: Setting[];
  /** Directories in which an asset pipeline looks up a stylesheet's `url(/a.png)`. */
  stylesheetUrlRoots?: Setting[];
  /** Where Sass and Less look for a bare name. */
  loadPaths?: Setting[];
  aliases?: [prefix: string, directory: Setting][];
  /** URL prefixes and paths that the server or the build answers with no file. */
  generatedPrefixes?: Setting[];
  /** URL prefixes under which a theme or a package outside the workspace may supply files. */
  themePrefixes?: Setting[];
  /** Globs of the files that it uses because of their path, although nothing names them. */
  conventionalFiles?: string[];
  url?: Setting | undefined;
  basePath?: Setting | undefined;
  /** The build prepends `basePath` to each root-relative link in a page or a template. */
  addsBasePathToPages?: boolean;
  /** The bundler prepends `basePath` to each root-relative URL in a stylesheet, and in a Vue template's media. */
  addsBasePathToStylesheets?: boolean;
  /** Its router and helpers leave a link that already starts with `basePath` unchanged. */
  avoidsRepeatedBasePath?: boolean;
  /** It resolves a stylesheet's or a component's relative links from the file, and bare names from packages. */
  isBundler?: boolean;
  /** A program answers requests, so even a document such as a PDF may have no file. */
  isServer?: boolean;
  /** Its build is a script, which may put a style or a script anywhere in the output. */
  hasScriptedBuild?: boolean;
  /** It renders no pages, so each page is a file. */
  hasStaticPages?: boolean;
  /** A page with front matter, unless it is an index, is served from a directory of its own name. */
  usesDirectoryUrls?: boolean;
  /** No setting was found that says what is served, so `mounts` follows conventions. */
  hasGuessedMounts?: boolean;
  /** Matches the names of the files in which a whole value such as `../a.png` is a path from that file. */
  fileRelativeValueSources?: RegExp;
  /** Some of its helpers take a path relative to the file that calls them. */
  hasFileRelativeHelpers?: boolean;
}

/** A file that a link needs and that does not exist. */
export interface MissingFile {
  /** The deepest directory on its path that exists. */
  directory: Directory;
  /** The rest of its path. */
  segments: UrlPath;
  name: string;
}

/** Its paths are relative to the base path. */
export interface PageRedirect extends NewRedirect {
  source: File;
  newSourcePath: string;
}

export interface Framework {
  id: string;
  /** The name that users see. */
  name: string;
  /** They are data, so that one set of names rules out a directory that is no project. */
  markers: ProjectMarkers;
  /** Confirms a directory that matches `markers`. */
  detectProject?(project: ProjectReader): boolean;
  /** It is detected only where no other framework is, in the directory or above it. */
  isFallback?: true;
  /** Beside an application, it builds a site of its own. */
  isDocumentation?: true;
  readConfig(project: ProjectReader): FrameworkConfig;
  /** Returns the pages and files that the build or the server answers with. */
  listRoutes?(project: ProjectReader): RouteList;
  /** Returns how the generator renders Markdown: its slugger, and the links that it rewrites. */
  createRenderer?: (project: ProjectReader) => MarkdownRenderer | undefined;
  /** Returns the text that adds `redirects` in the framework's own format, or `undefined` if it cannot take them all. */
  addRedirects?(
    project: ProjectReader,
    redirects: PageRedirect[],
    getText: (file: File) => SourceText,
  ): Insertion[] | undefined;
  /** Its template helpers that take one literal path. */
  templateHelpers?: TemplateHelper[];
  /** Returns why the build may create `missing`, or `undefined` if the framework knows no reason. */
  explainMissingFile?(missing: MissingFile, project: ProjectReader): FrameworkReason | undefined;
}
