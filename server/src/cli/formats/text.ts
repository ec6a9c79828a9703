import type { Level } from '../../../../shared/problems.ts';
import { formatCount } from '../../../../shared/wording.ts';
import { MAX_LOCATIONS_PER_GROUP, type FoundProblem } from '../../service/problems.ts';
import { sanitizeText } from '../../service/display.ts';
import type { Location } from '../../service/results.ts';
import type { Terminal } from '../terminal.ts';
import {
  formatLinkCounts,
  formatLocation,
  formatSuggestion,
  listRemarks,
  ProblemTotals,
  type OutputFormat,
  type Reporter,
} from './reporter.ts';

const MIN_PROBLEMS_FOR_TOTALS = 10;
const COLORS = { error: 'red', warning: 'yellow', info: 'blue', hint: 'dim' } as const;

/** The problems with one level and message. */
interface ProblemGroup {
  first: FoundProblem;
  otherLocations: Location[];
  count: number;
  fileCount: number;
  lastFile: string;
}

function printProblem(terminal: Terminal, problem: FoundProblem): void {
  const { severity, message, code } = problem;
  const location = terminal.style('bold', sanitizeText(formatLocation(problem)));
  const level = terminal.style(COLORS[severity], severity);
  terminal.writeLine(`${location}: ${level}: ${sanitizeText(message)} ${terminal.style('dim', `[${code}]`)}`);
  const suggestion = formatSuggestion(problem);
  if (suggestion) terminal.writeLine(`  ${sanitizeText(suggestion)}`);
}

function printGroup(terminal: Terminal, { first, otherLocations, count, fileCount }: ProblemGroup): void {
  printProblem(terminal, first);
  for (const location of otherLocations) terminal.writeLine(`  also at ${sanitizeText(formatLocation(location))}`);
  if (count <= MAX_LOCATIONS_PER_GROUP) return;
  const remainder = formatCount(count - MAX_LOCATIONS_PER_GROUP, 'more location');
  terminal.writeLine(terminal.style('dim', `  and ${remainder}, in ${formatCount(fileCount, 'file')} in total`));
}

function printTotalsByRule(terminal: Terminal, totals: ProblemTotals): void {
  const width = formatCount(totals.count).length;
  for (const [code, count] of totals.listByRule()) {
    terminal.writeLine(`  ${formatCount(count).padStart(width)}  ${code}`);
  }
}

/** Groups the problems that repeat. */
export class ProblemGroups {
  readonly #groups: ProblemGroup[] = [];
  readonly #groupsByMessage: Record<Level, Map<string, ProblemGroup>> = {
    error: new Map(),
    warning: new Map(),
    info: new Map(),
    hint: new Map(),
  };

  add(problem: FoundProblem): void {
    const { severity, message, file, line, column } = problem;
    const group = this.#groupsByMessage[severity].get(message);
    if (!group) {
      this.#groups.push({ first: problem, otherLocations: [], count: 1, fileCount: 1, lastFile: file });
      this.#groupsByMessage[severity].set(message, this.#groups.at(-1)!);
      return;
    }
    if (++group.count <= MAX_LOCATIONS_PER_GROUP) group.otherLocations.push({ file, line, column });
    if (group.lastFile !== file) group.fileCount++;
    group.lastFile = file;
  }

  print(terminal: Terminal): void {
    for (const group of this.#groups) printGroup(terminal, group);
  }
}

function createReporter(terminal: Terminal): Reporter {
  let groups = new ProblemGroups();
  const totals = new ProblemTotals();
  function flush(): void {
    groups.print(terminal);
    groups = new ProblemGroups();
  }
  return {
    flush,

    addProblems(problems) {
      for (const problem of problems) {
        groups.add(problem);
        totals.add(problem);
      }
    },

    finish(outcome) {
      flush();
      if (totals.count > 0) terminal.writeLine();
      for (const remark of listRemarks(outcome)) terminal.writeLine(sanitizeText(remark));
      if (totals.count >= MIN_PROBLEMS_FOR_TOTALS) printTotalsByRule(terminal, totals);
      const { external } = outcome.summary;
      const isUnverified = external !== undefined && external.urls > 0 && external.ok + external.broken === 0;
      const levels =
        totals.formatByLevel(outcome.summary) + (isUnverified ? ', but no external link could be verified' : '');
      const isClean = totals.count === 0 && !isUnverified;
      terminal.writeLine(`${isClean ? terminal.style('green', levels) : levels}. ${formatLinkCounts(outcome.summary)}`);
    },
  };
}

export const textFormat: OutputFormat = { detail: 'abridged', printsInParts: true, createReporter };
