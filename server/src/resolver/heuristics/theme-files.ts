import { STATIC_HELPER } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { ROLES } from '../../languages/roles.ts';
import { hasParentDirectory } from '../../site/mount-index.ts';
import { getRouteTable } from '../../site/route-table.ts';
import { getContentType, mayBePage } from '../../url/content-types.ts';
import { startsWith } from '../../url/path.ts';
import { findMountOfDeletedFile } from './git-state.ts';
import type { UrlHeuristic } from './heuristic.ts';

/** A theme supplies stylesheets, scripts and fonts anywhere, and other files only in directories that the project lacks. */
export const explainThemeFile: UrlHeuristic = ({ document, role, writing }, urlPath) => {
  const { site, file } = document;
  const sitePath = urlPath.slice(site.subpath.length);
  if (!site.routed || !site.project?.themePrefixes.some((prefix) => startsWith(sitePath, prefix))) return undefined;
  // The project's own stylesheet uses the project's own images and fonts.
  if (getLanguage(file)!.isStylesheet && role !== ROLES.cssImport && writing !== STATIC_HELPER) return undefined;
  // A theme's file may replace one that was deleted from the project. A file of an application's package does not.
  if (site.project.isServer && findMountOfDeletedFile(document, urlPath)) return undefined;
  // A theme lays pages out, and adds none.
  if (getRouteTable(site).isComplete && mayBePage(urlPath.at(-1)!)) return undefined;
  const type = getContentType(urlPath.at(-1)!);
  const hasDirectory = hasParentDirectory(site.mounts, urlPath);
  return type === 'style' || type === 'script' || type === 'font' || !hasDirectory ? { code: 'theme-file' } : undefined;
};
