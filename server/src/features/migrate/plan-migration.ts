// Plans the move of a site to another scheme, host or subpath.
import { SETTINGS_FILE } from '../../../../shared/settings.ts';
import { isWithin } from '../../fs/file-system.ts';
import { Directory, File } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { getSiteUrl, type Site } from '../../site/site.ts';
import { isSource } from '../../site/walk.ts';
import { replaceLinkPath } from '../../url/format-link.ts';
import { decodePath, encodePath, splitSegments } from '../../url/path.ts';
import { createPathRewriter, editSources, type Rewriter } from '../edits/bulk-rewrite.ts';
import { createFileEdits, mergeFileEdits, UserError, type Change, type FileEdits } from '../edits/change.ts';
import { createRepositoryLookup, listOmittedReferences, listWorkspaceFiles } from '../edits/edit-scope.ts';
import { editSettingStrings } from '../edits/settings-edit.ts';
import {
  createUnfixableFile,
  createUnfixableReference,
  normalizeUnfixableReferences,
  type UnfixableReason,
  type UnfixableReference,
} from '../edits/unfixable-references.ts';
import { migrateLink } from './migrate-link.ts';
import { migrateMentions } from './migrate-mentions.ts';
import { listScriptUrls } from './script-urls.ts';
import { isUnderSiteUrl, UrlMigration, type SiteUrl } from './url-migration.ts';

function hasSiteUrl(site: Site, siteUrl: SiteUrl): boolean {
  const url = URL.parse(getSiteUrl(site) ?? '');
  return url !== null && isUnderSiteUrl(siteUrl, url) && site.subpath.length === siteUrl.subpath.length;
}

/** The sites that have the old URL, or already the new one. If none has, those whose URL is not configured. */
function selectSites(migration: UrlMigration, sites: Site[]): Site[] {
  const matching = sites.filter((site) => hasSiteUrl(site, migration.from) || hasSiteUrl(site, migration.to));
  if (matching.length > 0) return matching;
  const candidates = sites.filter(({ configuration }) => configuration.url === undefined);
  if (sites.length === 0) throw new UserError('no source found');
  if (candidates.length === 0) {
    throw new UserError(`the site's URL is ${getSiteUrl(sites[0]!)}, not ${migration.from.href}`);
  }
  const roots = new Set(candidates.map(({ root }) => root));
  if (roots.size > 1 && migration.changesSubpath) {
    throw new UserError(
      `${roots.size} sites have no known URL; name the directory of the one to migrate, or give --root`,
    );
  }
  return candidates;
}

function migrateSettings(workspace: Workspace, migration: UrlMigration, sites: Site[], files: File[]): FileEdits[] {
  const ownFiles = new Set(sites.map(({ configuration }) => configuration.file));
  const migratePath = (text: string) => {
    const isRootRelative = /^\/(?!\/)/.test(text) && !migration.isMigrated(decodePath(text), () => false);
    const path = isRootRelative && migration.mapPath(decodePath(text));
    return path ? replaceLinkPath(text, { path, form: 'rootRelative' }) : text;
  };
  return files
    .filter((file) => file.name === SETTINGS_FILE && ownFiles.has(file))
    .flatMap((file) =>
      editSettingStrings(workspace, file, (key, value) => {
        if (key === 'url') return migration.to.href;
        if (key !== 'ignore') return value;
        return value.startsWith(migration.from.href)
          ? migration.to.href + value.slice(migration.from.href.length)
          : migratePath(value);
      }),
    );
}

/** Gives the rules' sources the new subpath, and those destinations that are not links because they have a placeholder. */
function migrateRules(workspace: Workspace, migration: UrlMigration, sites: Site[], files: File[]): FileEdits[] {
  const [oldPrefix, newPrefix] = [migration.from, migration.to].map(({ subpath }) => encodePath([...subpath, '']));
  const editableFiles = new Set(migration.changesSubpath ? files : []);
  const rules = sites.flatMap(({ hosting }) => hosting.rules).filter(({ file }) => editableFiles.has(file));
  return [...Map.groupBy(rules, ({ file }) => file)].flatMap(([file, fileRules]) => {
    const text = workspace.getText(file);
    const spans = new Map(
      fileRules.flatMap(({ sourceSpan, destinationSpan }) =>
        [sourceSpan, destinationSpan].flatMap((span) => (span ? [[span.start, span] as const] : [])),
      ),
    );
    const edits = [...spans.values()].flatMap((span) => {
      const value = text.slice(span);
      const isOld =
        value.startsWith(oldPrefix!) &&
        !value.startsWith('//') &&
        !migration.isMigrated(decodePath(value), () => false);
      return isOld ? [{ start: span.start, end: span.start + oldPrefix!.length, text: newPrefix! }] : [];
    });
    return createFileEdits({ file, text }, edits);
  });
}

/** A framework adds its own base path to the links that it processes, and only its configuration sets that. */
function listBasePathSettings(migration: UrlMigration, sites: Site[]): UnfixableReference[] {
  return sites.flatMap(({ project }) => {
    const isSet = splitSegments(project?.basePath ?? '').join('/') === migration.to.subpath.join('/');
    const marker =
      migration.changesSubpath && !isSet && project?.directory.find(splitSegments(project.frameworks[0]!.marker));
    const file =
      marker instanceof Directory ? marker.listChildren().find(({ name }) => name.startsWith('config')) : marker;
    if (!(file instanceof File)) return [];
    return [createUnfixableFile(file.real, project!.frameworks[0]!.framework.name, 'base-path')];
  });
}

/**
 * Migrates the site at `selectedPaths` from the URL `from` to the URL `to`. Absolute links to it are updated in the whole
 * workspace. Throws a `UserError` for an invalid URL, or if no site fits `from`.
 */
export function planMigration(
  workspace: Workspace,
  { from, to }: { from: string; to: string },
  selectedPaths: string[],
): Change {
  const migration = new UrlMigration(from, to);
  const findRepository = createRepositoryLookup(workspace, selectedPaths);
  const selectedEntries = selectedPaths.flatMap((path) => workspace.tree.findEntry(path) ?? []);
  const files = listWorkspaceFiles(workspace, selectedEntries).filter((file) => !findRepository(file));
  const sources = files.filter(isSource);
  const selectedSources = sources.filter((file) => selectedPaths.some((path) => isWithin(file.path, path)));
  const selectedSites = selectSites(migration, [
    ...new Set(selectedSources.map((file) => workspace.sites.getFileSite(file))),
  ]);
  // One root may be served by several `Site` objects, as under a second hreflens.json.
  const roots = new Set(selectedSites.map(({ root }) => root));
  const allSites = new Set([
    ...sources.map((file) => workspace.sites.getFileSite(file)),
    ...files.map(({ parent }) => workspace.sites.getDirectorySite(parent)),
  ]);
  const sites = [...allSites].filter(({ root }) => roots.has(root));

  const unfixableReferences = [...listBasePathSettings(migration, selectedSites), ...listOmittedReferences(workspace)];
  const rewritePaths = createPathRewriter<UnfixableReason>((reason, document, linkIndex) =>
    unfixableReferences.push(createUnfixableReference(document, document.getLink(linkIndex), reason)),
  );
  const rewriter: Rewriter<UnfixableReason> = (link, resolution) => migrateLink(migration, sites, link, resolution);
  const links = editSources(workspace, sources, (document) => rewritePaths(document, rewriter));
  const plannedEdits = mergeFileEdits([
    ...links.edits,
    ...migrateSettings(workspace, migration, sites, files),
    ...migrateRules(workspace, migration, sites, files),
  ]);
  const mentions = migrateMentions(workspace, migration, { sites, files, plannedEdits });
  const edits = mergeFileEdits([...plannedEdits, ...mentions.edits]);
  const scriptUrls = listScriptUrls(workspace, migration, { sites, sources, plannedEdits: edits });
  return {
    edits,
    skipped: links.skipped,
    unfixableReferences: normalizeUnfixableReferences([
      ...unfixableReferences,
      ...mentions.unfixableReferences,
      ...scriptUrls,
    ]),
  };
}
