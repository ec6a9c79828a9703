// Quick fixes, including those that suppress a problem.
import { Checker } from '../../rules/checker.ts';
import type { Fix, Problem } from '../../rules/rule.ts';
import { insertLineBefore } from '../../languages/html/elements.ts';
import type { Span } from '../../text/span.ts';
import { applyEdits, type Edit } from '../../text/splice.ts';
import { containsSecret } from '../../url/secrets.ts';
import { isSuppressed } from '../../resolver/check-link.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { createFileEdits, type Change } from '../edits/change.ts';
import { storeSetting } from '../edits/settings-edit.ts';

export interface QuickFix {
  title: string;
  problem: Problem;
  isPreferred: boolean;
  change: Change;
}

/** Bounds the work for a selection of a whole page. */
const MAX_PROBLEMS = 20;
const MAX_GLOB_LENGTH = 200;

function toChange(
  document: SourceDocument,
  { linkCheck }: Problem,
  { text, edits = [], create, setting }: Fix,
): Change {
  if (setting) return storeSetting(document, setting);
  return {
    edits: createFileEdits(document, text === undefined ? edits : [linkCheck!.link.rewrite(text)]),
    creations: create === undefined ? [] : [{ path: create, content: '' }],
  };
}

/** Whether `comment` suppresses the problem, and does not become part of a tag, a string or another comment. */
function suppressesProblem(document: SourceDocument, comment: Edit, { start, code }: Problem): boolean {
  const { scan } = new SourceDocument(
    document.workspace,
    document.file,
    Buffer.from(applyEdits(document.text.bytes, [comment])),
  );
  return scan.links.length === document.scan.links.length && isSuppressed(scan, start + comment.text.length, code);
}

function createSuppressionComment(document: SourceDocument, problem: Problem): Edit | undefined {
  const { text, language } = document;
  // Nothing may precede either of these.
  const startsWithDeclaration = /^(?:<\?xml|@charset)/.test(text.slice({ start: 0, end: 8 }));
  return language
    .listCommentForms?.(text.bytes, problem.start)
    .map(({ offset, opener, closer }) =>
      insertLineBefore(text, offset, `${opener}hreflens-ignore ${problem.code}${closer}`),
    )
    .find(
      (comment) => !(comment.start === 0 && startsWithDeclaration) && suppressesProblem(document, comment, problem),
    );
}

/** The glob that matches only this link. Returns `undefined` if it would put a secret in the settings. */
function createIgnoreGlob({ linkCheck, code }: Problem): string | undefined {
  const text = linkCheck?.link.text;
  if (!text || text.length >= MAX_GLOB_LENGTH || containsSecret(text) || code.startsWith('base-')) {
    return undefined;
  }
  return text.replace(/[\\*?[\]{}()!+@|^$]/g, '\\$&');
}

function listSuppressionFixes(document: SourceDocument, problem: Problem): Fix[] {
  const comment = createSuppressionComment(document, problem);
  const glob = createIgnoreGlob(problem);
  return [
    ...(comment ? [{ title: 'Ignore this with a comment', edits: [comment] }] : []),
    ...(glob ? [{ title: 'Ignore this link everywhere', setting: { keys: ['ignore', -1], value: glob } }] : []),
    { title: `Turn off ${problem.code}`, setting: { keys: ['rules', problem.code], value: 'off' } },
  ];
}

export function getQuickFixes(document: SourceDocument, span: Span): QuickFix[] {
  const problems = new Checker('hint').checkBetween(document, span).slice(0, MAX_PROBLEMS);
  const toQuickFixes = (problem: Problem, fixes: Fix[], prefersFirst: boolean) =>
    fixes.map((fix, index) => ({
      title: fix.title,
      problem,
      isPreferred: prefersFirst && index === 0 && !fix.create && !fix.setting,
      change: toChange(document, problem, fix),
    }));
  return [
    ...problems.flatMap((problem) => toQuickFixes(problem, problem.fixes(), true)),
    ...problems.flatMap((problem) => toQuickFixes(problem, listSuppressionFixes(document, problem), false)),
  ];
}
