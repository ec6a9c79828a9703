// Finds the problems of sources. A link is checked in full only if no equal link in its directory was.
import type { Level } from '../../../shared/problems.ts';
import type { Configuration } from '../site/configuration.ts';
import { File } from '../fs/tree.ts';
import { findId } from '../languages/ids.ts';
import { LINK_FRAGMENT, LINK_SIZE, NO_FRAGMENT } from '../languages/records.ts';
import type { Span } from '../text/span.ts';
import { compareByPosition } from '../text/splice.ts';
import { isSuppressed, checkLink, type LinkCheck } from '../resolver/check-link.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import type { Verdict } from '../resolver/resolution.ts';
import { ResolutionCache, type CachedResolution } from '../resolver/resolution-cache.ts';
import { namesPackage } from '../resolver/script-imports.ts';
import { getFindings, isErrorOrWarning, toProblem } from './findings.ts';
import {
  cacheFindings,
  cacheVerdict,
  createVerdictCache,
  getCachedFindings,
  type VerdictCache,
} from './verdict-cache.ts';
import { getActiveRules, type ActiveRules } from './registry.ts';
import type { Problem } from './rule.ts';

export interface Report extends Record<Verdict, number> {
  problems: Problem[];
}

export class Checker {
  readonly #threshold: Level;
  readonly #resolutions = new ResolutionCache(createVerdictCache);
  readonly #rules = new Map<Configuration, ActiveRules>();

  /** A checker is valid for one pass: no file may change while it is in use. */
  constructor(threshold: Level) {
    this.#threshold = threshold;
  }

  check(document: SourceDocument): Report {
    const rules = this.#getRules(document);
    const report: Report = { ok: 0, broken: 0, unchecked: 0, problems: [] };
    const resolutions = this.#resolutions;
    const { links } = document.scan;
    resolutions.enterDocument(document);
    for (let index = 0, count = document.linkCount; index < count; index++) {
      const entry = resolutions.getEntry(index);
      const verdicts = entry.data;
      const fragment = links[index * LINK_SIZE + LINK_FRAGMENT]!;
      let verdict = fragment === NO_FRAGMENT ? verdicts.plain : verdicts.withFragment;
      if (fragment !== NO_FRAGMENT && verdicts.ids !== undefined && findId(verdicts.ids, fragment) < 0) {
        verdict = undefined;
      }
      verdict ??= entry.reads
        ? this.#checkRecordedLink(document, index, entry, rules, report)
        : this.#checkLinkAt(document, index, entry, rules, report);
      if (verdict === 'ok') report.ok++;
      else if (!namesPackage(entry.resolution)) report[verdict]++;
      if (entry.reads && verdicts.source !== document) this.#recordEntry(document, entry);
    }
    this.#applyDocumentRules(document, rules, report.problems);
    return report;
  }

  /** The problems that touch a span. */
  checkBetween(document: SourceDocument, { start, end }: Span): Problem[] {
    const problems = document.listLinksBetween(start, end).flatMap((link) => this.getProblems(checkLink(link)));
    this.#applyDocumentRules(document, this.#getRules(document), problems);
    return problems.filter((problem) => problem.start <= end && problem.end >= start);
  }

  getProblems(linkCheck: LinkCheck): Problem[] {
    const findings = getFindings(linkCheck, this.#getRules(linkCheck.link.document)) ?? [];
    return findings.map((finding) => toProblem(finding, linkCheck));
  }

  #getRules({ site: { configuration } }: SourceDocument): ActiveRules {
    if (!this.#rules.has(configuration)) this.#rules.set(configuration, getActiveRules(configuration, this.#threshold));
    return this.#rules.get(configuration)!;
  }

  /** Other documents reuse what this check caches in `entry`, so they depend on what it reads. */
  #checkRecordedLink(
    document: SourceDocument,
    index: number,
    entry: CachedResolution<VerdictCache>,
    rules: ActiveRules,
    report: Report,
  ): Verdict {
    return document.workspace.tree.queries.captureReads(entry.reads!, () =>
      this.#checkLinkAt(document, index, entry, rules, report),
    );
  }

  #checkLinkAt(
    document: SourceDocument,
    index: number,
    entry: CachedResolution<VerdictCache>,
    rules: ActiveRules,
    report: Report,
  ): Verdict {
    const link = document.getLink(index);
    const cached = getCachedFindings(link, entry);
    const linkCheck = cached ? { ...cached.linkCheck, link } : checkLink(link, entry.resolution);
    const isQuiet = entry.data.isQuiet && link.fragmentId > 0 && !linkCheck.ruleId;
    const findings = cached?.findings ?? (isQuiet ? undefined : getFindings(linkCheck, rules));
    if (findings) {
      for (const finding of findings) report.problems.push(toProblem(finding, linkCheck));
      if (!cached) cacheFindings(entry, linkCheck, findings);
    } else cacheVerdict(entry.data, linkCheck);
    return linkCheck.verdict;
  }

  #applyDocumentRules(document: SourceDocument, rules: ActiveRules, problems: Problem[]): void {
    const previousCount = problems.length;
    let errorStarts: Set<number> | undefined;
    for (const rule of rules.document) {
      const { code } = rule;
      const level = rules.getLevel(code)!;
      for (const { start, end, message, link, fixes = () => [] } of rule.check(document)) {
        errorStarts ??= new Set(problems.filter((other) => isErrorOrWarning(other.level)).map((other) => other.start));
        if ((isErrorOrWarning(level) && errorStarts.has(start)) || isSuppressed(document.scan, start, code)) continue;
        if (isErrorOrWarning(level)) errorStarts.add(start);
        problems.push({ start, end, code, level, message, linkCheck: link && checkLink(link), fixes });
      }
    }
    if (problems.length > previousCount) problems.sort(compareByPosition);
  }

  /** Makes `document` depend on a shared entry, once. */
  #recordEntry(document: SourceDocument, { resolution, data, reads }: CachedResolution<VerdictCache>): void {
    const { target } = resolution;
    data.source = document;
    document.workspace.tree.queries.replayReads(reads!);
    // `IncrementalChecker.getReferrers` relies on this lookup, which a route table or a symbolic link would hide.
    if (target instanceof File) target.real.parent.recordLookup(target.real.name);
  }
}
