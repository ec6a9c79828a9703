// Finds the aliases that apply to a specifier without comparing it with each of them.
import type { Directory } from '../fs/tree.ts';

export type Alias = [prefix: string, Directory];

const indexes = new WeakMap<readonly Alias[], { aliasesByPrefix: Map<string, Alias[]>; lengths: number[] }>();

/** Returns the `aliases` whose prefix `specifier` starts with, longest prefix first. */
export function findMatchingAliases(aliases: readonly Alias[], specifier: string): Alias[] {
  if (!indexes.has(aliases)) {
    const lengths = [...new Set(aliases.map(([prefix]) => prefix.length))].sort((a, b) => b - a);
    indexes.set(aliases, { aliasesByPrefix: Map.groupBy(aliases, ([prefix]) => prefix), lengths });
  }
  const { aliasesByPrefix, lengths } = indexes.get(aliases)!;
  return lengths.flatMap(
    (length) => (length <= specifier.length && aliasesByPrefix.get(specifier.slice(0, length))) || [],
  );
}
