// Maps import specifiers to files through the fields of a package.json.
import { listCommands } from '../frameworks/build-scripts.ts';
import { asString, getProperty, isRecord } from '../fs/project-files.ts';
import { Directory } from '../fs/tree.ts';
import { ROLES, type Role } from '../languages/roles.ts';
import { loadResolveExports } from '../libraries.ts';
import type { UrlPath } from '../url/path.ts';
import { listModuleNames } from './modules.ts';
import type { Workspace } from './workspace.ts';

/** Matches Sass's `--load-path` and `-I`, node-sass's `--include-path`, and that of lessc, whose value may be a list. */
const LOAD_PATH_OPTION = /\s(?:--(?:load|include)-path[= ]|-I ?)["']?([^\s"']+)/g;

const readManifest = (directory: Directory, { sites }: Workspace) =>
  sites.files.readData(directory.peek('package.json'));

/** For a stylesheet these are also the top-level fields that name a package's entry point. */
function listConditions(role: Role): string[] {
  if (role.module) return [role.module, 'style'];
  return role.expects === 'style' ? ['style'] : [];
}

function applyMap(field: 'exports' | 'imports', manifest: unknown, specifier: string, role: Role): string[] {
  if (!isRecord(manifest) || !manifest[field]) return [];
  // `unsafe` drops the default conditions, `import` and `node`, which Sass does not set.
  const options = { conditions: listConditions(role), unsafe: !!role.module, require: role === ROLES.commonJsImport };
  try {
    return loadResolveExports()[field](manifest, specifier, options) ?? [];
  } catch {
    // The library throws for a specifier that the map does not have.
    return [];
  }
}

/** Returns the targets of the `imports` field in `directory` for a `specifier` that starts with `#`. */
export const mapSubpathImport = (directory: Directory, specifier: string, role: Role, workspace: Workspace): string[] =>
  applyMap('imports', readManifest(directory, workspace), specifier, role);

/**
 * Returns the paths in the package `directory` to which its manifest maps `subpath`, in order of precedence:
 * https://sass-lang.com/documentation/js-api/classes/nodepackageimporter/
 */
export function mapPackageSubpath(directory: Directory, subpath: UrlPath, role: Role, workspace: Workspace): string[] {
  const manifest = readManifest(directory, workspace);
  const name = subpath.at(-1) ?? '';
  const variants = [
    subpath,
    ...Array.from(listModuleNames(role, name), (names) => [...subpath.slice(0, -1), ...names]),
  ];
  const exported = variants.flatMap((variant) =>
    applyMap('exports', manifest, ['.', ...variant.filter(Boolean)].join('/'), role),
  );
  const fields = subpath.length === 0 ? listConditions(role) : [];
  return [...exported, ...fields.flatMap((field) => asString(getProperty(manifest, field)) ?? [])];
}

export const hasExportsMap = (directory: Directory, workspace: Workspace): boolean =>
  getProperty(readManifest(directory, workspace), 'exports') !== undefined;

/** Returns the load paths that the package's scripts pass to Sass or Less. */
export function listScriptLoadPaths(directory: Directory, workspace: Workspace): Directory[] {
  return listCommands(directory, workspace.sites.files)
    .map(([, command]) => command)
    .filter((command) => /\b(?:sass|lessc)\b/.test(command))
    .flatMap((command) => Array.from(command.matchAll(LOAD_PATH_OPTION), ([, paths]) => paths!.split(/[:;]/)).flat())
    .map((path) => directory.find(path.split('/')))
    .filter((entry) => entry instanceof Directory);
}
