// `check --watch`.
import { formatCount } from '../../../../shared/wording.ts';
import { DirectoryWatcher } from '../../node/directory-watcher.ts';
import { openSelection } from '../../node/open-selection.ts';
import { sanitizeText } from '../../service/display.ts';
import { WatchSession, type WatchUpdate } from '../../service/watch.ts';
import { hasFlag, toSelectionRequest, type Invocation } from '../arguments.ts';
import { formatLocation } from '../formats/reporter.ts';
import { ProblemGroups } from '../formats/text.ts';
import type { Terminal } from '../terminal.ts';
import { getLevels } from './check-report.ts';

const MAX_LISTED_RESOLVED_COUNT = 20;

function printUpdate(terminal: Terminal, { added, resolved, problemCount }: WatchUpdate, isFirst: boolean): void {
  for (const problem of resolved.slice(0, MAX_LISTED_RESOLVED_COUNT)) {
    const [location, message] = [formatLocation(problem), problem.message].map(sanitizeText);
    terminal.writeLine(`${location}: ${terminal.style('green', 'resolved')}: ${message} [${problem.code}]`);
  }
  const unlistedCount = resolved.length - MAX_LISTED_RESOLVED_COUNT;
  if (unlistedCount > 0) terminal.writeLine(`  and ${formatCount(unlistedCount)} more resolved`);
  const groups = new ProblemGroups();
  for (const problem of added) groups.add(problem);
  groups.print(terminal);
  const difference = isFirst ? '' : ` (${formatCount(added.length)} new, ${formatCount(resolved.length)} resolved)`;
  const total = problemCount > 0 ? formatCount(problemCount, 'problem') : 'No problems';
  terminal.writeLine(terminal.style('bold', `${total}${difference}. Watching for changes.\n`));
}

/** Runs until the process is ended, or a directory cannot be watched. */
export async function watchProblems(terminal: Terminal, invocation: Invocation): Promise<never> {
  using watcher = new DirectoryWatcher();
  const request = { ...toSelectionRequest(invocation), fileSystem: watcher.fileSystem };
  const selection = openSelection(request, { ...terminal.observer, onError: undefined });
  const options = { level: getLevels(invocation).reported, useBaseline: !hasFlag(invocation, 'no-baseline') };
  const session = new WatchSession(selection, options);
  for (const { code, message } of selection.notices.list()) {
    if (code !== 'unreadable') terminal.writeLine(sanitizeText(message));
  }
  let previous: WatchUpdate | undefined;
  for (;;) {
    const update = session.update(previous ? await watcher.waitForEvents() : []);
    for (const error of new Set(update.errors).difference(new Set(previous?.errors))) terminal.warn(error);
    if (!previous || update.added.length + update.resolved.length > 0) printUpdate(terminal, update, !previous);
    terminal.out.flush();
    previous = update;
  }
}
