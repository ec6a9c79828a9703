import type { FileEdits } from '../../features/edits/change.ts';
import type { File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { formatBaseline, type BaselineEntries } from './baseline-file.ts';

/** Returns the edit that makes the baseline `file` hold `entries`, or none if it does. It spans only the changed lines. */
export function editBaseline(workspace: Workspace, file: File, entries: BaselineEntries): FileEdits[] {
  const text = workspace.getText(file);
  const oldText = text.bytes.toString();
  const newText = formatBaseline(entries).replaceAll('\n', oldText.includes('\r\n') ? '\r\n' : '\n');
  if (newText === oldText) return [];
  const [oldLines, newLines] = [oldText, newText].map((each) => each.split(/(?<=\n)/)) as [string[], string[]];
  const maxCommonCount = Math.min(oldLines.length, newLines.length);
  let [headCount, tailCount] = [0, 0];
  while (headCount < maxCommonCount && oldLines[headCount] === newLines[headCount]) headCount++;
  while (headCount + tailCount < maxCommonCount && oldLines.at(-1 - tailCount) === newLines.at(-1 - tailCount)) {
    tailCount++;
  }
  const countBytes = (lineCount: number) => Buffer.byteLength(oldLines.slice(0, lineCount).join(''));
  const replacement = newLines.slice(headCount, newLines.length - tailCount).join('');
  const edit = { start: countBytes(headCount), end: countBytes(oldLines.length - tailCount), text: replacement };
  return [{ file, text, edits: [edit] }];
}
