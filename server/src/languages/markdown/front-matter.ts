// The block of metadata at the start of a page.

export interface FrontMatterBlock {
  /** `code` is JavaScript, which Eleventy runs. */
  format: 'yaml' | 'toml' | 'json' | 'code';
  /** The text between the delimiters. */
  text: string;
  /** The offset after the closing delimiter. */
  end: number;
}

const OPENER = /^(?:---[ \t]*(\w*)|\+\+\+)[ \t\r]*\n/;
const YAML_CLOSER = /^(?:---|\.\.\.)[ \t\r]*$/gm;
const TOML_CLOSER = /^\+\+\+[ \t\r]*$/gm;
const JSON_BLOCK = /^\{[ \t\r]*\n\s*"[^]*?\n\}(?=[ \t\r]*(?:\n|$))/;
const FORMATS = new Map<string, FrontMatterBlock['format']>([
  ['', 'yaml'],
  ['yaml', 'yaml'],
  ['toml', 'toml'],
  ['json', 'json'],
]);

/** Returns `undefined` if `text` starts with no front matter. */
export function findFrontMatter(text: string): FrontMatterBlock | undefined {
  const json = JSON_BLOCK.exec(text)?.[0];
  if (json) return { format: 'json', text: json, end: json.length };
  const opener = OPENER.exec(text);
  if (!opener) return undefined;
  const closerPattern = opener[1] === undefined ? TOML_CLOSER : YAML_CLOSER;
  closerPattern.lastIndex = opener[0].length;
  const closer = closerPattern.exec(text);
  if (!closer) return undefined;
  const format = FORMATS.get(opener[1] ?? 'toml') ?? 'code';
  return { format, text: text.slice(opener[0].length, closer.index), end: closerPattern.lastIndex };
}
