// `check`: a stream of plain results, one for each source.
import { isAtLeast, type Level } from '../../../shared/problems.ts';
import { findBuiltPageSource } from '../features/list-routes.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import { Checker } from '../rules/checker.ts';
import type { BaselineEntry } from './baseline/baseline-file.ts';
import { matchBaseline } from './baseline/baseline.ts';
import { listUnverifiedEntries } from './baseline/external-entries.ts';
import { isDeletedSource, readBaselines } from './baseline/selection-baselines.ts';
import { createProblemConverter, type FoundProblem, type ProblemDetail } from './problems.ts';
import type { CheckSummary, LinkCounts, Notice } from './results.ts';
import { listRules } from './rules.ts';
import type { Selection } from './selection.ts';
import { listSelectedSources, mapDocuments } from './sources.ts';

export interface CheckOptions {
  /** The lowest level to find. */
  level: Level;
  detail: ProblemDetail;
  useBaseline: boolean;
}

export interface FileResult extends LinkCounts {
  /** The source's absolute path. */
  path: string;
  /** Without those that the baseline suppresses. */
  problems: FoundProblem[];
  suppressedCount: number;
  staleEntryCount: number;
}

export interface CheckOutcome {
  summary: CheckSummary;
  notices: Notice[];
}

export interface CheckRun {
  /** In the order of the paths. Iterating does the work. */
  results: Iterable<FileResult>;
  /** Call it after the last result. */
  getOutcome(): CheckOutcome;
}

/** Returns the function that checks one document. `baselines` is keyed by absolute path. */
function createDocumentChecker(
  { level, detail }: CheckOptions,
  baselines: Map<string, BaselineEntry[]> | undefined,
  formatPath: (path: string) => string,
): (document: SourceDocument) => FileResult {
  // A baseline records warnings, so they are found even if only errors are reported.
  const checkedLevel = baselines && level === 'error' ? 'warning' : level;
  const uncheckedCodes = new Set(
    listRules().flatMap(({ code, defaultLevel }) => (isAtLeast(defaultLevel, checkedLevel) ? [] : [code])),
  );
  const checker = new Checker(checkedLevel);
  const convertProblems = createProblemConverter(detail);
  return (document) => {
    const { path } = document.file;
    const { problems, ok, broken, unchecked } = checker.check(document);
    const entries = baselines?.get(path);
    const match = entries && matchBaseline(document, problems, entries);
    const staleEntries = match?.staleEntries.filter(({ code }) => !uncheckedCodes.has(code)) ?? [];
    const reported = problems.filter((problem) => isAtLeast(problem.level, level) && !match?.suppressed.has(problem));
    const converted = reported.length > 0 ? convertProblems(formatPath(path), document, reported) : [];
    const source = converted.length > 0 ? findBuiltPageSource(document.file, document.workspace) : undefined;
    if (source) for (const problem of converted) problem.source = formatPath(source.path);
    return {
      path,
      links: ok + broken + unchecked,
      ok,
      broken,
      unchecked,
      problems: converted,
      suppressedCount: match?.suppressed.size ?? 0,
      staleEntryCount: staleEntries.length - listUnverifiedEntries(document, staleEntries).length,
    };
  };
}

/** Throws before the first result if there is no source, or if the settings or the baseline are invalid. */
export function checkSources(selection: Selection, options: CheckOptions): CheckRun {
  const sources = listSelectedSources(selection);
  const baselines = options.useBaseline ? readBaselines(selection) : undefined;
  const checkDocument = createDocumentChecker(options, baselines, (path) => selection.formatPath(path));
  const summary = { files: sources.length, links: 0, ok: 0, broken: 0, unchecked: 0 };
  const baselineSummary = { suppressed: 0, staleBaselineEntries: 0 };
  for (const [path, entries] of baselines ?? []) {
    if (isDeletedSource(selection, path)) baselineSummary.staleBaselineEntries += entries.length;
  }

  function addToSummary(result: FileResult): FileResult {
    summary.links += result.links;
    summary.ok += result.ok;
    summary.broken += result.broken;
    summary.unchecked += result.unchecked;
    baselineSummary.suppressed += result.suppressedCount;
    baselineSummary.staleBaselineEntries += result.staleEntryCount;
    return result;
  }

  return {
    results: mapDocuments(selection, sources, checkDocument).map(addToSummary),
    getOutcome: () => ({
      summary: { ...summary, ...(baselines && baselineSummary) },
      notices: selection.notices.list(),
    }),
  };
}
