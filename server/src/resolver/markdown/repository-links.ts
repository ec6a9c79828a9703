// Resolves a link as GitHub shows it: from the file, or from the repository's root, to a file or a directory.
import { isMarkdownPath } from '../../frameworks/content/renderer.ts';
import { isPartialContent, isRepositoryDocument } from '../../frameworks/content/unmodelled-content.ts';
import { Directory, File } from '../../fs/tree.ts';
import { ROLES } from '../../languages/roles.ts';
import { findCaseVariants } from '../../site/case-variants.ts';
import { explainMissingFile } from '../heuristics/explain-missing-file.ts';
import { getRelativePath, type Link } from '../link.ts';
import { createUnchecked, Resolution } from '../resolution.ts';
import { resolveUrlPath } from '../resolve-path.ts';
import { getRepositoryRoot, isServerTemplate, isUnmodelledContent } from './unmodelled-content.ts';

/** Returns the README that GitHub shows below the listing of `directory`. */
export const findReadme = (directory: Directory): File | undefined =>
  directory
    .listChildren()
    .find((entry): entry is File => entry instanceof File && /^readme\.(?:md|markdown)$/i.test(entry.name));

export function resolveInRepository(link: Link): Resolution {
  const { document, reference } = link;
  const { file, workspace } = document;
  const root = getRepositoryRoot(file, workspace);
  const isRootRelative = reference.form === 'rootRelative';
  if (!isRootRelative && reference.parentCount > file.parent.depth - root.depth) {
    return createUnchecked({ code: 'outside-repository' });
  }
  const [directory, path] = isRootRelative ? [root, reference.segments] : [file.parent, getRelativePath(link)];
  const resolution = Resolution.onDisk(isRootRelative ? 'alias' : 'file', directory, path);
  // GitHub ignores a slash after a file's name.
  const findEntry = (segments: readonly string[]) => directory.find(segments.filter(Boolean));
  const target = findEntry(path);
  if (target) return resolution.markFound(target);
  resolution.caseVariants = findCaseVariants(directory, path).filter(findEntry);
  if (resolution.caseVariants.length > 0) return resolution.markBroken('case-mismatch');
  const reason = explainMissingFile({ link, lookupKind: 'alias', searches: [[directory, path]] });
  return reason ? resolution.markUnchecked(reason) : resolution.markBroken('missing-file');
}

/** Whether the relative link finds a file from the page's own URL, or from a directory above the page. */
function resolvesFromOtherBase(link: Link): boolean {
  const { document, reference } = link;
  const { file, workspace } = document;
  const ownDirectory = file.parent.entries.get(file.name.replace(/\.\w+$/, ''));
  const ancestors = file.parent.getAncestors().take(file.parent.depth - getRepositoryRoot(file, workspace).depth + 1);
  return [ownDirectory, ...ancestors].some(
    (directory) => directory instanceof Directory && directory.find(reference.segments),
  );
}

/** Resolves a link of a Markdown file that no known generator reads. */
export function resolveOutsideContent(link: Link): Resolution {
  const resolution = resolveInRepository(link);
  const { document, reference } = link;
  const { file, workspace, site } = document;
  if (reference.form === 'rootRelative' && isServerTemplate(file, site)) {
    return resolveUrlPath(link, undefined, reference.segments);
  }
  if (resolution.target) return resolution;
  if (isPartialContent(file, getRepositoryRoot(file, workspace))) {
    return resolution.markUnchecked({ code: 'partial-content' });
  }
  // A line of prose such as `[note]: text` is a definition too.
  if (link.role === ROLES.unusedDefinition && !/[./]\w/.test(reference.text)) {
    return resolution.markUnchecked({ code: 'unused-definition' });
  }
  // In a project, a root-relative path that names no Markdown file may be a URL of its site.
  const mayBeSiteUrl =
    site.project && reference.form === 'rootRelative' && !isMarkdownPath(reference.text) && !isRepositoryDocument(file);
  if (!mayBeSiteUrl && !isUnmodelledContent(file, workspace)) return resolution;

  const { address } = document.placement;
  if (site.project && (address || reference.form === 'rootRelative')) {
    const published = resolveUrlPath(link, address, reference.resolvePath(address?.path ?? []));
    if (published.target || address) return published;
  }
  const namesFile =
    reference.form === 'relative' && /^[^@~].*\.(?!html?$)[a-z]\w*$/i.test(reference.text.replace(/\?.*/s, ''));
  return namesFile && !resolvesFromOtherBase(link)
    ? resolution
    : resolution.markUnchecked({ code: 'unmodelled-content' });
}
