// Detects a missing file that a build generates.
import { readToolCode } from '../../frameworks/build-scripts.ts';
import { isCode } from '../../url/content-types.ts';
import { isWithin } from '../../fs/file-system.ts';
import { findMatchingFiles, findDirectories } from '../../fs/project-files.ts';
import { explainByFramework, type Project } from '../../frameworks/project.ts';
import { findMount } from '../../site/site.ts';
import { File, Directory } from '../../fs/tree.ts';
import { getExtension } from '../../text/file-extension.ts';
import { HAS_PERMALINK } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { wasDeleted } from './git-state.ts';
import type { MissingPath } from './missing-path.ts';
import type { SourceDocument } from '../source-document.ts';
import { listFiles } from '../../site/walk.ts';
import type { Workspace } from '../workspace.ts';
import type { UncheckedReason } from '../reasons.ts';

const SOURCE_EXTENSIONS = new Map([
  ['css', ['scss', 'sass', 'less', 'styl', 'pcss']],
  ['js', ['ts', 'tsx', 'jsx', 'coffee', 'mts']],
]);
const TEMPLATE_SUFFIXES = ['erb', 'njk', 'liquid', 'hbs', 'ejs', 'js', 'ts', 'php'];
const STYLE_DIRECTORIES = ['scss', 'sass', 'less'];
const LIBRARY_FORMAT = /\.(?:umd|iife|es|esm|cjs)\.[cm]?js$/;

const getStem = (name: string) => name.replace(/(?:\.min)?\.\w+$/, '');
const hasAnyFile = (directory: Directory, paths: string[]) =>
  paths.some((path) => directory.find(path.split('/')) instanceof File);

/** The names of the files that compile to `name`. */
export const getCompiledSourceNames = (name: string) =>
  (SOURCE_EXTENSIONS.get(getExtension(name)) ?? []).map((extension) => `${getStem(name)}.${extension}`);

function hasSourceBeside({ directory, rest, name }: MissingPath, project: Project | undefined): boolean {
  const extension = getExtension(name);
  const suffixes = [...TEMPLATE_SUFFIXES, ...(SOURCE_EXTENSIONS.get(extension) ?? [])];
  const sources = [...getCompiledSourceNames(name), ...suffixes.map((suffix) => `${name}.${suffix}`)];
  if (project?.hasScriptedBuild) sources.push(`${getStem(name)}.${extension}`, `${getStem(name)}/index.${extension}`);
  return rest.length === 1 && hasAnyFile(directory, sources);
}

/** `css/main.css` comes from `scss/main.scss`, if no stylesheet has been built there yet. */
function hasSourceNearby({ directory, rest, name }: MissingPath): boolean {
  const parent = rest.length === 2 ? directory : directory.parent;
  const sources = STYLE_DIRECTORIES.flatMap((styles) =>
    getCompiledSourceNames(name).map((source) => `${styles}/${source}`),
  );
  if (!parent || !hasAnyFile(parent, sources)) return false;
  return rest.length === 2
    ? findDirectories(directory, '*').every((other) => !other.entries.has(name))
    : rest.length === 1 && findMatchingFiles(directory, /\.css$/).length === 0;
}

/** An existing output directory may contain a hand-written page, and still lack its bundles. */
function isInOutput({ tree }: Workspace, { outputPaths }: Project, { path, name }: MissingPath): boolean {
  const at = outputPaths.find((directory) => isWithin(path, directory));
  if (at === undefined) return false;
  const built = tree.findEntry(at);
  if (!(built instanceof Directory)) return true;
  return isCode(name) && tree.queries.get(hasOnlyNonCodeFiles, built);
}

const hasOnlyNonCodeFiles = (directory: Directory) =>
  directory.listChildren().every((child) => child instanceof File && !isCode(child.name));

/** An earlier build left it where the page's own copy would find it. */
function wasBuilt(
  { site, workspace }: SourceDocument,
  { outputPaths, directory: projectDirectory }: Project,
  { directory, rest }: MissingPath,
): boolean {
  const mount = findMount(site, directory);
  if (!mount) return false;
  const path = [...mount.directory.getSegmentsTo(directory), ...rest].join('/');
  const outputs =
    projectDirectory.name === 'src' ? [...outputPaths, projectDirectory.parent!.getChildPath('dist')] : outputPaths;
  return outputs
    .map((at) => workspace.tree.findEntry(at))
    .some((at) => at instanceof Directory && hasAnyFile(at, [path]));
}

/** The words and file names in a project's build scripts. */
function listBuildWords(directory: Directory, { sites: { files } }: Workspace): Set<string> {
  return new Set(readToolCode(directory, files).match(/[\w@.-]+/g));
}

function isNamedByBuild(workspace: Workspace, project: Project, { name, path }: MissingPath): boolean {
  // There, a file that the build names is one that it reads.
  if (!project.hasScriptedBuild && project.isBundler && isWithin(path, project.directory.getChildPath('src'))) {
    return false;
  }
  const words = workspace.query(listBuildWords, project.directory);
  return [name, name.replace(LIBRARY_FORMAT, ''), ...getCompiledSourceNames(name)].some((word) => words.has(word));
}

function groupTemplatesByStem(directory: Directory, { sites }: Workspace): Map<string, File[]> {
  const templates = listFiles(sites, directory, (source) => getLanguage(source)?.isTemplate === true);
  return Map.groupBy(templates, ({ name }) => name.split('.')[0]!);
}

/** A generator renders `theme.njk` to `theme.css` if its front matter sets that permalink. */
function hasPermalinkTemplate(workspace: Workspace, project: Project, { name }: MissingPath): boolean {
  const templates = project.usesDirectoryUrls
    ? workspace.query(groupTemplatesByStem, project.directory).get(getStem(name))
    : [];
  return templates?.some((file) => workspace.getScan(file).traits & HAS_PERMALINK) ?? false;
}

function isGenerated(document: SourceDocument, missingPath: MissingPath): boolean {
  const { workspace } = document;
  const { routed, project, builder } = document.site;
  if (builder && isInOutput(workspace, builder, missingPath)) return true;
  const isOwned = builder !== undefined && builder === project;
  if ((routed || isOwned) && (hasSourceBeside(missingPath, project) || hasSourceNearby(missingPath))) return true;
  if (!builder || !isCode(missingPath.name)) return false;
  if (isOwned && hasPermalinkTemplate(workspace, builder, missingPath)) return true;
  // An extension's pages are static, but its scripts may be bundled.
  const isBundled = isOwned || (builder.isBundler && document.site.root.entries.has('manifest.json'));
  return (
    isBundled &&
    (isNamedByBuild(workspace, builder, missingPath) ||
      (builder.hasScriptedBuild && wasBuilt(document, builder, missingPath)))
  );
}

export function explainBuildOutput(document: SourceDocument, missingPath: MissingPath): UncheckedReason | undefined {
  if (isGenerated(document, missingPath)) return { code: 'build-output' };
  const { routed, project, builder, configuration } = document.site;
  if (project) {
    const { directory, rest: segments, name } = missingPath;
    const reason =
      builder && explainByFramework(project, { directory, segments, name }, document.workspace.sites.files);
    return reason && !wasDeleted(document, missingPath) ? reason : undefined;
  }
  const hasUnknownBuild = routed && configuration.routed === undefined;
  return hasUnknownBuild && isCode(missingPath.name) ? { code: 'possible-build-output' } : undefined;
}
