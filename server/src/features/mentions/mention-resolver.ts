// Finds the files that a mention may name. Its base is not known, so the likely bases are tried, then path suffixes.
import { Directory, File, type Entry } from '../../fs/tree.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import type { PathToken } from './path-token.ts';
import type { Mention } from './search-mentions.ts';

/** The extension that a file has after a build, by which other files may name it. */
const COMPILED_EXTENSIONS: [source: RegExp, compiled: string][] = [
  [/\.(?:s[ac]ss|less|styl)$/, '.css'],
  [/\.(?:tsx?|jsx|coffee)$/, '.js'],
  [/(?<=\.\w+)\.(?:erb|ejs|njk|liquid|j2|jinja|twig)$/, ''],
];

/** The other names by which text may refer to a file: without extensions, without a partial's underscore, compiled. */
export function listShortNames(name: string): string[] {
  const stems = [
    name.replace(/(?<=.)\.\w+$/, ''),
    name.replace(/(?<=.)\.(?:html?|s?css|js|xml|json|text|blade|min)\.\w+$/i, ''),
  ];
  const compiledNames = COMPILED_EXTENSIONS.map(([source, compiled]) => name.replace(source, compiled));
  const names = [...stems, ...stems.map((stem) => stem.replace(/^_/, '')), ...compiledNames];
  return [...new Set(names)].filter((shortName) => shortName !== name && shortName !== '');
}

/** `entry` is reached from `base` by the first `segmentCount` segments of the mention. */
export interface BaseMatch {
  base: Directory;
  entry: Entry;
  segmentCount: number;
  /** The last of those segments is one of `listShortNames(entry.name)`. */
  isShortName: boolean;
}

/** The entries whose paths end with the same `depth` segments. */
export interface SuffixMatch {
  depth: number;
  entries: Entry[];
  /** By the segment before those. It is filled on first use. */
  children?: Map<string, SuffixMatch>;
}

const isDotSegment = (segment: string) => segment === '.' || segment === '..';

/** The segments up to the matched name, after the last `.` or `..`. */
export function getNamedSegments({ segments, nameIndex }: PathToken): string[] {
  const leading = segments.slice(0, nameIndex + 1);
  return leading.slice(leading.findLastIndex(isDotSegment) + 1).filter(Boolean);
}

export const startsWithDotSegment = ({ segments, form }: PathToken): boolean =>
  form === 'relative' && isDotSegment(segments[0]!);

export function getAncestor(entry: Entry, distance: number): Entry | undefined {
  let ancestor: Entry | undefined = entry;
  for (let step = 0; step < distance; step++) ancestor = ancestor?.parent;
  return ancestor;
}

function addToIndex<Value>(index: Map<string, Value[]>, key: string, value: Value): void {
  const values = index.get(key);
  if (values) values.push(value);
  else index.set(key, [value]);
}

/** Caches what it reads, so it must not outlive one operation. */
export class MentionResolver {
  readonly #workspace: Workspace;
  readonly #files: File[];
  readonly #basesByDirectory = new Map<Directory, Directory[]>();
  readonly #shortNamesByDirectory = new Map<Directory, Map<string, File[]>>();
  readonly #suffixRoots = new Map<string, SuffixMatch>();
  #entriesByName: Map<string, Entry[]> | undefined;

  /** `files` are all the files that a mention may name. */
  constructor(workspace: Workspace, files: File[]) {
    this.#workspace = workspace;
    this.#files = files;
  }

  /** The matches from the file's directory, from each directory above it, and from its site's directories, in that order. */
  findFromBases({ file, token }: Mention): BaseMatch[] {
    if (token.form === 'absolute') return [];
    const ownMatches = this.findFromBase(file.parent, token);
    if (ownMatches.length > 0 && startsWithDotSegment(token)) return ownMatches;
    return this.#getBases(file.parent).flatMap((base) => this.findFromBase(base, token));
  }

  /** Follows `token` from `base` as far as entries exist. There is no match unless that passes the matched name. */
  findFromBase(base: Directory, { segments, nameIndex }: PathToken): BaseMatch[] {
    let entry: Entry = base;
    let segmentCount = 0;
    let shortNameMatches: BaseMatch[] = [];
    while (entry instanceof Directory && segments[segmentCount]) {
      const segment = segments[segmentCount]!;
      const next: Entry | undefined = entry.find([segment]);
      if (!(next instanceof File) && segmentCount >= nameIndex && !segments[segmentCount + 1]) {
        const files = this.#getShortNames(entry).get(segment) ?? [];
        shortNameMatches = files.map((file) => ({
          base,
          entry: file,
          segmentCount: segmentCount + 1,
          isShortName: true,
        }));
      }
      if (!next) break;
      entry = next;
      segmentCount++;
    }
    const isNamed = segmentCount > nameIndex && !isDotSegment(segments[segmentCount - 1]!);
    return isNamed ? [{ base, entry, segmentCount, isShortName: false }, ...shortNameMatches] : shortNameMatches;
  }

  /** The entries whose paths share the longest suffix with `segments`. The last segment may be a short name. */
  findBySuffix(segments: string[]): SuffixMatch {
    const name = segments.at(-1) ?? '';
    if (!this.#suffixRoots.has(name)) this.#suffixRoots.set(name, { depth: 1, entries: this.#findByName(name) });
    let match = this.#suffixRoots.get(name)!;
    while (match.depth < segments.length) {
      const { depth, entries } = match;
      match.children ??= new Map(
        Map.groupBy(entries, (entry) => getAncestor(entry, depth)?.name ?? '')
          .entries()
          .map(([segment, group]) => [segment, { depth: depth + 1, entries: group }]),
      );
      const child = match.children.get(segments.at(-depth - 1)!);
      if (!child) break;
      match = child;
    }
    return match;
  }

  #findByName(name: string): Entry[] {
    if (!this.#entriesByName) {
      this.#entriesByName = new Map();
      const directories = new Set<Directory>();
      for (const file of this.#files) {
        directories.add(file.parent);
        for (const key of [file.name, ...listShortNames(file.name)]) addToIndex(this.#entriesByName, key, file);
      }
      // A set's iterator also visits the elements that are added meanwhile.
      for (const directory of directories) {
        if (directory === this.#workspace.sites.getWorkspaceRoot(directory)) continue;
        addToIndex(this.#entriesByName, directory.name, directory);
        directories.add(directory.parent!);
      }
    }
    return this.#entriesByName.get(name) ?? [];
  }

  #getBases(directory: Directory): Directory[] {
    if (!this.#basesByDirectory.has(directory)) {
      const { sites } = this.#workspace;
      const ancestors = directory.getAncestors().take(directory.depth - sites.getWorkspaceRoot(directory).depth + 1);
      const served = sites.getDirectorySite(directory).mounts.map((mount) => mount.directory);
      this.#basesByDirectory.set(directory, [...new Set([...ancestors, ...served])]);
    }
    return this.#basesByDirectory.get(directory)!;
  }

  #getShortNames(directory: Directory): Map<string, File[]> {
    if (!this.#shortNamesByDirectory.has(directory)) {
      const index = new Map<string, File[]>();
      for (const entry of directory.entries.values()) {
        if (entry instanceof File) for (const name of listShortNames(entry.name)) addToIndex(index, name, entry);
      }
      this.#shortNamesByDirectory.set(directory, index);
    }
    return this.#shortNamesByDirectory.get(directory)!;
  }
}
