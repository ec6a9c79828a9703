// GitHub Flavored Markdown, for a job summary or a comment on a pull request.
import { formatCount } from '../../../../shared/wording.ts';
import type { FoundProblem } from '../../service/problems.ts';
import { MAX_DISPLAYED_LINK_LENGTH, sanitizeText, truncateText } from '../../service/display.ts';
import {
  formatLinkCounts,
  formatLocation,
  formatMessage,
  listRemarks,
  ProblemTotals,
  MostSevereProblems,
  type OutputFormat,
} from './reporter.ts';

/** GitHub rejects a job summary of more than 1 MiB. */
const MAX_TABLE_BYTES = 900_000;
const MAX_ROW_COUNT = 1000;

/** Only a code span prevents autolinks, @mentions and issue references too; a backslash escape does not. */
function formatCodeSpan(text: string): string {
  const sanitized = sanitizeText(text);
  if (sanitized === '') return '';
  const longestRun = (sanitized.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0);
  const [fence, padding] = ['`'.repeat(longestRun + 1), /^[` ]|[` ]$/.test(sanitized) ? ' ' : ''];
  return fence + padding + sanitized + padding + fence;
}

/** Parsers disagree on whether `\\|` ends a cell, so a pipe after a backslash is shown as an escape. */
const formatCell = (text: string) => formatCodeSpan(text.replaceAll('\\|', '\\\\u{7c}')).replaceAll('|', '\\|');

function formatRow(problem: FoundProblem): string {
  const texts = [
    formatLocation(problem),
    truncateText(problem.link ?? '', MAX_DISPLAYED_LINK_LENGTH),
    formatMessage(problem),
  ];
  return `| ${[problem.severity, problem.code, ...texts.map(formatCell)].join(' | ')} |`;
}

export const markdownFormat: OutputFormat = {
  detail: 'suggestions',
  createReporter(terminal) {
    const totals = new ProblemTotals();
    const allRows = new MostSevereProblems<string>(MAX_ROW_COUNT);
    return {
      addProblems(problems) {
        for (const problem of problems) {
          totals.add(problem);
          allRows.add(problem.severity, () => formatRow(problem));
        }
      },
      finish(outcome) {
        let byteCount = 0;
        const rows = allRows.list().filter((row) => (byteCount += Buffer.byteLength(row)) <= MAX_TABLE_BYTES);
        const omittedCount = totals.count - rows.length;
        const ruleRows = totals.listByRule().map(([code, count]) => `| ${code} | ${formatCount(count)} |`);
        const blocks = [
          [`## hreflens: ${totals.formatByLevel(outcome.summary)}`],
          [formatLinkCounts(outcome.summary)],
          listRemarks(outcome).map((remark) => `- ${formatCodeSpan(remark)}`),
          ruleRows.length > 1 ? ['| Rule | Problems |', '| --- | --: |', ...ruleRows] : [],
          rows.length > 0 ? ['| Level | Rule | Location | Link | Message |', `|${' --- |'.repeat(5)}`, ...rows] : [],
          omittedCount > 0 ? [`Not shown: ${formatCount(omittedCount, 'more problem')}.`] : [],
        ];
        terminal.writeLine(blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n'));
      },
    };
  },
};
