// Renames a heading or an explicit id in Markdown. Other headings' ids may change with it: `notes-1` may become `notes`.
import { countIds, getIdName, listIdIndices } from '../../languages/ids.ts';
import type { Heading } from '../../languages/markdown/headings.ts';
import type { Link } from '../../resolver/link.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { replaceFragmentId } from '../../rules/fragments.ts';
import { createFileEdits, mergeFileEdits, UserError, type Change } from '../edits/change.ts';
import { createRepositoryLookup, listWorkspaceFiles } from '../edits/edit-scope.ts';
import { normalizeUnfixableReferences, omitFiles } from '../edits/unfixable-references.ts';
import { findLinksTo, type ReferrerLookup } from '../navigation/references.ts';
import type { Id } from '../navigation/symbols.ts';
import { findIdMentions } from './id-mentions.ts';
import { PageComposition } from './page-composition.ts';

/** Returns the heading from whose text `id` is derived. */
export const findHeading = ({ document, start, end }: Id): Heading | undefined =>
  document.scan.extras?.outline?.headings.find((heading) => heading.start === start && heading.end === end);

/** Returns the new name of each id that changes, by its interned old name. */
function diffIds({ workspace, scan }: SourceDocument, draft: SourceDocument, newText: string): Map<number, string> {
  if (countIds(draft.scan) !== countIds(scan)) {
    throw new UserError(`"${newText}" gives the heading no id, or changes the page's structure.`);
  }
  const changed = listIdIndices(scan).filter((index) => getIdName(scan, index) !== getIdName(draft.scan, index));
  const nameCounts = Map.groupBy(listIdIndices(draft.scan), (index) => getIdName(draft.scan, index));
  return new Map(
    changed.map((index) => {
      const name = getIdName(draft.scan, index);
      const text = workspace.strings.getText(name);
      if (nameCounts.get(name)!.length > 1) throw new UserError(`This page already has the id "${text}".`);
      return [getIdName(scan, index), text];
    }),
  );
}

export function renameMarkdownAnchor(id: Id, newText: string, getReferrers: ReferrerLookup): Change {
  const { document, start, end } = id;
  const { workspace, file, text } = document;
  if (start === end) throw new UserError('The layout creates this id.');
  if (findHeading(id) ? !/^\S(?:.*\S)?$/.test(newText) : !/^[^\s"'{}<>]+$/.test(newText)) {
    throw new UserError(
      findHeading(id)
        ? 'A heading must be one line of text.'
        : 'An id cannot be empty, or contain a space, a quote or a bracket.',
    );
  }
  if (newText === text.slice(id)) return { edits: [] };
  const bytes = Buffer.concat([text.bytes.subarray(0, start), Buffer.from(newText), text.bytes.subarray(end)]);
  const newNames = diffIds(document, new SourceDocument(workspace, file, bytes), newText);

  // A link inside the heading is replaced with it.
  const isReplaced = (link: Link) => link.document.file === file && link.start >= start && link.end <= end;
  const linkEdits = [...newNames].flatMap(([oldName, newName]) =>
    findLinksTo(workspace, getReferrers, file, oldName)
      .filter((link) => link.document.file.real === link.document.file && !isReplaced(link))
      .flatMap((link) => createFileEdits(link.document, [link.rewrite(replaceFragmentId(link, newName))])),
  );
  const edits = mergeFileEdits([...createFileEdits(document, [{ start, end, text: newText }]), ...linkEdits]);

  const findRepository = createRepositoryLookup(workspace, [file.path]);
  const files = listWorkspaceFiles(workspace, [file]).filter((other) => !findRepository(other));
  const composition = new PageComposition(workspace, file);
  const mentions = [...newNames.keys()].map((name) =>
    findIdMentions(workspace, files, {
      composition,
      name: workspace.strings.getText(name),
      plannedEdits: edits,
      getReferrers,
    }),
  );
  const change = {
    edits,
    skipped: mentions[0]?.skipped ?? [],
    unfixableReferences: normalizeUnfixableReferences(
      mentions.flatMap(({ unfixableReferences }) => unfixableReferences),
    ),
  };
  return omitFiles(change, (edited) => findRepository(edited) !== undefined, 'nested-repository');
}
