// The text of a project's build scripts, which heuristics search for file names. Nothing is executed.
import { getProperty, getEntries, findFileAt, asString, type ProjectFiles } from '../fs/project-files.ts';
import type { Directory, File } from '../fs/tree.ts';

const BUILD_SCRIPT =
  /^(?:(?:gulp|grunt|make)file\b.*|(?!tailwind|eslint|jest|vitest).*\b(?:config|webpack|rollup|mix|eleventy)\b.*\.[cm]?[jt]s)$/i;
const BUILD_COMMAND = /build|copy|vendor|generate|install|prepare/i;
export const RUN_SCRIPT = /\b(?:node|tsx|ts-node|bun|bash|sh|python3?)\s+(?:-\S+\s+)*([\w./-]+)/g;

/** Returns the scripts of package.json, by name. */
export const listCommands = (directory: Directory, files: ProjectFiles): [name: string, command: string][] =>
  getEntries(getProperty(files.readData(directory.peek('package.json')), 'scripts')).map(([name, command]) => [
    name,
    asString(command) ?? '',
  ]);

const listBuildCommands = (directory: Directory, files: ProjectFiles): string[] =>
  listCommands(directory, files)
    .filter(([name]) => BUILD_COMMAND.test(name))
    .map(([, command]) => command);

/** Returns the project's own programs that its build commands run. */
function listOwnBuildPrograms(directory: Directory, files: ProjectFiles): File[] {
  return listBuildCommands(directory, files)
    .flatMap((command) => [...command.matchAll(RUN_SCRIPT)])
    .filter(([, path]) => !path!.includes('..'))
    .flatMap(([, path]) => findFileAt(directory, path!) ?? findFileAt(directory, `${path}.js`) ?? []);
}

export const readOwnBuildCode = (directory: Directory, files: ProjectFiles): string =>
  listOwnBuildPrograms(directory, files)
    .map((file) => files.readText(file))
    .join('\n');

/** Returns the tools' configuration, the build commands and their programs, but no command that lints, tests or serves. */
export const readBuildCode = (directory: Directory, files: ProjectFiles): string =>
  [
    files.readCode(directory, BUILD_SCRIPT),
    ...listBuildCommands(directory, files),
    readOwnBuildCode(directory, files),
  ].join('\n');

/** Returns the tools' configuration and every script of package.json. */
export const readToolCode = (directory: Directory, files: ProjectFiles): string =>
  [files.readCode(directory, BUILD_SCRIPT), ...listCommands(directory, files).map(([, command]) => command)].join('\n');
