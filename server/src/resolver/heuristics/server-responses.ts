// URL paths that a server or a build may serve without a file in the workspace.
import { findServingLibrary } from '../../frameworks/library-paths.ts';
import { getContentType, isAsset } from '../../url/content-types.ts';
import { startsWith } from '../../url/path.ts';
import { findMountOfDeletedFile } from './git-state.ts';
import type { PathHeuristic, UrlHeuristic } from './heuristic.ts';
import { isLinkOfMovedPage } from './moved-pages.ts';
import { getRouteTable } from '../../site/route-table.ts';
import { hasParentDirectory, selectMounts } from '../../site/mount-index.ts';

const PLACEHOLDER = /__[A-Z][A-Z\d_]*__|__MSG_[\w@]+__/;
const TEST_FILE_NAME = /\.(?:test|spec|stories|story|cy|fixture)\.\w+$/;
const TEST_DIRECTORY = /^(?:tests?|e2e|cypress)(?:\/|$)|(?:^|\/)__mocks__(?:\/|$)/;
const FIXTURE_DIRECTORY =
  /(?:^|\/)(?:test[-_]?data|__fixtures__|__tests__|_*(?:tests?|specs?)_*\/(?:.*\/)?(?:\w*fixtures|data|resources|samples))(?:\/|$)/;

export const explainServerResponse: UrlHeuristic = (link, urlPath) => {
  const { document, role } = link;
  const { site } = document;
  const name = urlPath.at(-1)!;
  const { project } = site;
  const sitePath = urlPath.slice(site.subpath.length);
  if (urlPath.some((segment) => PLACEHOLDER.test(segment))) return { code: 'placeholder' };
  if (role.endpoint && !name.includes('.')) return { code: 'endpoint' };
  if (urlPath.length > 1 && site.hosting.provider.reservedSegments.includes(urlPath[0]!)) {
    return { code: 'reserved-path' };
  }
  const library = findServingLibrary(urlPath, sitePath, site.routed);
  if (library) return { code: 'framework-path', data: { framework: library } };
  const providerReason = site.hosting.provider.explainMissingFile?.(site.root, sitePath, site.hosting);
  if (providerReason) return providerReason;
  if (!site.routed) return undefined;
  const mountDepth = (selectMounts(site.mounts, urlPath)[0]?.prefix.length ?? 0) - site.subpath.length;
  if (
    project?.generatedPrefixes.some((prefix) => prefix.length >= mountDepth && startsWith(sitePath, prefix)) &&
    !(isAsset(name) && findMountOfDeletedFile(document, urlPath))
  ) {
    const { framework } = project.frameworks.find(({ config }) => config.isServer) ?? project.frameworks[0]!;
    return { code: 'framework-path', data: { framework: framework.name } };
  }
  if (getRouteTable(site).isComplete && site.configuration.routed !== true) return undefined;
  const needsFile = isAsset(name) || (getContentType(name) === 'document' && project?.isServer === false);
  return needsFile || isLinkOfMovedPage(link) ? undefined : { code: 'routed' };
};

export const explainPathInfo: PathHeuristic = (_, { directory, rest }) =>
  rest.length > 1 && directory.entries.get(rest[0]!)?.name.endsWith('.php') ? { code: 'path-info' } : undefined;

/** Under an inferred URL the host may serve other sites too, but not an asset in one of this site's directories. */
export const explainSharedHost: UrlHeuristic = ({ document: { site }, reference }, urlPath) => {
  if (!reference.hasHost || !site.urlIsInferred) return undefined;
  return isAsset(urlPath.at(-1)!) && hasParentDirectory(site.mounts, urlPath) ? undefined : { code: 'shared-host' };
};

/** A page that tests read has no server, and is often a copy of another site's page. */
export const explainTestFixture: UrlHeuristic = ({ document, reference, role }, urlPath) => {
  const { file, language, site, workspace } = document;
  if (language.isComponent && TEST_FILE_NAME.test(file.name)) return { code: 'test-fixture' };
  const isBundled = site.project?.isBundler && role.expects === 'script';
  const needsServer =
    reference.form === 'rootRelative' || !urlPath.at(-1)!.includes('.') || reference.parentCount > 0 || isBundled;
  // A page is often saved without the directory of its assets.
  const lacksDirectory = reference.segments.length > 1 && !file.parent.entries.has(reference.segments[0]!);
  if (!(needsServer || lacksDirectory) || site.configuration.root) return undefined;
  const directoryPath = workspace.sites.getWorkspaceRoot(file.parent).getSegmentsTo(file.parent).join('/');
  const isTest = FIXTURE_DIRECTORY.test(directoryPath) || (language.isScript && TEST_DIRECTORY.test(directoryPath));
  return isTest ? { code: 'test-fixture' } : undefined;
};
