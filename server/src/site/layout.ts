// The directories that a site serves, and the evidence for them.
import type { HostName } from '../../../shared/settings.ts';
import { splitSegments, type UrlPath } from '../url/path.ts';
import type { Project } from '../frameworks/project.ts';
import type { Mount } from './site.ts';
import type { Directory } from '../fs/tree.ts';

export interface Layout {
  root: Directory;
  /** Their prefixes are relative to `subpath`. */
  mounts: Mount[];
  /** Inferred from links or from a framework's configuration. */
  subpath: UrlPath;
  /** No root is looked for above this directory. */
  limit: Directory;
  /** The evidence for the root: none, links, or a configuration file. */
  confidence: 'assumed' | 'linked' | 'stated';
  /** The project whose own directories these are. */
  project: Project | undefined;
  /** The nearest project at or above. */
  enclosingProject: Project | undefined;
  /** It is the output of `enclosingProject`, so that project's URL and host apply. */
  isOutput: boolean;
  isRouted: boolean;
  /** Set where the kind of site decides it. */
  host: HostName | undefined;
  rootEvidence: string;
  subpathEvidence: string;
}

/** Returns a static site that serves one directory. */
export function createLayout(
  root: Directory,
  confidence: Layout['confidence'],
  rootEvidence: string,
  enclosingProject: Project | undefined,
): Layout {
  return {
    root,
    mounts: [{ prefix: [], directory: root }],
    subpath: [],
    limit: root,
    confidence,
    project: undefined,
    enclosingProject,
    isOutput: false,
    isRouted: false,
    host: undefined,
    rootEvidence,
    subpathEvidence: '',
  };
}

function getSubpath({ url, basePath, description }: Project): Pick<Layout, 'subpath' | 'subpathEvidence'> {
  const path = basePath?.includes('://') ? URL.parse(basePath)?.pathname : (basePath ?? URL.parse(url ?? '')?.pathname);
  return { subpath: splitSegments(path ?? ''), subpathEvidence: description };
}

/** One layout for all of a project's directories, so that they share one site. */
export const getProjectLayout = (project: Project): Layout =>
  project.directory.tree.queries.get(createProjectLayout, project);

function createProjectLayout(project: Project): Layout {
  const { mounts, directory, description } = project;
  const root = mounts.find(({ prefix }) => prefix.length === 0)?.directory ?? directory;
  const layout = createLayout(root, 'stated', description, project);
  return { ...layout, ...getSubpath(project), mounts, limit: directory, project, isRouted: project.isRouted };
}

export function createOutputLayout(directory: Directory, builder: Project | undefined): Layout {
  const evidence = builder ? `the output of ${builder.description}` : 'a built directory that git ignores';
  return {
    ...createLayout(directory, 'assumed', evidence, builder),
    ...(builder && getSubpath(builder)),
    isOutput: true,
  };
}

/** A configured `root` that is not one of the project's mounts is taken as a built site. */
export function withRoot(layout: Layout, root: Directory): Layout {
  if (root === layout.root || layout.mounts.some(({ directory }) => directory === root)) return { ...layout, root };
  const project = root === layout.project?.directory ? layout.project : undefined;
  const mounts = [{ prefix: [], directory: root }, ...(project?.mounts ?? [])];
  return { ...layout, root, mounts, subpath: [], confidence: 'stated', project, isRouted: project?.isRouted ?? false };
}

/** Returns the project whose URL and host are this site's. */
export const getOwnerProject = ({ project, enclosingProject, isOutput }: Layout): Project | undefined =>
  project ?? (isOutput ? enclosingProject : undefined);

export const withSubpath = (mounts: Mount[], subpath: UrlPath): Mount[] =>
  subpath.length === 0
    ? mounts
    : mounts.map(({ prefix, directory }) => ({ prefix: [...subpath, ...prefix], directory }));
