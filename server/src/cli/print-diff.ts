// Prints a diff in git's format, for `git apply` or `patch -p1`.
import type { FileDiff } from '../service/diff.ts';
import { sanitizeText } from '../service/display.ts';
import type { Terminal } from './terminal.ts';

const STYLES = { '-': 'red', '+': 'green', ' ': 'dim' } as const;

const formatLine = (line: string) =>
  line.endsWith('\n') ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`;

/** Git escapes a quote and a backslash as JSON does. */
const quotePath = (path: string) => sanitizeText(/[\s"\\]/.test(path) ? JSON.stringify(path) : path);

function listHeaderLines({ from, to, hunks }: FileDiff): string[] {
  const [oldName, newName] = [quotePath(`a/${from ?? to}`), quotePath(`b/${to ?? from}`)];
  const lines = [`diff --git ${oldName} ${newName}`];
  if (from === undefined) lines.push('new file mode 100644');
  else if (to === undefined) lines.push('deleted file mode 100644');
  else if (from !== to) lines.push(`rename from ${quotePath(from)}`, `rename to ${quotePath(to)}`);
  if (hunks.length > 0) lines.push(`--- ${from ? oldName : '/dev/null'}`, `+++ ${to ? newName : '/dev/null'}`);
  return lines;
}

export function printFileDiff(terminal: Terminal, diff: FileDiff): void {
  terminal.writeLine(terminal.style('bold', listHeaderLines(diff).join('\n')));
  for (const { header, rows } of diff.hunks) {
    terminal.writeLine(terminal.style('blue', header));
    for (const [sign, lines] of rows) {
      for (const line of lines) terminal.writeLine(terminal.style(STYLES[sign], sign + formatLine(line)));
    }
  }
  if (diff.isExact) return;
  const cause = 'it masks a secret or escapes a control character, or the file is not UTF-8';
  terminal.warn(`the diff of ${diff.from ?? diff.to} will not apply: ${cause}`);
}
