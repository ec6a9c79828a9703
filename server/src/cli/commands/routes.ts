import { openSelection } from '../../node/open-selection.ts';
import { sanitizeText } from '../../service/display.ts';
import { listRoutes } from '../../service/list-routes.ts';
import { toSelectionRequest, type Invocation } from '../arguments.ts';
import { formatJson } from '../formats/json.ts';
import type { Terminal } from '../terminal.ts';

export function runRoutes(terminal: Terminal, invocation: Invocation): boolean {
  const routes = listRoutes(openSelection(toSelectionRequest(invocation), terminal.observer));
  if (invocation.flags.format === 'json') terminal.writeLine(formatJson({ routes }));
  else if (routes.length === 0) terminal.writeLine('No generator or file-based router was found.');
  else {
    for (const { url, source } of routes) {
      terminal.writeLine(`${url}  ${terminal.style('dim', sanitizeText(source ?? '(generated)'))}`);
    }
  }
  return false;
}
