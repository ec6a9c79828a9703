// `links`: every link with its verdict.
import { createLinkLister } from '../features/list-links.ts';
import { UserError } from '../features/edits/change.ts';
import { File } from '../fs/tree.ts';
import { isWithin } from '../fs/file-system.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import { toLinkResult } from './link-result.ts';
import type { ListedLink } from './results.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, mapDocuments } from './sources.ts';

function toListedLink(selection: Selection, file: string, linkCheck: LinkCheck): ListedLink {
  const { link } = linkCheck;
  const { line, character } = link.document.text.toPosition(link.start);
  const result = toLinkResult(linkCheck, (path) => selection.formatPath(path));
  return { file, line: line + 1, column: character + 1, link: link.displayText, ...result };
}

/** Accepts the links to the file at `targetPath`, or to anything below that directory, also through a symbolic link. */
function createTargetFilter(selection: Selection, targetPath: string): (linkCheck: LinkCheck) => boolean {
  if (!selection.service.tree.findEntry(targetPath)) {
    throw new UserError(`--target: no such file or directory: ${selection.formatPath(targetPath)}`);
  }
  return ({ resolution: { target } }) =>
    target !== undefined &&
    (isWithin(target.path, targetPath) || (target instanceof File && isWithin(target.real.path, targetPath)));
}

/** Yields the links of each source in order. `targetPath` is absolute. Throws at once if there is no source. */
export function listLinks(selection: Selection, targetPath?: string): Iterable<ListedLink[]> {
  const accepts = targetPath === undefined ? () => true : createTargetFilter(selection, targetPath);
  const checkLinks = createLinkLister();
  return mapDocuments(selection, listSelectedSources(selection), (document) => {
    const file = selection.formatPath(document.file.path);
    return checkLinks(document)
      .filter(accepts)
      .map((linkCheck) => toListedLink(selection, file, linkCheck));
  });
}
