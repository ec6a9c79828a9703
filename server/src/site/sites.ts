// Maps each file to its site: the inferred layout, overridden by the settings.
import { getLanguage } from '../languages/registry.ts';
import { splitSegments, startsWith, type UrlPath } from '../url/path.ts';
import { NO_ORIGIN } from '../url/reference.ts';
import { Configurations, type Configuration, type SettingsSource } from './configuration.ts';
import { listProjectRoutes, type Project } from '../frameworks/project.ts';
import type { RouteList } from '../hosting/route.ts';
import { GitState } from '../fs/git/git-state.ts';
import { type ContentSite, findContentSite, listContentSites } from './content-sites.ts';
import { inferHosting } from './infer-hosting.ts';
import { withRoot, withSubpath, type Layout } from './layout.ts';
import { Layouts } from './layouts.ts';
import { ProjectFiles } from '../fs/project-files.ts';
import type { ScanIndex } from './samples.ts';
import { inferUrl, parseSiteUrl, type InferredUrl } from './site-url.ts';
import { DEFAULT_INDEX, type Mount, type Site } from './site.ts';
import type { File, Directory } from '../fs/tree.ts';
import type { Query } from '../query/query-cache.ts';

export interface WorkspaceOptions {
  directories: Directory[];
  editorSettings: SettingsSource[];
  flags: SettingsSource | undefined;
}

function applyConfiguration(layout: Layout, { root, file, origins }: Configuration): Layout {
  // A settings file that sets `url` makes its directory the root, if the root is only assumed.
  const isOwnDirectory = file && origins.url === file.name && layout.confidence === 'assumed' && !layout.isOutput;
  if (root) return { ...withRoot(layout, root), rootEvidence: origins.root! };
  if (!isOwnDirectory || file.parent.depth <= layout.root.depth) return layout;
  return { ...withRoot(layout, file.parent), rootEvidence: `the directory of ${file.name}` };
}

/** Longest prefix first. Settings may write a prefix with the subpath or without it. */
function listMounts(layout: Layout, configuration: Configuration, subpath: UrlPath): Mount[] {
  const configuredMounts = (configuration.mounts ?? []).map(([prefix, directory]) => {
    const names = splitSegments(prefix);
    return { prefix: startsWith(names, subpath) ? names.slice(subpath.length) : names, directory };
  });
  return withSubpath([...configuredMounts, ...layout.mounts], subpath).sort(
    (a, b) => b.prefix.length - a.prefix.length,
  );
}

/** Every result is a query, so it follows changes to files. The instance is replaced only when the options change. */
export class Sites {
  readonly files: ProjectFiles;
  readonly git: GitState;
  readonly configurations: Configurations;
  /** The generators that may read the files of a directory. */
  readonly listContentSites: (directory: Directory) => ContentSite[];
  /** The generator that reads a Markdown file, if one does. */
  readonly findContentSite: (file: File) => ContentSite | undefined;
  readonly #omitRoot: (configuration: Configuration) => Configuration;
  readonly #scans: ScanIndex;
  readonly #directories: Directory[];
  readonly #layouts: Layouts;
  readonly #getRouteListQuery: (project: Project) => Query<RouteList | undefined>;
  readonly #getSiteQuery: (layout: Layout) => (configuration: Configuration) => Query<Site>;

  constructor(scans: ScanIndex, { directories, editorSettings, flags }: WorkspaceOptions) {
    const { queries } = scans.tree;
    this.#scans = scans;
    this.#directories = directories;
    this.files = new ProjectFiles(queries);
    this.git = new GitState(queries, this.files, (directory) => directories.includes(directory));
    this.configurations = new Configurations(queries, this.files, editorSettings, flags, directories);
    this.#layouts = new Layouts(scans, this);
    this.#getRouteListQuery = queries.memoize((project) =>
      queries.createQuery(() => listProjectRoutes(project, this.files)),
    );
    this.listContentSites = queries.memoize((directory) => listContentSites(directory, this));
    this.findContentSite = queries.memoize((file) => findContentSite(file, this));
    this.#omitRoot = queries.memoize((configuration) => ({ ...configuration, root: undefined }));
    this.#getSiteQuery = queries.memoize((layout) =>
      queries.memoize((configuration) => this.#createSiteQuery(layout, configuration)),
    );
  }

  /** The innermost workspace folder around a directory; for one outside them all, its repository or itself. */
  getWorkspaceRoot(directory: Directory): Directory {
    for (let at: Directory | undefined = directory; at; at = at.parent) if (this.#directories.includes(at)) return at;
    return this.git.findWorkTree(directory) ?? directory;
  }

  getConfiguredSubpath(directory: Directory): UrlPath {
    return parseSiteUrl(this.configurations.getConfiguration(directory).url, '')?.subpath ?? [];
  }

  getDirectorySite(directory: Directory): Site {
    return this.#getSite(this.#layouts.getDirectoryLayout(directory), this.configurations.getConfiguration(directory));
  }

  /** The site of the project that owns `directory`, even if the `root` setting names that project's output. */
  getSourceSite(directory: Directory): Site {
    const site = this.getDirectorySite(directory);
    const layout = this.#layouts.getDirectoryLayout(directory);
    return site.project || !layout.project ? site : this.#getSite(layout, this.#omitRoot(site.configuration));
  }

  isBuildOutput(directory: Directory): boolean {
    return this.#layouts.getDirectoryLayout(directory).isOutput;
  }

  /** Returns the site whose build writes `directory`. */
  findOutputOwner(directory: Directory): Site | undefined {
    const { isOutput, enclosingProject } = this.#layouts.getDirectoryLayout(directory);
    const owner = isOutput ? enclosingProject?.ownedDirectories[0] : undefined;
    return owner && this.getSourceSite(owner);
  }

  getFileSite(file: File): Site {
    if (getLanguage(file)?.isMarkdown) return this.findContentSite(file)?.site ?? this.getDirectorySite(file.parent);
    const configuration = this.configurations.getConfiguration(file.parent);
    return this.#getSite(
      configuration.root ? this.#layouts.getDirectoryLayout(file.parent) : this.#layouts.getFileLayout(file),
      configuration,
    );
  }

  #getSite(layout: Layout, configuration: Configuration): Site {
    return this.#getSiteQuery(layout)(configuration).get();
  }

  #createSiteQuery(inferredLayout: Layout, configuration: Configuration): Query<Site> {
    const { queries } = this.#scans.tree;
    const layout = applyConfiguration(inferredLayout, configuration);
    // A query of its own, because it reads sample pages: an edit to one of them must not replace the site.
    const urlQuery = queries.createQuery(
      () => parseSiteUrl(configuration.url, configuration.origins.url!) ?? inferUrl(layout, this.#scans, this.files),
    );
    return queries.createQuery(() => this.#createSite(layout, configuration, urlQuery.get()));
  }

  #createSite(layout: Layout, configuration: Configuration, url: InferredUrl | undefined): Site {
    const { root, project } = layout;
    const { origins } = configuration;
    const subpath = url?.subpath ?? layout.subpath;
    const origin = url?.origin ?? NO_ORIGIN;
    const {
      hosting,
      urlStyle,
      evidence: hostEvidence,
    } = inferHosting(layout, this.getWorkspaceRoot(root), origin, configuration, this.files);
    const routed = configuration.routed ?? layout.isRouted;
    return {
      root,
      isRootAssumed: layout.confidence === 'assumed',
      subpath,
      mounts: listMounts(layout, configuration, subpath),
      origin,
      urlIsInferred: url !== undefined && configuration.url === undefined,
      index: configuration.index ?? DEFAULT_INDEX,
      urlStyle,
      hosting,
      routeList: project && this.#getRouteListQuery(project),
      routed,
      aliases: [...(configuration.aliases ?? []), ...(project?.aliases ?? [])],
      project,
      builder: configuration.routed === false || layout.isOutput ? undefined : layout.enclosingProject,
      configuration,
      evidence: {
        root: layout.rootEvidence,
        ...(subpath.length > 0 && !url && { subpath: layout.subpathEvidence }),
        ...(url && { url: url.evidence }),
        ...(hostEvidence && { host: hostEvidence }),
        ...(routed && { routed: origins.routed ?? project?.description ?? layout.rootEvidence }),
      },
    };
  }
}
