// Resolves the links that a tool follows, and not a browser: aliases, helpers, packages and imports.
import { findCaseVariants } from '../site/case-variants.ts';
import { findMount } from '../site/site.ts';
import { Directory } from '../fs/tree.ts';
import { ROOT_HELPER } from '../languages/records.ts';
import { ROLES } from '../languages/roles.ts';
import { getContentType } from '../url/content-types.ts';
import type { UrlPath } from '../url/path.ts';
import { explainMissingFile } from './heuristics/explain-missing-file.ts';
import { getRelativePath, type Link } from './link.ts';
import { findModule } from './modules.ts';
import { declaresPackage, findNodeModules, findPackageDirectory, getPackageName } from './packages.ts';
import { Resolution, createUnchecked, type LookupKind } from './resolution.ts';
import { hasExportsMap, listScriptLoadPaths, mapPackageSubpath, mapSubpathImport } from './package-manifest.ts';
import { listSearchedMounts } from './search-mounts.ts';
import { findMatchingAliases } from './alias-index.ts';

function lookUp(link: Link, lookupKind: LookupKind, directory: Directory, path: UrlPath, prefix = ''): Resolution {
  const resolution = Resolution.onDisk(lookupKind, directory, path, prefix);
  const target = findModule(directory, path, link.role);
  if (!target) return resolution.markBroken('missing-file');
  if (target.name !== path.at(-1)) resolution.added = 'module';
  return resolution.markFound(target);
}

/** Looks up `path` in each of `directories`. If none has it, the result is broken or, by a heuristic, unchecked. */
export function searchDirectories(
  link: Link,
  lookupKind: LookupKind,
  directories: Directory[],
  path: UrlPath,
  prefix = '',
  urlPath?: UrlPath,
): Resolution {
  const attempts = directories.map((directory) => lookUp(link, lookupKind, directory, path, prefix));
  const found = attempts.find(({ target }) => target);
  if (found) return found;
  for (const attempt of attempts) {
    const { directory } = attempt.mount!;
    attempt.caseVariants = findCaseVariants(directory, path).filter((variant) =>
      findModule(directory, variant, link.role),
    );
    if (attempt.caseVariants.length > 0) return attempt.markBroken('case-mismatch');
  }
  const searches = directories.map((directory): [Directory, UrlPath] => [directory, path]);
  const reason = explainMissingFile({ link, lookupKind, urlPath, searches });
  return reason ? attempts[0]!.markUnchecked(reason) : attempts[0]!;
}

/** Looks up the link from its source's directory, and applies no heuristic to a missing file. */
export const lookUpFromFile = (link: Link): Resolution =>
  lookUp(link, 'file', link.document.file.parent, getRelativePath(link));

/** Resolves a specifier that starts with `#` through the `imports` of the nearest package.json. */
export function resolveSubpathImport(link: Link): Resolution | undefined {
  const { workspace, file } = link.document;
  const specifier = link.reference.text.replace(/\?.*/s, '');
  const packageDirectory = findPackageDirectory(workspace, file.parent);
  const [target] = packageDirectory ? mapSubpathImport(packageDirectory, specifier, link.role, workspace) : [];
  if (target === undefined) return undefined;
  if (!target.startsWith('./')) return createUnchecked({ code: 'package-entry' });
  const targetPath = target.split('/').slice(1);
  // `#a/*` mapped to `./b/*` is an alias for a directory, under which a move can rewrite the link.
  const specifierPath = specifier.split('/');
  let sharedCount = 0;
  while (
    sharedCount < specifierPath.length - 1 &&
    specifierPath.at(-1 - sharedCount) === targetPath.at(-1 - sharedCount)
  ) {
    sharedCount++;
  }
  const directory = sharedCount > 0 ? packageDirectory!.find(targetPath.slice(0, -sharedCount)) : undefined;
  return directory instanceof Directory
    ? searchDirectories(
        link,
        'alias',
        [directory],
        targetPath.slice(-sharedCount),
        `${specifierPath.slice(0, -sharedCount).join('/')}/`,
      )
    : searchDirectories(link, 'package', [packageDirectory!], targetPath);
}

export function resolveAlias(link: Link): Resolution | undefined {
  const { text, segments } = link.reference;
  const { aliases } = link.document.site;
  const matching = [
    ...findMatchingAliases(aliases, text),
    ...(text.startsWith('~') ? findMatchingAliases(aliases, text.slice(1)) : []),
  ];
  if (matching.length === 0) return text.startsWith('#') ? resolveSubpathImport(link) : undefined;
  const [alias] = matching.reduce((longest, next) => (next[0].length > longest[0].length ? next : longest));
  const prefix = text.slice(0, text.indexOf(alias) + alias.length);
  const rest = link.document.workspace.getReference(
    link.document.workspace.strings.internText(text.slice(prefix.length)),
  );
  const directories = matching.filter(([other]) => other === alias).map(([, directory]) => directory);
  const path = rest.hasHost ? segments : [...Array<string>(rest.parentCount).fill('..'), ...rest.segments];
  return searchDirectories(link, 'alias', directories, path, rest.form === 'rootRelative' ? `${prefix}/` : prefix);
}

/** Resolves a helper's path that names a static file. A helper whose path is a URL is resolved as such. */
export function resolveStaticHelper(link: Link): Resolution {
  const { site, file } = link.document;
  const { segments } = link.reference;
  const mounts = site.project ? listSearchedMounts(site.project.helperMounts, segments, link.document.workspace) : [];
  if (mounts.length === 0 || link.writing === ROOT_HELPER) return createUnchecked({ code: 'template-syntax' });
  const beside = site.project!.hasFileRelativeHelpers
    ? lookUp(link, 'helper', file.parent, getRelativePath(link))
    : undefined;
  const resolutions = Map.groupBy(mounts, ({ prefix }) => prefix.length)
    .entries()
    .toArray()
    .sort(([left], [right]) => right - left)
    .map(([length, group]) => {
      const [prefix, path] = [segments.slice(0, length), segments.slice(length)];
      const innermost = findMount(site, group[0]!.directory);
      const mount = innermost?.directory === group[0]!.directory ? innermost : undefined;
      const directories = group.map(({ directory }) => directory);
      const prefixText = prefix.map((name) => `${name}/`).join('');
      return searchDirectories(link, 'helper', directories, path, prefixText, [
        ...(mount?.prefix ?? site.subpath),
        ...path,
      ]);
    });
  const result = [...resolutions, beside].find((resolution) => resolution?.target) ?? resolutions[0]!;
  const omitsExtension =
    getContentType(segments.at(-1) ?? '') === undefined &&
    (link.role === ROLES.stylesheet || link.role === ROLES.script);
  return result.ruleId === 'missing-file' && omitsExtension ? result.markUnchecked({ code: 'helper-name' }) : result;
}

/** An asset pipeline reads `/a.png` in one of its stylesheets as the name of a static file. */
export function resolveStaticFile(link: Link): Resolution | undefined {
  const { site, file } = link.document;
  if (!site.project || !link.document.language.isStylesheet) return undefined;
  if (findMount(site, file.parent)?.prefix.length === site.subpath.length) return undefined;
  return site.project.stylesheetUrlRoots
    .map((directory) => lookUp(link, 'alias', directory, link.reference.segments, '/'))
    .find(({ target }) => target);
}

/** Returns `undefined` unless the link starts with `pkg:`, `~`, or the name of a declared or installed package. */
export function resolvePackage(link: Link): Resolution | undefined {
  const { workspace, file } = link.document;
  const { text, form, parentCount } = link.reference;
  const prefix = /^(?:pkg:|~(?!\/))?/.exec(text)![0];
  if (prefix === '' && (form !== 'relative' || parentCount > 0 || text.startsWith('.'))) return undefined;
  const path = text.slice(prefix.length).replace(/\?.*/, '').split('/');
  const name = getPackageName(path);
  const modules = findNodeModules(workspace, file.parent, name);
  if (!modules) {
    return prefix !== '' || declaresPackage(workspace, file.parent, name)
      ? createUnchecked({ code: 'uninstalled-package' })
      : undefined;
  }
  const packagePath = name.split('/');
  const directory = modules.find(packagePath) as Directory;
  const subpath = path.slice(packagePath.length);
  const mapped = mapPackageSubpath(directory, subpath, link.role, workspace).map((target) =>
    lookUp(
      link,
      'package',
      modules,
      [...packagePath, ...target.split('/').filter((segment) => segment !== '.')],
      prefix,
    ),
  );
  const direct = lookUp(link, 'package', modules, path, prefix);
  // Only Sass's own package importer reads the manifest first, and no other field of it.
  const isSassImporter = prefix === 'pkg:';
  const found = (isSassImporter ? [...mapped, direct] : [direct, ...mapped]).find(({ target }) => target);
  const mayBeMapped =
    !isSassImporter && (subpath.length === 0 || (mapped.length === 0 && hasExportsMap(directory, workspace)));
  return found ?? (mayBeMapped ? direct.markUnchecked({ code: 'package-entry' }) : direct);
}

/** Resolves as a bundler or a preprocessor does: from the file, then from load paths and packages. */
export function resolveImport(link: Link): Resolution {
  const { document, reference } = link;
  const fromFile = searchDirectories(link, 'file', [document.file.parent], getRelativePath(link));
  if (fromFile.target || fromFile.ruleId === 'case-mismatch') return fromFile;
  const { workspace, site, file } = document;
  const packageDirectory = link.role.module && findPackageDirectory(workspace, file.parent);
  const loadPaths = [
    ...(site.project?.loadPaths ?? []),
    ...(packageDirectory ? workspace.query(listScriptLoadPaths, packageDirectory) : []),
  ];
  const dots = /^(?:\.\.?\/)*/.exec(reference.text)![0];
  // Sass and Less try their load paths even for `./a`.
  const searched = dots === '' || (dots === './' && link.role.module) ? loadPaths : [];
  const onLoadPaths = searched.map((directory) => lookUp(link, 'alias', directory, reference.segments, dots));
  return onLoadPaths.find(({ target }) => target) ?? resolvePackage(link) ?? fromFile;
}
