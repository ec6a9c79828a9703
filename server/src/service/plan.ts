// A plan is a `Change` as plain data: the exact bytes of each file before and after.
import { UserError, type Change, type FileEdits, type Move } from '../features/edits/change.ts';
import { omitConflictingHardLinks } from '../features/edits/hard-links.ts';
import type { UnfixableReference } from '../features/edits/unfixable-references.ts';
import { getErrorMessage } from '../fs/file-system.ts';
import { spliceBytes, toUtf8 } from '../languages/encoding.ts';
import { getLanguage } from '../languages/registry.ts';
import type { Workspace } from '../resolver/workspace.ts';
import type { Edit } from '../text/splice.ts';
import { followChangeInBaselines } from './baseline/follow-change.ts';
import type { Selection } from './selection.ts';

export interface FilePlan {
  /** Absolute, and before the moves. */
  path: string;
  before: Uint8Array;
  /** `undefined` deletes the file. */
  after: Uint8Array | undefined;
  /** `before` as UTF-8 without a byte order mark. The offsets of `edits` refer to it. */
  text: Uint8Array;
  edits: Edit[];
  /** The edits rewrite no link, as in the baseline. */
  isMetadata?: boolean;
}

/** Files are edited, then moved, then created. */
export interface Plan {
  files: FilePlan[];
  moves: Move[];
  /** The paths are those after the moves. */
  creations: { path: string; content: string }[];
  /** The workspace's symbolic links. Each is retargeted if it or its target moves. */
  symbolicLinkPaths: string[];
  /** The references that the operation affects and cannot update. */
  unfixableReferences?: UnfixableReference[];
}

export const toBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export function countEdits({ files }: Plan): { linkCount: number; fileCount: number } {
  const sources = files.filter(({ isMetadata }) => !isMetadata);
  return { linkCount: sources.reduce((sum, { edits }) => sum + edits.length, 0), fileCount: sources.length };
}

function createFilePlan(workspace: Workspace, { file, text, edits }: FileEdits): FilePlan {
  if (!workspace.containsPath(file.real.path)) throw new Error('it is outside the workspace');
  const content = workspace.read(file);
  if (!toUtf8(content, getLanguage(file)).equals(text.bytes)) throw new Error('it changed after it was read');
  const before = content.equals(text.bytes) ? text.bytes : content;
  return { path: file.path, before, after: spliceBytes(content, getLanguage(file), edits), text: text.bytes, edits };
}

/**
 * Throws if any file of `change` cannot be edited, because a batch is written completely or not at all. The baseline
 * follows `madeMoves`, which were made before this run, or else the moves of `change`.
 */
export function createPlan(
  selection: Pick<Selection, 'service' | 'formatPath'>,
  requestedChange: Change,
  madeMoves?: Move[],
): Plan {
  const { workspace } = selection.service;
  const change = omitConflictingHardLinks(workspace, requestedChange);
  const createError = (path: string, error: unknown) =>
    new UserError(`cannot edit ${selection.formatPath(path)}: ${getErrorMessage(error)}. Nothing was changed.`);
  const [skipped] = change.skipped ?? [];
  if (skipped) throw createError(skipped.file.path, skipped);
  const files = change.edits.map((fileEdits) => {
    try {
      return createFilePlan(workspace, fileEdits);
    } catch (error) {
      throw createError(fileEdits.file.path, error);
    }
  });
  const baselineFiles = followChangeInBaselines(workspace, change, madeMoves).map((fileEdits) => ({
    ...createFilePlan(workspace, fileEdits),
    isMetadata: true,
  }));
  const linkPaths = Array.from(workspace.tree.symbolicLinks, ({ path }) => path);
  return {
    files: [...files, ...baselineFiles],
    moves: change.moves ?? [],
    creations: change.creations ?? [],
    unfixableReferences: change.unfixableReferences ?? [],
    symbolicLinkPaths: linkPaths.filter((path) => workspace.containsPath(path)),
  };
}
