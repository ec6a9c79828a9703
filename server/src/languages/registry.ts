// The list of languages, and which one reads a file.
import { hasGit } from '../fs/git/repository.ts';
import type { File } from '../fs/tree.ts';
import { getExtension } from '../text/file-extension.ts';
import { CSS_LANGUAGES } from './css/language.ts';
import { HTML, SVG, XHTML } from './html/language.ts';
import { SCRIPT_LANGUAGES } from './javascript/language.ts';
import { WEB_MANIFEST } from './json/language.ts';
import type { Language } from './language.ts';
import { MARKDOWN_LANGUAGES } from './markdown/language.ts';
import { GENERIC_TEMPLATE, TEMPLATE_LANGUAGES } from './templates/languages.ts';
import { FEED } from './xml/language.ts';

export const LANGUAGES: readonly Language[] = [
  HTML,
  XHTML,
  SVG,
  ...CSS_LANGUAGES,
  ...TEMPLATE_LANGUAGES,
  ...SCRIPT_LANGUAGES,
  ...MARKDOWN_LANGUAGES,
  FEED,
  WEB_MANIFEST,
];

const indexLanguages = (getKeys: (language: Language) => string[] | undefined): Map<string, Language> =>
  new Map(LANGUAGES.flatMap((language) => getKeys(language)?.map((key) => [key, language] as const) ?? []));

const LANGUAGE_BY_EXTENSION = indexLanguages(({ extensions }) => extensions);
const LANGUAGE_BY_FILE_NAME = indexLanguages(({ fileNames }) => fileNames);
const LANGUAGE_BY_EDITOR_ID = indexLanguages(({ editorIds }) => editorIds);
const VENDOR_DIRECTORY = /^(?:_?vendors?|third[-_]?party|bower_components|jspm_packages)$/i;
const MAX_VENDOR_DEPTH = 6;
const NON_MARKUP_EXTENSION = /^(?:[jt]sx?|json|py|rb|exs?|go|sh|conf|cfg|ini|toml|ya?ml|te?xt|md|rst|sql)$/;

/** Adds a language that a later layer defines for particular `fileNames`, such as a tool's configuration file. */
export function registerFileLanguage(language: Language): void {
  for (const name of language.fileNames!) LANGUAGE_BY_FILE_NAME.set(name, language);
}

/** Returns `undefined` if a file called `name` is not a source. */
export function getLanguageByName(name: string): Language | undefined {
  // macOS keeps a file's metadata in `._name`.
  if (name.startsWith('._')) return undefined;
  if (name.endsWith('.html')) return HTML;
  const language = LANGUAGE_BY_EXTENSION.get(getExtension(name)) ?? LANGUAGE_BY_FILE_NAME.get(name);
  if (language?.excludedNames?.test(name)) return undefined;
  if (language !== GENERIC_TEMPLATE) return language;
  // `site.css.erb` is a stylesheet, and `nginx.conf.j2` is not markup.
  const innerExtension = getExtension(name.slice(0, name.lastIndexOf('.')));
  const innerLanguage = LANGUAGE_BY_EXTENSION.get(innerExtension);
  if (innerLanguage?.isStylesheet) return innerLanguage;
  return NON_MARKUP_EXTENSION.test(innerExtension) ? undefined : language;
}

function isVendored({ parent }: File): boolean {
  const directory = parent
    .getAncestors()
    .take(MAX_VENDOR_DEPTH)
    .find((ancestor) => VENDOR_DIRECTORY.test(ancestor.name));
  // A repository that happens to be below such a directory is the user's own.
  return (
    directory !== undefined &&
    !parent
      .getAncestors()
      .take(parent.depth - directory.depth + 1)
      .some(hasGit)
  );
}

/** The language of `file` by its name, else by the editor that has it open. `undefined` if it is not a source. */
export function getLanguage(file: File): Language | undefined {
  const language = getLanguageByName(file.name);
  if (language?.mayBeVendored && isVendored(file)) return undefined;
  if (language !== undefined || file.editorLanguageId === undefined) return language;
  const editorLanguage = LANGUAGE_BY_EDITOR_ID.get(file.editorLanguageId);
  // No server sends a file with an unknown extension as HTML. An untitled buffer's name starts with `/`.
  return editorLanguage === HTML && !file.name.startsWith('/') ? GENERIC_TEMPLATE : editorLanguage;
}
