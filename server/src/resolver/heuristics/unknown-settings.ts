// Links whose target depends on a setting that static evaluation could not determine.
import { File } from '../../fs/tree.ts';
import { startsWith } from '../../url/path.ts';
import type { UrlHeuristic } from './heuristic.ts';
import { getRouteTable } from '../../site/route-table.ts';

const MAX_PREFIX_LENGTH = 4;

export const explainUnknownSetting: UrlHeuristic = ({ document: { site }, reference }, urlPath) => {
  const { project, configuration } = site;
  if (!project || configuration.routed === false) return undefined;
  const { mountPrefixes, mountedDirectories, hasUnknownBasePath } = project.unknown;
  const sitePath = urlPath.slice(site.subpath.length);
  // A relative link does not depend on the prefix at which its directory is served.
  const suffixes = sitePath
    .slice(0, reference.form === 'relative' ? 0 : MAX_PREFIX_LENGTH + 1)
    .map((_, index) => sitePath.slice(index));
  const mayHaveBasePath = hasUnknownBasePath && configuration.url === undefined;
  const isAffected =
    mountPrefixes.some((prefix) => startsWith(sitePath, prefix)) ||
    mountedDirectories.some((directory) => suffixes.some((suffix) => directory.find(suffix) instanceof File)) ||
    (mayHaveBasePath &&
      suffixes.some((suffix) => suffix[0] !== '' && getRouteTable(site).findTarget([...site.subpath, ...suffix])));
  return isAffected ? { code: 'unknown-setting', data: { project: project.description } } : undefined;
};
