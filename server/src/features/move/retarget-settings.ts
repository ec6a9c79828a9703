// Keeps the paths and globs in hreflens.json naming the same files after a move.
import { SETTINGS_FILE } from '../../../../shared/settings.ts';
import { getParentPath, resolveFilePath } from '../../fs/file-system.ts';
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { decodePath, encodePath, getRelativeSegments } from '../../url/path.ts';
import type { FileEdits } from '../edits/change.ts';
import { editSettingStrings } from '../edits/settings-edit.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { retargetUrlPrefix } from './url-goal.ts';

const GLOB_SYNTAX = /[\\*?[\]{}()!+@|^$]/g;

/** Splits `glob` into its leading literal segments and the rest, which is empty or starts with a slash or a wildcard. */
function splitGlob(glob: string): [literal: string, rest: string] {
  const wildcardIndex = glob.search(/[\\*?[{(]/);
  const length = wildcardIndex < 0 ? glob.replace(/\/$/, '').length : Math.max(0, glob.lastIndexOf('/', wildcardIndex));
  return [glob.slice(0, length), glob.slice(length)];
}

function retargetSettingsFile(workspace: Workspace, postMoveTree: PostMoveTree, file: File): FileEdits[] {
  const { batch } = postMoveTree;
  const directory = getParentPath(batch.getPathAfter(file.path));

  function retargetPath(path: string): string {
    const oldPath = resolveFilePath(file.parent.path, path.replaceAll('\\', '/'));
    const newPath = batch.getPathAfter(oldPath);
    if (newPath === resolveFilePath(directory, path.replaceAll('\\', '/')) || !workspace.tree.findEntry(oldPath)) {
      return path;
    }
    return getRelativeSegments(directory.split('/'), `${newPath}/`.split('/')).slice(0, -1).join('/') || '.';
  }

  function retargetFileGlob(glob: string): string {
    const [literal, rest] = splitGlob(glob);
    const [, prefix, path] = /^(\.?\/)?(.*)/s.exec(literal)!;
    const newPath = path && retargetPath(path);
    // A glob cannot name a file above hreflens.json.
    if (!newPath || newPath === path || /^\.\.?(?:\/|$)/.test(newPath)) return glob;
    return (prefix ?? '') + newPath.replace(GLOB_SYNTAX, '\\$&') + rest;
  }

  function retargetLinkGlob(glob: string): string {
    const [literal, rest] = splitGlob(glob);
    const site = workspace.sites.getDirectorySite(file.parent);
    const path = /^\/[^/]/.test(literal) ? retargetUrlPrefix(postMoveTree, site, decodePath(literal)) : undefined;
    return path?.length ? encodePath(path).replace(GLOB_SYNTAX, '\\$&') + rest : glob;
  }

  const retargeters = new Map([
    ...['root', 'mounts', 'aliases'].map((key) => [key, retargetPath] as const),
    ...['absolute', 'exclude'].map((key) => [key, retargetFileGlob] as const),
    ['ignore', retargetLinkGlob],
  ]);
  return editSettingStrings(workspace, file, (key, value) => retargeters.get(key)?.(value) ?? value);
}

export function retargetSettings(workspace: Workspace, postMoveTree: PostMoveTree, files: File[]): FileEdits[] {
  return files
    .filter((file) => file.name === SETTINGS_FILE && workspace.containsPath(file.real.path))
    .flatMap((file) => retargetSettingsFile(workspace, postMoveTree, file));
}
