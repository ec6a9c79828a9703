import { Directory } from '../fs/tree.ts';
import type { UrlPath } from '../url/path.ts';
import type { Workspace } from './workspace.ts';

export const getPackageName = (names: UrlPath): string => names.slice(0, names[0]?.startsWith('@') ? 2 : 1).join('/');

function listWorkspaceAncestors(workspace: Workspace, from: Directory): Directory[] {
  return from
    .getAncestors()
    .take(from.depth - workspace.sites.getWorkspaceRoot(from).depth + 1)
    .toArray();
}

export function declaresPackage(workspace: Workspace, from: Directory, name: string): boolean {
  return listWorkspaceAncestors(workspace, from).some((directory) =>
    workspace.sites.files.declaresPackage(directory, name),
  );
}

/** The nearest `node_modules` that contains the package `name`. */
export function findNodeModules(workspace: Workspace, from: Directory, name: string): Directory | undefined {
  return listWorkspaceAncestors(workspace, from)
    .map((directory) => directory.entries.get('node_modules'))
    .find(
      (modules): modules is Directory =>
        modules instanceof Directory && modules.find(name.split('/')) instanceof Directory,
    );
}

/** The nearest directory with a package.json. */
export const findPackageDirectory = (workspace: Workspace, from: Directory): Directory | undefined =>
  workspace.query(findNearestPackage, from);

function findNearestPackage(from: Directory, workspace: Workspace): Directory | undefined {
  return listWorkspaceAncestors(workspace, from).find((directory) => directory.peek('package.json'));
}
