// Lists the scripts, preprocessor sources and other text that name an id. No rename can edit them safely.
import type { File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { getSiteDirectory } from '../../site/site.ts';
import type { Span } from '../../text/span.ts';
import { getContentType } from '../../url/content-types.ts';
import { overlapsEdit, type FileEdits } from '../edits/change.ts';
import { createUnfixableReference, type UnfixableReference } from '../edits/unfixable-references.ts';
import { listShortNames } from '../mentions/mention-resolver.ts';
import { endsWith, matchEnd, readContext } from '../mentions/path-token.ts';
import { createLinkCursor, forEachText } from '../mentions/search-mentions.ts';
import type { ReferrerLookup } from '../navigation/references.ts';
import type { PageComposition } from './page-composition.ts';

const PAGE_NAME_AND_HASH = /(?<=([\w.%-]+)\/?#)/y;
/** An attribute's whole value is an id's use only if `findIdUses` knows the attribute. */
const ATTRIBUTE_VALUE_START = /(?<=\s[\w:-]+=["'])/y;
const ELEMENT_ID_CALL = /(?<=ById\(\s*["'`])/y;

type FileRole = 'code' | 'library' | 'markup' | 'preprocessor' | 'other';

function isMention(
  role: FileRole,
  { before, after }: { before: string; after: string },
  pageNames: Set<string>,
): boolean {
  if (/^[\w\x80-\xff-]/.test(after)) return false;
  const pageName = matchEnd(PAGE_NAME_AND_HASH, before);
  if (pageName !== undefined && pageNames.has(pageName)) return true;
  if (role === 'other') return false;
  if (before.endsWith('#')) return !/\.html?$/.test(pageName ?? '') && !before.endsWith('&#');
  if (role === 'library') return endsWith(ELEMENT_ID_CALL, before);
  const isWholeString = /^["'`]/.test(after) && before.endsWith(after[0]!);
  return isWholeString && role !== 'preprocessor' && (role === 'code' || !endsWith(ATTRIBUTE_VALUE_START, before));
}

function createRoleLookup(
  workspace: Workspace,
  { parts, declaringFile }: PageComposition,
  getReferrers: ReferrerLookup,
) {
  const site = workspace.sites.getFileSite(declaringFile);
  const siteDirectory = getSiteDirectory(site);
  const ownScripts = new Set(
    [...parts].flatMap((part) =>
      new SourceDocument(workspace, part)
        .listLinks()
        .flatMap((link) => (link.role.expects === 'script' ? (resolveLink(link).target ?? []) : [])),
    ),
  );
  return (file: File): FileRole => {
    if (parts.has(file)) return 'markup';
    const type = getContentType(file.name);
    // A preprocessor's sources often lie outside the served directory.
    if (type === 'style') return /\.css$/i.test(file.name) ? 'other' : 'preprocessor';
    if (type !== 'script') return 'other';
    const isOfOtherPages =
      getReferrers(file).some((source) => getLanguage(source)?.isStaticPage) || !siteDirectory.contains(file);
    if (isOfOtherPages && !ownScripts.has(file)) return 'other';
    return /[.-]min\.\w+$/.test(file.name) ? 'library' : 'code';
  };
}

/** Searches `files` for `name`, outside `plannedEdits` and outside the links that have a target. */
export function findIdMentions(
  workspace: Workspace,
  files: File[],
  {
    composition,
    name,
    plannedEdits,
    getReferrers,
  }: {
    composition: PageComposition;
    name: string;
    plannedEdits: FileEdits[];
    getReferrers: ReferrerLookup;
  },
) {
  const editsByFile = new Map(plannedEdits.map(({ file, edits }) => [file, edits]));
  const getRole = createRoleLookup(workspace, composition, getReferrers);
  const pageNames = new Set(
    [...composition.pages].flatMap((page) => [
      page.name,
      ...listShortNames(page.name),
      ...(page.name.startsWith('index.') ? [page.parent.name] : []),
    ]),
  );
  const nameBytes = Buffer.from(name);
  const unfixableReferences: UnfixableReference[] = [];
  const skipped = forEachText(workspace, files, (file, sharedBytes) => {
    if (!sharedBytes.includes(nameBytes)) return;
    const role = getRole(file);
    const spans: Span[] = [];
    for (let start = sharedBytes.indexOf(nameBytes); start >= 0; start = sharedBytes.indexOf(nameBytes, start + 1)) {
      const span: Span = { start, end: start + nameBytes.length };
      if (!'#"\'`'.includes(String.fromCharCode(sharedBytes[start - 1] ?? 0))) continue;
      if (overlapsEdit(editsByFile.get(file) ?? [], span)) continue;
      if (isMention(role, readContext(sharedBytes, span.start, span.end), pageNames)) spans.push(span);
    }
    if (spans.length === 0) return;
    // Scanning and resolving may overwrite `sharedBytes`.
    const text = workspace.getText(file);
    const document = getLanguage(file) && new SourceDocument(workspace, file);
    const findLinkIndex = document && createLinkCursor(document);
    for (const span of spans) {
      const linkIndex = findLinkIndex?.(span.start) ?? -1;
      const resolution = linkIndex < 0 ? undefined : resolveLink(document!.getLink(linkIndex));
      if (resolution && (resolution.target || resolution.url || resolution.verdict === 'broken')) continue;
      unfixableReferences.push(createUnfixableReference({ file, text }, span, 'id-mention'));
    }
  });
  return { unfixableReferences, skipped };
}
