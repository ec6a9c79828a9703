// The directory and the base that a link will have after a batch of moves.
import { getBaseName, getParentPath } from '../../fs/file-system.ts';
import { LITERAL } from '../../languages/records.ts';
import { Base } from '../../resolver/base.ts';
import type { Link } from '../../resolver/link.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import type { UrlPath } from '../../url/path.ts';
import type { PostMoveTree } from './post-move-tree.ts';
import { retargetLink } from './retarget-link.ts';

export interface PostMoveContext {
  postMoveTree: PostMoveTree;
  /** The post-move directory of the file that holds the link. */
  directory: string;
  /** The post-move path of the link's `base`. Returns `undefined` if that will not be served. */
  getBasePath(link: Link, base: Base): UrlPath | undefined;
}

/** For the sources whose post-move directory is `directory`. */
export function createPostMoveContext(postMoveTree: PostMoveTree, directory: string): PostMoveContext {
  const { batch } = postMoveTree;

  /** `base.file` is the link's own file, or a page that includes it. */
  function getAddress({ document }: Link, base: Base): UrlPath | undefined {
    const isOwnAddress = base.file === document.file;
    if (isOwnAddress && !document.placement.address) return document.rootBase.path;
    const path = batch.getPathAfter(base.file.path);
    const directoryPath = postMoveTree.getUrlPath(document.site, isOwnAddress ? directory : getParentPath(path));
    return directoryPath && [...directoryPath, getBaseName(path)];
  }

  /** A `<base href>` is itself a link, and is retargeted first. */
  function getBasePath(link: Link, base: Base): UrlPath | undefined {
    const { element } = base;
    const address = getAddress(link, base);
    if (!element) return address;
    const elementDirectory = getParentPath(batch.getPathAfter(element.document.file.path));
    const result = retargetLink(createPostMoveContext(postMoveTree, elementDirectory), element, resolveLink(element));
    const newElement = element.cloneWithText(typeof result === 'string' ? result : element.reference.text);
    if (element.writing !== LITERAL || element.reference.form !== 'relative') return resolveLink(newElement).path;
    return address && new Base(link.document.site, base.file, address).applyBaseElement(newElement).path;
  }

  return { postMoveTree, directory, getBasePath };
}
