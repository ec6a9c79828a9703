// A page's front matter as data.
import { readFileText } from '../../fs/project-files.ts';
import type { File } from '../../fs/tree.ts';
import { findFrontMatter, type FrontMatterBlock } from '../../languages/markdown/front-matter.ts';
import { loadJsYaml, loadToml } from '../../libraries.ts';
import { UNKNOWN } from '../evaluation/values.ts';
import { memoizeByFile } from './queries.ts';

const URL_KEY = /\b(?:permalink|slug|url|pagination)\b/i;

function parseFrontMatter({ format, text }: FrontMatterBlock): unknown {
  try {
    // `yaml`, which reads configuration, takes three times as long, and a site has thousands of these blocks.
    if (format === 'yaml') return text.trim() === '' ? {} : (loadJsYaml().load(text, { json: true }) ?? {});
    // The round trip turns dates into strings, as they are in YAML.
    if (format === 'toml') return JSON.parse(JSON.stringify(loadToml().parse(text)));
    if (format === 'json') return JSON.parse(text);
  } catch {
    // The generator's own parser may accept it.
  }
  return URL_KEY.test(text) ? UNKNOWN : {};
}

/**
 * Returns the front matter of `file`, unsaved text included: `undefined` if it has none, and `UNKNOWN` if it is code or
 * does not parse and may set the page's URL. An edit to the page's body invalidates no reader of the result.
 */
export const readFrontMatter = memoizeByFile((file: File): unknown => {
  const block = findFrontMatter(readFileText(file));
  return block && parseFrontMatter(block);
});
