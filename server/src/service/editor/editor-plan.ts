import { UserError, type Change, type FileEdits, type Move } from '../../features/edits/change.ts';
import { describeUnfixableReason, omitFiles } from '../../features/edits/unfixable-references.ts';
import { MoveBatch } from '../../features/move/move-batch.ts';
import type { File } from '../../fs/tree.ts';
import { truncateText } from '../../url/display.ts';
import { maskSecrets } from '../../url/secrets.ts';
import { followChangeInBaselines } from '../baseline/follow-change.ts';
import { MAX_DISPLAYED_LINK_LENGTH } from '../display.ts';
import type { EditorService } from './editor-service.ts';
import { encodeEdits } from './encodings.ts';
import { FILE_START, type EditorPlan, type VerifiedPaths } from './results.ts';

interface PlanOptions {
  verifiedPaths?: VerifiedPaths;
  /** False if the new text may be an id or a heading, which cannot be percent-encoded. */
  isUrlText?: boolean;
  /** The moves that the editor makes itself after it applies the plan. */
  editorMoves?: Move[];
  /** Without the edits of this file, the others would break links. */
  requiredFile?: File;
  /** Keeps the baseline's entries in step with the edits and the moves. */
  updatesBaseline?: boolean;
}

/** A damaged baseline is reported as a diagnostic, and does not prevent the refactoring. */
function planBaselineEdits({ workspace }: EditorService, change: Change, moves: Move[]): FileEdits[] {
  try {
    return followChangeInBaselines(workspace, change, moves);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Converts `change` to plain data. The edits of a file that the editor could corrupt are listed instead. */
export function createEditorPlan(service: EditorService, change: Change, options: PlanOptions = {}): EditorPlan {
  const { moves = [], creations = [], skipped = [] } = change;
  const { verifiedPaths, isUrlText = true, editorMoves = moves, requiredFile, updatesBaseline } = options;
  const encodedEdits = change.edits.map((fileEdits) => encodeEdits(service, fileEdits, isUrlText));
  const unsafeFiles = new Set(
    encodedEdits
      .filter(({ file, check, isSafeByDefault }) => {
        if (!check || !verifiedPaths) return !isSafeByDefault;
        return !verifiedPaths.has(file.path) || (check.isBufferRequired && !file.buffer);
      })
      .map(({ file }) => file),
  );
  const isAllOmitted = requiredFile !== undefined && unsafeFiles.has(requiredFile);
  const { edits, unfixableReferences = [] } = omitFiles(
    { ...change, edits: encodedEdits },
    (file) => isAllOmitted || unsafeFiles.has(file),
    'encoding',
  );
  const baselineEdits = updatesBaseline ? planBaselineEdits(service, { edits }, editorMoves) : [];
  const batch = new MoveBatch(editorMoves);
  return {
    files: [...edits, ...baselineEdits].map(({ file, text, edits: fileEdits }) => ({
      path: file.path,
      edits: fileEdits.map((edit) => ({ range: text.toRange(edit), newText: edit.text })),
    })),
    moves,
    creations,
    unupdatedReferences: [
      ...unfixableReferences.map(({ path, range, text, reason }) => ({
        path: batch.getPathAfter(path),
        range,
        text: truncateText(maskSecrets(text), MAX_DISPLAYED_LINK_LENGTH),
        reason: describeUnfixableReason(reason),
      })),
      ...skipped.map(({ file, message }) => ({
        path: batch.getPathAfter(file.path),
        range: FILE_START,
        text: '',
        reason: `the file could not be read: ${message}`,
      })),
    ],
    encodingChecks: encodedEdits.flatMap(({ check }) => check ?? []),
    hasOmittedFiles: unsafeFiles.size > 0,
  };
}
