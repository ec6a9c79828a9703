// Which ids the Markdown that a page includes may add to it.
import { findFileAt } from '../../fs/project-files.ts';
import type { Directory, File } from '../../fs/tree.ts';
import type { ProjectReader } from '../project-reader.ts';
import { ANY_ID, isMarkdownPath } from './renderer.ts';
import { normalizeId } from './sluggers.ts';

const NESTED_INCLUDE = /\binclude\b\s*[:"'./\w]*[/.]|8<-|^import .*\.mdx?['"]|^\s*::: ?\w+\.|^#+ .*\{[{%]/m;

/** Returns `true` for an `included` file that was not found. */
export function mayIncludeId(included: File | undefined, name: string, project: ProjectReader): boolean {
  const text = project.readText(included);
  if (!included || !isMarkdownPath(included.name) || NESTED_INCLUDE.test(text)) return true;
  // A repeated heading's id ends in a number.
  return name === ANY_ID ? /^#|\bid=/m.test(text) : normalizeId(text).includes(normalizeId(name).replace(/\d+$/, ''));
}

/** Returns the first match of `pattern` in `prose` that may add the id `name`. Group 1, if it matches, is the included path. */
export function findInclude(
  prose: string,
  pattern: RegExp,
  directories: Directory[],
  name: string,
  project: ProjectReader,
): string | undefined {
  for (const [directive, path] of prose.matchAll(pattern)) {
    const included = path
      ? directories.map((directory) => findFileAt(directory, `./${path}`)).find(Boolean)
      : undefined;
    if (mayIncludeId(included, name, project)) return directive.trim();
  }
  return undefined;
}
