// GitLab's Code Quality report: https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format
import type { Level } from '../../../../shared/problems.ts';
import { sanitizeText } from '../../service/display.ts';
import { computeFingerprints, computeHash } from './fingerprint.ts';
import { createArrayWriter } from './json.ts';
import { formatMessage, listRemarks, type OutputFormat } from './reporter.ts';

const SEVERITIES: Record<Level, string> = { error: 'major', warning: 'minor', info: 'info', hint: 'info' };

/** The report is an array of issues with no other field, so each notice is an issue of severity `info`. */
export const gitlabFormat: OutputFormat = {
  detail: 'suggestions',
  createReporter(terminal) {
    const writeIssue = createArrayWriter(terminal);
    terminal.out.write('[');
    return {
      addProblems(problems) {
        const fingerprints = computeFingerprints(problems);
        for (const [index, problem] of problems.entries()) {
          writeIssue({
            description: sanitizeText(formatMessage(problem)),
            check_name: problem.code,
            fingerprint: fingerprints[index],
            severity: SEVERITIES[problem.severity],
            location: { path: problem.file, lines: { begin: problem.line, end: problem.endLine } },
          });
        }
      },
      finish({ notices, summary }) {
        for (const { code, file, message } of notices) {
          writeIssue({
            description: sanitizeText(message),
            check_name: code,
            fingerprint: computeHash(file, code),
            severity: SEVERITIES.info,
            location: { path: file, lines: { begin: 1 } },
          });
        }
        terminal.writeLine('\n]');
        for (const remark of listRemarks({ notices: [], summary })) terminal.warn(remark);
      },
    };
  },
};
