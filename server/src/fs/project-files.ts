// Reads the files in which a project describes itself. Nothing is executed.
import { splitSegments } from '../url/path.ts';
import { parseData, type ParsedData, type ParseFailure } from './parse-data.ts';
import { File, Directory } from './tree.ts';
import type { QueryCache } from '../query/query-cache.ts';

const MAX_SETTINGS_FILE_SIZE = 1 << 22;
const NEVER_SEARCHED = /^(?:\.|node_modules$|vendor$|venv$|site-packages$|__pycache__$)/;

/** Follows keys into parsed data. */
export function getProperty(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined), data);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;
export const asString = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value : undefined;
export const asArray = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const getEntries = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : []);

export function findFileAt(directory: Directory, path: string): File | undefined {
  const entry = path.includes('/') ? directory.find(splitSegments(path)) : directory.entries.get(path);
  return entry instanceof File ? entry : undefined;
}

export const findMatchingFiles = (directory: Directory, pattern: RegExp): File[] =>
  directory.listChildren().filter((entry): entry is File => entry instanceof File && pattern.test(entry.name));

/** The directories that match a path, in which `*` is any one name. */
export function findDirectories(directory: Directory, pattern: string): Directory[] {
  let found = [directory];
  for (const name of splitSegments(pattern)) {
    found = found
      .flatMap((at) =>
        name === '*' ? at.listChildren().filter((child) => !NEVER_SEARCHED.test(child.name)) : [at.find([name])],
      )
      .filter((entry) => entry instanceof Directory);
  }
  return found;
}

export class ProjectFiles {
  readonly #getText: (file: File) => string;
  readonly #getData: (file: File) => ParsedData;
  /** Each file that has failed to parse, with the function that returns its current failure. */
  readonly #failedFiles = new Map<File, (file: File) => ParseFailure | undefined>();
  readonly #getPackageSet: (directory: Directory) => Set<string>;

  constructor(queries: QueryCache) {
    this.#getPackageSet = queries.memoize((directory) => new Set(this.listPackages(directory)));
    this.#getText = queries.memoize(readFileText);
    this.#getData = queries.memoize((file) => parseData(file.name, this.readText(file)));
  }

  /** Returns the editor's text if `file` is open, and `''` if it is missing, unreadable or too large. */
  readText(file: File | undefined): string {
    return file ? this.#getText(file) : '';
  }

  /** Returns the joined text of the files whose names match `pattern`, without their comment lines. */
  readCode(directory: Directory, pattern: RegExp): string {
    const texts = findMatchingFiles(directory, pattern).map((file) => this.readText(file));
    return texts.join('\n').replace(/^[ \t]*(?:\/\/|#).*/gm, '');
  }

  /** Parses JSON, YAML or TOML. Returns `undefined` if `file` is missing or does not parse. */
  readData(file: File | undefined): unknown {
    return file && !this.hasParseFailure(file) ? this.#getData(file).data : undefined;
  }

  /** Returns whether `file` is invalid JSON, YAML or TOML. Such a file is listed by `listParseFailures`. */
  hasParseFailure(file: File): boolean {
    const { failure } = this.#getData(file);
    if (failure) this.watchParseFailure(file, (current) => this.#getData(current).failure);
    return failure !== undefined;
  }

  /** Lists `file` among the parse failures for as long as `findFailure` returns one. */
  watchParseFailure(file: File, findFailure: (file: File) => ParseFailure | undefined): void {
    if (!file.path.includes('/node_modules/')) this.#failedFiles.set(file, findFailure);
  }

  /** Returns the configuration files that were read so far, and that do not parse now. */
  listParseFailures(): (ParseFailure & { file: File })[] {
    return [...this.#failedFiles].flatMap(([file, findFailure]) => {
      const failure = findFailure(file);
      return failure ? [{ ...failure, file }] : [];
    });
  }

  declaresPackage(directory: Directory, name: string): boolean {
    return this.#getPackageSet(directory).has(name);
  }

  /** Returns the packages that the package.json in `directory` declares. */
  listPackages(directory: Directory): string[] {
    const file = directory.peek('package.json');
    // A syntax error must not hide the project's frameworks.
    const manifest = file && (this.readData(file) ?? this.#getData(file).data);
    if (!manifest) return [];
    return ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies'].flatMap((key) =>
      getEntries(getProperty(manifest, key)).map(([name]) => name),
    );
  }
}

/** Like `ProjectFiles.readText`, but the text is not retained. */
export function readFileText(file: File): string {
  file.recordRead();
  try {
    const bytes =
      file.buffer ?? file.real.buffer ?? (file.special ? undefined : file.parent.tree.fileSystem.read(file.path));
    return bytes && bytes.length <= MAX_SETTINGS_FILE_SIZE ? decodeText(bytes) : '';
  } catch {
    return '';
  }
}

/** Windows PowerShell's `>` writes UTF-16. */
export const decodeText = (bytes: Buffer): string =>
  new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
