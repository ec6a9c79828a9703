// Tells whether a browser, and not a bundler or a runtime, resolves a script's imports.
import { File, type Directory } from '../fs/tree.ts';
import { getLanguage } from '../languages/registry.ts';
import { ROLES } from '../languages/roles.ts';
import { getSiteDirectory, findMount } from '../site/site.ts';
import { listFiles } from '../site/walk.ts';
import { findFilesEndingWith } from './files-by-name.ts';
import { getRelativePath } from './link.ts';
import { SourceDocument } from './source-document.ts';
import type { Workspace } from './workspace.ts';

/** The scripts that the pages under `directory` load, directly or through relative imports. */
function findLoadedScripts(directory: Directory, workspace: Workspace): Set<File> {
  const scripts = new Set<File>();
  const addScript = (entry: unknown) => entry instanceof File && getLanguage(entry)?.isScript && scripts.add(entry);
  for (const page of listFiles(workspace.sites, directory, (file) => getLanguage(file)?.isMarkup === true)) {
    const document = new SourceDocument(workspace, page);
    if (document.site.project?.isBundler || document.language.isComponent) continue;
    for (const role of [ROLES.script, ROLES.moduleImport, ROLES.importMapValue]) {
      for (const { reference } of document.listLinksByRole(role)) {
        addScript(findFilesEndingWith(directory, `/${reference.segments.join('/')}`, workspace)[0]);
      }
    }
  }
  for (const script of scripts) {
    for (const link of new SourceDocument(workspace, script).listLinksByRole(ROLES.moduleImport)) {
      if (link.reference.text.startsWith('.')) addScript(script.parent.find(getRelativePath(link)));
    }
  }
  return scripts;
}

/** For a script file, this reads every page of its site: ask it only about an import that a browser could not load. */
export function isLoadedByBrowser({ file, language, site, workspace }: SourceDocument): boolean {
  if (site.project?.isBundler) return false;
  if (!language.isScript) return !language.isComponent;
  if (language.isCompiled || workspace.isIndexing || !findMount(site, file.parent)) return false;
  return workspace.query(findLoadedScripts, getSiteDirectory(site)).has(file);
}
