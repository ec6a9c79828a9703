// Applies the fixes that need no guess.
import type { File } from '../../fs/tree.ts';
import { checkLink } from '../../resolver/check-link.ts';
import type { Link } from '../../resolver/link.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { Checker } from '../../rules/checker.ts';
import { editSources } from '../edits/bulk-rewrite.ts';
import type { Change } from '../edits/change.ts';
import { createViewLookup, type DocumentView } from '../edits/document-views.ts';
import { createRepositoryLookup } from '../edits/edit-scope.ts';
import { createUnfixableReference, omitFiles, type UnfixableReference } from '../edits/unfixable-references.ts';

const CODES_WITH_CERTAIN_FIXES = new Set(['case-mismatch', 'outside-site', 'redirected', 'unencoded', 'above-root']);

/** One fix may reveal the next: correcting the case of a directory's name reveals its missing slash. */
function applyCertainFixes(checker: Checker, link: Link): string {
  let current = link;
  for (let round = 0; round < CODES_WITH_CERTAIN_FIXES.size; round++) {
    const fixes = checker
      .getProblems(checkLink(current))
      .flatMap((problem) => (CODES_WITH_CERTAIN_FIXES.has(problem.code) ? problem.fixes() : []));
    const text = fixes.find((fix) => fix.isCertain)?.text;
    if (text === undefined) break;
    current = current.cloneWithText(text);
  }
  return current.text;
}

/** Whether `text` keeps the link's target from each of `views` in which it has one. */
function keepsTargets(link: Link, text: string, views: DocumentView[]): boolean {
  return views.every(({ document }) => {
    const viewLink = document.getLink(link.index);
    const { target } = resolveLink(viewLink);
    return !target || resolveLink(viewLink.cloneWithText(text)).target === target;
  });
}

/** A nested repository is edited only if one of `selectedPaths` lies in it. */
export function fixAll(
  workspace: Workspace,
  sources: File[],
  selectedPaths = sources.length === 1 ? [sources[0]!.path] : [],
): Change {
  const checker = new Checker('hint');
  const listOtherViews = createViewLookup(workspace);
  const unfixableReferences: UnfixableReference[] = [];
  const change = editSources(workspace, sources, (document) => {
    const problems = checker.check(document).problems.filter(({ code }) => CODES_WITH_CERTAIN_FIXES.has(code));
    const links = new Map(problems.map(({ linkCheck }) => [linkCheck!.link.index, linkCheck!.link]));
    const views = links.size > 0 ? listOtherViews(document) : [];
    return [...links.values()].flatMap((link) => {
      const text = applyCertainFixes(checker, link);
      if (text === link.text) return [];
      if (keepsTargets(link, text, views)) return [link.rewrite(text)];
      unfixableReferences.push(createUnfixableReference(document, link, 'several-bases'));
      return [];
    });
  });
  const findRepository = createRepositoryLookup(workspace, selectedPaths);
  return omitFiles(
    { ...change, unfixableReferences, repairedCodes: CODES_WITH_CERTAIN_FIXES },
    (file) => findRepository(file) !== undefined,
    'nested-repository',
  );
}
