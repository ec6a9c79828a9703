// Fragments that match nothing in their target.
import type { File } from '../fs/tree.ts';
import { listIdIndices, getIdName } from '../languages/ids.ts';
import type { Scan } from '../languages/scan.ts';
import { getFragmentTarget } from '../resolver/markdown/fragments.ts';
import { formatUrl } from '../url/display.ts';
import { SimilarNameIndex } from '../text/similar-names.ts';
import { decodeName, encodeFragment } from '../url/path.ts';
import { repairDirective, splitFragment } from '../url/text-fragments/index.ts';
import { getRenderedText, getIdScan } from '../resolver/fragments.ts';
import type { LinkCheck } from '../resolver/check-link.ts';
import type { Link } from '../resolver/link.ts';
import { applyRedirectFragment } from '../resolver/check-link.ts';
import type { Workspace } from '../resolver/workspace.ts';
import { formatDestination, quoteText, createRewriteFix, type LinkRule } from './rule.ts';
import { createLinkTo, MAX_SUGGESTIONS, findPagesWithId } from './suggestions.ts';

export function listIdNames(scan: Scan, { strings }: Workspace): string[] {
  const names = new Set(listIdIndices(scan).map((index) => getIdName(scan, index)));
  return Array.from(names, (name) => strings.getText(name));
}

export const listFileIdNames = (file: File, workspace: Workspace): string[] =>
  listIdNames(getIdScan(workspace, file)!, workspace);

const indexIdNames = (file: File, workspace: Workspace) => new SimilarNameIndex(listFileIdNames(file, workspace));

/** Returns the text of `link` with the id `name`, keeping its text directive. */
export function replaceFragmentId(link: Link, name: string): string {
  const directive = link.fragment!.slice(splitFragment(link.fragment!).id.length);
  return `${link.reference.text}#${encodeFragment(name)}${directive}`;
}

const getLinkedId = (link: Link) => decodeName(splitFragment(link.fragment!).id);

function formatTargetPage(linkCheck: LinkCheck): string {
  const page = formatDestination(linkCheck).replace(/#.*/s, '');
  return page === '' ? 'in this file' : `at ${page}`;
}

export const missingFragment: LinkRule = {
  code: 'missing-fragment',
  title: 'Link to a missing id',
  defaultLevel: 'warning',
  kind: 'broken',
  check(linkCheck) {
    const { finalUrl, rule } = linkCheck.resolution;
    if (finalUrl?.hash) return `${rule!.file.name} redirects it to ${formatUrl(finalUrl.href)}, which has no such id`;
    return `There is no id ${quoteText(getLinkedId(linkCheck.link))} ${formatTargetPage(linkCheck)}`;
  },
  fixes(linkCheck) {
    const { link, resolution } = linkCheck;
    if (linkCheck.external || applyRedirectFragment(link, resolution) !== link) return [];
    const id = getLinkedId(link);
    const target = getFragmentTarget(link, resolution) as File;
    const { workspace } = link.document;
    const similarIds = workspace.mayShow(target) ? workspace.query(indexIdNames, target).find(id, MAX_SUGGESTIONS) : [];
    const similarLinks = similarIds.map((name) => replaceFragmentId(link, name));
    const otherPageLinks = findPagesWithId(link.document, target, id).map((file) => createLinkTo(linkCheck, file));
    return [...similarLinks, ...otherPageLinks].flatMap((text) => createRewriteFix(link, text));
  },
};

export const missingText: LinkRule = {
  code: 'missing-text',
  title: 'Text directive that matches nothing',
  defaultLevel: 'warning',
  kind: 'broken',
  check(linkCheck) {
    const { source, isMalformed } = linkCheck.fragment!.failed!;
    const outcome = isMalformed ? 'is malformed, so it finds nothing' : 'matches nothing';
    return `The text directive ${quoteText(source)} ${outcome} ${formatTargetPage(linkCheck)}`;
  },
  fixes({ link, resolution }) {
    if (applyRedirectFragment(link, resolution) !== link) return [];
    const { id, directive } = splitFragment(link.fragment!);
    const rendered = link.document.workspace.query(getRenderedText, getFragmentTarget(link, resolution) as File);
    const repaired = repairDirective(rendered, directive!);
    const text = repaired && `${link.reference.text}#${id}:~:${repaired}`;
    return createRewriteFix(link, text, 'Encode the - , and & that belong to the text');
  },
};
