// Writes a link to a given target by trial: each candidate is resolved as the generator or GitHub would resolve it.
import type { Form } from '../../../../shared/protocol.ts';
import { Directory, File, type Entry } from '../../fs/tree.ts';
import { LITERAL, NO_FRAGMENT } from '../../languages/records.ts';
import { ROLES } from '../../languages/roles.ts';
import { getRouteTable } from '../../site/route-table.ts';
import { hasUrl } from '../../site/site.ts';
import { getContentType } from '../../url/content-types.ts';
import { formatSegments, splitLink } from '../../url/format-link.ts';
import { getRelativeSegments, type UrlPath } from '../../url/path.ts';
import { Link } from '../link.ts';
import { Resolution } from '../resolution.ts';
import { resolveLink } from '../resolve.ts';
import { getSegmentEncoder, rewriteRelativePath, rewriteUrlPath } from '../rewrite.ts';
import { SourceDocument } from '../source-document.ts';
import { getLinkHandling } from './content-links.ts';
import { getRepositoryRoot } from './unmodelled-content.ts';

const INDEX_NAME = /^(?:_?index|readme)(?:\.[\w-]+){1,2}$/i;

/** Returns `path` and the other ways to name the same page: with another extension or none, and by its directory. */
function listVariants(path: UrlPath): UrlPath[] {
  const name = path.at(-1)!;
  const directory = path.slice(0, -1);
  if (name === '') {
    const bare = directory.length > 0 && directory.at(-1) !== '..' ? [directory] : [];
    return [path, ...bare, ...['index.html', 'index.md', 'index'].map((index) => [...directory, index])];
  }
  const stem = name.replace(/\.(?:mdx?|markdown|html)$/, '');
  const byStem = [stem, `${stem}.md`, `${stem}.html`].map((other) => [...directory, other]);
  const byDirectory = INDEX_NAME.test(name) ? listVariants([...directory, '']) : [];
  return [path, ...byDirectory, ...byStem, [...directory, stem, '']];
}

/** Classifies how a path ends: with a slash, an index page's name, an extension, or none of them. */
function getEnding(text: string): string {
  const name = splitLink(text)
    .path.replace(/.*\//s, '')
    .replace(/^\.\.?$/, '');
  const extension = /\.(?:mdx?|markdown|html)$/.exec(name)?.[0].replace(/\.m.*/, '.md') ?? '';
  return name === '' ? '/' : extension;
}

function listSourceSpellings(link: Link, target: Entry, form: Form, { lookupKind, prefix }: Resolution): string[] {
  const { document, reference } = link;
  const { file, workspace } = document;
  const { path: writtenPath, suffix } = splitLink(reference.text);
  const start = form === 'rootRelative' ? '/' : prefix;
  const handling = getLinkHandling(link.cloneWithText(start + (target instanceof File ? target.name : '')));
  const roots = handling ? (handling.sourceDirectories ?? []) : [getRepositoryRoot(file, workspace)];
  const format = (segments: UrlPath) => start + formatSegments(segments, writtenPath, getSegmentEncoder(link)) + suffix;
  const toPath = (segments: UrlPath) => (target instanceof Directory ? [...segments, ''] : segments);

  const sourceName = target instanceof File ? handling?.getSourceName?.(target) : undefined;
  if (sourceName !== undefined) return [sourceName];
  const fromRoots = roots
    .filter((root) => root.contains(target) && (root !== file.parent || start !== ''))
    .flatMap((root) => listVariants(toPath(root.getSegmentsTo(target))).map(format));
  if (start !== '') return fromRoots;
  const relativePath = getRelativeSegments(file.parent.path.split('/'), toPath(target.path.split('/')));
  const fromFile = listVariants(relativePath).map((segments) => rewriteRelativePath(link, reference.text, segments));
  if (lookupKind === 'file' || reference.form !== 'relative') return [...fromFile, ...fromRoots];
  const byName = writtenPath.includes('/') ? [] : listVariants([target.name]).map(format);
  return [...byName, ...fromRoots, ...fromFile];
}

function listUrlSpellings(link: Link, target: Entry, form: Form, original: Resolution): string[] {
  if (!(target instanceof File)) return [];
  const { document, reference } = link;
  const { site } = document;
  const routeTable = getRouteTable(site);
  const originalPath = original.lookupKind === 'url' ? original.path : document.base?.path;
  const nearest = routeTable.findNearestAddress(target, originalPath ?? []);
  const paths = [...(nearest ? [nearest] : []), ...routeTable.getUrlPaths(target)].flatMap(listVariants);
  const { path: writtenPath, suffix } = splitLink(reference.text);
  const keepsForm = form === (reference.hasHost ? 'absolute' : reference.form) || link.writing !== LITERAL;
  const model =
    { relative: '', rootRelative: '/', absolute: `${site.origin}/` }[form] + writtenPath.replace(/^[./]+/, '') + suffix;
  const modelLink = keepsForm ? link : link.cloneWithText(model || '.');
  return paths.flatMap((path) => rewriteUrlPath(modelLink, modelLink.reference.text, path, document.base?.path) ?? []);
}

/**
 * Returns the text before `#`, in `form`, with which `link` reaches `target`, or `undefined` if there is none. It is as
 * like the link's present text as possible; `original` is what that text resolved to.
 */
export function findSpelling(link: Link, target: Entry, form: Form, original: Resolution): string | undefined {
  const namesSource = original.lookupKind !== 'url';
  const { document, reference } = link;
  const bySource =
    form !== 'absolute' && (document.language.isMarkdown || namesSource)
      ? listSourceSpellings(link, target, form, original)
      : [];
  const byUrl = listUrlSpellings(link, target, form, original);
  const ending = getEnding(reference.text);
  const getRank = (text: string, { lookupKind, redirect }: Resolution) =>
    4 * Number((lookupKind !== 'url') !== namesSource) +
    2 * Number(getEnding(text) !== ending) +
    Number(redirect !== undefined);

  let best: { text: string; rank: number } | undefined;
  for (const text of new Set(namesSource ? [...bySource, ...byUrl] : [...byUrl, ...bySource])) {
    const resolution = resolveLink(link.cloneWithText(text));
    if (text === '' || resolution.target !== target || resolution.rule) continue;
    const rank = getRank(text, resolution);
    if (rank === 0) return text;
    if (!best || rank < best.rank) best = { text, rank };
  }
  return best?.text;
}

/** Returns `text`, which is the link's or its part before `#`, in `form`; `undefined` if it has that form or cannot take it. */
export function convertMarkdownLink(link: Link, text: string, resolution: Resolution, form: Form): string | undefined {
  const { document, reference, role, writing } = link;
  const { target, verdict } = resolution;
  if (writing !== LITERAL || reference.form === form || reference.pathless || !target || verdict !== 'ok') {
    return undefined;
  }
  if (role.scriptImport || role.prefersAbsolute || role === ROLES.componentAttribute) return undefined;
  // On GitHub, a link with a host leads to the published site, and any other to the repository.
  const isPublished = document.placement.address !== undefined;
  if ((form === 'absolute' || reference.hasHost) && !(isPublished && hasUrl(document.site))) return undefined;
  if (document.content && !isPublished) return undefined;
  const path = findSpelling(link, target, form, resolution);
  return path && path + text.slice(reference.text.length);
}

/** Returns the relative destination of a new link from `document` to `target`, or `undefined` if none reaches it. */
export function createMarkdownPath(document: SourceDocument, target: File): string | undefined {
  const role = getContentType(target.name) === 'image' ? ROLES.markdownImage : ROLES.markdownLink;
  const record = [document.workspace.strings.internText(target.name), NO_FRAGMENT, role.id, 0, 0, 0];
  return findSpelling(new Link(document, 0, record), target, 'relative', new Resolution('file'));
}
