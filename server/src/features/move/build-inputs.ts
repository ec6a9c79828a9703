// A bundler's development server serves its inputs at URLs that do not exist after the build.
import { isWithin } from '../../fs/file-system.ts';
import type { Entry, File } from '../../fs/tree.ts';
import type { Link } from '../../resolver/link.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import type { Site } from '../../site/site.ts';
import { getContentType } from '../../url/content-types.ts';
import type { MoveBatch } from './move-batch.ts';

/** The directories that the build copies unchanged. It is empty unless the site is bundled. */
const listCopiedDirectories = ({ project, mounts }: Site): string[] =>
  project?.isBundler
    ? mounts
        .filter(({ directory }) => /^(?:public|static)$/.test(directory.name))
        .map(({ directory }) => directory.path)
    : [];

/** Whether the bundler rewrites the link, provided that its file is one of the bundler's inputs. */
function isRewrittenByBundler({ document: { language }, role }: Link): boolean {
  const isAsset = role.expects !== 'page' && role.expects !== 'any';
  return isAsset && (language.isStaticPage || language.isStylesheet || language.bundlesAttributeUrls);
}

/** Whether the bundler resolves `link` and writes its final URL, base path included. */
export function isProcessedByBundler(link: Link): boolean {
  const { site, file } = link.document;
  const isCopied = listCopiedDirectories(site).some((directory) => isWithin(file.path, directory));
  return site.project?.isBundler === true && !isCopied && isRewrittenByBundler(link);
}

/** A bundler imports a relative link's file from beside the source, where a file of a copied directory is not. */
export function becomesImportOfCopiedFile({ document, role }: Link, { target }: Resolution): boolean {
  const isCopied = ({ path }: Entry) =>
    listCopiedDirectories(document.site).some((directory) => isWithin(path, directory));
  return role.expects !== 'page' && target !== undefined && isCopied(target) && !isCopied(document.file);
}

/**
 * Whether a URL of `target` is valid after the build now, and only before the build after the moves. `referrer` is the link
 * with its post-move directory, and is omitted for a mention.
 */
export function becomesBuildInput(
  batch: MoveBatch,
  site: Site,
  target: File,
  referrer?: { link: Link; directory: string },
): boolean {
  const copiedBefore = listCopiedDirectories(site);
  if (copiedBefore.length === 0) return false;
  const isValid = (copied: string[], targetPath: string, referrerDirectory = '') => {
    const isCopied = (path: string) => copied.some((directory) => isWithin(path, directory));
    if (isCopied(targetPath)) return true;
    return referrer !== undefined && !isCopied(referrerDirectory) && isRewrittenByBundler(referrer.link);
  };
  const isEntryPage =
    getContentType(target.name) === 'page' && !copiedBefore.some((path) => isWithin(target.path, path));
  return (
    !isEntryPage &&
    isValid(copiedBefore, target.path, referrer?.link.document.file.parent.path) &&
    !isValid(
      copiedBefore.map((path) => batch.getPathAfter(path)),
      batch.getPathAfter(target.path),
      referrer?.directory,
    )
  );
}
