// Lists a site's inferred settings, each with its evidence.
import { getSiteUrl, type Site } from '../site/site.ts';
import { Directory, type Entry, type File } from '../fs/tree.ts';
import { encodePath } from '../url/path.ts';
import type { Workspace } from '../resolver/workspace.ts';

/** A path from the workspace folder. */
export function getDisplayPath(workspace: Workspace, entry: Entry): string {
  const top = workspace.sites.getWorkspaceRoot(entry instanceof Directory ? entry : entry.parent);
  return top.getSegmentsTo(entry).join('/') || '.';
}

export interface SiteFact {
  name: string;
  value: string;
  evidence: string | undefined;
}

export function getSiteFacts(site: Site, formatDirectoryPath: (directory: Directory) => string): SiteFact[] {
  const { evidence, hosting, subpath, root } = site;
  const createFact = (name: string, value: string | false | undefined, from?: string) =>
    value ? [{ name, value, evidence: from }] : [];
  const mounts = site.mounts.filter(({ directory, prefix }) => directory !== root || prefix.length > subpath.length);
  return [
    ...createFact('root', formatDirectoryPath(root), evidence.root),
    ...createFact('url', getSiteUrl(site), evidence.url),
    ...createFact('subpath', evidence.subpath !== undefined && encodePath([...subpath, '']), evidence.subpath),
    ...createFact('host', hosting.provider.id, evidence.host),
    ...createFact('routed', site.routed && 'yes', evidence.routed),
    ...mounts.flatMap(({ prefix, directory }) =>
      createFact('mount', `${encodePath([...prefix, ''])} serves ${formatDirectoryPath(directory)}`),
    ),
    ...site.aliases.flatMap(([prefix, directory]) =>
      createFact('alias', `${prefix} is ${formatDirectoryPath(directory)}`),
    ),
  ];
}

/** Equal for two sites that differ only in their evidence. */
function getSiteKey(site: Site): string {
  const facts = getSiteFacts(site, ({ path }) => path).map(({ name, value }) => [name, value]);
  return JSON.stringify([facts, site.configuration.file?.path, site.project?.directory.path]);
}

export function listSites(workspace: Workspace, sources: File[]): { site: Site; sources: number }[] {
  const sourcesBySite = Map.groupBy(sources, (file) => workspace.sites.getFileSite(file));
  const groups = Map.groupBy(sourcesBySite.keys(), getSiteKey);
  return Array.from(groups.values(), (sites) => ({
    site: sites.find(({ isRootAssumed }) => !isRootAssumed) ?? sites[0]!,
    sources: sites.reduce((count, site) => count + sourcesBySite.get(site)!.length, 0),
  }));
}
