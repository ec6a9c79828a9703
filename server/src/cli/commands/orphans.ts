import { openSelection } from '../../node/open-selection.ts';
import { sanitizeText } from '../../service/display.ts';
import { listOrphans } from '../../service/list-orphans.ts';
import { toSelectionRequest, type Invocation } from '../arguments.ts';
import { formatJson } from '../formats/json.ts';
import type { Terminal } from '../terminal.ts';

export function runOrphans(terminal: Terminal, invocation: Invocation): boolean {
  const orphans = listOrphans(openSelection(toSelectionRequest(invocation), terminal.observer));
  if (invocation.flags.format === 'json') terminal.writeLine(formatJson({ orphans }));
  else for (const path of orphans) terminal.writeLine(sanitizeText(path));
  return false;
}
