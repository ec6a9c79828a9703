// What git's index and ignore rules imply about a missing file.
import { isWithin, resolveFilePath } from '../../fs/file-system.ts';
import type { Directory } from '../../fs/tree.ts';
import type { Mount } from '../../site/site.ts';
import type { UrlPath } from '../../url/path.ts';
import type { SourceDocument } from '../source-document.ts';
import type { Workspace } from '../workspace.ts';
import type { PathHeuristic, UrlHeuristic } from './heuristic.ts';
import { locateMissingPath, type MissingPath } from './missing-path.ts';
import { isMisplacedPackage } from './unavailable-files.ts';
import { selectMounts } from '../../site/mount-index.ts';
import { isAsset } from '../../url/content-types.ts';

export const wasDeleted = ({ workspace }: SourceDocument, { directory, path }: MissingPath): boolean =>
  workspace.sites.git.expectsFile(directory, path);

/** Returns the mount in which git still tracks the file for `urlPath`. */
export const findMountOfDeletedFile = (document: SourceDocument, urlPath: UrlPath): Mount | undefined =>
  selectMounts(document.site.mounts, urlPath).find(({ prefix, directory }) =>
    wasDeleted(document, locateMissingPath(directory, urlPath.slice(prefix.length))),
  );

const hasOnlyHiddenEntries = (directory: Directory) => directory.entries.keys().every((name) => name.startsWith('.'));

export const explainIgnoredPath: PathHeuristic = ({ workspace }, missingPath) => {
  const { git } = workspace.sites;
  const { directory, rest } = missingPath;
  const ignoredDirectory = git.findIgnoredDirectory(directory);
  const isIgnoredSegment = (name: string, index: number) =>
    name !== '' &&
    git.matches(directory, rest.slice(0, index + 1).join('/'), index < rest.length - 1 || !name.includes('.'));
  const isUnbuilt = ignoredDirectory ? hasOnlyHiddenEntries(ignoredDirectory) : rest.some(isIgnoredSegment);
  return isUnbuilt && !isMisplacedPackage(missingPath) ? { code: 'git-ignored' } : undefined;
};

export const explainSparseCheckout: PathHeuristic = ({ workspace }, { directory, path }) =>
  workspace.sites.git.isOmittedBySparseCheckout(directory, path) ? { code: 'sparse-checkout' } : undefined;

/** What a sparse checkout omits from a project may define a route, or be a directory that is served. */
export const explainSparseProject: UrlHeuristic = ({ document }, urlPath) => {
  const { workspace, site, placement } = document;
  const directory = site.project?.directory ?? (placement.address ? undefined : site.root);
  const name = urlPath.at(-1)!;
  const isOmitted = directory && workspace.sites.git.isPartlyCheckedOut(directory, isAsset(name) ? name : undefined);
  return isOmitted && !findMountOfDeletedFile(document, urlPath) ? { code: 'sparse-checkout' } : undefined;
};

function listSubmodulePaths(root: Directory, { sites }: Workspace): string[] {
  const matches = sites.files.readText(root.peek('.gitmodules')).matchAll(/^[ \t]*path\s*=\s*(.+)/gm);
  return Array.from(matches, ([, path]) => resolveFilePath(root.path, path!.trim()));
}

export const explainAbsentSubmodule: PathHeuristic = ({ workspace, file }, { path, directory }) => {
  const isAbsent = workspace
    .query(listSubmodulePaths, workspace.sites.getWorkspaceRoot(file.parent))
    .some(
      (submodule) =>
        isWithin(path, submodule) && (!isWithin(directory.path, submodule) || hasOnlyHiddenEntries(directory)),
    );
  return isAbsent ? { code: 'absent-submodule' } : undefined;
};
