// JUnit XML, within the schema of Jenkins' xUnit plugin (junit-10.xsd) and as GitLab's parser reads it.
import type { FoundProblem } from '../../service/problems.ts';
import { sanitizeText } from '../../service/display.ts';
import type { Notice } from '../../service/results.ts';
import { formatLinkCounts, formatLocation, formatSuggestion, listRemarks, type OutputFormat } from './reporter.ts';

/** XML 1.0 cannot represent control characters, lone surrogates, U+FFFE or U+FFFF, even as references. */
const escapeXml = (text: string) =>
  sanitizeText(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, '\ufffd')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

const formatTestCase = (className: string, name: string, content: string) =>
  `    <testcase classname="${escapeXml(className)}" name="${escapeXml(name)}">${content}</testcase>`;

/** GitLab shows only the element's text and Jenkins the attribute, and both drop a test case whose name repeats. */
function formatFailure(problem: FoundProblem): string {
  const { file, line, column, code, severity, message } = problem;
  const lines = [`${formatLocation(problem)}: ${severity}: ${message}`, formatSuggestion(problem)];
  const text = lines.flatMap((each) => (each ? [escapeXml(each)] : [])).join('\n');
  const failure = `<failure type="${code}" message="${escapeXml(message)}">${text}</failure>`;
  return formatTestCase(file, `${code} at ${line}:${column}`, failure);
}

const isError = ({ code }: Notice) => code === 'unreadable';

function formatNotice(notice: Notice): string {
  const [element, message] = [isError(notice) ? 'error' : 'skipped', escapeXml(notice.message)];
  return formatTestCase(notice.file, notice.code, `<${element} message="${message}">${message}</${element}>`);
}

/** The run itself is a test case that passes, because Jenkins rejects a report with none. */
export const junitFormat: OutputFormat = {
  detail: 'suggestions',
  createReporter(terminal) {
    const failures: string[] = [];
    return {
      addProblems(problems) {
        for (const problem of problems) failures.push(formatFailure(problem));
      },
      finish(outcome) {
        const { notices, summary } = outcome;
        const output = [...listRemarks(outcome), formatLinkCounts(summary)].map(escapeXml).join('\n');
        const run = formatTestCase('hreflens', 'check', `<system-out>${output}</system-out>`);
        const testCases = [run, ...failures, ...notices.map(formatNotice)];
        const errorCount = notices.filter(isError).length;
        const attributes = `name="hreflens" tests="${testCases.length}" failures="${failures.length}" errors="${errorCount}"`;
        terminal.writeLine(`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${attributes}>`);
        terminal.writeLine(`  <testsuite ${attributes} skipped="${notices.length - errorCount}">`);
        for (const testCase of testCases) terminal.writeLine(testCase);
        terminal.writeLine('  </testsuite>\n</testsuites>');
      },
    };
  },
};
