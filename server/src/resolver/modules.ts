// The names under which a preprocessor or a bundler looks for an import.
import { File, type Directory } from '../fs/tree.ts';
import { ROLES, type Role } from '../languages/roles.ts';
import type { UrlPath } from '../url/path.ts';
import { listScriptModuleNames } from './script-modules.ts';

/** The last two are Sprockets' conventions. */
const SASS_EXTENSIONS = ['scss', 'sass', 'css', 'scss.erb', 'css.scss'];

/** https://sass-lang.com/documentation/at-rules/use/#finding-the-module */
function listSassModuleNames(name: string, isImportRule: boolean): string[][] {
  const listFileNames = (stem: string, extensions: string[]) =>
    (isImportRule ? [`${stem}.import`, stem] : [stem]).flatMap((base) =>
      extensions.flatMap((extension) => [`${base}.${extension}`, `_${base}.${extension}`]),
    );
  const [, stem, extension] = /^(.*)\.(s[ac]ss|css)$/s.exec(name) ?? [];
  if (extension) return listFileNames(stem!, [extension]).map((fileName) => [fileName]);
  return [
    ...listFileNames(name, SASS_EXTENSIONS).map((fileName) => [fileName]),
    ...listFileNames('index', SASS_EXTENSIONS).map((fileName) => [name, fileName]),
    // A custom importer may load a file of any type.
    [name],
  ];
}

/** Returns the relative paths that `name`, the last segment of an import, may stand for, in order of precedence. */
export function listModuleNames(role: Role, name: string): Iterable<string[]> {
  if (role.scriptImport) return role.scriptImport === 'module' ? listScriptModuleNames(name) : [[name]];
  if (role.module === 'sass') return listSassModuleNames(name, role === ROLES.sassImport);
  if (role === ROLES.inlineLessModule) return [[name]];
  // Less itself tries only the first of the two; webpack's loader also tries the second.
  if (role.module === 'less') return /\.[a-z]*$/.test(name) ? [[name], [`${name}.less`]] : [[`${name}.less`], [name]];
  if (role === ROLES.script) return [[name], [`${name}.js`]];
  return role.expects === 'style' ? [[name], [`${name}.css`], [name, 'index.css']] : [[name]];
}

export function findModule(directory: Directory, path: UrlPath, role: Role): File | undefined {
  return Iterator.from(listModuleNames(role, path.at(-1) ?? ''))
    .map((names) => directory.find([...path.slice(0, -1), ...names]))
    .find((entry) => entry instanceof File);
}
