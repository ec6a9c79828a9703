// Resolves the specifiers of a script: imports, `new URL(…, import.meta.url)` and a component's template and styles.
import { Directory } from '../fs/tree.ts';
import { ROLES } from '../languages/roles.ts';
import { getContentType } from '../url/content-types.ts';
import { isLoadedByBrowser } from './browser-modules.ts';
import { findImportAliases } from './import-aliases.ts';
import { getRelativePath, type Link } from './link.ts';
import { findModule } from './modules.ts';
import { createUnchecked, Resolution } from './resolution.ts';
import { lookUpFromFile, searchDirectories, resolvePackage, resolveSubpathImport } from './resolve-file.ts';
import { importsAsset } from './script-modules.ts';
import { findMatchingAliases } from './alias-index.ts';

const PATH_SPECIFIER = /^\.{1,2}(?:\/|$)|^\//;

/** Whether the browser resolves `link` as a URL against its page, as it does in a page's own script. */
export function isPageImport({ document, reference, role }: Link): boolean {
  const isPath = role === ROLES.moduleUrl || (role === ROLES.moduleImport && PATH_SPECIFIER.test(reference.text));
  return isPath && !document.language.isScript && isLoadedByBrowser(document);
}

/** Whether a specifier proved to name a package. It is then no link: it is neither counted, listed nor hovered. */
export const namesPackage = ({ reason }: Resolution): boolean => reason?.code === 'package-import';

/** Whether a miss is `missing-file`. The compiler reports the others. */
function needsFile({ role, reference }: Link): boolean {
  // A test may mock a module that does not exist.
  if (role === ROLES.modulePath) return false;
  return (role.scriptImport === 'file' && role !== ROLES.moduleUrl) || importsAsset(reference.text);
}

/** Keeps a broken `resolution` broken only if no compiler reports it. */
function reportAssetsOnly(link: Link, resolution: Resolution): Resolution {
  return resolution.verdict !== 'broken' || needsFile(link)
    ? resolution
    : resolution.markUnchecked({ code: 'code-module' });
}

function resolveRelativeImport(link: Link): Resolution {
  const { document, role } = link;
  const path = getRelativePath(link);
  const createLookup = () => Resolution.onDisk('file', document.file.parent, path);
  const resolution = lookUpFromFile(link);
  if (resolution.target && resolution.added === 'nothing') return resolution;
  // A browser adds no extension, and loads no directory's index.
  if (role === ROLES.moduleImport && document.language.isScript && isLoadedByBrowser(document)) {
    return resolution.target
      ? createLookup().markBroken('missing-file')
      : searchDirectories(link, 'file', [document.file.parent], path);
  }
  if (resolution.target) return resolution;
  const directory = role === ROLES.moduleUrl ? document.file.parent.find(path) : undefined;
  if (directory instanceof Directory) return createLookup().markFound(directory);
  return needsFile(link)
    ? searchDirectories(link, 'file', [document.file.parent], path)
    : resolution.markUnchecked({ code: 'code-module' });
}

/** Returns `undefined` if no alias matches, or if the one that does leaves the specifier to a package. */
function resolveImportAlias(link: Link): Resolution | undefined {
  const { workspace, file, site } = link.document;
  const specifier = link.reference.text.split('?', 1)[0]!;
  const { prefixes, files } = workspace.query(findImportAliases, file.parent);
  const aliases = [prefixes, site.aliases].flatMap((list) => findMatchingAliases(list, `${specifier}/`));
  // The specifier does not spell out these paths, so a move cannot rewrite it.
  const fixedPaths = [
    ...(files.get(specifier) ?? []),
    ...aliases.filter(([prefix]) => prefix === `${specifier}/`).map(([, directory]) => [directory, ['']] as const),
  ];
  for (const [directory, path] of fixedPaths) {
    const target = findModule(directory, path, link.role);
    if (target) return Resolution.onDisk('package', target.parent, [target.name]).markFound(target);
  }
  const matches = aliases.filter(([prefix]) => specifier.startsWith(prefix)).sort(([a], [b]) => b.length - a.length);
  for (const [prefix, directory] of matches) {
    const path = specifier.slice(prefix.length).split('/');
    if (findModule(directory, path, link.role)) return searchDirectories(link, 'alias', [directory], path, prefix);
  }
  const [prefix, directory] = matches[0] ?? [];
  if (prefix === undefined) return undefined;
  const path = specifier.slice(prefix.length).split('/');
  // Under `baseUrl`, any name may be a package's.
  if (prefix === '' && !(path.length > 1 && directory!.entries.has(path[0]!))) return undefined;
  if (!needsFile(link)) {
    return Resolution.onDisk('alias', directory!, path, prefix).markUnchecked({ code: 'code-module' });
  }
  const directories = matches.filter(([other]) => other === prefix).map(([, other]) => other);
  return resolvePackage(link) ?? searchDirectories(link, 'alias', directories, path, prefix);
}

function resolveBareImport(link: Link): Resolution {
  const { text } = link.reference;
  const isFilePath = link.role.scriptImport === 'file';
  const mapped = text.startsWith('#') ? resolveSubpathImport(link) : undefined;
  if (mapped) return reportAssetsOnly(link, mapped);
  const aliased = isFilePath && lookUpFromFile(link).target ? undefined : resolveImportAlias(link);
  if (aliased) return aliased;
  const inPackage = importsAsset(text) ? resolvePackage(link) : undefined;
  if (inPackage) return inPackage;
  const looksLikeAlias = /^(?:[~#$]|@\/)/.test(text);
  if (isFilePath && !looksLikeAlias) return resolveRelativeImport(link);
  // A framework or a plugin provides modules such as `$app/paths`, `#imports` and `~icons/home`.
  const mayBePath = looksLikeAlias && (importsAsset(text) || !/^(?:[#$]|~\w)/.test(text));
  return createUnchecked({ code: mayBePath ? 'possible-alias' : 'package-import' });
}

/** `resolveUrl` resolves the link as a URL of the site, which a root-relative specifier is for a browser or a bundler. */
export function resolveScriptImport(link: Link, resolveUrl: (link: Link) => Resolution): Resolution {
  const { document, reference } = link;
  if (reference.form !== 'rootRelative') {
    return PATH_SPECIFIER.test(reference.text) ? resolveRelativeImport(link) : resolveBareImport(link);
  }
  const { project } = document.site;
  const inProject = project?.isBundler
    ? searchDirectories(link, 'alias', [project.directory], reference.segments, '/')
    : undefined;
  if (inProject?.target) return inProject;
  const served = resolveUrl(link);
  const isModule = served.verdict === 'broken' && getContentType(reference.text) === 'script';
  return isModule && link.role === ROLES.moduleImport && isLoadedByBrowser(document)
    ? served
    : reportAssetsOnly(link, served);
}
