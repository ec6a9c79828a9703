// Lists the root-relative URLs that code requests or navigates to. The mention search misses `/` and those that name no file.
import type { File } from '../../fs/tree.ts';
import { getLanguage } from '../../languages/registry.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import type { Site } from '../../site/site.ts';
import { overlapsEdit, type FileEdits } from '../edits/change.ts';
import { createUnfixableReference, type UnfixableReference } from '../edits/unfixable-references.ts';
import { forEachText } from '../mentions/search-mentions.ts';
import { needsNewSubpath } from './migrate-link.ts';
import type { UrlMigration } from './url-migration.ts';

/** A string that is assigned to a URL property, or is the first argument of a function that takes a URL. */
const URL_STRING =
  /(?:(?:\blocation|\.href|\.src|\.action)\s{0,8}=|\b(?:fetch|window\.open|location\.(?:assign|replace))\()\s{0,64}["'`](\/[^\s"'`]{0,2048})/g;

export function listScriptUrls(
  workspace: Workspace,
  migration: UrlMigration,
  { sites, sources, plannedEdits }: { sites: Site[]; sources: File[]; plannedEdits: FileEdits[] },
): UnfixableReference[] {
  if (!migration.changesSubpath) return [];
  const editsByFile = new Map(plannedEdits.map(({ file, edits }) => [file, edits]));
  const references: UnfixableReference[] = [];
  // Code in Markdown is a sample. The mention search lists the files that cannot be read.
  const searched = sources.filter((file) => !getLanguage(file)?.isMarkdown);
  forEachText(workspace, searched, (file, bytes) => {
    const matches = [...bytes.toString('latin1').matchAll(URL_STRING)];
    const site = matches.length > 0 && workspace.sites.getFileSite(file);
    if (!site || !sites.includes(site)) return;
    const document = { file, text: workspace.getText(file) };
    for (const { 0: matchedText, 1: url, index } of matches) {
      const end = index + matchedText.length;
      const span = { start: end - url!.length, end };
      if (needsNewSubpath(migration, site, url!) && !overlapsEdit(editsByFile.get(file) ?? [], span)) {
        references.push(createUnfixableReference(document, span, 'build-dependent'));
      }
    }
  });
  return references;
}
