import { loadLevenshtein } from '../libraries.ts';
import { findPartitionPoint } from './binary-search.ts';

const MAX_NAME_LENGTH = 256;
/** The distance of a transposition, which is the most likely typo. */
const SWAP = 0.5;

function isTransposition(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.slice(0, at) + a[at + 1] + a[at] + a.slice(at + 2) === b;
}

function computeDistance(query: string, stem: string, candidate: string): number {
  const edits = loadLevenshtein().distance(query, candidate);
  if (edits === 2 && isTransposition(query, candidate)) return SWAP;
  const hasOtherExtension = candidate.startsWith(stem) && /^\.\w+$/.test(candidate.slice(stem.length));
  return hasOtherExtension ? Math.min(edits, 1) : edits;
}

/** Returns the candidates that `name` may be a typo of, nearest first. Letter case is free, and another extension is one edit. */
export function findSimilarNames(name: string, candidates: Iterable<string>, limit: number): string[] {
  if (name.length > MAX_NAME_LENGTH) return [];
  const query = name.toLowerCase();
  const stem = query.replace(/(?<=.)\.\w{1,5}$/, '');
  const allowed = Math.min(3, Math.ceil(stem.length / 4));
  const near: [distance: number, name: string][] = [];
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) > 5 || candidate === name) continue;
    const distance = computeDistance(query, stem, candidate.toLowerCase());
    if (distance <= allowed) near.push([distance, candidate]);
  }
  return near
    .sort((a, b) => a[0] - b[0])
    .slice(0, limit)
    .map(([, candidate]) => candidate);
}

export const findSimilarName = (name: string, candidates: Iterable<string>): string | undefined =>
  findSimilarNames(name, candidates, 1)[0];

/** Up to this many names, every one is compared. */
const MAX_UNINDEXED_NAME_COUNT = 256;
const NEIGHBOUR_COUNT = 16;

const SORT_KEYS = [
  (name: string) => name.toLowerCase(),
  (name: string) => name.toLowerCase().split('').reverse().join(''),
];

/** `findSimilarNames` in logarithmic time. A typo keeps a long prefix or a long suffix of the name that was meant. */
export class SimilarNameIndex {
  readonly #names: string[];
  /** The names in the order of each of `SORT_KEYS`. */
  readonly #orders: { key: string; name: string }[][];

  constructor(names: Iterable<string>) {
    this.#names = [...new Set(names)];
    this.#orders = (this.#names.length > MAX_UNINDEXED_NAME_COUNT ? SORT_KEYS : []).map((getKey) =>
      this.#names.map((name) => ({ key: getKey(name), name })).sort((a, b) => (a.key < b.key ? -1 : 1)),
    );
  }

  find(name: string, limit: number): string[] {
    return findSimilarNames(name, this.listCandidates(name), limit);
  }

  listCandidates(name: string): string[] {
    if (this.#orders.length === 0) return this.#names;
    const neighbours = this.#orders.flatMap((entries, index) => {
      const key = SORT_KEYS[index]!(name);
      const low = findPartitionPoint(entries.length, (middle) => entries[middle]!.key < key);
      return entries.slice(Math.max(0, low - NEIGHBOUR_COUNT), low + NEIGHBOUR_COUNT);
    });
    return [...new Set(neighbours.map((entry) => entry.name))];
  }
}
