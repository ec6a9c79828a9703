// What the output formats of `check` share.
import {
  UNCHECKED_URL_REASONS,
  type ExternalSummary,
  type UncheckedUrlReason,
} from '../../../../shared/external-links.ts';
import { LEVELS, type Level } from '../../../../shared/problems.ts';
import { formatCount } from '../../../../shared/wording.ts';
import type { CheckOutcome } from '../../service/check.ts';
import type { FoundProblem, ProblemDetail } from '../../service/problems.ts';
import { quoteText } from '../../service/display.ts';
import type { CheckSummary, Location } from '../../service/results.ts';
import type { Terminal } from '../terminal.ts';

export interface Reporter {
  /** Receives the problems of one file. Files arrive in order. */
  addProblems(problems: FoundProblem[]): void;
  /** Prints the problems that were added so far. Files then arrive in order again, from the first. */
  flush?(): void;
  finish(outcome: CheckOutcome): void;
}

export interface OutputFormat {
  detail: ProblemDetail;
  /** Its reporter has `flush`. */
  printsInParts?: true;
  createReporter(terminal: Terminal): Reporter;
}

export const formatLocation = ({ file, line, column }: Location): string => `${file}:${line}:${column}`;

/** Counts problems by level and by rule. */
export class ProblemTotals {
  count = 0;
  readonly #byLevel: Record<Level, number> = { error: 0, warning: 0, info: 0, hint: 0 };
  readonly #byRule = new Map<string, number>();

  add({ code, severity }: FoundProblem): void {
    this.count++;
    this.#byLevel[severity]++;
    this.#byRule.set(code, (this.#byRule.get(code) ?? 0) + 1);
  }

  /** The most frequent rule comes first. */
  listByRule(): [code: string, count: number][] {
    return [...this.#byRule].sort(([, a], [, b]) => b - a);
  }

  formatByLevel({ suppressed }: CheckSummary): string {
    const levels = LEVELS.filter((level) => this.#byLevel[level] > 0);
    const counts = levels.map((level) => formatCount(this.#byLevel[level], level === 'info' ? 'note' : level));
    return counts.join(', ') || (suppressed ? 'No new problems' : 'No problems');
  }
}

/** Keeps the `limit` most severe problems: by level, then in the order of arrival. */
export class MostSevereProblems<Item> {
  readonly #limit: number;
  readonly #byLevel: Record<Level, Item[]> = { error: [], warning: [], info: [], hint: [] };
  #count = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get omittedCount(): number {
    return Math.max(0, this.#count - this.#limit);
  }

  add(level: Level, createItem: () => Item): void {
    this.#count++;
    if (this.#byLevel[level].length < this.#limit) this.#byLevel[level].push(createItem());
  }

  list(): Item[] {
    return LEVELS.flatMap((level) => this.#byLevel[level]).slice(0, this.#limit);
  }
}

export function formatLinkCounts({ files, links, ok, broken, unchecked }: CheckSummary): string {
  const verdicts = `${formatCount(ok)} ok, ${formatCount(broken)} broken, ${formatCount(unchecked)} unchecked`;
  return `${formatCount(files, 'file')}, ${formatCount(links, 'link')}: ${verdicts}`;
}

function listExternalRemarks({ urls, cachedUrls, ok, broken, unchecked }: ExternalSummary): string[] {
  const counts = Object.entries(unchecked).sort(([, a], [, b]) => b - a) as [UncheckedUrlReason, number][];
  const uncheckedCount = counts.reduce((sum, [, count]) => sum + count, 0);
  const verdicts = `${formatCount(ok)} ok, ${formatCount(broken)} broken, ${formatCount(uncheckedCount)} unchecked`;
  return [
    `External links to ${formatCount(urls, 'URL')} (${formatCount(cachedUrls)} cached): ${verdicts}`,
    ...counts.map(
      ([reason, count]) => `${formatCount(count, 'external link')} unchecked: ${UNCHECKED_URL_REASONS[reason]}`,
    ),
  ];
}

/** One sentence for each notice, the counts of external links, and one for the baseline if there is one. */
export function listRemarks({
  notices,
  summary: { suppressed, staleBaselineEntries, external },
}: CheckOutcome): string[] {
  const messages = [...notices.map(({ message }) => message), ...(external ? listExternalRemarks(external) : [])];
  if (suppressed === undefined) return messages;
  const staleEntries = staleBaselineEntries === 1 ? 'entry no longer applies' : 'entries no longer apply';
  const advice = staleBaselineEntries ? ' (--update-baseline removes them)' : '';
  const stale = `${formatCount(staleBaselineEntries ?? 0)} ${staleEntries}${advice}`;
  return [...messages, `Baseline: ${formatCount(suppressed, 'problem')} suppressed; ${stale}`];
}

/** Returns the link as written and its preferred fix, or `undefined` if they would add nothing to the message. */
export function formatSuggestion({ link, suggestion, message }: FoundProblem): string | undefined {
  const quotedLink = link !== undefined && quoteText(link);
  const showsLink = quotedLink && (suggestion || !message.includes(quotedLink));
  return [showsLink && `written as ${quotedLink}`, suggestion].filter(Boolean).join('; ') || undefined;
}

/** The message, followed by the preferred fix. */
export const formatMessage = ({ message, suggestion }: FoundProblem): string =>
  suggestion ? `${message} (${suggestion})` : message;
