// A link whose base is unknown fails from every base if no file of the workspace ends with its path.
import { Directory, type File } from '../../fs/tree.ts';
import { listAllFiles, walkDirectories } from '../../site/walk.ts';
import { isAsset, isCode } from '../../url/content-types.ts';
import type { UrlPath } from '../../url/path.ts';
import { findFilesEndingWith, findFilesNamed } from '../files-by-name.ts';
import type { Link } from '../link.ts';
import { resolveUrlPath } from '../resolve-path.ts';
import type { Workspace } from '../workspace.ts';
import { getCompiledSourceNames } from './build-output.ts';
import { wasDeleted } from './git-state.ts';
import { locateMissingPath } from './missing-path.ts';
import { getProperty } from '../../fs/project-files.ts';
import { findPackageDirectory } from '../packages.ts';
import type { SourceDocument } from '../source-document.ts';

const ALIAS_PREFIX = /^[@~$#]/;

/** Whether the nearest package has a build script, and no framework that would tell which bundles it writes. */
function hasUnrecognizedBuild({ workspace, file, site }: SourceDocument): boolean {
  const directory = findPackageDirectory(workspace, file.parent);
  if (!directory || (site.project && site.project.directory.depth >= directory.depth)) return false;
  return getProperty(workspace.sites.files.readData(directory.peek('package.json')), 'scripts', 'build') !== undefined;
}

const listDirectories = (root: Directory, { sites }: Workspace): Directory[] =>
  Array.from(
    walkDirectories(sites, root, () => false),
    ([directory]) => directory,
  );

const groupDirectoriesByName = (root: Directory, workspace: Workspace): Map<string, Directory[]> =>
  Map.groupBy(listDirectories(root, workspace), ({ name }) => name);

/** Built output and other ignored files are targets too. Installed packages are too many to list. */
function groupIgnoredFilesByName(root: Directory, workspace: Workspace): Map<string, File[]> {
  const { sites } = workspace;
  const files = listDirectories(root, workspace)
    .flatMap((directory) => directory.listChildren())
    .filter((entry) => entry.name !== 'node_modules' && sites.git.ignores(entry))
    .flatMap((entry) => (entry instanceof Directory ? listAllFiles(sites, entry) : [entry]));
  return Map.groupBy(files, ({ name }) => name);
}

/** Whether git tracks a file that ends with the link's path, and no file of that name exists anywhere. */
export function namesDeletedFile({ document, reference: { segments } }: Link): boolean {
  const { workspace, file } = document;
  if (segments.length < 2) return false;
  const name = segments.at(-1)!;
  const root = workspace.sites.getWorkspaceRoot(file.parent);
  if (findFilesNamed(root, name, workspace).length > 0) return false;
  const suffix = `/${segments.slice(0, -1).join('/')}`;
  return (workspace.query(groupDirectoriesByName, root).get(segments.at(-2)!) ?? []).some(
    (directory) => directory.path.endsWith(suffix) && wasDeleted(document, locateMissingPath(directory, [name])),
  );
}

/**
 * Whether `segments` names an asset that no base can supply: no file's path ends with `suffix`, and nothing may build
 * or install one. `link` provides the document and the role.
 */
export function namesMissingAsset(link: Link, segments: UrlPath, suffix = `/${segments.join('/')}`): boolean {
  const { workspace, file, site } = link.document;
  const name = segments.at(-1) ?? '';
  if (!isAsset(name) || segments.includes('node_modules') || workspace.isIndexing) return false;
  if (ALIAS_PREFIX.test(segments[0]!) || (isCode(name) && hasUnrecognizedBuild(link.document))) return false;
  const root = workspace.sites.getWorkspaceRoot(file.parent);
  if (findFilesEndingWith(root, suffix, workspace).length > 0) return false;
  if (
    isCode(name) &&
    getCompiledSourceNames(name).some((source) => findFilesNamed(root, source, workspace).length > 0)
  ) {
    return false;
  }
  // The base is most often the site's root, under which a build, a theme or a package may supply the file.
  if (resolveUrlPath(link, undefined, [...site.subpath, ...segments]).verdict !== 'broken') return false;
  return !workspace
    .query(groupIgnoredFilesByName, root)
    .get(name)
    ?.some(({ path }) => path.endsWith(suffix));
}
