// Finds the built sites that `check` does not enter because git ignores them.
import { Directory, type Entry } from '../fs/tree.ts';
import type { Sites } from '../site/sites.ts';
import { isToolDirectory } from '../site/walk.ts';

/** Covers `_site/`, `_build/html/` and `dist/app/browser/`. */
const MAX_DEPTH = 2;
const MAX_SEARCHED_SUBDIRECTORIES = 8;

const isDirectory = (entry: Entry) => entry instanceof Directory;

function containsIndexPage(directory: Directory, depth: number): boolean {
  if (isToolDirectory(directory)) return false;
  if (directory.entries.has('index.html')) return true;
  const subdirectories = depth < MAX_DEPTH ? directory.listChildren().filter(isDirectory) : [];
  return subdirectories.slice(0, MAX_SEARCHED_SUBDIRECTORIES).some((child) => containsIndexPage(child, depth + 1));
}

/** Lists the children of the walked `directory` that git ignores and that contain a home page. */
export function listSkippedSites({ git }: Sites, directory: Directory): Directory[] {
  if (!git.hasRules(directory) || git.ignores(directory)) return [];
  const children = directory.listChildren().filter(isDirectory);
  return children.filter((child) => git.ignores(child) && containsIndexPage(child, 0));
}
