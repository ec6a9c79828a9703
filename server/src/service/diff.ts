// Converts a plan to the per-file differences that `--dry-run` prints.
import { isUtf8 } from 'node:buffer';
import { MoveBatch } from '../features/move/move-batch.ts';
import { getBaseName, getParentPath } from '../fs/file-system.ts';
import { Directory } from '../fs/tree.ts';
import { escapeControlCharacters } from '../url/display.ts';
import { maskSecrets } from '../url/secrets.ts';
import { computeHunks, type Hunk } from './hunks.ts';
import { toBuffer, type FilePlan, type Plan } from './plan.ts';
import type { Selection } from './selection.ts';

export interface FileDiff {
  /** `undefined` for a new file. */
  from: string | undefined;
  /** `undefined` for a deleted file. */
  to: string | undefined;
  /** Secrets are masked and control characters escaped. */
  hunks: Hunk[];
  /** `hunks` show the file's exact bytes, so the diff applies. */
  isExact: boolean;
}

const BYTE_ORDER_MARK = '\ufeff';

const sanitizeLine = (line: string) => maskSecrets(line).replace(/(?:(?!\r\n)[^\t\n])+/g, escapeControlCharacters);

function diffContent({ before, after, text, edits }: Omit<FilePlan, 'path'>): Pick<FileDiff, 'hunks' | 'isExact'> {
  const byteOrderMark = toBuffer(before).toString('utf8', 0, 3) === BYTE_ORDER_MARK ? BYTE_ORDER_MARK : '';
  const allEdits = after ? edits : [{ start: 0, end: text.length, text: '' }];
  let isExact = isUtf8(before) && before.length === Buffer.byteLength(byteOrderMark) + text.length;
  const hunks = [...computeHunks(toBuffer(text), allEdits, byteOrderMark)];
  for (const [, lines] of hunks.flatMap(({ rows }) => rows)) {
    for (const [index, line] of lines.entries()) {
      lines[index] = sanitizeLine(line);
      isExact &&= lines[index] === line;
    }
  }
  return { hunks, isExact };
}

/** Lists the paths of the files and symbolic links at or below the entry `name` of `directory`. */
function listLeafPaths(directory: Directory, name: string): string[] {
  const entry = directory.entries.get(name);
  const path = directory.getChildPath(name);
  const isRealDirectory = entry instanceof Directory && entry.path === path;
  return isRealDirectory ? [...entry.entries.keys()].flatMap((child) => listLeafPaths(entry, child)) : [path];
}

export function* diffPlan(selection: Selection, { files, moves, creations }: Plan): Generator<FileDiff> {
  const batch = new MoveBatch(moves);
  const filesByPath = new Map(files.map((file) => [file.path, file]));
  const movedPaths = moves.flatMap(({ from }) =>
    listLeafPaths(selection.service.tree.getDirectoryNode(getParentPath(from)), getBaseName(from)),
  );
  for (const path of new Set([...filesByPath.keys(), ...movedPaths])) {
    const file = filesByPath.get(path);
    const to = file && !file.after ? undefined : selection.formatPath(batch.getPathAfter(path));
    yield { from: selection.formatPath(path), to, ...(file ? diffContent(file) : { hunks: [], isExact: true }) };
  }
  const empty = new Uint8Array();
  for (const { path, content } of creations) {
    const file = { before: empty, after: empty, text: empty, edits: [{ start: 0, end: 0, text: content }] };
    yield { from: undefined, to: selection.formatPath(path), ...diffContent(file) };
  }
}
