// Annotations for GitHub Actions: https://docs.github.com/actions/reference/workflows-and-actions/workflow-commands
import type { Level } from '../../../../shared/problems.ts';
import { formatCount } from '../../../../shared/wording.ts';
import type { FoundProblem } from '../../service/problems.ts';
import { sanitizeText } from '../../service/display.ts';
import { formatMessage, listRemarks, MostSevereProblems, type OutputFormat } from './reporter.ts';

const COMMANDS: Record<Level, string> = { error: 'error', warning: 'warning', info: 'notice', hint: 'notice' };

const escapeData = (text: string) => sanitizeText(text).replaceAll('%', '%25');

function formatAnnotation(problem: FoundProblem): string {
  const { file, line, column, endLine, endColumn, code, severity } = problem;
  const path = sanitizeText(file.replace(/[%\r\n:,]/g, encodeURIComponent));
  // GitHub accepts columns only in a single-line annotation.
  const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
  const properties = `file=${path},line=${line},endLine=${endLine}${columns},title=${code}`;
  return `::${COMMANDS[severity]} ${properties}::${escapeData(formatMessage(problem))}`;
}

/** GitHub shows only the first annotations of a step, so errors come first. */
export const githubFormat: OutputFormat = {
  detail: 'suggestions',
  createReporter(terminal) {
    const annotations = new MostSevereProblems<string>(Infinity);
    return {
      addProblems(problems) {
        for (const problem of problems) annotations.add(problem.severity, () => formatAnnotation(problem));
      },
      finish(outcome) {
        for (const annotation of annotations.list()) terminal.writeLine(annotation);
        for (const remark of listRemarks(outcome)) terminal.writeLine(`::notice title=hreflens::${escapeData(remark)}`);
        const { files, broken } = outcome.summary;
        terminal.writeLine(
          `hreflens checked ${formatCount(files, 'file')} and found ${formatCount(broken, 'broken link')}`,
        );
      },
    };
  },
};
