// Recognises pages that are written for the location to which a build will move them.
import { readBuildCode } from '../../frameworks/build-scripts.ts';
import { isAsset } from '../../url/content-types.ts';
import { filterPathIds, sampleSources } from '../../site/samples.ts';
import type { Directory } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { findPackageDirectory } from '../packages.ts';
import type { SourceDocument } from '../source-document.ts';
import type { Workspace } from '../workspace.ts';

const MIN_LINKS = 3;
const OUTPUT_NAME = /^(?:dist|build|out|docs|_site)$/;

const listBuildPaths = (packageDirectory: Directory, { sites: { files } }: Workspace): Set<string> =>
  new Set(
    readBuildCode(packageDirectory, files)
      .match(/[\w@./-]+/g)
      ?.map((path) => path.replace(/^\.\/|\/$/g, '')),
  );

/** Most of the images, styles and scripts that the directory's own pages name are missing at the linked paths. */
function isRelocated(directory: Directory, workspace: Workspace): boolean {
  const pages = sampleSources(directory).filter((source) => getLanguage(source)!.isMarkup);
  // One page with no index beside it was more likely moved there by mistake.
  if (pages.length === 1 && !pages[0]!.name.startsWith('index.')) return false;
  const links = [...new Set(pages.flatMap((document) => filterPathIds(workspace.getScan(document), () => true)))]
    .map((path) => workspace.getReference(path))
    .filter(({ form, pathless, segments }) => form === 'relative' && !pathless && isAsset(segments.at(-1) ?? ''));
  const missingLinks = links.filter(
    ({ parentCount, segments }) => !directory.find([...Array<string>(parentCount).fill('..'), ...segments]),
  );
  return missingLinks.length >= MIN_LINKS && 2 * missingLinks.length > links.length;
}

/** The package whose build names a displaced directory that holds the page. */
export function findRelocatingPackage({ workspace, file, site }: SourceDocument): Directory | undefined {
  const packageDirectory = findPackageDirectory(workspace, file.parent);
  if (!packageDirectory || site.configuration.root || !getLanguage(file)!.isMarkup) return undefined;
  // A bundler that takes pages as entry points resolves their links from the file.
  if (site.builder?.isBundler && !site.builder.hasScriptedBuild) return undefined;
  const named = workspace.query(listBuildPaths, packageDirectory);
  const isMoved = file.parent
    .getAncestors()
    .take(file.parent.depth - packageDirectory.depth)
    .some(
      (directory) =>
        !OUTPUT_NAME.test(directory.name) &&
        named.has(packageDirectory.getSegmentsTo(directory).join('/')) &&
        workspace.query(isRelocated, directory),
    );
  return isMoved ? packageDirectory : undefined;
}
