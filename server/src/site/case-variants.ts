// Finds the files whose paths differ from a link's only in letter case or Unicode form.
import { Directory, type Entry } from '../fs/tree.ts';
import { startsWith, type UrlPath } from '../url/path.ts';

const MAX_VARIANT_COUNT = 8;

/** Returns the variants of `name` in `parent`. If `isLast`, a variant may leave out `.html`. */
function listNameVariants(parent: Entry | undefined, name: string, isLast: boolean): string[] {
  if (name === '' || name === '..') return [name];
  if (!(parent instanceof Directory)) return [];
  const names = parent.findNameVariants(name);
  const pageNames = isLast ? parent.findNameVariants(`${name}.html`) : [];
  return [...new Set([...names, ...pageNames.map((page) => page.slice(0, -'.html'.length))])];
}

/** Returns the other spellings of `segments` that exist below `directory`. */
export function findCaseVariants(directory: Directory, segments: UrlPath): string[][] {
  let prefixes: { entry: Entry | undefined; variant: string[] }[] = [{ entry: directory, variant: [] }];
  for (let index = 0; index < segments.length && prefixes.length > 0; index++) {
    prefixes = prefixes.slice(0, MAX_VARIANT_COUNT).flatMap(({ entry, variant }) =>
      listNameVariants(entry, segments[index]!, index === segments.length - 1).map((name) => ({
        entry: entry instanceof Directory ? entry.find([name]) : entry,
        variant: [...variant, name],
      })),
    );
  }
  return prefixes.map(({ variant }) => variant).filter((variant) => !startsWith(variant, segments));
}
