// `check --watch`: runs the incremental checker, and reports how the problems changed.
import type { Level } from '../../../shared/problems.ts';
import type { FileEvent } from '../fs/file-changes.ts';
import { getErrorMessage } from '../fs/file-system.ts';
import { Directory, type File } from '../fs/tree.ts';
import { StaleSourceError } from '../resolver/workspace.ts';
import type { Step } from './incremental-checker.ts';
import { createProblemConverter, type FoundProblem } from './problems.ts';
import type { Selection } from './selection.ts';
import { createExclusionTest, listSelectedSources, scanSources, sortByPath } from './sources.ts';

export type { FileEvent };

export interface WatchUpdate {
  added: FoundProblem[];
  /** At their last known positions. */
  resolved: FoundProblem[];
  /** The number of problems that remain. */
  problemCount: number;
  /** Why the result may be incomplete: invalid settings, a damaged baseline, an unreadable source. */
  errors: string[];
}

/** Returns the problems of `problems` that have no counterpart in `others`. A problem that only moved has one. */
function subtractProblems(problems: FoundProblem[], others: FoundProblem[]): FoundProblem[] {
  const getKey = ({ code, severity, subject }: FoundProblem) => `${code} ${severity} ${subject}`;
  const counterparts = Map.groupBy(others, getKey);
  return problems.filter((problem) => !counterparts.get(getKey(problem))?.pop());
}

export class WatchSession {
  readonly #selection: Selection;
  readonly #isExcluded: (file: File) => boolean;
  readonly #problemsByFile = new Map<File, FoundProblem[]>();
  readonly #errorsByPath = new Map<string, string>();
  #problemCount = 0;

  /** Throws if the selection has no source. */
  constructor(selection: Selection, options: { level: Level; useBaseline: boolean }) {
    this.#selection = selection;
    this.#isExcluded = createExclusionTest(selection);
    const roots = selection.entries.map((entry) => (entry instanceof Directory ? entry : entry.parent));
    const checker = selection.service.incrementalChecker;
    checker.options = { ...options, roots: [...new Set(roots)] };
    checker.restructure();
    listSelectedSources(selection);
  }

  /** Applies `events`, checks what they affect, and returns the difference. The first call checks everything. */
  update(events: FileEvent[]): WatchUpdate {
    const { service } = this.#selection;
    const checker = service.incrementalChecker;
    checker.applyFileEvents(events);
    const convertProblems = createProblemConverter('grouped');
    const currentProblems = new Map<File, FoundProblem[]>();
    for (let step = checker.step(); step; step = checker.step()) {
      if (step.kind === 'scan') scanSources(this.#selection, step.files);
      else if (step.kind === 'failed') this.#setError(step.entry.path, getErrorMessage(step.error));
      else if (step.kind === 'checked') currentProblems.set(step.file, this.#readProblems(step, convertProblems));
    }
    const differences = sortByPath(this.#selection, [...currentProblems.keys()]).map((file) => {
      const [before, after] = [this.#problemsByFile.get(file) ?? [], currentProblems.get(file)!];
      if (after.length > 0) this.#problemsByFile.set(file, after);
      else this.#problemsByFile.delete(file);
      this.#problemCount += after.length - before.length;
      return { added: subtractProblems(after, before), resolved: subtractProblems(before, after) };
    });
    return {
      added: differences.flatMap(({ added }) => added),
      resolved: differences.flatMap(({ resolved }) => resolved),
      problemCount: this.#problemCount,
      errors: [...this.#selection.listSettingsErrors(), ...this.#errorsByPath.values()],
    };
  }

  #setError(path: string, cause: string | undefined): void {
    if (cause === undefined) this.#errorsByPath.delete(path);
    else this.#errorsByPath.set(path, `cannot read ${this.#selection.formatPath(path)}: ${cause}`);
  }

  #readProblems(
    { file, document, report }: Step & { kind: 'checked' },
    convertProblems: ReturnType<typeof createProblemConverter>,
  ): FoundProblem[] {
    const isSelected = document && report && this.#selection.containsPath(file.path) && !this.#isExcluded(file);
    this.#setError(file.path, isSelected ? document.scan.extras?.failure : undefined);
    try {
      return isSelected ? convertProblems(this.#selection.formatPath(file.path), document, report.problems) : [];
    } catch (error) {
      // The event for the change that made the source stale is yet to arrive.
      if (error instanceof StaleSourceError) return this.#problemsByFile.get(file) ?? [];
      throw error;
    }
  }
}
