// Selects the few globs of a long list that can match a text, so that matching is not a product of globs and texts.

interface TrieNode {
  children: Map<number, TrieNode>;
  /** The indexes of the globs whose selected literal ends here. */
  globIndexes: number[];
}

const createNode = (): TrieNode => ({ children: new Map(), globIndexes: [] });

/** Returns substrings that every match of `glob` contains. It is conservative for picomatch and gitignore syntax. */
function listRequiredLiterals(glob: string): string[] {
  if (/[|\\"]/.test(glob)) return [];
  const withoutGroups = glob.replace(/[([{](?:.*[)\]}]|.*)/s, '*');
  return withoutGroups.split(/[*?+@!^$/\s)\]}]/).filter((literal) => /[^.]/.test(literal));
}

export class GlobIndex {
  readonly #root = createNode();

  /** Indexes each glob by the required literal that the fewest other globs share. */
  constructor(globs: readonly string[]) {
    const literalLists = globs.map(listRequiredLiterals);
    const occurrences = Map.groupBy(literalLists.flat(), (literal) => literal);
    const compareSelectivity = (a: string, b: string) =>
      occurrences.get(a)!.length - occurrences.get(b)!.length || b.length - a.length;
    for (const [globIndex, literals] of literalLists.entries()) {
      const [literal = ''] = literals.sort(compareSelectivity);
      let node = this.#root;
      for (let offset = 0; offset < literal.length; offset++) {
        const unit = literal.charCodeAt(offset);
        if (!node.children.has(unit)) node.children.set(unit, createNode());
        node = node.children.get(unit)!;
      }
      node.globIndexes.push(globIndex);
    }
  }

  /** Returns, in ascending order, the indexes of a superset of the globs that match `text`. */
  listCandidates(text: string): number[] {
    const candidates = new Set(this.#root.globIndexes);
    for (let start = 0; start < text.length; start++) {
      let node = this.#root.children.get(text.charCodeAt(start));
      for (let offset = start + 1; node; node = node.children.get(text.charCodeAt(offset++))) {
        for (const globIndex of node.globIndexes) candidates.add(globIndex);
      }
    }
    return [...candidates].sort((a, b) => a - b);
  }
}
