// Pages and assets that nothing links to or mentions.
import { File, type Entry } from '../../fs/tree.ts';
import { REDIRECTS } from '../../languages/records.ts';
import { getLanguage } from '../../languages/registry.ts';
import { ResolutionCache } from '../../resolver/resolution-cache.ts';
import { resolveLink } from '../../resolver/resolve.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { findMount } from '../../site/site.ts';
import { isExcluded, isSource } from '../../site/walk.ts';
import { getContentType } from '../../url/content-types.ts';
import { UserError } from '../edits/change.ts';
import { createViewLookup } from '../edits/document-views.ts';
import { listOmittedPaths, listWorkspaceFiles } from '../edits/edit-scope.ts';
import { isUsedByConvention } from './conventions.ts';
import { removeMentionedFiles } from './mentioned-files.ts';

/** Whether `file` is of a kind that only a reference can put to use. */
function requiresReference(workspace: Workspace, file: File): boolean {
  const type = getContentType(file.name);
  // Tools and crawlers read scripts and data without naming them.
  if (!type || type === 'script' || type === 'data' || isExcluded(workspace.sites, file)) return false;
  const site = workspace.sites.getDirectorySite(file.parent);
  if (!findMount(site, file.parent) || isUsedByConvention(site, file)) return false;
  if (type === 'style') return getLanguage(file)?.cssSyntax === 'css';
  if (type !== 'page') return true;
  if (site.routed || !getLanguage(file)) return false;
  const { placement, scan } = new SourceDocument(workspace, file);
  // A page that redirects exists for links from other sites.
  return placement.address !== undefined && !(scan.traits & REDIRECTS);
}

function findLinkTargets(workspace: Workspace, sources: Iterable<File>): Set<Entry> {
  const targets = new Set<Entry>();
  const resolutions = new ResolutionCache(() => ({ isAdded: false }));
  const listOtherViews = createViewLookup(workspace);
  for (const source of sources) {
    const addTarget = (target: Entry | undefined) => {
      const isOtherFile = target instanceof File && target !== source;
      if (isOtherFile) targets.add(target).add(target.real);
      return isOtherFile;
    };
    const document = new SourceDocument(workspace, source);
    resolutions.enterDocument(document);
    for (let index = 0, count = document.linkCount; index < count; index++) {
      const { resolution, data } = resolutions.getEntry(index);
      data.isAdded ||= addTarget(resolution.target);
    }
    for (const view of listOtherViews(document)) {
      for (const link of view.document.listLinks()) addTarget(resolveLink(link).target);
    }
  }
  return targets;
}

/**
 * The orphans among `files`. It reads `sources` and every text file of the workspace, and throws a `UserError` if one
 * cannot be read, because that one might name any file.
 */
export function findOrphans(workspace: Workspace, files: File[], sources: File[]): File[] {
  const [omittedPath] = listOmittedPaths(workspace);
  if (omittedPath) throw new UserError(`cannot tell which files are unused: the sparse checkout omits ${omittedPath}`);
  const searched = [...new Set([...listWorkspaceFiles(workspace, []), ...files, ...sources])];
  const used = findLinkTargets(workspace, searched.filter(isSource));
  for (const link of workspace.tree.symbolicLinks) if (link.real !== link) used.add(link.real);
  const orphans = new Set(files.filter((file) => !used.has(file) && requiresReference(workspace, file)));
  const [error] = removeMentionedFiles(workspace, orphans, searched);
  if (error) {
    throw new UserError(`cannot tell which files are unused: cannot read ${error.file.path}: ${error.message}`);
  }
  return [...orphans];
}
