// Completion of paths and fragments, at every position that holds a link.
import { getLanguage } from '../../languages/registry.ts';
import { listIdNames, listFileIdNames } from '../../rules/fragments.ts';
import { getContentType } from '../../url/content-types.ts';
import { File, Directory } from '../../fs/tree.ts';
import { escapeText, unescapeText } from '../../text/escapes.ts';
import { TEMPLATED } from '../../languages/records.ts';
import type { Span } from '../../text/span.ts';
import { encodeFragment, startsWith } from '../../url/path.ts';
import { disambiguateRelativePath } from '../../url/format-link.ts';
import { getIdScan } from '../../resolver/fragments.ts';
import type { Link } from '../../resolver/link.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { getSegmentEncoder, preserveDotPrefix } from '../../resolver/rewrite.ts';
import { listRouteSegments } from './routes.ts';

export interface Completion {
  label: string;
  kind: 'directory' | 'file' | 'id';
  /** Items are sorted by ascending rank. */
  rank: number;
  text: string;
  /** The span that `text` replaces. */
  span: Span;
}

const PLACEHOLDER = 'x';
const MAX_LINK_LENGTH = 2048;
const OPEN_VALUE = /(?:=\s*["']?|\(\s*["']?|\w\s+["']|[:[{]\s*["'])[^"'<>()]*$/;
/** What may be missing after a link that is still being typed. */
const CLOSERS = ['', '">', "'>", '>', '")', "')", '"}', "'}", ')'];

/**
 * The link being typed, in a draft of its page, and where it ends in the page itself. A letter at the cursor makes an
 * empty link visible, and a closer a half-typed one.
 */
function findTypedLink(
  { workspace, file, text }: SourceDocument,
  offset: number,
): { link: Link; end: number } | undefined {
  const line = text.getLineSpan(text.toPosition(offset).line);
  const before = text.slice({ start: Math.max(line.start, offset - MAX_LINK_LENGTH), end: offset });
  for (const closer of OPEN_VALUE.test(before) ? CLOSERS : ['']) {
    const inserted = Buffer.from(PLACEHOLDER + closer);
    const draft = Buffer.concat([text.bytes.subarray(0, offset), inserted, text.bytes.subarray(offset)]);
    for (const link of new SourceDocument(workspace, file, draft).listLinksBetween(offset, offset)) {
      const end = link.end - PLACEHOLDER.length;
      if (end < offset || (closer !== '' && end > offset)) continue;
      // An unclosed quote runs on into other markup.
      if (end <= line.end && !/[<>]/.test(text.slice({ start: offset, end }))) return { link, end };
    }
  }
  return undefined;
}

export function getCompletions(document: SourceDocument, offset: number): Completion[] {
  const found = findTypedLink(document, offset);
  if (!found || found.link.writing === TEMPLATED) return [];
  const { link, end } = found;
  const raw = document.text.bytes.toString('latin1', link.start, offset);
  const rest = document.text.bytes.toString('latin1', offset, end);
  const typed = unescapeText(raw, link.layers);
  const getSpanAfter = (mark: string, remainder: RegExp) => ({
    start: link.start + raw.lastIndexOf(mark) + 1,
    end: offset + remainder.exec(rest)![0].length,
  });
  if (typed.includes(':~:')) return [];
  if (typed.includes('#', link.role.scriptImport ? 1 : 0)) {
    return completeFragments(link.cloneWithText(typed.split('#')[0]!), getSpanAfter('#', /^(?:(?!:~:).)*/));
  }
  if (typed.includes('?') || /^[^/]*:[^/]*$/.test(typed)) return [];
  const directory = typed.slice(0, typed.lastIndexOf('/') + 1);
  const showsHidden = typed[directory.length] === '.';
  const hasMore = /^[^?#]*\//.test(rest);
  return completePaths(
    link.cloneWithText(directory + PLACEHOLDER),
    showsHidden,
    getSpanAfter('/', /^[^/?#]*/),
    hasMore,
  );
}

function completeFragments(link: Link, span: Span): Completion[] {
  const { workspace, file, scan } = link.document;
  const { target } = resolveLink(link);
  if (!(target instanceof File) || !getIdScan(workspace, target) || !workspace.mayShow(target)) return [];
  // The draft has the ids that an unclosed quote hides in the page itself.
  const ids = target === file ? listIdNames(scan, workspace) : workspace.query(listFileIdNames, target);
  return ids.map((id) => ({ label: id, kind: 'id', rank: 0, text: escapeText(encodeFragment(id), link.layers), span }));
}

/** The entries at a link's directory: in each served directory, and the mounts that lie below it. */
function listEntries(link: Link, { lookupKind, mount, path }: Resolution): Map<string, File | Directory> {
  const { site, workspace } = link.document;
  const entries = new Map<string, File | Directory>();
  if (!path) return entries;
  const at = path.slice(0, -1);
  const helperMounts = lookupKind === 'helper' ? site.project!.helperMounts : [mount!];
  for (const { prefix, directory } of (lookupKind === 'url' ? site.mounts : helperMounts).toReversed()) {
    const found = startsWith(at, prefix) ? directory.find(at.slice(prefix.length)) : undefined;
    if (found instanceof Directory && workspace.containsPath(found.path)) {
      for (const [name, entry] of found.entries) entries.set(name, entry);
    }
    if (prefix.length > at.length && startsWith(prefix, at)) entries.set(prefix[at.length]!, directory);
  }
  return entries;
}

interface Candidate {
  name: string;
  kind: 'directory' | 'file';
  /** Whether it is of the type that the link expects. */
  fits: boolean;
}

function listCandidates(link: Link): Candidate[] {
  const { role, document } = link;
  // A generator that rewrites links to sources is given a source's name.
  const asSource =
    document.content && resolveLink(link.cloneWithText(link.text + (role.expects === 'image' ? '.png' : '.md')));
  const resolution = asSource?.isSourceLink ? asSource : resolveLink(link);
  const candidates = new Map<string, Candidate>();
  const add = (name: string, kind: Candidate['kind'], fits: boolean) =>
    candidates.set(`${kind} ${name}`, { name, kind, fits });
  for (const [name, entry] of listEntries(link, resolution)) {
    const isMarkdown = entry instanceof File && getLanguage(entry)?.isMarkdown === true;
    if (isMarkdown && resolution.lookupKind === 'url' && document.workspace.sites.findContentSite(entry)) continue;
    add(
      name,
      entry instanceof Directory ? 'directory' : 'file',
      role.expects === 'any' || (isMarkdown ? 'page' : getContentType(name)) === role.expects,
    );
  }
  if (resolution.lookupKind === 'url' && (role.expects === 'page' || role.expects === 'any')) {
    for (const [name, { isRoute, isDirectory }] of listRouteSegments(document.site, resolution.path!.slice(0, -1))) {
      if (isRoute) add(name, 'file', true);
      if (isDirectory) add(name, 'directory', true);
    }
  }
  return [...candidates.values()];
}

/** A module is imported without the parts of its file name that the compiler adds. */
function toWrittenName({ role, document }: Link, { name, kind, fits }: Candidate): string {
  if (kind === 'directory' || !fits) return name;
  if (role.module === 'sass') return name.replace(/^_|\.s[ac]ss$/g, '');
  return role.scriptImport === 'module' && document.language.isComponent
    ? name.replace(/(?:\.d)?\.(?:tsx?|jsx)$/, '')
    : name;
}

function completePaths(link: Link, showsHidden: boolean, span: Span, hasMore: boolean): Completion[] {
  const encode = getSegmentEncoder(link);
  const isFirst = link.reference.text === PLACEHOLDER;
  return listCandidates(link).flatMap((candidate): Completion[] => {
    const { name, kind, fits } = candidate;
    if (name.startsWith('.') && (!showsHidden || name === '.git')) return [];
    const written = encode(toWrittenName(link, candidate));
    const text = escapeText(
      isFirst ? preserveDotPrefix(link, disambiguateRelativePath(written)) : written,
      link.layers,
    );
    if (kind === 'file') return [{ label: name, kind, rank: fits ? 0 : 2, text, span }];
    return [{ label: `${name}/`, kind, rank: 1, text: hasMore ? text : `${text}/`, span }];
  });
}
