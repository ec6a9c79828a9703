// Converts the rules' problems, which refer to the engine's objects, to plain data.
import { formatResolvedUrl } from '../resolver/check-link.ts';
import type { SourceDocument } from '../resolver/source-document.ts';
import type { Fix, Problem as RuleProblem } from '../rules/rule.ts';
import type { SourceText } from '../text/source-text.ts';
import type { Span } from '../text/span.ts';
import { applyEdits, compareByPosition, type Edit } from '../text/splice.ts';
import { containsSecret, maskSecrets } from '../url/secrets.ts';
import { getProblemSubject } from './baseline/baseline.ts';
import { quoteText } from './display.ts';
import type { Problem, ProblemFix, Range } from './results.ts';

/**
 * Finding a fix costs far more than finding a problem, so each format asks only for what it prints.
 * - `none`: no fixes.
 * - `grouped`: `suggestion`, for the first problem with each message.
 * - `abridged`: like `grouped`. After `MAX_LOCATIONS_PER_GROUP` problems with one message, a repeat has its own `file`
 *   but the position of the first, so that its file is not read again.
 * - `suggestions`: `suggestion`, for each problem.
 * - `full`: `resolved` and `fixes`.
 */
export type ProblemDetail = 'none' | 'grouped' | 'abridged' | 'suggestions' | 'full';

export const MAX_LOCATIONS_PER_GROUP = 10;
/** Later problems of a run are reported without fixes. */
const MAX_PROBLEMS_WITH_FIXES = 5000;
/** Likewise for text output, which a person reads. */
const MAX_GROUPS_WITH_SUGGESTIONS = 200;

export interface FoundProblem extends Problem {
  /** With `file` and `code`, this identifies the problem wherever its line moves. */
  subject: string;
  /** The preferred fix as a phrase: `did you mean "about.html"?` */
  suggestion?: string;
}

/** Omits the internal fields, and those that do not apply. */
export function toPublicProblem(found: FoundProblem): Problem {
  const { file, line, column, endLine, endColumn, code, severity, message, link, resolved, source, fixes } = found;
  const problem: Problem = { file, line, column, endLine, endColumn, code, severity, message };
  if (link !== undefined) problem.link = link;
  if (resolved !== undefined) problem.resolved = resolved;
  if (source !== undefined) problem.source = source;
  if (fixes !== undefined) problem.fixes = fixes;
  return problem;
}

export function toRange(file: string, text: SourceText, span: Span): Range {
  const { start, end } = text.toRange(span);
  return {
    file,
    line: start.line + 1,
    column: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
}

/** A fix that creates a file or changes a setting is not a text edit, and only the editor offers it. */
const listTextFixes = (problem: RuleProblem) => problem.fixes().filter((fix) => !fix.create && !fix.setting);

/** Replaces the whole link, unless that would print a secret that the minimal edit leaves in place. */
function getFixEdits({ linkCheck }: RuleProblem, fix: Fix): Edit[] {
  if (fix.text === undefined) return (fix.edits ?? []).toSorted(compareByPosition);
  const { link } = linkCheck!;
  const edit = link.rewrite(fix.text);
  const [start, end] = [Math.min(link.start, edit.start), Math.max(link.end, edit.end)];
  const text = applyEdits(link.document.text.bytes, [edit], { start, end });
  if (!containsSecret(fix.text)) return [{ start, end, text }];
  return maskSecrets(fix.text).includes(edit.text) ? [edit] : [];
}

function listFixes(file: string, document: SourceDocument, problem: RuleProblem): ProblemFix[] | undefined {
  const fixes = listTextFixes(problem).flatMap((fix) => {
    const edits = getFixEdits(problem, fix).map((edit) => ({ ...toRange(file, document.text, edit), text: edit.text }));
    const isPrintable = edits.length > 0 && !edits.some(({ text }) => containsSecret(text));
    return isPrintable ? [{ title: maskSecrets(fix.title), edits }] : [];
  });
  return fixes.length > 0 ? fixes : undefined;
}

function formatSuggestion(problem: RuleProblem): string | undefined {
  const [fix] = listTextFixes(problem);
  if (!fix) return undefined;
  return fix.text === undefined ? `fix: ${maskSecrets(fix.title)}` : `did you mean ${quoteText(fix.text)}?`;
}

/** Returns a function that converts the problems of one document, whose path is shown as `file`. Use it for one run. */
export function createProblemConverter(
  detail: ProblemDetail,
): (file: string, document: SourceDocument, problems: RuleProblem[]) => FoundProblem[] {
  let fixedProblemCount = 0;
  const groupsByMessage = new Map<string, { first: FoundProblem; count: number }>();
  const isGrouped = detail === 'grouped' || detail === 'abridged';

  function abridgeRepeat(file: string, { message, level }: RuleProblem): FoundProblem | undefined {
    const group = detail === 'abridged' ? groupsByMessage.get(message) : undefined;
    return group?.first.severity === level && ++group.count > MAX_LOCATIONS_PER_GROUP
      ? { ...group.first, file }
      : undefined;
  }

  return (file, document, problems) => {
    if (problems.length === 0) return [];
    // The shared text is valid only until the next file is read, which finding a fix may do.
    let text: SourceText | undefined;
    const foundProblems = problems.map((problem): FoundProblem => {
      const repeat = abridgeRepeat(file, problem);
      if (repeat) return repeat;
      text ??= document.readSharedText();
      const link = problem.linkCheck?.link.displayText;
      const { code, level: severity, message } = problem;
      const subject = getProblemSubject(link ?? text.slice(problem));
      const found = { ...toRange(file, text, problem), code, severity, message: maskSecrets(message), link, subject };
      if (isGrouped && !groupsByMessage.has(message)) groupsByMessage.set(message, { first: found, count: 1 });
      return found;
    });
    for (const [index, problem] of problems.entries()) {
      const found = foundProblems[index]!;
      if (detail === 'full') {
        const resolved = problem.linkCheck && formatResolvedUrl(problem.linkCheck);
        found.resolved = resolved && maskSecrets(resolved);
        if (++fixedProblemCount <= MAX_PROBLEMS_WITH_FIXES) found.fixes = listFixes(file, document, problem);
      } else if (fixedProblemCount >= (isGrouped ? MAX_GROUPS_WITH_SUGGESTIONS : MAX_PROBLEMS_WITH_FIXES)) break;
      else if (detail === 'suggestions' || groupsByMessage.get(problem.message)?.first === found) {
        fixedProblemCount++;
        found.suggestion = formatSuggestion(problem);
      }
    }
    return foundProblems;
  };
}
