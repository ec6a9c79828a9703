// Infers each directory's layout from its parent's, then from its own configuration files, then from its links.
import { MANIFEST_NAME } from '../../../shared/sources.ts';
import {
  HAS_BASE,
  HAS_DOCTYPE,
  HAS_FRONT_MATTER,
  HAS_ROOT_RELATIVE_LINK,
  HAS_TEMPLATE_CODE,
  OPENS_HTML,
} from '../languages/records.ts';
import { ROLES, type Role } from '../languages/roles.ts';
import type { Scan } from '../languages/scan.ts';
import { startsWith, type UrlPath } from '../url/path.ts';
import { isAsset } from '../url/content-types.ts';
import type { GitState } from '../fs/git/git-state.ts';
import { listPublishDirectories, type PublishDirectory } from './infer-hosting.ts';
import { createOutputLayout, getProjectLayout, createLayout, type Layout } from './layout.ts';
import { findFileAt, type ProjectFiles } from '../fs/project-files.ts';
import { detectProject } from '../frameworks/detect-project.ts';
import { isOwnedByDefault, ownsDirectory } from '../frameworks/project.ts';
import { isRootRelative, filterPathIds, sampleSubdirectories, sampleSources, type ScanIndex } from './samples.ts';
import { Directory, type File } from '../fs/tree.ts';
import { getLanguage } from '../languages/registry.ts';
import { inferRoot } from './infer-root.ts';
import { findInnermostMount } from './mount-index.ts';

const MAX_EVIDENCE_PATH_COUNT = 64;
const SAMPLED_PAGE_COUNT = 4;
const OUTPUT_NAME = /^_?(?:site|dist|build|out|output|public|www|html)$/;

/** The part of `Sites` that inference reads. */
interface Context {
  files: ProjectFiles;
  git: GitState;
  getWorkspaceRoot(directory: Directory): Directory;
  /** Returns the subpath of the `url` setting. */
  getConfiguredSubpath(directory: Directory): UrlPath;
}

const needsFile = (role: Role) => !role.needsNoFile && !role.endpoint;

export class Layouts {
  readonly #scans: ScanIndex;
  readonly #sites: Context;
  readonly getDirectoryLayout: (directory: Directory) => Layout;
  readonly #getOwnLayout: (file: File) => Layout;
  /** Interns the layouts that single pages derive from one layout, so that pages which agree share one site. */
  readonly #derivedLayouts = new WeakMap<Layout, Map<string, Layout>>();
  readonly #listPublishDirectories: (directory: Directory) => PublishDirectory[];

  constructor(scans: ScanIndex, sites: Context) {
    const { queries } = scans.tree;
    this.#scans = scans;
    this.#sites = sites;
    this.#listPublishDirectories = queries.memoize((directory) => listPublishDirectories(directory, sites.files));
    // Separate from the inference from links, so that an edit to a sample page does not detect the project again.
    const getStatedLayout = queries.memoize((directory: Directory) => {
      const inherited = this.#getInheritedLayout(directory);
      return this.#findStatedLayout(directory, inherited) ?? inherited;
    });
    this.getDirectoryLayout = queries.memoize((directory) =>
      this.#inferFromLinks(directory, getStatedLayout(directory)),
    );
    this.#getOwnLayout = queries.memoize((file) => this.#inferFromFile(file, this.getDirectoryLayout(file.parent)));
  }

  /** Returns the directory's layout, or the one that the file's own links imply if that layout is only assumed. */
  getFileLayout(file: File): Layout {
    const layout = this.getDirectoryLayout(file.parent);
    return layout.confidence === 'assumed' && getLanguage(file) ? this.#getOwnLayout(file) : layout;
  }

  #inferFromFile(file: File, layout: Layout): Layout {
    const own = inferRoot(layout, file.parent, this.#listEvidencePaths([file], layout));
    if (own === layout) return layout;
    if (!this.#derivedLayouts.has(layout)) this.#derivedLayouts.set(layout, new Map());
    const layouts = this.#derivedLayouts.get(layout)!;
    const key = [file.parent.path, own.root.path, own.mounts[0]?.directory.path, own.rootEvidence, ...own.subpath].join(
      '\0',
    );
    if (!layouts.has(key)) layouts.set(key, own);
    return layouts.get(key)!;
  }

  #getInheritedLayout(directory: Directory): Layout {
    if (directory === this.#sites.getWorkspaceRoot(directory)) {
      return createLayout(directory, 'assumed', 'the workspace folder', undefined);
    }
    const outer = this.getDirectoryLayout(directory.parent!);
    const { enclosingProject, project } = outer;
    const documentation = enclosingProject?.documentation;
    if (documentation?.outputPaths.includes(directory.path)) return createOutputLayout(directory, documentation);
    if (documentation && ownsDirectory(documentation, directory)) return getProjectLayout(documentation);
    const isIgnoredOutput =
      OUTPUT_NAME.test(directory.name) && this.#sites.git.findIgnoredDirectory(directory) === directory;
    if (isIgnoredOutput || enclosingProject?.outputPaths.includes(directory.path)) {
      return createOutputLayout(directory, enclosingProject);
    }
    if (!enclosingProject || outer.isOutput) return outer;
    // An extension or a published directory stays one site, whichever framework owns its subdirectories.
    if (outer.confidence === 'stated' && !project) return outer;
    const isOwned = ownsDirectory(enclosingProject, directory);
    // Complete pages outside the framework's own directories, such as a mock-up, are a static site.
    const isSeparate =
      isOwned && isOwnedByDefault(enclosingProject, directory) && (!project || this.#hasOnlyCompletePages(directory));
    if (isOwned && !isSeparate) return project ? outer : getProjectLayout(enclosingProject);
    return project
      ? createLayout(enclosingProject.directory, 'assumed', 'the directory of the project around it', enclosingProject)
      : outer;
  }

  #hasOnlyCompletePages(directory: Directory): boolean {
    const pages = sampleSources(directory, SAMPLED_PAGE_COUNT).filter(({ name }) => /\.html?$/.test(name));
    const isComplete = (traits: number) =>
      (traits & (HAS_DOCTYPE | OPENS_HTML)) !== 0 && !(traits & (HAS_TEMPLATE_CODE | HAS_FRONT_MATTER));
    return pages.length > 0 && pages.every((page) => isComplete(this.#scans.getScan(page).traits));
  }

  #findStatedLayout(directory: Directory, inherited: Layout): Layout | undefined {
    const { enclosingProject, project: outer, isOutput } = inherited;
    // Configuration files in a mounted directory are copied to the output, and do not start a project.
    const isServed =
      directory !== outer?.directory && outer && findInnermostMount(outer.mounts, directory)?.directory === directory;
    const [published] = isServed ? [] : listPublishDirectories(directory, this.#sites.files);
    const statedPath = published?.isDefault ? undefined : published?.path;
    const project =
      isServed || isOutput ? undefined : detectProject(directory, this.#sites.files, enclosingProject, statedPath);
    if (project) return getProjectLayout(project);
    const extension = this.#findExtensionLayout(directory, inherited);
    if (extension || published) return extension ?? this.#findPublishedLayout(directory, published!, inherited);
    // One configuration file may publish several directories, each as a site of its own.
    const further = this.#listPublishDirectories(inherited.limit)
      .slice(1)
      .find(({ path }) => path === directory.path);
    return further && this.#findPublishedLayout(inherited.limit, further, inherited);
  }

  #findExtensionLayout(directory: Directory, { enclosingProject, project }: Layout): Layout | undefined {
    if (!this.#sites.files.readText(findFileAt(directory, MANIFEST_NAME)).includes('"manifest_version"')) {
      return undefined;
    }
    const layout = createLayout(directory, 'stated', `a browser extension (${MANIFEST_NAME})`, enclosingProject);
    return project?.isBundler
      ? { ...layout, host: 'static', project, mounts: [...layout.mounts, ...project.mounts] }
      : { ...layout, host: 'static' };
  }

  #findPublishedLayout(
    directory: Directory,
    { path, evidence }: PublishDirectory,
    inherited: Layout,
  ): Layout | undefined {
    const { enclosingProject, project, isOutput } = inherited;
    const root = directory.tree.findEntry(path);
    const isUnbuilt = !(root instanceof Directory) || (root !== directory && this.#sites.git.ignores(root));
    if (isUnbuilt) return { ...createLayout(directory, 'assumed', evidence, enclosingProject), isRouted: true };
    if (project && root === directory) return undefined;
    const base = isOutput
      ? createOutputLayout(root, enclosingProject)
      : createLayout(root, 'stated', evidence, enclosingProject);
    return { ...base, confidence: 'stated', rootEvidence: evidence, limit: directory };
  }

  /** Uses the links of the subdirectories if `directory` has no root-relative link. */
  #inferFromLinks(directory: Directory, layout: Layout): Layout {
    const paths = this.#listEvidencePaths(sampleSources(directory), layout);
    if (paths.length > 0 || layout.confidence !== 'assumed') return inferRoot(layout, directory, paths);
    const isIgnored = (child: Directory) => this.#sites.git.findIgnoredDirectory(child) === child;
    return inferRoot(
      layout,
      directory,
      this.#listEvidencePaths(sampleSubdirectories(directory, 1, isIgnored), layout),
      true,
    );
  }

  /** Returns the paths of the relative links that a root-relative `<base>` makes root-relative. */
  #listBasedPaths(scan: Scan): UrlPath[] {
    const [baseId] = filterPathIds(scan, (_, role) => role === ROLES.base);
    if (baseId === undefined || !isRootRelative(this.#scans.strings, baseId)) return [];
    const base = this.#scans.getReference(baseId).segments;
    return [...new Set(filterPathIds(scan, (_, role) => needsFile(role)))]
      .slice(0, MAX_EVIDENCE_PATH_COUNT)
      .map((id) => this.#scans.getReference(id))
      .filter(({ form, pathless }) => form === 'relative' && !pathless)
      .map((reference) => reference.resolvePath(base));
  }

  /** Returns the paths of the root-relative links that need a file. */
  #listEvidencePaths(sources: File[], { project, subpath }: Layout): UrlPath[] {
    const { strings } = this.#scans;
    const ids = new Set<number>();
    const basedPaths: UrlPath[] = [];
    for (const source of sources) {
      const scan = this.#scans.getScan(source);
      if (!(scan.traits & HAS_ROOT_RELATIVE_LINK)) continue;
      if (scan.traits & HAS_BASE && basedPaths.length === 0) basedPaths.push(...this.#listBasedPaths(scan));
      const paths = filterPathIds(scan, (path, role) => isRootRelative(strings, path) && needsFile(role));
      for (const path of paths) if (ids.size < MAX_EVIDENCE_PATH_COUNT) ids.add(path);
    }
    const paths = [...Array.from(ids, (id) => this.#scans.getReference(id).segments), ...basedPaths];
    if (project) return paths.filter((path) => isAsset(path.at(-1)!));
    // A configured subpath is removed, so that it is not inferred again.
    const configuredSubpath =
      paths.length > 0 && subpath.length === 0 ? this.#sites.getConfiguredSubpath(sources[0]!.parent) : [];
    return paths.map((path) =>
      path.length > configuredSubpath.length && startsWith(path, configuredSubpath)
        ? path.slice(configuredSubpath.length)
        : path,
    );
  }
}
