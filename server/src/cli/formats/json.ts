import { toPublicProblem } from '../../service/problems.ts';
import type { Notice } from '../../service/results.ts';
import type { Terminal } from '../terminal.ts';
import type { OutputFormat } from './reporter.ts';

/** Also escapes the control and bidirectional characters that JSON allows raw and that a terminal interprets. */
export const formatJson = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

/** Returns a function that writes the next item of a JSON array on a line of its own. */
export function createArrayWriter(terminal: Terminal): (item: unknown) => void {
  let separator = '\n';
  return (item) => {
    terminal.write(separator + formatJson(item));
    separator = ',\n';
  };
}

export const formatNoticesField = (notices: Notice[]): string =>
  notices.length > 0 ? `, "notices": ${formatJson(notices)}` : '';

export const jsonFormat: OutputFormat = {
  detail: 'full',
  createReporter(terminal) {
    const writeItem = createArrayWriter(terminal);
    terminal.out.write('{"problems": [');
    return {
      addProblems(problems) {
        for (const problem of problems) writeItem(toPublicProblem(problem));
      },
      finish({ summary, notices }) {
        terminal.writeLine(`\n], "summary": ${formatJson(summary)}${formatNoticesField(notices)}}`);
      },
    };
  },
};
