// Renames an id with its links, and with its uses in its pages and their stylesheets.
import { File } from '../../fs/tree.ts';
import { getValueLayer } from '../../languages/html/tokenizer.ts';
import { getIdName, listIdIndices } from '../../languages/ids.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { Link } from '../../resolver/link.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { replaceFragmentId } from '../../rules/fragments.ts';
import { escapeText } from '../../text/escapes.ts';
import type { Span } from '../../text/span.ts';
import type { Edit } from '../../text/splice.ts';
import { decodeName } from '../../url/path.ts';
import { splitFragment } from '../../url/text-fragments/index.ts';
import { createFileEdits, mergeFileEdits, UserError, type Change, type FileEdits } from '../edits/change.ts';
import { createViewLookup } from '../edits/document-views.ts';
import { createRepositoryLookup, listWorkspaceFiles } from '../edits/edit-scope.ts';
import {
  createUnfixableReference,
  normalizeUnfixableReferences,
  omitFiles,
  type UnfixableReference,
} from '../edits/unfixable-references.ts';
import { findLinksTo, type ReferrerLookup } from '../navigation/references.ts';
import { getId, type Id } from '../navigation/symbols.ts';
import { findIdMentions } from './id-mentions.ts';
import { findUsesOfId, renameUse } from './id-uses.ts';
import { PageComposition } from './page-composition.ts';
import { renameMarkdownAnchor } from './rename-heading.ts';
import { listStylesheets, renameInStylesheet } from './rename-selectors.ts';

const hasFragment = (link: Link, name: string) =>
  link.fragment !== undefined && decodeName(splitFragment(link.fragment).id) === name;

/** The links with the fragment `name` that lead to `part`: its own, and those of other files if it is a whole page. */
function findLinksByFragment(
  composition: PageComposition,
  part: SourceDocument,
  name: string,
  getReferrers: ReferrerLookup,
): Link[] {
  const { workspace, file } = part;
  const ownLinks = part.listLinks().filter((link) => link.pathId === 0 && resolveLink(link).lookupKind === 'document');
  const incomingLinks = composition.pages.has(file) ? findLinksTo(workspace, getReferrers, file) : [];
  return [...ownLinks, ...incomingLinks].filter((link) => hasFragment(link, name));
}

function requireAvailableName(
  workspace: Workspace,
  composition: PageComposition,
  name: string,
  getReferrers: ReferrerLookup,
): void {
  if (!/^\S+$/.test(name)) throw new UserError('An id cannot be empty or hold a space.');
  const nameId = workspace.strings.internText(name);
  for (const file of composition.parts) {
    if (composition.declaresId(file, nameId)) {
      const subject = file === composition.declaringFile ? 'This page' : `${file.name}, a part of the same page,`;
      throw new UserError(`${subject} already has the id "${name}".`);
    }
    if (name.toLowerCase() !== 'top') continue;
    const [link] = findLinksByFragment(composition, new SourceDocument(workspace, file), name, getReferrers);
    if (link) {
      const location = `${link.document.file.name}:${link.document.text.toPosition(link.start).line + 1}`;
      throw new UserError(
        `The link "#${name}" at ${location} leads to the top of the page, and the id "${name}" would capture it.`,
      );
    }
  }
}

function renameDeclarations({ document, name }: Id, newName: string): Edit[] {
  return listIdIndices(document.scan)
    .filter((index) => getIdName(document.scan, index) === name)
    .map((index) => getId(document, index))
    .map(({ start, end }) => ({ start, end, text: escapeText(newName, getValueLayer(document.text.bytes, start)) }));
}

export function renameId(
  id: Id,
  newName: string,
  getReferrers: ReferrerLookup,
  isEditable: (file: File) => boolean,
): Change {
  const { workspace, file } = id.document;
  if (id.document.language.isMarkdown && isEditable(file)) return renameMarkdownAnchor(id, newName, getReferrers);
  const oldName = workspace.strings.getText(id.name);
  if (newName === oldName) return { edits: [] };
  const composition = new PageComposition(workspace, file);
  requireAvailableName(workspace, composition, newName, getReferrers);
  if (!isEditable(file)) throw new UserError(`${file.name} is not one of the workspace's own sources.`);

  const files = listWorkspaceFiles(workspace, [file]);
  const fileEdits: FileEdits[] = createFileEdits(id.document, renameDeclarations(id, newName));
  const unfixableReferences: UnfixableReference[] = [];
  const addUnfixable = (document: SourceDocument, span: Span) =>
    unfixableReferences.push(createUnfixableReference(document, span, 'several-bases'));

  const sharedParts = composition.listSharedParts(id.name);
  const links = findLinksTo(workspace, getReferrers, file, id.name);
  for (const part of composition.parts) {
    const document = part === file ? id.document : new SourceDocument(workspace, part);
    const uses = findUsesOfId(document, oldName);
    const partLinks = part === file ? [] : findLinksByFragment(composition, document, oldName, getReferrers);
    if (sharedParts.has(part)) {
      for (const use of uses) addUnfixable(document, use);
      for (const link of partLinks) addUnfixable(link.document, link);
    } else {
      fileEdits.push(
        ...createFileEdits(
          document,
          uses.map((use) => renameUse(use, newName)),
        ),
      );
      for (const link of partLinks) links.push(link);
    }
  }

  const listOtherViews = createViewLookup(workspace);
  for (const [source, sourceLinks] of Map.groupBy(links, (link) => link.document.file)) {
    // The content of a symbolic link is edited in its target.
    const document = new SourceDocument(
      workspace,
      getLanguage(source.real) === getLanguage(source) ? source.real : source,
    );
    const views = [{ document }, ...listOtherViews(document)];
    const leadsElsewhere = (link: Link) =>
      link.pathId !== 0 &&
      views.length > 1 &&
      views.some((view) => {
        const { target } = resolveLink(view.document.getLink(link.index));
        return target instanceof File && !composition.pages.has(target.real) && composition.declaresId(target, id.name);
      });
    const { ambiguous = [], certain = [] } = Object.groupBy(sourceLinks, (link) =>
      leadsElsewhere(link) ? 'ambiguous' : 'certain',
    );
    for (const link of ambiguous) addUnfixable(document, link);
    const edits = new Map(certain.map((link) => [link.index, link.rewrite(replaceFragmentId(link, newName))]));
    fileEdits.push(...createFileEdits(document, [...edits.values()]));
  }

  for (const stylesheet of listStylesheets(workspace, composition.parts).filter(isEditable)) {
    const document = new SourceDocument(workspace, stylesheet);
    fileEdits.push(
      ...createFileEdits(document, renameInStylesheet(document, composition, [oldName, newName], getReferrers)),
    );
  }

  const edits = mergeFileEdits(fileEdits);
  const findRepository = createRepositoryLookup(workspace, [file.path]);
  const mentions = findIdMentions(
    workspace,
    files.filter((other) => !findRepository(other)),
    {
      composition,
      name: oldName,
      plannedEdits: edits,
      getReferrers,
    },
  );
  const change = {
    edits,
    skipped: mentions.skipped,
    unfixableReferences: normalizeUnfixableReferences([...unfixableReferences, ...mentions.unfixableReferences]),
  };
  return omitFiles(change, (edited) => findRepository(edited) !== undefined, 'nested-repository');
}
