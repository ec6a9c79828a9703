// The one pass that rewrites the links of many sources, for conversions, moves, migrations and fixes.
import type { File } from '../../fs/tree.ts';
import type { Link } from '../../resolver/link.ts';
import { ResolutionCache } from '../../resolver/resolution-cache.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { StaleSourceError, type Workspace } from '../../resolver/workspace.ts';
import { createMinimalEdit, type Edit } from '../../text/splice.ts';
import { createFileEdits, type Change } from './change.ts';

/** Collects the edits that `computeEdits` returns for each of `sources`. An unreadable source is put in `skipped`. */
export function editSources(
  workspace: Workspace,
  sources: File[],
  computeEdits: (document: SourceDocument) => Edit[],
): Required<Pick<Change, 'edits' | 'skipped'>> {
  const skipped: StaleSourceError[] = [];
  const edits = sources.flatMap((file) => {
    // The content of a symbolic link is edited in its target.
    if (file.real !== file) return [];
    try {
      const document = new SourceDocument(workspace, file);
      if (document.scan.extras?.failure) throw new StaleSourceError(file, document.scan.extras.failure);
      const documentEdits = computeEdits(document);
      return documentEdits.length > 0 ? createFileEdits(document, documentEdits) : [];
    } catch (error) {
      if (!(error instanceof StaleSourceError)) throw error;
      skipped.push(error);
      return [];
    }
  });
  return { edits, skipped };
}

/** The new text of a link's part before `#`, the reason why it cannot have one, or `undefined` if it needs none. */
export type RewriteResult<Reason> = string | { reason: Reason } | undefined;
export type Rewriter<Reason> = (link: Link, resolution: Resolution) => RewriteResult<Reason>;

/** A rewriter's result for one path, shared by the links of one directory that have that path. */
class CachedRewrite<Reason> {
  rewriter: Rewriter<Reason> | undefined;
  result: RewriteResult<Reason>;
  #template: EditTemplate | undefined;

  compute(rewriter: Rewriter<Reason>, link: Link, resolution: Resolution): void {
    // The base of the cached `resolution` is the first source that had the path. Another rewriter needs its own.
    this.result = rewriter(link, this.rewriter ? resolveLink(link) : resolution);
    this.rewriter = rewriter;
    this.#template = undefined;
  }

  createEdit(link: Link, text: string): Edit {
    const template = (this.#template ??= createEditTemplate(link, text));
    const { start } = link;
    return template?.layers === link.layers && hasBytesAt(link.document.text.bytes, start, template.path)
      ? { start: start + template.start, end: start + template.end, text: template.text }
      : link.rewritePath(text);
  }
}

/** An edit with offsets from a link's start. It applies to every link that starts with `path` under the same `layers`. */
interface EditTemplate extends Edit {
  path: Buffer;
  layers: number;
}

/** Returns `undefined` if the link's path may hold an escape. */
function createEditTemplate({ reference, layers }: Link, text: string): EditTemplate | undefined {
  if (/[&\\]/.test(reference.text)) return undefined;
  const path = Buffer.from(reference.text);
  const edit = createMinimalEdit(path, { start: 0, end: path.length }, layers, text);
  return { start: edit.start, end: edit.end, text: edit.text, path, layers };
}

/** For a few bytes, this is faster than a call of `Buffer.compare`. */
function hasBytesAt(bytes: Buffer, start: number, expected: Buffer): boolean {
  for (let index = 0; index < expected.length; index++) if (bytes[start + index] !== expected[index]) return false;
  return true;
}

/**
 * Returns a function that computes a source's edits. It calls a `rewriter` once for each distinct path of a directory, so
 * sources whose links are rewritten alike must be given the same `rewriter`, and others a different one.
 */
export function createPathRewriter<Reason>(
  onRefused: (reason: Reason, document: SourceDocument, linkIndex: number) => void,
): (document: SourceDocument, rewriter: Rewriter<Reason>) => Edit[] {
  const cache = new ResolutionCache(() => new CachedRewrite<Reason>());
  return (document, rewriter) => {
    const edits: Edit[] = [];
    cache.enterDocument(document);
    for (let index = 0, count = document.linkCount; index < count; index++) {
      const { data: cached, resolution } = cache.getEntry(index);
      if (cached.rewriter !== rewriter) cached.compute(rewriter, document.getLink(index), resolution);
      const { result } = cached;
      if (typeof result === 'string') edits.push(cached.createEdit(document.getLink(index), result));
      else if (result) onRefused(result.reason, document, index);
    }
    return edits;
  };
}
