// A framework's view of a project: its files, and its configuration as data.
import { posix } from 'node:path';
import { findDirectories, findFileAt, findMatchingFiles, type ProjectFiles } from '../fs/project-files.ts';
import { Directory, type File } from '../fs/tree.ts';
import { splitSegments } from '../url/path.ts';
import type { ImportResolver, SourceFile } from './evaluation/interpreter.ts';
import { evaluateScript, type ScriptModule } from './evaluation/javascript.ts';
import { evaluatePython, type PythonModule } from './evaluation/python.ts';
import { UNKNOWN, type Setting } from './evaluation/values.ts';

const SCRIPT_EXTENSIONS = ['js', 'mjs', 'ts', 'cjs', 'mts', 'cts'];
const MAX_IMPORTED_LENGTH = 1 << 16;
/** An application's imports are followed only into such files, because the rest of it holds no settings. */
const SETTINGS_MODULE = /(?:settings|conf|const|paths?|defaults?|env)[^/]*(?:\/[^/]+)?$/i;
const ABSENT_SCRIPT: ScriptModule = { config: undefined, wrappers: [], exports: undefined, calls: [] };
const ABSENT_PYTHON_MODULE: PythonModule = { variables: undefined, calls: [] };

/** Returns `stem` with each extension of a script. */
export const listScriptNames = (stem: string): string[] => SCRIPT_EXTENSIONS.map((extension) => `${stem}.${extension}`);

/** Returns the patterns that match a directory called `name` down to the fourth level. */
export const matchAnyDepth = (name: string): string[] => [name, `*/${name}`, `*/*/${name}`, `*/*/*/${name}`];

/** Returns the first group of each match of `pattern`. */
export const listCaptures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1]!);

/** Evaluated code sees POSIX paths on every system: `C:/a` is `/C:/a`. */
const getPosixPath = ({ path }: File | Directory) => (path.startsWith('/') ? path : `/${path}`);

const queriesByFiles = new WeakMap<ProjectFiles, Map<object, (directory: Directory) => unknown>>();

export class ProjectReader {
  readonly directory: Directory;
  readonly files: ProjectFiles;

  constructor(directory: Directory, files: ProjectFiles) {
    this.directory = directory;
    this.files = files;
  }

  /** Returns `path`, which may be absolute, relative to the project. */
  toRelativePath(path: string): string {
    return path.startsWith('/') ? posix.relative(getPosixPath(this.directory), path) || '.' : posix.normalize(path);
  }

  /** Resolves `parts` as `path.resolve` does, to a path relative to the project. `undefined` parts are skipped. */
  resolvePath(...parts: (Setting | undefined)[]): Setting {
    return parts.reduce<Setting>((base, part = '.') => {
      if (part !== UNKNOWN && part.startsWith('/')) return this.toRelativePath(part);
      return base === UNKNOWN || part === UNKNOWN ? UNKNOWN : posix.join(base, part.replaceAll('\\', '/'), '.');
    }, '.');
  }

  /** Returns the path of `entry` relative to the project. */
  getRelativePath(entry: File | Directory): string {
    return this.toRelativePath(getPosixPath(entry));
  }

  /** Returns the first of `paths` that is a file. */
  findFile(...paths: Setting[]): File | undefined {
    return paths
      .values()
      .map((path) => (path === UNKNOWN ? undefined : findFileAt(this.directory, this.toRelativePath(path))))
      .find(Boolean);
  }

  /** Returns the first script named one of `stems`, such as `vite.config`. */
  findScript(...stems: string[]): File | undefined {
    return this.findFile(...stems.flatMap(listScriptNames));
  }

  /** Returns the directories that match `patterns`, in which `*` is any one name. */
  findDirectories(...patterns: Setting[]): Directory[] {
    return patterns.flatMap((pattern) =>
      pattern === UNKNOWN ? [] : findDirectories(this.directory, this.toRelativePath(pattern)),
    );
  }

  hasDirectory(pattern: Setting): boolean {
    return this.findDirectories(pattern).length > 0;
  }

  /** Returns the files whose names match `namePattern`, in the directories that match `directoryPatterns`. */
  findFiles(namePattern: RegExp, ...directoryPatterns: Setting[]): File[] {
    const directories = directoryPatterns.length > 0 ? this.findDirectories(...directoryPatterns) : [this.directory];
    return directories.flatMap((directory) => findMatchingFiles(directory, namePattern));
  }

  /** Returns every file below `directory`, except in hidden directories and `node_modules`. */
  listFilesBelow(directory: Directory): File[] {
    return directory.listChildren().flatMap((entry) => {
      if (!(entry instanceof Directory)) return [entry];
      return entry.name.startsWith('.') || entry.name === 'node_modules' ? [] : this.listFilesBelow(entry);
    });
  }

  /** Returns the result of `compute`, a module-level function, which runs again only if a file that it read changes. */
  query<Result>(compute: (project: ProjectReader) => Result): Result {
    const { directory, files } = this;
    if (!queriesByFiles.has(files)) queriesByFiles.set(files, new Map());
    const queries = queriesByFiles.get(files)!;
    if (!queries.has(compute)) {
      queries.set(
        compute,
        directory.tree.queries.memoize((key: Directory) => compute(new ProjectReader(key, files))),
      );
    }
    return queries.get(compute)!(directory) as Result;
  }

  hasPackage(name: string): boolean {
    return this.files.declaresPackage(this.directory, name);
  }

  /** Returns an empty string if there is no file. */
  readText(file: File | undefined): string {
    return this.files.readText(file);
  }

  /** Parses JSON, YAML or TOML. Returns `undefined` if there is no file, and `UNKNOWN` if it does not parse. */
  readData(file: File | undefined): unknown {
    return file && this.files.hasParseFailure(file) ? UNKNOWN : this.files.readData(file);
  }

  /** Evaluates a configuration file, with the local modules that it imports. */
  evaluateScript(file: File | undefined): ScriptModule {
    const script = this.#evaluateScript(file, ({ text }) => text.length <= MAX_IMPORTED_LENGTH);
    if (script.parseFailure) {
      this.files.watchParseFailure(file!, (current) => this.#evaluateScript(current, () => false).parseFailure);
    }
    return script;
  }

  /** Evaluates a file of an application, with only the modules of settings that it imports. */
  evaluateProgram(file: File): ScriptModule {
    return this.#evaluateScript(
      file,
      ({ path, text }) => text.length <= MAX_IMPORTED_LENGTH && SETTINGS_MODULE.test(path),
    );
  }

  /** Evaluates a Python module, with only the modules of settings that it imports. See `PythonOptions`. */
  evaluatePython(file: File | undefined, rootVariable?: string): PythonModule {
    if (!file) return ABSENT_PYTHON_MODULE;
    const resolveImport: ImportResolver = (name, importerPath) => {
      const imported = this.findPythonModule(name, this.findFile(importerPath)!.parent);
      return imported && SETTINGS_MODULE.test(this.getRelativePath(imported)) ? this.#readSource(imported) : undefined;
    };
    return evaluatePython(this.#readSource(file), {
      workingDirectory: getPosixPath(this.directory),
      resolveImport,
      rootVariable,
    });
  }

  /** Returns the file of the module `dottedName`, as imported from `importerDirectory`. */
  findPythonModule(dottedName: string, importerDirectory = this.directory): File | undefined {
    const dotCount = /^\.*/.exec(dottedName)![0].length;
    const path = '../'.repeat(Math.max(0, dotCount - 1)) + dottedName.slice(dotCount).replaceAll('.', '/');
    const roots = dotCount > 0 ? [] : [...this.findDirectories('.', 'src'), importerDirectory.parent];
    return [importerDirectory, ...roots]
      .values()
      .map((root) => root && (findFileAt(root, `${path}.py`) ?? findFileAt(root, `./${path}/__init__.py`)))
      .find(Boolean);
  }

  #readSource(file: File): SourceFile {
    return { path: getPosixPath(file), text: this.readText(file) };
  }

  #evaluateScript(file: File | undefined, followsImport: (source: SourceFile) => boolean): ScriptModule {
    if (!file) return ABSENT_SCRIPT;
    const resolveImport: ImportResolver = (specifier, importerPath) => {
      if (!/^\.{0,2}\//.test(specifier)) return undefined;
      const path = posix.resolve(posix.dirname(importerPath), specifier);
      const stems = [path.replace(/\.[cm]?js$/, ''), `${path}/index`];
      const imported = this.findFile(path, ...stems.flatMap(listScriptNames), `${path}.json`);
      return imported && this.#readSource(imported);
    };
    const workingDirectory = getPosixPath(this.directory);
    return evaluateScript(this.#readSource(file), { workingDirectory, resolveImport, followsImport });
  }
}

/** Joins URL paths. The result starts with `/`, and is `UNKNOWN` if a part is. */
export const joinUrlPaths = (...parts: (Setting | undefined)[]): Setting =>
  parts.includes(UNKNOWN) ? UNKNOWN : `/${parts.flatMap((part) => splitSegments(String(part ?? ''))).join('/')}`;
