// Renames an id in the stylesheets of its pages.
import { File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { replaceFragmentId } from '../../rules/fragments.ts';
import { applyEdits, type Edit } from '../../text/splice.ts';
import { decodeName } from '../../url/path.ts';
import type { ReferrerLookup } from '../navigation/references.ts';
import { findUsesOfId, renameUse, type IdUse } from './id-uses.ts';
import { listReachableFiles, type PageComposition } from './page-composition.ts';

function listLinkedStylesheets(workspace: Workspace, file: File): File[] {
  return new SourceDocument(workspace, file).listLinks().flatMap((link) => {
    const target = link.role.expects === 'style' ? resolveLink(link).target : undefined;
    return target instanceof File && getLanguage(target.real)?.isStylesheet ? [target.real] : [];
  });
}

/** The stylesheets that `parts` link to or import, at any depth. */
export const listStylesheets = (workspace: Workspace, parts: Set<File>): File[] => [
  ...listReachableFiles(parts, (file) => listLinkedStylesheets(workspace, file)).difference(parts),
];

/** Makes each selector match both names. `:is()` keeps its specificity, wherever in it the id stands. */
function widenSelectors({ text }: SourceDocument, uses: IdUse[], newName: string): Edit[] {
  return Array.from(
    Map.groupBy(uses, ({ selector }) => selector!),
    ([{ start, end }, selectorUses]) => {
      const edits = selectorUses.map((use) => renameUse(use, newName));
      const renamed = applyEdits(text.bytes, edits, { start, end });
      return { start, end, text: `:is(${text.slice({ start, end })}, ${renamed})` };
    },
  );
}

export function renameInStylesheet(
  stylesheet: SourceDocument,
  composition: PageComposition,
  [oldName, newName]: [string, string],
  getReferrers: ReferrerLookup,
): Edit[] {
  const { workspace } = stylesheet;
  const selectors = findUsesOfId(stylesheet, oldName);
  const urls = stylesheet
    .listLinks()
    .filter((link) => link.pathId === 0 && decodeName(link.fragment ?? '') === oldName);
  if (selectors.length + urls.length === 0) return [];
  const users = listReachableFiles([stylesheet.file], (file) =>
    getLanguage(file)?.isStylesheet
      ? getReferrers(file).filter((referrer) => listLinkedStylesheets(workspace, referrer).includes(file))
      : [],
  );
  const nameId = workspace.strings.internText(oldName);
  const stylesOtherElement = composition
    .listPartsOfPagesWith(users)
    .values()
    .some((file) => file.real !== composition.declaringFile.real && composition.declaresId(file, nameId));
  if (stylesOtherElement) return widenSelectors(stylesheet, selectors, newName);
  return [
    ...selectors.map((use) => renameUse(use, newName)),
    ...urls.map((link) => link.rewrite(replaceFragmentId(link, newName))),
  ];
}
