// The references that an operation affects and cannot update. Every entry point shows this one list.
import type { File } from '../../fs/tree.ts';
import type { Range, SourceText } from '../../text/source-text.ts';
import type { Span } from '../../text/span.ts';

const REASON_MESSAGES = {
  mention: 'a mention, whose base is not known',
  'id-mention': 'a script or a preprocessor source names the id',
  'no-equivalent-path': 'no path of this form reaches the target afterwards',
  'several-bases': 'the file is read from several directories, and no one value is right for all',
  'other-site': 'the file moves to another site, where this path has another target',
  'not-published': 'the new URL would exist before the build only',
  'unpublished-page': 'this page, such as a translation, loses its URL unless it moves too',
  'captured-by-redirect': 'a redirect rule captures the new URL',
  'released-from-redirect': 'this rule captures the old URL of a moved file, and not the new one',
  'no-redirect-format': 'neither the host nor the framework has a known format for a redirect',
  'build-dependent': 'it needs the new subpath unless the build adds it',
  'base-path': "set the new base path in the framework's configuration",
  unreadable: 'the file could not be searched for mentions',
  'nested-repository': 'the file is in a nested repository',
  encoding: 'the editor may decode the file in another encoding',
} as const;

export type UnfixableReason = keyof typeof REASON_MESSAGES;

export interface UnfixableReference {
  /** The absolute path of the file before the operation's moves. */
  path: string;
  range: Range;
  /** As written. Secrets are not masked. */
  text: string;
  reason: UnfixableReason;
}

interface FileText {
  file: File;
  text: SourceText;
}

export const describeUnfixableReason = (reason: UnfixableReason): string => REASON_MESSAGES[reason];

export function createUnfixableReference(
  { file, text }: FileText,
  span: Span,
  reason: UnfixableReason,
): UnfixableReference {
  return { path: file.real.path, range: text.toRange(span), text: text.slice(span), reason };
}

/** For a reason that concerns the whole of `file`. */
export function createUnfixableFile({ path }: File, text: string, reason: UnfixableReason): UnfixableReference {
  const start = { line: 0, character: 0 };
  return { path, range: { start, end: start }, text, reason };
}

/** Sorts by path and position, and keeps the first reference at each position. */
export function normalizeUnfixableReferences(references: UnfixableReference[]): UnfixableReference[] {
  const compare = (a: UnfixableReference, b: UnfixableReference) =>
    Number(a.path > b.path) - Number(a.path < b.path) ||
    a.range.start.line - b.range.start.line ||
    a.range.start.character - b.range.start.character;
  return references
    .toSorted(compare)
    .filter((reference, index, sorted) => index === 0 || compare(sorted[index - 1]!, reference) !== 0);
}

const WORD_DELIMITERS = Buffer.from(' \t\r\n"\'`<>()=,');

/** An edit covers only the bytes that change. This is the span of the value around them. */
function expandToWord({ bytes }: SourceText, { start, end }: Span): Span {
  const word = { start, end };
  while (word.start > 0 && !WORD_DELIMITERS.includes(bytes[word.start - 1]!)) word.start--;
  while (word.end < bytes.length && !WORD_DELIMITERS.includes(bytes[word.end]!)) word.end++;
  return word;
}

/** Returns `change` without the edits of the files for which `isOmitted` holds. Those edits are listed with `reason`. */
export function omitFiles<
  Plan extends { edits: (FileText & { edits: Span[] })[]; unfixableReferences?: UnfixableReference[] },
>(change: Plan, isOmitted: (file: File) => boolean, reason: UnfixableReason): Plan {
  const { omitted = [], kept = [] } = Object.groupBy(change.edits, ({ file }) =>
    isOmitted(file) ? 'omitted' : 'kept',
  );
  const listed = omitted.flatMap((fileEdits) =>
    fileEdits.edits.map((edit) => createUnfixableReference(fileEdits, expandToWord(fileEdits.text, edit), reason)),
  );
  const unfixableReferences = normalizeUnfixableReferences([...(change.unfixableReferences ?? []), ...listed]);
  return { ...change, edits: kept, unfixableReferences };
}
