// The data of the Links view and the status bar.
import { getSettingsFile } from '../../features/edits/settings-edit.ts';
import { createLinkLister, groupBrokenLinks } from '../../features/list-links.ts';
import { getDisplayPath, getSiteFacts } from '../../features/list-sites.ts';
import { findLinksTo } from '../../features/navigation/references.ts';
import { findOrphans } from '../../features/orphans/orphans.ts';
import { File } from '../../fs/tree.ts';
import { checkLink, type LinkCheck } from '../../resolver/check-link.ts';
import { isUntitled } from '../../resolver/source-document.ts';
import { getSiteUrl } from '../../site/site.ts';
import { listFiles } from '../../site/walk.ts';
import { truncateText } from '../../url/display.ts';
import { maskSecrets } from '../../url/secrets.ts';
import { MAX_DISPLAYED_LINK_LENGTH } from '../display.ts';
import { toLinkResult } from '../link-result.ts';
import type { EditorService } from './editor-service.ts';
import { createReferrerLookup, toFileRange } from './navigation.ts';
import type { FileRange } from './results.ts';

export interface LinkRow extends FileRange {
  link: string;
  verdict: 'ok' | 'broken' | 'unchecked';
  reason?: string;
  targetPath?: string;
}

function toLinkRow(linkCheck: LinkCheck): LinkRow {
  const { link, resolution } = linkCheck;
  const { verdict, reason, target } = toLinkResult(linkCheck, (path) => path);
  return {
    ...toFileRange(link),
    link: truncateText(link.displayText, MAX_DISPLAYED_LINK_LENGTH),
    verdict,
    reason,
    targetPath: resolution.target instanceof File ? target : undefined,
  };
}

/** Returns `undefined` if the file at `path` is not a source, or is untitled. */
export function summarizeSite(
  service: EditorService,
  path: string,
): { root: string; url?: string; evidence: string[]; broken: number; settingsPath: string } | undefined {
  const { workspace, incrementalChecker } = service;
  const document = service.findDocument(path);
  if (!document || isUntitled(document.file)) return undefined;
  const { site } = document;
  const root = getDisplayPath(workspace, site.root);
  const facts = getSiteFacts(site, (directory) => getDisplayPath(workspace, directory));
  const brokenCounts = incrementalChecker
    .getBrokenCounts()
    .filter(({ file }) => workspace.sites.getFileSite(file).root === site.root);
  return {
    root: root === '.' ? site.root.name : root,
    url: getSiteUrl(site),
    evidence: facts.map(({ name, value, evidence }) => `${name}: ${value}${evidence ? `, from ${evidence}` : ''}`),
    broken: brokenCounts.reduce((sum, { broken }) => sum + broken, 0),
    settingsPath: getSettingsFile(document).path,
  };
}

export function listBrokenTargets({
  workspace,
  incrementalChecker,
}: EditorService): { target: string; links: LinkRow[] }[] {
  const sources = incrementalChecker.getBrokenCounts().map(({ file }) => file);
  return groupBrokenLinks(workspace, sources).map(([target, links]) => ({
    target: maskSecrets(target),
    links: links.map(toLinkRow),
  }));
}

/** `incoming` has the links from other files. */
export function listFileLinks(service: EditorService, path: string): { outgoing: LinkRow[]; incoming: LinkRow[] } {
  const [file, document] = [service.getFile(path), service.findDocument(path)];
  const incoming = findLinksTo(service.workspace, createReferrerLookup(service), file);
  return {
    outgoing: document ? createLinkLister()(document).map(toLinkRow) : [],
    incoming: incoming.filter((link) => link.document.file !== file).map((link) => toLinkRow(checkLink(link))),
  };
}

export function listOrphanPaths({ workspace, incrementalChecker }: EditorService): string[] {
  const files = workspace.options.directories.flatMap((directory) => listFiles(workspace.sites, directory, () => true));
  return findOrphans(workspace, [...new Set(files)], incrementalChecker.listSources()).map(({ path }) => path);
}
