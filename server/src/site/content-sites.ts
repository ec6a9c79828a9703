// Finds the generator that reads a Markdown file. Its project is above the file, or beside one of the file's ancestors.
import type { MarkdownRenderer } from '../frameworks/content/renderer.ts';
import { listProjectRenderers } from '../frameworks/project.ts';
import { Directory, type File } from '../fs/tree.ts';
import { getRouteTable } from './route-table.ts';
import type { Site } from './site.ts';
import type { Sites } from './sites.ts';

export interface ContentSite {
  site: Site;
  renderer: MarkdownRenderer;
}

/** The names of a directory whose generator may read `../docs`. */
const SITE_DIRECTORY = /site|web|www|doc|book/i;

export function listRenderers({ project }: Site, sites: Sites): MarkdownRenderer[] {
  return project ? listProjectRenderers(project, sites.files) : [];
}

/** Returns the generators' sites that may read the files of `directory`, the nearest first. */
export function listContentSites(directory: Directory, sites: Sites): ContentSite[] {
  const children = directory.listChildren().filter((entry) => entry instanceof Directory);
  const candidates = [directory, ...children.filter(({ name }) => SITE_DIRECTORY.test(name))];
  const own = candidates
    .map((candidate) => sites.getSourceSite(candidate))
    .flatMap((site) => listRenderers(site, sites).map((renderer) => ({ site, renderer })));
  const inherited = directory === sites.getWorkspaceRoot(directory) ? [] : sites.listContentSites(directory.parent!);
  // Subdirectories may infer variants of one site. The outermost stands for them all.
  const all = [...own.filter(({ renderer }) => !inherited.some((other) => other.renderer === renderer)), ...inherited];
  return all.filter(({ renderer }, index) => all.findIndex((other) => other.renderer === renderer) === index);
}

/** Returns `undefined` if no generator reads `file`. */
export function findContentSite(file: File, sites: Sites): ContentSite | undefined {
  // A built site may contain copies of its sources.
  if (sites.isBuildOutput(file.parent)) return undefined;
  return sites
    .listContentSites(file.parent)
    .find(({ site, renderer }) => renderer.isContent(file) || getRouteTable(site).hasRoute(file));
}
