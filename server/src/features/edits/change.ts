import type { File } from '../../fs/tree.ts';
import { findPartitionPoint } from '../../text/binary-search.ts';
import { compareByPosition, type Edit } from '../../text/splice.ts';
import type { SourceText } from '../../text/source-text.ts';
import type { Span } from '../../text/span.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import type { StaleSourceError } from '../../resolver/workspace.ts';
import type { UnfixableReference } from './unfixable-references.ts';

/** Ordered edits, and the text that they were planned on. */
export interface FileEdits {
  file: File;
  text: SourceText;
  edits: Edit[];
}

export interface Move {
  from: string;
  to: string;
}

/** All that one operation does. Files are edited, then moved, then created: a creation's path is a post-move path. */
export interface Change {
  edits: FileEdits[];
  creations?: { path: string; content: string }[];
  moves?: Move[];
  /** The codes of the problems that an edited link no longer has. */
  repairedCodes?: ReadonlySet<string>;
  /** Files that could not be read, or that changed after they were scanned. */
  skipped?: StaleSourceError[];
  unfixableReferences?: UnfixableReference[];
}

/** The user asked for something that cannot be done; the message says why. */
export class UserError extends Error {}

export function createFileEdits({ file, text }: Pick<SourceDocument, 'file' | 'text'>, edits: Edit[]): FileEdits[] {
  return edits.length > 0 ? [{ file, text, edits: edits.sort(compareByPosition) }] : [];
}

/** Combines the entries of each file into one. Of two edits that overlap, the one that is listed first is kept. */
export function mergeFileEdits(fileEdits: FileEdits[]): FileEdits[] {
  return Array.from(Map.groupBy(fileEdits, ({ file }) => file).values(), ([first, ...others]) =>
    others.reduce((merged, { edits }) => {
      const added = edits.filter((edit) => !overlapsEdit(merged.edits, edit));
      return { ...merged, edits: [...merged.edits, ...added].sort(compareByPosition) };
    }, first!),
  );
}

/** Whether `span` overlaps or touches one of the ordered `edits`. */
export function overlapsEdit(edits: Span[], { start, end }: Span): boolean {
  const low = findPartitionPoint(edits.length, (index) => edits[index]!.end < start);
  return low < edits.length && edits[low]!.start <= end;
}
