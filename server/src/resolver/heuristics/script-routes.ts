// Detects a client-side router, which handles a URL that has no file.
import { findFileAt } from '../../fs/project-files.ts';
import type { File, Directory } from '../../fs/tree.ts';
import { ROLES } from '../../languages/roles.ts';
import { filterPathIds } from '../../site/samples.ts';
import type { Link } from '../link.ts';
import type { Workspace } from '../workspace.ts';
import type { UncheckedReason } from '../reasons.ts';
import type { UrlPath } from '../../url/path.ts';

/** A library that can change the address does not imply that this page has routes. */
const LIBRARY = /\.min\.js$|(?:^|\/)(?:node_modules|bower_components|vendors?|libs?)\//;
const MAX_OWN_SCRIPT_SIZE = 1 << 15;
const SCRIPTS_DIRECTORY = /^(?:js|scripts|javascripts?)$/;

function listOwnScripts(document: File, workspace: Workspace): File[] {
  return filterPathIds(workspace.getScan(document), (_, role) => role === ROLES.script)
    .map((path) => workspace.getReference(path))
    .filter(({ hasHost, parentCount, text }) => !hasHost && parentCount === 0 && !LIBRARY.test(text))
    .flatMap(({ segments }) => findFileAt(document.parent, segments.join('/')) ?? []);
}

function hasRouter(directory: Directory, workspace: Workspace): boolean {
  const index = findFileAt(directory, 'index.html');
  if (!index) return false;
  // One that pushes `#…` or `?…` stays at its address.
  return listOwnScripts(index, workspace)
    .map((script) => workspace.sites.files.readText(script))
    .some(
      (code) =>
        code.length < MAX_OWN_SCRIPT_SIZE &&
        code.includes('preventDefault') &&
        /\bpushState\((?![^;\n]*(?:['"`][#?]|\bhash\b))/.test(code),
    );
}

export function explainClientRoute({ document, role }: Link, urlPath: UrlPath): UncheckedReason | undefined {
  const name = urlPath.at(-1)!;
  const { workspace, file, site } = document;
  if (role !== ROLES.anchor || name === '' || name.includes('.') || site.configuration.routed === false) {
    return undefined;
  }
  const isClientTemplate =
    !document.placement.address &&
    site.root.contains(file) &&
    site.root.getSegmentsTo(file.parent).some((directory) => SCRIPTS_DIRECTORY.test(directory));
  return isClientTemplate || workspace.query(hasRouter, file.parent) ? { code: 'client-route' } : undefined;
}
