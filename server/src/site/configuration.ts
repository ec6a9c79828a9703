// Merges the settings of the editor, hreflens.json and flags. Each source's paths are relative to its own directory.
import type { ParseError } from 'jsonc-parser';
import { SETTINGS_FILE, SETTINGS_FILE_SCHEMA, type Settings } from '../../../shared/settings.ts';
import { loadJsonc, loadPicomatch } from '../libraries.ts';
import { getErrorMessage, resolveFilePath } from '../fs/file-system.ts';
import { decodeText, isRecord, type ProjectFiles } from '../fs/project-files.ts';
import { Directory, type File } from '../fs/tree.ts';
import { validateSchema, type Violation } from './validate.ts';
import type { QueryCache } from '../query/query-cache.ts';
import { GlobIndex } from '../text/glob-index.ts';

/** Settings that come from no file. */
export interface SettingsSource {
  values: unknown;
  directory: Directory;
  /** Where they were given, for messages: "the editor's settings". */
  origin: string;
}

export interface SettingsError {
  origin: string;
  message: string;
  file?: File;
  /** In UTF-16 units of the file's text. */
  offset?: number;
  length?: number;
}

type FileTest = (file: File) => boolean;

export interface Configuration extends Pick<
  Settings,
  'url' | 'host' | 'cleanUrls' | 'routed' | 'index' | 'attributes' | 'rules'
> {
  file?: File;
  root?: Directory;
  mounts?: [prefix: string, Directory][];
  aliases?: [prefix: string, Directory][];
  absolute?: FileTest;
  exclude?: FileTest;
  ignore?: { test: (link: string) => boolean; readsFragments: boolean };
  /** Where each key was set. */
  origins: Partial<Record<keyof Settings, string>>;
  /** The errors in the one source that this was loaded from. */
  errors: SettingsError[];
}

const NONE: Configuration = { origins: {}, errors: [] };

interface Layers {
  editor: Configuration;
  file: Configuration;
  merged: Configuration;
}

export class Configurations {
  readonly #files: ProjectFiles;
  readonly #editor: Map<Directory, SettingsSource>;
  readonly #workspaceDirectories: Directory[];
  readonly #flags: SettingsSource | undefined;
  readonly #getSourceConfiguration: (source: SettingsSource) => Configuration;
  readonly #getFileConfiguration: (file: File) => Configuration;
  readonly #getLayers: (directory: Directory) => Layers;
  /** The directories in which a settings file was found. */
  readonly #settingsDirectories = new Set<Directory>();

  constructor(
    queries: QueryCache,
    files: ProjectFiles,
    editor: SettingsSource[],
    flags: SettingsSource | undefined,
    workspaceDirectories: Directory[],
  ) {
    this.#workspaceDirectories = workspaceDirectories;
    this.#files = files;
    this.#editor = new Map(editor.map((source) => [source.directory, source]));
    this.#flags = flags;
    this.#getSourceConfiguration = queries.memoize((source) => this.#load(source));
    this.#getFileConfiguration = queries.memoize((file) => this.#loadFile(file));
    this.#getLayers = queries.memoize((directory) => this.#mergeLayers(directory));
  }

  /** The current errors of the editor's settings, the flags, and the settings files that were read so far. */
  get errors(): SettingsError[] {
    const sources = [...this.#editor.values(), ...(this.#flags ? [this.#flags] : [])];
    const files = [...this.#settingsDirectories].flatMap((directory) => directory.peek(SETTINGS_FILE) ?? []);
    return [...sources.map(this.#getSourceConfiguration), ...files.map(this.#getFileConfiguration)].flatMap(
      ({ errors }) => errors,
    );
  }

  getConfiguration(directory: Directory): Configuration {
    return this.#getLayers(directory).merged;
  }

  #mergeLayers(directory: Directory): Layers {
    const outer = directory.parent && this.#getLayers(directory.parent);
    const settingsFile = directory.peek(SETTINGS_FILE);
    const editorSource = this.#editor.get(directory);
    const editor = editorSource ? this.#getSourceConfiguration(editorSource) : (outer?.editor ?? NONE);
    const file = settingsFile ? this.#getFileConfiguration(settingsFile) : (outer?.file ?? NONE);
    if (settingsFile) this.#settingsDirectories.add(directory);
    if (outer?.editor === editor && outer.file === file) return outer;
    const flags = this.#flags ? this.#getSourceConfiguration(this.#flags) : NONE;
    return { editor, file, merged: [editor, file, flags].reduce(merge) };
  }

  #loadFile(file: File): Configuration {
    const { parse, printParseErrorCode } = loadJsonc();
    const origin = SETTINGS_FILE;
    const errors: SettingsError[] = [];
    const syntaxErrors: ParseError[] = [];
    let values: unknown;
    try {
      // Other project files may be unreadable in silence; this one may not.
      const text = this.#files.readText(file) || decodeText(file.buffer ?? file.parent.tree.fileSystem.read(file.path));
      values = parse(text, syntaxErrors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
    } catch (error) {
      errors.push({ origin, file, message: `cannot be read: ${getErrorMessage(error)}` });
    }
    for (const { error, offset, length } of syntaxErrors.slice(0, 1)) {
      const cause = printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      errors.push({ origin, file, offset, length, message: `is not valid JSON: ${cause}` });
    }
    const configuration = this.#load(
      { values: syntaxErrors.length > 0 ? {} : (values ?? {}), directory: file.parent, origin },
      file,
    );
    return { ...configuration, file, errors: [...errors, ...configuration.errors] };
  }

  /** A key that is wrong is reported and left out. */
  #load({ values, directory, origin }: SettingsSource, file?: File): Configuration {
    const errors: SettingsError[] = [];
    const report = ({ keys, message }: Violation) => {
      const node =
        file && loadJsonc().findNodeAtLocation(loadJsonc().parseTree(this.#files.readText(file))!, keys.slice(0, 2));
      const { offset, length } = node?.parent?.children?.[0] ?? node ?? {};
      errors.push({ origin, message, file, offset, length });
    };
    const violations = validateSchema(values, SETTINGS_FILE_SCHEMA);
    violations.forEach(report);
    const valid = Object.entries(isRecord(values) ? values : {}).filter(
      ([key]) => !violations.some(({ keys }) => (keys[0] ?? key) === key),
    );
    const { root, mounts, aliases, absolute, exclude, ignore, ...plain } = Object.fromEntries(valid) as Settings;

    const findDirectory = (path: string, ...keys: string[]) => {
      const found = directory.tree.findEntry(resolveFilePath(directory.path, path.replaceAll('\\', '/')));
      if (found instanceof Directory) return found;
      report({ keys, message: `"${keys.join('.')}" names ${JSON.stringify(path)}, which is not a directory` });
      return undefined;
    };
    const findPrefixDirectories = (paths: Record<string, string>, key: string) =>
      Object.entries(paths).flatMap(([prefix, path]): [string, Directory][] => {
        const found = findDirectory(path, key, prefix);
        return found ? [[prefix, found]] : [];
      });
    let rootDirectory = root === undefined ? undefined : findDirectory(root, 'root');
    // A file from a repository must not make hreflens read or edit arbitrary directories.
    if (
      file &&
      rootDirectory &&
      ![directory, ...this.#workspaceDirectories].some((scope) => scope.contains(rootDirectory!))
    ) {
      const message = `"root" names ${JSON.stringify(root)}, which is outside both the workspace and the directory of ${file.name}`;
      report({ keys: ['root'], message });
      rootDirectory = undefined;
    }
    return {
      ...plain,
      ...(rootDirectory && { root: rootDirectory }),
      ...(mounts && { mounts: findPrefixDirectories(mounts, 'mounts') }),
      ...(aliases && { aliases: findPrefixDirectories(aliases, 'aliases') }),
      ...(absolute && { absolute: createFileTest(absolute, directory) }),
      ...(exclude && { exclude: createFileTest(exclude, directory) }),
      ...(ignore && {
        ignore: { test: createGlobTest(ignore), readsFragments: ignore.some((glob) => glob.includes('#')) },
      }),
      origins: Object.fromEntries(valid.map(([key]) => [key, origin])),
      errors,
    };
  }
}

const merge = (weaker: Configuration, stronger: Configuration): Configuration => ({
  ...weaker,
  ...stronger,
  rules: { ...weaker.rules, ...stronger.rules },
  origins: { ...weaker.origins, ...stronger.origins },
  errors: [],
});

function createGlobTest(globs: string[]): (text: string) => boolean {
  const patterns = globs.filter((glob) => glob !== '');
  const index = new GlobIndex(patterns);
  const matchers: ((text: string) => boolean)[] = [];
  const getMatcher = (globIndex: number) =>
    (matchers[globIndex] ??= loadPicomatch()(patterns[globIndex]!, { dot: true, windows: false, nonegate: true }));
  return (text) => index.listCandidates(text).some((globIndex) => getMatcher(globIndex)(text));
}

/** A glob that names a directory also matches everything below it. */
export function createFileTest(globs: string[], directory: Directory): FileTest {
  const names = globs.map((glob) => glob.replace(/^\.?\/|\/$/g, '')).filter((glob) => glob !== '');
  const test = createGlobTest(names.flatMap((glob) => [glob, `${glob}/**`]));
  return (file) => directory.contains(file) && test(directory.getSegmentsTo(file).join('/'));
}
