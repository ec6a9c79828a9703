// The file names that a compiler or a bundler tries for a script's import specifier.
import { getExtension } from '../text/file-extension.ts';
import { getContentType, isAsset } from '../url/content-types.ts';

const IMPLIED_EXTENSIONS = ['ts', 'tsx', 'js', 'jsx', 'mjs', 'mts', 'cjs', 'cts', 'd.ts', 'json', 'vue', 'svelte'];
/** TypeScript imports a module by the name of its output. */
const SOURCE_EXTENSIONS = new Map([
  ['js', ['ts', 'tsx', 'jsx', 'd.ts']],
  ['jsx', ['tsx']],
  ['mjs', ['mts', 'd.mts']],
  ['cjs', ['cts', 'd.cts']],
]);
/** Metro picks an image by pixel density and platform. */
const IMAGE_VARIANTS = ['@1x', '@2x', '@3x', '.ios', '.android', '.native'];

/** Yields the paths to try for the last segment `name` of a specifier, in order. Each replaces that segment. */
export function* listScriptModuleNames(name: string): Generator<string[]> {
  const isDirectory = name === '' || name === '..';
  if (!isDirectory) {
    yield [name];
    const extension = getExtension(name);
    const stem = name.slice(0, -extension.length - 1);
    for (const source of SOURCE_EXTENSIONS.get(extension) ?? []) yield [`${stem}.${source}`];
    for (const implied of IMPLIED_EXTENSIONS) yield [`${name}.${implied}`];
    if (getContentType(name) === 'image') {
      for (const variant of IMAGE_VARIANTS) yield [`${stem}${variant}.${extension}`];
    }
  }
  for (const implied of IMPLIED_EXTENSIONS) yield name === '' ? [`index.${implied}`] : [name, `index.${implied}`];
}

/** The specifier names, in the style of `writtenName`, that may reach a module called `fileName`. */
export function listSpecifierNames(writtenName: string, fileName: string): string[] {
  const stem = fileName.replace(/(?:\.d)?\.\w+$/, '');
  const writtenExtension = getExtension(writtenName);
  return SOURCE_EXTENSIONS.has(writtenExtension) ? [`${stem}.${writtenExtension}`, fileName] : [stem, fileName];
}

/** Whether an import of `specifier` loads an asset or a stylesheet, which no compiler checks, and not code. */
export function importsAsset(specifier: string): boolean {
  const [path = '', query = ''] = specifier.split('?', 2);
  const type = getContentType(path);
  return (isAsset(path) && type !== 'script') || type === 'document' || /(?:^|&)(?:url|raw|inline)\b/.test(query);
}
