// A batch of moves, as a mapping between pre-move and post-move paths.
import type { Move } from '../edits/change.ts';

/** Replaces the longest prefix of `path` that is a key of `replacements`. */
function replacePrefix(path: string, replacements: Map<string, string>): string {
  for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
    const replacement = replacements.get(path.slice(0, end));
    if (replacement !== undefined) return replacement + path.slice(end);
  }
  return path;
}

export class MoveBatch {
  readonly moves: Move[];
  readonly #destinations: Map<string, string>;
  readonly #origins: Map<string, string>;

  constructor(moves: Move[]) {
    this.moves = moves;
    this.#destinations = new Map(moves.map(({ from, to }) => [from, to]));
    this.#origins = new Map(moves.map(({ from, to }) => [to, from]));
  }

  getPathAfter(path: string): string {
    return replacePrefix(path, this.#destinations);
  }

  /** The pre-move path of the entry at the post-move `path`. Returns `undefined` if the batch vacates `path`. */
  getPathBefore(path: string): string | undefined {
    const origin = replacePrefix(path, this.#origins);
    return this.getPathAfter(origin) === path ? origin : undefined;
  }

  movesPath(path: string): boolean {
    return this.getPathAfter(path) !== path;
  }

  /** Whether `path` changes relative to its ancestor `directory`. */
  movesPathWithin(directory: string, path: string): boolean {
    return this.getPathAfter(path) !== this.getPathAfter(directory) + path.slice(directory.length);
  }
}
