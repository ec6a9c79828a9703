import { formatCount } from '../../../../shared/wording.ts';
import { openSelection } from '../../node/open-selection.ts';
import { sanitizeText } from '../../service/display.ts';
import { describeSites } from '../../service/list-sites.ts';
import { toSelectionRequest, type Invocation } from '../arguments.ts';
import type { Terminal } from '../terminal.ts';

export function runSites(terminal: Terminal, invocation: Invocation): boolean {
  const sites = describeSites(openSelection(toSelectionRequest(invocation), terminal.observer));
  for (const [index, { sourceCount, facts }] of sites.entries()) {
    if (index > 0) terminal.writeLine();
    terminal.writeLine(terminal.style('bold', `Site ${index + 1}: ${formatCount(sourceCount, 'source')}`));
    for (const { name, value, evidence } of facts) {
      const origin = evidence ? terminal.style('dim', `  (from ${sanitizeText(evidence)})`) : '';
      terminal.writeLine(`  ${name.padEnd(8)} ${sanitizeText(value)}${origin}`);
    }
  }
  return false;
}
