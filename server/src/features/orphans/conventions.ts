// Files that are used because of their name or directory, and that no reference needs to name.
import type { Project } from '../../frameworks/project.ts';
import type { File } from '../../fs/tree.ts';
import { loadPicomatch } from '../../libraries.ts';
import { type Site } from '../../site/site.ts';
import { startsWith } from '../../url/path.ts';
import { getRouteTable } from '../../site/route-table.ts';

/** Requested by browsers, servers and search engines. */
const WELL_KNOWN_NAME =
  /^(?:favicon\.\w+|apple-touch-icon.*|(?:200|[45]\d\d|[45]\dx)\.s?html?|google\w{16}\.html|yandex_\w{16}\.html|pinterest-\w+\.html)$/;

/** What a theme lets a site override. */
const THEME_ASSET_NAME = /logo|icon|avatar|\.css$/i;

function isUsedByFramework({ directory, frameworks }: Project, file: File): boolean {
  const globs = frameworks.flatMap(({ config }) => config.conventionalFiles ?? []);
  return (
    globs.length > 0 &&
    directory.contains(file) &&
    loadPicomatch().isMatch(directory.getSegmentsTo(file).join('/'), globs)
  );
}

/** A theme or a package outside the workspace is not searched for mentions. */
function mayBeUsedByTheme(site: Site, file: File): boolean {
  const path = getRouteTable(site).getAddress(file)?.slice(site.subpath.length);
  const isUnderTheme = path && site.project?.themePrefixes.some((prefix) => startsWith(path, prefix));
  return isUnderTheme === true && THEME_ASSET_NAME.test(file.name);
}

export function isUsedByConvention(site: Site, file: File): boolean {
  if (WELL_KNOWN_NAME.test(file.name) || file.name.startsWith('.')) return true;
  if (site.index.includes(file.name) && site.mounts.some(({ directory }) => directory === file.parent)) return true;
  if (site.project && isUsedByFramework(site.project, file)) return true;
  if (mayBeUsedByTheme(site, file)) return true;
  // A hidden directory belongs to a tool, or is `.well-known`.
  return site.root.contains(file) && site.root.getSegmentsTo(file).some((name) => name.startsWith('.'));
}
