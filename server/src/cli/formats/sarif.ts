// SARIF 2.1.0: https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/sarif-v2.1.0-errata01-os-complete.html
import type { Level } from '../../../../shared/problems.ts';
import { formatCount } from '../../../../shared/wording.ts';
import type { CheckOutcome } from '../../service/check.ts';
import type { FoundProblem } from '../../service/problems.ts';
import { sanitizeText } from '../../service/display.ts';
import type { ProblemFix, Range } from '../../service/results.ts';
import { listRules, type RuleDescription } from '../../service/rules.ts';
import { NAME, VERSION } from '../../version.ts';
import { computeFingerprints } from './fingerprint.ts';
import { createArrayWriter, formatJson } from './json.ts';
import { listRemarks, MostSevereProblems, type OutputFormat } from './reporter.ts';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const SARIF_LEVELS: Record<Level, string> = { error: 'error', warning: 'warning', info: 'note', hint: 'note' };
/** GitHub's code scanning rejects a run with more results. */
const MAX_RESULT_COUNT = 25_000;

/** In a message, brackets delimit a link and braces a placeholder: sections 3.11.5 and 3.11.6. */
const createMessage = (text: string) => ({
  text: sanitizeText(text)
    .replace(/[\\[\]]/g, '\\$&')
    .replace(/[{}]/g, '$&$&'),
});

const createArtifactLocation = (file: string) => ({
  uri: file.toWellFormed().split('/').map(encodeURIComponent).join('/'),
});

const createRegion = ({ line, column, endLine, endColumn }: Range) => ({
  startLine: line,
  startColumn: column,
  endLine,
  endColumn,
});

const createRule = ({ code, title, defaultLevel }: RuleDescription) => ({
  id: code,
  shortDescription: { text: title },
  fullDescription: { text: `${title}.` },
  help: {
    text: `To accept one case, put a comment "hreflens-ignore ${code}" on the line above. To change the level, set "${code}" under "rules" in hreflens.json.`,
  },
  defaultConfiguration: { level: SARIF_LEVELS[defaultLevel] },
});

const createFix = ({ title, edits }: ProblemFix) => ({
  description: createMessage(title),
  artifactChanges: Array.from(
    Map.groupBy(edits, ({ file }) => file),
    ([file, fileEdits]) => ({
      artifactLocation: createArtifactLocation(file),
      replacements: fileEdits.map((edit) => ({
        deletedRegion: createRegion(edit),
        insertedContent: { text: edit.text },
      })),
    }),
  ),
});

function createResult(problem: FoundProblem, ruleIndex: number, fingerprint: string) {
  const physicalLocation = { artifactLocation: createArtifactLocation(problem.file), region: createRegion(problem) };
  return {
    ruleId: problem.code,
    ruleIndex,
    level: SARIF_LEVELS[problem.severity],
    message: createMessage(problem.message),
    locations: [{ physicalLocation }],
    // GitHub reads only `primaryLocationLineHash`. Its upload action computes that, and warns about any other value.
    partialFingerprints: { 'hreflens/v1': fingerprint },
    fixes: problem.fixes?.map(createFix),
  };
}

function createInvocation(outcome: CheckOutcome, omissions: string[]) {
  return {
    executionSuccessful: outcome.notices.every(({ code }) => code !== 'unreadable'),
    toolExecutionNotifications: [
      ...omissions.map((text) => ({ level: 'warning', message: createMessage(text) })),
      ...listRemarks(outcome).map((text) => ({ level: 'note', message: createMessage(text) })),
    ],
  };
}

export const sarifFormat: OutputFormat = {
  detail: 'full',
  createReporter(terminal) {
    const rules = listRules();
    const ruleIndexes = new Map(rules.map(({ code }, index) => [code, index]));
    const results = new MostSevereProblems<object>(MAX_RESULT_COUNT);
    return {
      addProblems(problems) {
        const fingerprints = computeFingerprints(problems);
        for (const [index, problem] of problems.entries()) {
          results.add(problem.severity, () =>
            createResult(problem, ruleIndexes.get(problem.code)!, fingerprints[index]!),
          );
        }
      },
      finish(outcome) {
        const tool = formatJson({ driver: { name: NAME, semanticVersion: VERSION, rules: rules.map(createRule) } });
        terminal.write(`{"$schema": "${SCHEMA}", "version": "2.1.0", "runs": [{"tool": ${tool}, `);
        terminal.write('"columnKind": "utf16CodeUnits", "results": [');
        results.list().forEach(createArrayWriter(terminal));
        const omitted = formatCount(results.omittedCount, 'problem');
        const limit = `GitHub accepts ${formatCount(MAX_RESULT_COUNT, 'result')} in a SARIF run`;
        const omissions = results.omittedCount > 0 ? [`${omitted} omitted, the least severe first: ${limit}`] : [];
        terminal.writeLine(`\n], "invocations": [${formatJson(createInvocation(outcome, omissions))}]}]}`);
        for (const omission of omissions) terminal.warn(omission);
      },
    };
  },
};
