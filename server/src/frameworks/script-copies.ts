// The copies that a package's own scripts make: `cp -r a b` in package.json, and `cpSync(a, b)` in its programs.
import { readFileText } from '../fs/project-files.ts';
import { Directory, type Entry } from '../fs/tree.ts';
import { splitSegments, startsWith, type UrlPath } from '../url/path.ts';
import { listCommands, RUN_SCRIPT } from './build-scripts.ts';
import { SERVER_PACKAGES } from './fallbacks/server-program.ts';
import { listCaptures, type ProjectReader } from './project-reader.ts';

interface ScriptCopy {
  source: Entry;
  /** Relative to the package. */
  destination: UrlPath;
}

const SERVER_DIRECTORIES = ['lib', 'server', 'routes'];
const WRITE_CALL =
  /\b(?:copyFile(?:Sync)?\([^\n]{1,300},\s*['"]([^'"\n]+)['"]|(?:writeFile(?:Sync)?|createWriteStream)\(\s*['"]([^'"\n]+)['"])/g;
const COPY_FUNCTION = /^(?:cp|copy|copyFile)(?:Sync)?$/;
const COPY_COMMAND = /\b(?:cp|ncp|rsync)\s+(?:-\S+\s+)*['"]?([\w@./-]+?)(?:\/\*)?['"]?\s+['"]?([\w./-]+)/g;

function listScriptCopies(project: ProjectReader): ScriptCopy[] {
  const commands = listCommands(project.directory, project.files)
    .map(([, command]) => command)
    .join('\n');
  const programCopies = [...new Set(listCaptures(commands, RUN_SCRIPT))]
    .flatMap((path) => project.findFile(path) ?? project.findScript(path) ?? [])
    .filter(
      (file) => /\.[cm]?[jt]s$/.test(file.name) && /\b(?:cp|copy|copyFile)(?:Sync)?\(/.test(project.readText(file)),
    )
    .flatMap((file) => project.evaluateProgram(file).calls)
    .filter(({ name }) => COPY_FUNCTION.test(name))
    .map(({ args }) => args);
  const commandCopies = Array.from(commands.matchAll(COPY_COMMAND), ([, from, to]) => [from, to]);
  return [...programCopies, ...commandCopies].flatMap(([from, to]) => {
    if (typeof from !== 'string' || typeof to !== 'string') return [];
    const source = project.directory.find(splitSegments(project.toRelativePath(from)));
    const destination = splitSegments(project.toRelativePath(to));
    // `cp` puts a source into a destination directory under its own name.
    return source
      ? [
          { source, destination },
          { source, destination: [...destination, source.name] },
        ]
      : [];
  });
}

/** Returns the literal paths to which the scripts of a server write while it runs. */
function listWrittenPaths(project: ProjectReader): string[] {
  return project
    .findDirectories(...SERVER_DIRECTORIES)
    .flatMap((directory) => project.listFilesBelow(directory))
    .filter(({ name }) => /\.[cm]?[jt]s$/.test(name))
    .flatMap((file) => [...readFileText(file).matchAll(WRITE_CALL)])
    .map(([, copyDestination, path]) => (copyDestination ?? path)!);
}

/** Whether the package is a server whose code writes a file that ends with `sitePath`. */
export function isWrittenByServer(project: ProjectReader, sitePath: UrlPath): boolean {
  const suffix = `/${sitePath.join('/')}`;
  return (
    SERVER_PACKAGES.some((name) => project.hasPackage(name)) &&
    project.query(listWrittenPaths).some((path) => path.endsWith(suffix))
  );
}

/** Whether a copy creates `sitePath`. The destination's first directories, which hold the output, are not compared. */
export function isCopiedByScript(project: ProjectReader, sitePath: UrlPath): boolean {
  return project.query(listScriptCopies).some(({ source, destination }) =>
    destination.some((_, start) => {
      const prefix = destination.slice(start + 1);
      if (!startsWith(sitePath, prefix)) return false;
      const rest = sitePath.slice(prefix.length);
      return source instanceof Directory ? rest.length > 0 && source.find(rest) !== undefined : rest.length === 0;
    }),
  );
}
