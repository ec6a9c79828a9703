import { openSelection, resolveOperand } from '../../node/open-selection.ts';
import { MAX_DISPLAYED_LINK_LENGTH, sanitizeText, truncateText } from '../../service/display.ts';
import { listLinks } from '../../service/list-links.ts';
import type { ListedLink } from '../../service/results.ts';
import { toSelectionRequest, type Invocation } from '../arguments.ts';
import { createArrayWriter, formatNoticesField } from '../formats/json.ts';
import { formatLocation } from '../formats/reporter.ts';
import type { Terminal } from '../terminal.ts';

const COLORS = { ok: 'green', broken: 'red', unchecked: 'dim' } as const;

function printLink(terminal: Terminal, listed: ListedLink): void {
  const { link, resolved, verdict, reason, target } = listed;
  const texts = [...new Set([link, resolved ?? target ?? link])];
  const route = texts.map((text) => sanitizeText(truncateText(text, MAX_DISPLAYED_LINK_LENGTH))).join(' → ');
  const explanation = reason ? ` (${sanitizeText(reason)})` : '';
  const location = sanitizeText(formatLocation(listed));
  terminal.writeLine(`${location}: ${terminal.style(COLORS[verdict], verdict)}: ${route}${explanation}`);
}

export function runLinks(terminal: Terminal, invocation: Invocation): boolean {
  const { format, target } = invocation.flags;
  const request = toSelectionRequest(invocation);
  const selection = openSelection(request, terminal.observer);
  const linksByFile = listLinks(selection, target && resolveOperand(request, target));
  const isJson = format === 'json';
  const writeLink = isJson ? createArrayWriter(terminal) : (link: ListedLink) => printLink(terminal, link);
  if (isJson) terminal.write('{"links": [');
  for (const links of linksByFile) for (const link of links) writeLink(link);
  if (isJson) terminal.writeLine(`\n]${formatNoticesField(selection.notices.list())}}`);
  return false;
}
