// Retargets a link that a tool resolves in the file system: against its file, an alias or a static directory.
import { isWithin, getParentPath, joinPath } from '../../fs/file-system.ts';
import { toFilePath } from '../../site/site.ts';
import { File, Directory } from '../../fs/tree.ts';
import { getRelativeSegments, type UrlPath } from '../../url/path.ts';
import type { Link } from '../../resolver/link.ts';
import { findModule } from '../../resolver/modules.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { rewriteFilePath, rewriteRelativePath } from '../../resolver/rewrite.ts';
import { listSpecifierNames } from '../../resolver/script-modules.ts';
import type { MoveBatch } from './move-batch.ts';
import { getSegmentsBetween, type PostMoveTree } from './post-move-tree.ts';
import type { PostMoveContext } from './post-move-context.ts';
import type { RetargetResult } from './retarget-link.ts';
import { getRouteTable } from '../../site/route-table.ts';

/** The post-move paths of a link's target: first through the symbolic links that the link uses, then the real one. */
export function getPostMovePaths(
  batch: MoveBatch,
  { mount, path, target, added }: Pick<Resolution, 'mount' | 'path' | 'target' | 'added'>,
): string[] {
  const namedPath = toFilePath(mount!, path!);
  if (!target) return [batch.getPathAfter(namedPath)];
  const isInside = added === 'index' || (added === 'module' && namedPath.endsWith(`/${target.parent!.name}`));
  const isFile = target instanceof File && added !== 'nothing';
  const pathsThroughLinks = isFile
    ? [`${getParentPath(namedPath)}/${target.name}`, ...(isInside ? [`${namedPath}/${target.name}`] : [])]
    : [namedPath];
  const filePaths = [
    ...pathsThroughLinks.toReversed(),
    target.path,
    ...(target instanceof File ? [target.real.path] : []),
  ];
  return [...new Set(filePaths)].map((filePath) => batch.getPathAfter(filePath));
}

/** The ways to write `names`, those in the link's own style first: a directory for its index, or a module's short name. */
function listSpellings({ role }: Link, { added, path, target }: Resolution, names: string[]): UrlPath[] {
  const [directory, name] = [names.slice(0, -1), names.at(-1)!];
  const written = path!.at(-1)!;
  const slash = written === '' ? [''] : [];
  if (added === 'nothing') return [[...names, ...slash]];
  if (added === 'index') return [[...directory, ...(directory.length > 0 ? slash : [''])], names];
  if (role.scriptImport) {
    const namesDirectory = directory.length > 0 && target!.name.startsWith('index.') && !written.startsWith('index');
    const inDirectory = listSpecifierNames(written, name).map((specifierName) => [...directory, specifierName]);
    return namesDirectory ? [[...directory, ...(directory.at(-1) === '..' ? [] : slash)], ...inDirectory] : inDirectory;
  }
  const stem = name.replace(/(?<=.)\.\w+$/, '');
  const keptName = /\.(?:s[ac]ss|less|css)$/.test(written) ? name : stem;
  const shortNames = [written, written.startsWith('_') ? keptName : keptName.replace(/^_/, ''), keptName, name];
  const byDirectory =
    directory.length > 0 && directory.at(-1) !== '..' && !/^_?index\b/.test(written) ? [directory] : [];
  return [...byDirectory, ...shortNames.map((shortName) => [...directory, shortName])];
}

function reachesTarget(
  postMoveTree: PostMoveTree,
  start: string,
  names: UrlPath,
  link: Link,
  resolution: Resolution,
): boolean {
  const { target, added, lookupKind } = resolution;
  if (!target) return joinPath(start, names) === getPostMovePaths(postMoveTree.batch, resolution)[0];
  const directory = postMoveTree.getDirectory(start);
  const entry = directory.find(names);
  if (target instanceof Directory) return postMoveTree.isSuccessor(entry, target);
  const isServed = added === 'index' || lookupKind === 'url';
  const found =
    isServed && entry instanceof Directory
      ? getRouteTable(link.document.site).findIndexPage(entry)
      : findModule(directory, names, link.role);
  return postMoveTree.isSuccessor(found, target);
}

/** The segments from the directory `start` to the link's post-move target. With `staysBelow`, none is `..`. */
function findSegmentsFrom(
  postMoveTree: PostMoveTree,
  start: string,
  link: Link,
  resolution: Resolution,
  staysBelow = false,
): UrlPath | undefined {
  const getSegmentsTo = (filePath: string) =>
    staysBelow ? getSegmentsBetween(start, filePath) : getRelativeSegments(start.split('/'), filePath.split('/'));
  return getPostMovePaths(postMoveTree.batch, resolution)
    .filter((filePath) => !staysBelow || isWithin(getParentPath(filePath), start))
    .flatMap((filePath) => listSpellings(link, resolution, getSegmentsTo(filePath)))
    .find((names) => reachesTarget(postMoveTree, start, names, link, resolution));
}

/** Rewrites the link as a file path relative to `start`. */
export function rewriteFromDirectory(
  { postMoveTree }: PostMoveContext,
  start: string,
  link: Link,
  resolution: Resolution,
): RetargetResult {
  const names = findSegmentsFrom(postMoveTree, start, link, resolution);
  return names
    ? rewriteRelativePath(link, link.reference.text.slice(resolution.prefix.length), names)
    : { reason: 'no-equivalent-path' };
}

/** Rewrites the link with its own prefix if that reaches the target, else with another of the site's. */
function rewriteWithPrefix({ postMoveTree }: PostMoveContext, link: Link, resolution: Resolution): string | undefined {
  const { site } = link.document;
  const { lookupKind, prefix, mount } = resolution;
  const otherPrefixes =
    lookupKind === 'helper'
      ? site.project!.helperMounts.map(
          (helperMount) => [helperMount.prefix.map((name) => `${name}/`).join(''), helperMount.directory] as const,
        )
      : site.aliases;
  for (const [start, directory] of [[prefix, mount!.directory] as const, ...otherPrefixes]) {
    const names = findSegmentsFrom(
      postMoveTree,
      postMoveTree.batch.getPathAfter(directory.path),
      link,
      resolution,
      true,
    );
    const text = names && rewriteFilePath(link, link.reference.text, resolution, names);
    if (text !== undefined) return start + text.slice(prefix.length);
  }
  return undefined;
}

export function retargetFileLink(context: PostMoveContext, link: Link, resolution: Resolution): RetargetResult {
  const { postMoveTree } = context;
  const { file } = link.document;
  const { lookupKind, mount, base, path } = resolution;
  const isRelativeToFile = lookupKind === 'file' && mount!.directory === file.parent && (base?.file ?? file) === file;
  const start = isRelativeToFile ? context.directory : postMoveTree.batch.getPathAfter(mount!.directory.path);
  if (reachesTarget(postMoveTree, start, path!, link, resolution)) return undefined;
  if (lookupKind === 'file') return rewriteFromDirectory(context, start, link, resolution);
  const prefixed = rewriteWithPrefix(context, link, resolution);
  if (prefixed !== undefined) return prefixed;
  // A tool that resolves an alias also resolves a relative path.
  return lookupKind === 'alias'
    ? rewriteFromDirectory(context, context.directory, link, resolution)
    : { reason: 'no-equivalent-path' };
}
