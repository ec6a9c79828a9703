// Finds the frameworks of a directory.
import { findFileAt, type ProjectFiles } from '../fs/project-files.ts';
import { File, type Directory } from '../fs/tree.ts';
import { splitSegments } from '../url/path.ts';
import type { Framework, ProjectMarkers } from './framework.ts';
import { ProjectReader } from './project-reader.ts';
import { createProject, type DetectedFramework, type Project } from './project.ts';
import { FRAMEWORKS } from './registry.ts';

/** A directory with none of these names is no project, so most directories cost one pass over their listing. */
const MARKER_NAMES = new Set(
  FRAMEWORKS.flatMap(({ markers }) => [
    ...(markers.files ?? []),
    ...(markers.contents?.[0] ?? []),
    ...(markers.extension ? markers.requiredPaths! : []),
    'package.json',
  ]).map((path) => path.split('/')[0]!),
);

/** Returns the path of the file that matches `markers`. */
function findMarker(markers: ProjectMarkers, project: ProjectReader, packages: string[]): string | undefined {
  const { directory } = project;
  const { contents, requiredPaths, extension } = markers;
  const exists = (path: string) => directory.find(splitSegments(path)) !== undefined;
  if (requiredPaths && !requiredPaths.some(exists)) return undefined;
  return (
    markers.files?.find(exists) ??
    (markers.packages?.some((name) => packages.includes(name)) ? 'package.json' : undefined) ??
    contents?.[0].find((path) => contents[1].test(project.readText(findFileAt(directory, path)))) ??
    (extension && directory.entries.keys().find((name) => name.endsWith(extension)))
  );
}

function detectFrameworks(project: ProjectReader, outer: Project | undefined): DetectedFramework[] {
  const { directory, files } = project;
  const packages = files.listPackages(directory);
  const detected: DetectedFramework[] = [];
  const add = (framework: Framework, marker: string) =>
    detected.push({ framework, marker, config: framework.readConfig(project) });
  for (const framework of FRAMEWORKS) {
    if (framework.isFallback && (outer || detected.length > 0)) continue;
    const marker = findMarker(framework.markers, project, packages);
    if (marker !== undefined && framework.detectProject?.(project) !== false) add(framework, marker);
  }
  // A package of a monorepo is built by the bundler that the repository declares.
  if (detected.length === 0 && outer && directory.entries.get('package.json') instanceof File) {
    for (const { framework, config } of outer.frameworks) {
      if (config.isBundler && framework.markers.packages) add(framework, 'a package.json above');
    }
  }
  return detected;
}

/** An application and its documentation serve none of each other's files. */
function createSeparateProjects(
  reader: ProjectReader,
  detected: DetectedFramework[],
  publishedPath: string | undefined,
) {
  const { documentation, application = [] } = Object.groupBy(detected, ({ framework }) =>
    framework.isDocumentation ? 'documentation' : 'application',
  );
  const isBoth = documentation && application.some(({ config }) => config.isServer);
  const project = isBoth ? createProject(reader, application, undefined) : undefined;
  return project
    ? { ...project, documentation: createProject(reader, documentation!, publishedPath) }
    : createProject(reader, detected, publishedPath);
}

/** `outer` is the nearest project above, and `publishedPath` the directory that a host's configuration names. */
export function detectProject(
  directory: Directory,
  files: ProjectFiles,
  outer: Project | undefined,
  publishedPath: string | undefined,
): Project | undefined {
  if (!directory.entries.keys().some((name) => MARKER_NAMES.has(name))) return undefined;
  if (outer?.nestedDirectories.includes(directory)) return undefined;
  const reader = new ProjectReader(directory, files);
  const project = createSeparateProjects(reader, detectFrameworks(reader, outer), publishedPath);
  if (!project || project.isServer || !outer?.isServer) return project;
  // A server also answers the requests of the front end that it contains.
  return {
    ...project,
    mounts: [...project.mounts, ...outer.mounts],
    generatedPrefixes: [...project.generatedPrefixes, ...outer.generatedPrefixes],
  };
}
