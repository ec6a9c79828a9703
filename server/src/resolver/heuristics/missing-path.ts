import { joinPath } from '../../fs/file-system.ts';
import { Directory } from '../../fs/tree.ts';
import type { UrlPath } from '../../url/path.ts';

/** Where a file is missing. */
export class MissingPath {
  /** The deepest directory of its path that exists. */
  readonly directory: Directory;
  /** The names from there on. */
  readonly rest: UrlPath;
  readonly name: string;
  #path: string | undefined;

  constructor(directory: Directory, rest: UrlPath) {
    this.directory = directory;
    this.rest = rest;
    this.name = rest.at(-1) ?? '';
  }

  /** The path that it would have on disk. */
  get path(): string {
    return (this.#path ??= joinPath(this.directory.path, this.rest));
  }
}

export function locateMissingPath(from: Directory, names: UrlPath): MissingPath {
  let directory = from;
  let index = 0;
  for (; index < names.length - 1; index++) {
    const next = directory.find([names[index]!]);
    if (!(next instanceof Directory)) break;
    directory = next;
  }
  return new MissingPath(directory, names.slice(index));
}
