// Adds an item to a list in a page's YAML or TOML front matter, and changes nothing else in it.
import type { File } from '../fs/tree.ts';
import { insertLines, type Insertion } from '../hosting/rule-edits.ts';
import type { SourceText } from '../text/source-text.ts';

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n([^]*?)^\1[ \t]*\r?$/m;

/** Returns `undefined` if the front matter is JSON, or if `key` has a value in a form that is not edited here. */
function addFrontMatterItem(file: File, text: SourceText, key: string, value: string): Insertion[] | undefined {
  const binary = text.bytes.toString('latin1');
  const item = JSON.stringify(value);
  const match = FRONT_MATTER.exec(binary);
  if (match?.index !== 0) {
    return binary.startsWith('{') ? undefined : [insertLines(file, text, ['---', `${key}: [${item}]`, '---'], 0)];
  }
  const [, delimiter, body] = match;
  const bodyStart = binary.indexOf('\n') + 1;
  const entry = new RegExp(`^${key}[ \\t]*[:=][ \\t]*(.*?)[ \\t]*(?=\\r?$)`, 'dim').exec(body!);
  // In TOML, a key after a table's header belongs to that table, so a new key goes first.
  if (!entry) return [insertLines(file, text, [`${key}${delimiter === '+++' ? ' =' : ':'} [${item}]`], bodyStart)];

  const [valueStart, valueEnd] = entry.indices![1]!.map((index) => bodyStart + index) as [number, number];
  if (entry[1]!.startsWith('[')) {
    return [{ file, offset: valueStart + 1, text: /^\[\s*\]/.test(binary.slice(valueStart)) ? item : `${item}, ` }];
  }
  if (/^(?:"[^"]*"|'[^']*'|[\w/][\w/.%-]*)$/.test(entry[1]!)) {
    return [
      { file, offset: valueStart, text: `[${item}, ` },
      { file, offset: valueEnd, text: ']' },
    ];
  }
  const nextLineStart = binary.indexOf('\n', valueEnd) + 1;
  const indent = entry[1] === '' ? /^([ \t]*)- /.exec(binary.slice(nextLineStart))?.[1] : undefined;
  return indent === undefined ? undefined : [insertLines(file, text, [`${indent}- ${item}`], nextLineStart)];
}

/** Adds each redirect's old URL to the list `key` of its page. Returns `undefined` unless that is possible for all. */
export function addFrontMatterRedirects(
  key: string,
  redirects: { from: string; source: File }[],
  getText: (file: File) => SourceText,
): Insertion[] | undefined {
  const insertions = redirects.map(({ from, source }) =>
    addFrontMatterItem(source, getText(source), key, decodeURI(from)),
  );
  return insertions.every((group) => group !== undefined) ? insertions.flat() : undefined;
}
