// The plain data that the editor's operations take and return. Paths are absolute. Positions start at 0 and count UTF-16
// code units, as in the Language Server Protocol.
import type { Level } from '../../../../shared/problems.ts';
import type { Move } from '../../features/edits/change.ts';
import type { Position, Range } from '../../text/source-text.ts';

export type { Move, Position, Range };

export const FILE_START: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

export interface FilePosition {
  path: string;
  position: Position;
}

export interface FileRange {
  path: string;
  range: Range;
}

export interface EditorProblem {
  range: Range;
  level: Level;
  code: string;
  message: string;
}

export interface RangeEdit {
  range: Range;
  newText: string;
}

/** A file whose decoding by the editor decides whether an edit keeps its other bytes. */
export interface EncodingCheck {
  path: string;
  /** The Encoding Standard's name of the file's actual encoding; `undefined` if it is neither UTF-8 nor declared. */
  encoding: string | undefined;
  /** The non-ASCII characters that the edit inserts. */
  insertedText: string;
  /** Positions are valid only if they are computed from the editor's buffer. */
  isBufferRequired: boolean;
}

/** A reference that an operation affects and does not update. `path` is the path after the operation's moves. */
export interface UnupdatedReference extends FileRange {
  /** As written, with secrets masked. */
  text: string;
  reason: string;
}

/** Files are edited, then moved, then created. */
export interface EditorPlan {
  files: { path: string; edits: RangeEdit[] }[];
  moves: Move[];
  creations: { path: string; content: string }[];
  unupdatedReferences: UnupdatedReference[];
  /** Includes the files that were left out of `files` because of their encoding. */
  encodingChecks: EncodingCheck[];
  /** A file was left out of `files` because of its encoding. */
  hasOmittedFiles: boolean;
}

/**
 * The paths that passed their `EncodingCheck` in the editor. `undefined` if the editor ran no checks: it is then
 * assumed to decode a closed file as UTF-8.
 */
export type VerifiedPaths = ReadonlySet<string> | undefined;
