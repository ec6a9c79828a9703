// On a routed site, tells the link of a page that was moved down without it from a link to a route.
import { File, Directory } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { findMount } from '../../site/site.ts';
import { locateMissingPath } from './missing-path.ts';
import { getRelativePath, type Link } from '../link.ts';
import { getRouteTable } from '../../site/route-table.ts';

const getStem = (name: string) => name.split('.')[0]!;
const listStems = (directory: Directory) => new Set(directory.entries.keys().map(getStem));

/** A generator may render the page from a file of any type with that stem, and an index from a README. */
function hasSource(link: Link): boolean {
  const { directory, rest } = locateMissingPath(link.document.file.parent, getRelativePath(link));
  const stem = getStem(rest[0]!) || 'index';
  const stems = stem === 'index' ? [stem, '_index', 'README'] : [stem];
  return stems.some((candidate) => link.document.workspace.query(listStems, directory).has(candidate));
}

/** The link finds a page of the site from a directory above its own, and nothing could make one where it leads now. */
export function isLinkOfMovedPage(link: Link): boolean {
  const { document, reference } = link;
  const { site, file } = document;
  const mount = document.placement.address && !document.baseElement && findMount(site, file.parent);
  if (!mount || !site.project || !getLanguage(file)!.isStaticPage || site.configuration.routed) return false;
  if (reference.form !== 'relative' || !reference.segments.some(Boolean)) return false;
  const isFoundFrom = (directory: Directory) => {
    const entry = directory.find(getRelativePath(link));
    const target = entry instanceof Directory ? getRouteTable(site).findIndexPage(entry) : entry;
    return target instanceof File && getLanguage(target)?.isStaticPage === true && mount.directory.contains(target);
  };
  const above = file.parent.getAncestors().take(file.parent.depth - mount.directory.depth + 1);
  return above.drop(1).some(isFoundFrom) && !hasSource(link);
}
