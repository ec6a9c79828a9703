// Conversion between the relative, root-relative and absolute forms.
import type { Form } from '../../../../shared/protocol.ts';
import type { File } from '../../fs/tree.ts';
import { LITERAL } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { ROLES } from '../../languages/roles.ts';
import { convertLinkForm } from '../../resolver/convert-link.ts';
import type { Link } from '../../resolver/link.ts';
import { hasMultipleBases } from '../../resolver/other-addresses.ts';
import type { Resolution } from '../../resolver/resolution.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { mustBeAbsolute } from '../../resolver/rewrite.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { hasUrl, type Site } from '../../site/site.ts';
import type { Span } from '../../text/span.ts';
import type { Edit } from '../../text/splice.ts';
import { startsWith } from '../../url/path.ts';
import { createPathRewriter, editSources, type Rewriter, type RewriteResult } from '../edits/bulk-rewrite.ts';
import { UserError, type Change } from '../edits/change.ts';
import { createViewLookup, type DocumentView } from '../edits/document-views.ts';
import { becomesImportOfCopiedFile } from '../move/build-inputs.ts';
import { createRepositoryLookup } from '../edits/edit-scope.ts';
import { createUnfixableReference, type UnfixableReference } from '../edits/unfixable-references.ts';
import { getRouteTable } from '../../site/route-table.ts';

/** Each completes "N links …". */
export const SKIP_REASON_MESSAGES = {
  'same-page': 'within their own page',
  'other-site': 'to another site or scheme',
  'base-element': 'in a <base>',
  'must-be-absolute': 'that must stay absolute',
  template: 'in template code, or malformed',
  'resolved-by-tool': 'that a build tool resolves',
  'no-base': 'in a file whose base is not known',
  'several-bases': 'in a file that is read from several directories',
  'nested-repository': 'in a nested repository',
} as const;

export type SkipReason = keyof typeof SKIP_REASON_MESSAGES;

export interface ConversionPlan extends Change {
  /** The links that do not have the requested form and are not converted. */
  skippedLinkCounts: Partial<Record<SkipReason, number>>;
}

/** A link to the site's host may belong to another site there. */
function leavesSite({ reference, document: { site } }: Link, { path, verdict, target, url }: Resolution): boolean {
  if (target || !path) return !target && url !== undefined;
  return !startsWith(path, site.subpath) || (reference.hasHost && verdict === 'unchecked' && site.urlIsInferred);
}

const isRootGuessed = (site: Site) =>
  site.isRootAssumed && !site.configuration.root && !getRouteTable(site).findIndexPage(site.root);

/** Returns why converting `link` would write a guess, or `undefined` if it would not. */
function explainGuess(
  { document: { site, file, language }, reference }: Link,
  { target, path }: Resolution,
  form: Form,
): string | undefined {
  const { root, project, configuration, subpath } = site;
  // A root-relative link that finds its file shows where the root is.
  const dependsOnRoot = reference.form === 'relative' || (form === 'relative' && !target);
  // Outside a generator, the root of Markdown is the repository.
  if (dependsOnRoot && !language.isMarkdown && isRootGuessed(site)) {
    const name = root.getSegmentsTo(file).join('/');
    return `the root of the site of ${name} is only a default, and has no index page; give --root, or "root" in hreflens.json`;
  }
  if (!project) return undefined;
  const { mountPrefixes, mountedDirectories, hasUnknownBasePath } = project.unknown;
  const hasUnknownRoot = mountPrefixes.some((prefix) => startsWith(path?.slice(subpath.length) ?? [], prefix));
  const hasUnknownPrefix =
    hasUnknownBasePath || mountedDirectories.some((directory) => directory.contains(target ?? file));
  const missingKey =
    (hasUnknownRoot && !configuration.root && 'root') || (hasUnknownPrefix && !configuration.url && 'url');
  if (!missingKey) return undefined;
  return `the address of ${file.name} depends on a setting of ${project.description} that is computed or cannot be read; give --${missingKey}, or "${missingKey}" in hreflens.json`;
}

/** A bundler that adds its base to an asset's URL finds the asset only without it, and serves it only with it. */
function isPrefixedByBundler({ document: { site }, role }: Link, { mount }: Resolution): boolean {
  if (!site.project?.isBundler || role.expects === 'page' || !mount) return false;
  return site.mounts.some(
    ({ directory, prefix }) => directory === mount.directory && prefix.length !== mount.prefix.length,
  );
}

function explainUnconverted({ document, writing }: Link, { lookupKind }: Resolution, form: Form): SkipReason {
  if (writing !== LITERAL) return 'template';
  if (form === 'relative' && hasMultipleBases(document)) return 'several-bases';
  const hasBase = lookupKind !== 'none' && document.base !== undefined;
  return hasBase || (lookupKind !== 'none' && lookupKind !== 'url') ? 'resolved-by-tool' : 'no-base';
}

function convertInBulk(form: Form, link: Link, resolution: Resolution): RewriteResult<SkipReason> {
  const { reference } = link;
  if (link.writing === LITERAL && (reference.form === form || (form === 'absolute' && reference.scheme))) {
    return undefined;
  }
  if (link.pathId === 0) return { reason: 'same-page' };
  if (link.role.isConfiguration) return { reason: 'resolved-by-tool' };
  if (link.role === ROLES.base) return { reason: 'base-element' };
  if (leavesSite(link, resolution)) return { reason: 'other-site' };
  if (form !== 'relative' && isPrefixedByBundler(link, resolution)) return { reason: 'resolved-by-tool' };
  if (form === 'relative' && becomesImportOfCopiedFile(link, resolution)) return { reason: 'resolved-by-tool' };
  if (form !== 'absolute' && mustBeAbsolute(link)) return { reason: 'must-be-absolute' };
  return (
    convertLinkForm(link, reference.text, resolution, form) ?? { reason: explainUnconverted(link, resolution, form) }
  );
}

/** Whether `link` resolves to the same path with `text` as without, from each of `views`. */
function isEquivalentFromViews(link: Link, text: string, views: DocumentView[]): boolean {
  return views.every(({ document }) => {
    const viewLink = document.getLink(link.index);
    const [before, after] = [viewLink, viewLink.cloneWithText(text)].map(resolveLink);
    return before!.target === after!.target && before!.path?.join('/') === after!.path?.join('/');
  });
}

/** Converts the link at a cursor, or all links in a selection. */
export function convertSpan(document: SourceDocument, { start, end }: Span, form: Form): Edit[] {
  const { workspace, file } = document;
  const links = document.listLinksBetween(start, end);
  if (links.length === 0) return [];
  const realDocument =
    file.real === file || getLanguage(file.real) !== getLanguage(file)
      ? document
      : new SourceDocument(workspace, file.real);
  const views = [
    ...(realDocument === document ? [] : [{ document: realDocument }]),
    ...createViewLookup(workspace)(realDocument),
  ];
  return links.flatMap((link) => {
    const resolution = resolveLink(link);
    if (form !== 'relative' && isPrefixedByBundler(link, resolution)) return [];
    const isAtCursor = links.length === 1 && start >= link.start && end <= link.end;
    const text = isAtCursor
      ? convertLinkForm(link, link.reference.text, resolution, form)
      : convertInBulk(form, link, resolution);
    const isSafe =
      typeof text === 'string' && !explainGuess(link, resolution, form) && isEquivalentFromViews(link, text, views);
    return isSafe ? [link.rewritePath(text)] : [];
  });
}

/** The first source that has a link to convert and no site URL. */
function findSourceWithoutUrl(workspace: Workspace, sources: File[]): File | undefined {
  return sources.find((file) => {
    const document = new SourceDocument(workspace, file);
    const needsUrl = (link: Link) => link.pathId !== 0 && resolveLink(link).lookupKind === 'url';
    return !hasUrl(document.site) && document.listLinks().some(needsUrl);
  });
}

/**
 * Returns a source instead of a plan if the absolute form needs its site's URL first. A nested repository is converted
 * only if one of `selectedPaths` lies in it. Throws a `UserError` if a link depends on a guessed root or an unknown setting.
 */
export function convertSources(
  workspace: Workspace,
  sources: File[],
  form: Form,
  selectedPaths = sources.length === 1 ? [sources[0]!.path] : [],
): ConversionPlan | File {
  const findRepository = createRepositoryLookup(workspace, selectedPaths);
  const sourceWithoutUrl =
    form === 'absolute' &&
    findSourceWithoutUrl(
      workspace,
      sources.filter((file) => !findRepository(file)),
    );
  if (sourceWithoutUrl) return sourceWithoutUrl;

  const skippedLinkCounts: ConversionPlan['skippedLinkCounts'] = {};
  const unfixableReferences: UnfixableReference[] = [];
  const countSkipped = (reason: SkipReason) => void (skippedLinkCounts[reason] = (skippedLinkCounts[reason] ?? 0) + 1);
  const convert: Rewriter<SkipReason> = (link, resolution) => {
    const result = convertInBulk(form, link, resolution);
    const guess = typeof result === 'string' && explainGuess(link, resolution, form);
    if (guess) throw new UserError(guess);
    return result;
  };
  // Results are cached per rewriter and directory, so pages whose results differ from their neighbours' get their own.
  const convertWithMultipleBases: Rewriter<SkipReason> = (link, resolution) => convert(link, resolution);
  const skipRepository: Rewriter<SkipReason> = (link, resolution) =>
    convertInBulk(form, link, resolution) === undefined ? undefined : { reason: 'nested-repository' };
  const rewritePaths = createPathRewriter(countSkipped);
  const listOtherViews = createViewLookup(workspace);

  const change = editSources(workspace, sources, (document) => {
    if (findRepository(document.file)) return rewritePaths(document, skipRepository);
    const views = listOtherViews(document);
    if (views.length === 0) {
      return rewritePaths(document, hasMultipleBases(document) ? convertWithMultipleBases : convert);
    }
    return document.listLinks().flatMap((link) => {
      const result = convert(link, resolveLink(link));
      if (typeof result !== 'string') return (result && countSkipped(result.reason)) ?? [];
      if (isEquivalentFromViews(link, result, views)) return [link.rewritePath(result)];
      countSkipped('several-bases');
      unfixableReferences.push(createUnfixableReference(document, link, 'several-bases'));
      return [];
    });
  });
  return { ...change, skippedLinkCounts, unfixableReferences };
}
