// Which ids a generator's layouts, includes and shortcodes may add to a page.
import { findFileAt } from '../../fs/project-files.ts';
import type { Directory, File } from '../../fs/tree.ts';
import type { ProjectReader } from '../project-reader.ts';
import { ANY_ID } from './renderer.ts';

const ID_ATTRIBUTE = /\s(?:id|<a\s+name)=(?:"((?:\{\{.*?\}\}|\{%.*?%\}|[^"\n])*)"|'([^'\n]*)'|(\{\{))/g;
const TEMPLATE_CODE = /\{\{.*?(?:\}\}|$)|\{%.*%\}/g;
/** The template renders other Markdown than its own body, or has headings in Markdown. */
const RENDERS_MARKDOWN =
  /^#{1,6} |\.(?:RenderShortcodes|Content|RawContent|Render )|\b[rR]eadFile\b|\{\{-?\s*\w+\.(?:content|output|templateContent)\b/m;
const NESTED_TEMPLATE =
  /\b(?:partial(?:Cached)?|include(?:_cached)?|render|extends|import|from)\s+["']?([\w./-]+|\{\{|[($])/g;
const MAX_TEMPLATE_COUNT = 64;

/** Whether an `id` attribute in the template `code` may have the value `name`. */
export function mayDeclareId(code: string, name: string, matchesComputedIds: boolean): boolean {
  return code.matchAll(ID_ATTRIBUTE).some((match) => {
    const literals = (match[1] ?? match[2] ?? match[3]!).split(TEMPLATE_CODE);
    if (literals.length === 1) return literals[0] === name;
    if (name === ANY_ID || !literals.some((literal) => /\w/.test(literal))) return matchesComputedIds;
    return name.startsWith(literals[0]!) && name.endsWith(literals.at(-1)!);
  });
}

export function findTemplate(name: string, directories: Directory[]): File | undefined {
  const paths = ['', '_partials/', 'partials/', 'layouts/'].flatMap((prefix) =>
    ['', '.html', '.njk', '.liquid', '.md'].map((extension) => prefix + name + extension),
  );
  return directories
    .values()
    .flatMap((directory) => paths.flatMap((path) => findFileAt(directory, path) ?? []))
    .next().value;
}

/** Returns `template`, or a template that it includes from `directories`, if that may add the id `name`. */
export function findIdTemplate(
  template: File,
  name: string,
  directories: Directory[],
  project: ProjectReader,
): File | undefined {
  const templates = new Set([template]);
  for (const file of templates) {
    const code = project.readText(file);
    if (templates.size > MAX_TEMPLATE_COUNT || RENDERS_MARKDOWN.test(code) || mayDeclareId(code, name, true)) {
      return file;
    }
    for (const [, nestedName] of code.matchAll(NESTED_TEMPLATE)) {
      const nested = findTemplate(nestedName!, directories);
      if (nested) templates.add(nested);
    }
  }
  return undefined;
}
