import { selectMounts } from '../site/mount-index.ts';
import type { Mount } from '../site/site.ts';
import { startsWith, type UrlPath } from '../url/path.ts';
import type { Workspace } from './workspace.ts';

const listMountsWithIgnoreRules = (mounts: Mount[], { sites }: Workspace): Mount[] =>
  mounts.filter(({ directory }) => sites.git.hasSpecificRules(directory));

/** Returns the mounts that have `urlPath` or a similar path, followed by those in which git may expect a build to put it. */
export function listSearchedMounts(mounts: Mount[], urlPath: UrlPath, workspace: Workspace): Mount[] {
  const selected = selectMounts(mounts, urlPath);
  if (selected.length === mounts.length) return selected;
  const others = workspace.query(listMountsWithIgnoreRules, mounts).filter(({ prefix }) => startsWith(urlPath, prefix));
  return [...new Set([...selected, ...others])];
}
