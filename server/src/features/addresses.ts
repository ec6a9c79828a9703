// Links to a file, made for the clipboard or for a drop.
import type { Form } from '../../../shared/protocol.ts';
import { createMarkdownPath } from '../resolver/markdown/spellings.ts';
import { getContentType } from '../url/content-types.ts';
import { hasUrl, findMount, type Site } from '../site/site.ts';
import type { File } from '../fs/tree.ts';
import { escapeText, LAYER } from '../text/escapes.ts';
import { findTagAt } from '../languages/html/elements.ts';
import type { Span } from '../text/span.ts';
import { encodeFragment, getRelativeSegments, type UrlPath } from '../url/path.ts';
import { disambiguateRelativePath, replaceLinkPath, formatSegments } from '../url/format-link.ts';
import { createDirective } from '../url/text-fragments/index.ts';
import { getRenderedText } from '../resolver/fragments.ts';
import { isUntitled, type SourceDocument } from '../resolver/source-document.ts';
import type { Workspace } from '../resolver/workspace.ts';
import { findLinkAt } from './navigation/symbols.ts';
import { getRouteTable } from '../site/route-table.ts';

/** An index page is known by its directory. */
function findFileAddress(site: Site, file: File): UrlPath | undefined {
  const path = isUntitled(file) ? undefined : getRouteTable(site).getAddress(file);
  return file.name === site.index[0] ? path?.with(-1, '') : path;
}

/** The relative form is resolved against `from`, else against the site's root. */
export function getAddresses(
  workspace: Workspace,
  file: File,
  id?: string,
  from?: SourceDocument,
): Partial<Record<Form, string>> {
  const site = workspace.sites.getFileSite(file);
  const path = findFileAddress(site, file);
  if (!path) return {};
  const suffix = id === undefined ? '' : `#${encodeFragment(id)}`;
  const base = from ? from.site.root === site.root && from.base?.path : [...site.subpath, ''];
  const isSamePage = from?.file === file && !from.baseElement && suffix !== '';
  return {
    ...(base && { relative: isSamePage ? suffix : replaceLinkPath(suffix, { path, form: 'relative', base }) }),
    rootRelative: replaceLinkPath(suffix, { path, form: 'rootRelative' }),
    ...(hasUrl(site) && { absolute: replaceLinkPath(suffix, { path, form: 'absolute', origin: site.origin }) }),
  };
}

/** The page's address with the shortest text directive that finds exactly the selected passage. */
export function createTextFragmentUrl(
  { workspace, file, text }: SourceDocument,
  { start, end }: Span,
): string | undefined {
  // The rendered text counts UTF-16 units.
  const countUnitsBefore = (offset: number) => text.slice({ start: 0, end: offset }).length;
  const directive = createDirective(
    workspace.query(getRenderedText, file),
    countUnitsBefore(start),
    countUnitsBefore(end),
  );
  const { absolute, rootRelative = '' } = getAddresses(workspace, file);
  return directive && `${absolute ?? rootRelative}#:~:${directive}`;
}

function getUrlFrom(document: SourceDocument, file: File): string {
  if (document.language.isMarkdown) {
    const spelling = createMarkdownPath(document, file);
    if (spelling !== undefined) return spelling;
  }
  const forms = getAddresses(document.workspace, file, undefined, document);
  const names = getRelativeSegments(document.file.parent.path.split('/'), file.path.split('/'));
  const onDisk = disambiguateRelativePath(formatSegments(names, ''));
  const isBundled =
    document.site.project?.isBundler &&
    !document.language.isStaticPage &&
    findMount(document.site, file.parent)?.directory.name !== 'public';
  if (isBundled) return onDisk.startsWith('.') ? onDisk : `./${onDisk}`;
  if (document.needsAbsoluteLinks && forms.absolute) return forms.absolute;
  if (forms.relative !== undefined) return forms.relative;
  return document.placement.address ? onDisk : (forms.rootRelative ?? onDisk);
}

const asSnippet = (value: string) => value.replace(/[$\\}]/g, '\\$&');

/** A snippet that links to `file`: only its URL inside a link or a tag, else the markup or CSS for its type. */
export function createLinkSnippet(document: SourceDocument, offset: number, file: File, tabStop: number): string {
  const url = getUrlFrom(document, file);
  const link = findLinkAt(document, offset);
  if (link) return asSnippet(escapeText(url, link.layers));
  const { language } = document;
  const tag = findTagAt(document.text.bytes, language.markup, offset);
  const type = getContentType(file.name);
  if (language.isStylesheet || (tag?.element.name === 'style' && offset >= tag.end)) {
    const value = asSnippet(`url("${escapeText(url, LAYER.cssDoubleQuoted)}")`);
    return type === 'style' ? `@import ${value};` : value;
  }
  if (language.isMarkdown) {
    const destination = asSnippet(escapeText(url, LAYER.markdown));
    return type === 'image'
      ? `![$${tabStop}](${destination})`
      : `[\${${tabStop}:${asSnippet(file.name)}}](${destination})`;
  }
  if (!language.markup) return asSnippet(url);
  const value = asSnippet(escapeText(url, LAYER.doubleQuoted));
  if (tag && offset > tag.start) return value;
  if (type === 'image') return `<img src="${value}" alt="$${tabStop}">`;
  if (type === 'style') return `<link rel="stylesheet" href="${value}">`;
  if (type === 'script') return `<script src="${value}"></script>`;
  const player = /\.(?:mp3|wav|m4a|oga|flac|opus)$/i.test(file.name) ? 'audio' : 'video';
  if (type === 'media') return `<${player} src="${value}" controls></${player}>`;
  return `<a href="${value}">\${${tabStop}:${asSnippet(escapeText(file.name, LAYER.xmlText))}}</a>`;
}
