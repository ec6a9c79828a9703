// Finds the few items whose patterns may match a path, in time that does not grow with the number of items.
import type { PathPattern } from './path-pattern.ts';

interface TrieNode {
  children: Map<string, TrieNode>;
  itemIndexes: number[];
}

const createNode = (): TrieNode => ({ children: new Map(), itemIndexes: [] });

export class PatternIndex<Item extends { pattern: PathPattern }> {
  readonly #items: readonly Item[];
  readonly #itemIndexesByPath = new Map<string, number[]>();
  /** Holds each regex pattern under the rarest of its `requiredTexts`, or at the root if it has none. */
  readonly #trie = createNode();

  constructor(items: readonly Item[]) {
    this.#items = items;
    const textCounts = new Map<string, number>();
    for (const text of items.flatMap(({ pattern }) => ('regex' in pattern ? pattern.requiredTexts : []))) {
      textCounts.set(text, (textCounts.get(text) ?? 0) + 1);
    }
    for (const [itemIndex, { pattern }] of items.entries()) {
      if ('paths' in pattern) {
        for (const path of pattern.paths) {
          if (!this.#itemIndexesByPath.has(path)) this.#itemIndexesByPath.set(path, []);
          this.#itemIndexesByPath.get(path)!.push(itemIndex);
        }
        continue;
      }
      const [rarestText = ''] = pattern.requiredTexts.toSorted(
        (a, b) => textCounts.get(a)! - textCounts.get(b)! || b.length - a.length,
      );
      let node = this.#trie;
      for (const character of rarestText.split('')) {
        if (!node.children.has(character)) node.children.set(character, createNode());
        node = node.children.get(character)!;
      }
      node.itemIndexes.push(itemIndex);
    }
  }

  /** Returns a superset of the items that match `pathname`, in their original order. */
  findCandidates(pathname: string): Item[] {
    const itemIndexes = new Set([...(this.#itemIndexesByPath.get(pathname) ?? []), ...this.#trie.itemIndexes]);
    const text = this.#trie.children.size > 0 ? pathname.toLowerCase() : '';
    for (let start = 0; start < text.length; start++) {
      let node: TrieNode | undefined = this.#trie;
      for (let offset = start; (node = node.children.get(text[offset]!)); offset++) {
        for (const itemIndex of node.itemIndexes) itemIndexes.add(itemIndex);
      }
    }
    return [...itemIndexes].sort((a, b) => a - b).map((itemIndex) => this.#items[itemIndex]!);
  }
}
