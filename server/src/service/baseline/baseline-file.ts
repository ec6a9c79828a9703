// The format of hreflens-baseline.json: {"version": 1, "files": {file: {code: {link: count}}}}.
// Keys are sorted, each entry has its own line, and there are no line numbers or totals, so that branches merge.

const BASELINE_VERSION = 1;

export interface BaselineEntry {
  code: string;
  /** The link as written, with secrets masked; for a problem that is not about a link, the text that it marks. */
  link: string;
  count: number;
}

/** Maps a file's path, relative to the baseline's directory, to its entries. */
export type BaselineEntries = Map<string, BaselineEntry[]>;

function listProperties(value: unknown, description: string): [string, unknown][] {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return Object.entries(value);
  throw new Error(`${description} must be an object`);
}

function parseFileEntries(file: string, codes: unknown): BaselineEntry[] {
  return listProperties(codes, JSON.stringify(file)).flatMap(([code, links]) =>
    listProperties(links, `${JSON.stringify(code)} of ${JSON.stringify(file)}`).map(([link, count]) => {
      if (typeof count === 'number' && Number.isSafeInteger(count) && count > 0) return { code, link, count };
      throw new Error(`the count of ${JSON.stringify(link)} in ${JSON.stringify(file)} must be a positive integer`);
    }),
  );
}

/** Throws an error that names the defect if `text` is not a baseline. Unknown codes are kept. */
export function parseBaseline(text: string): BaselineEntries {
  if (/^<{7} /m.test(text)) throw new Error('it has an unresolved merge conflict');
  const { version, files } = Object.fromEntries(listProperties(JSON.parse(text), 'the top-level value'));
  if (version !== BASELINE_VERSION) {
    throw new Error(`"version" is ${JSON.stringify(version)}, but this release reads version ${BASELINE_VERSION}`);
  }
  return new Map(listProperties(files, '"files"').map(([file, codes]) => [file, parseFileEntries(file, codes)]));
}

/** `JSON.stringify` would put keys such as "404" first. */
function formatObject<Value>(properties: Map<string, Value>, depth: number, format: (value: Value) => string): string {
  const indent = '  '.repeat(depth);
  const lines = [...properties.keys()]
    .sort()
    .map((key) => `${indent}  ${JSON.stringify(key)}: ${format(properties.get(key)!)}`);
  return lines.length > 0 ? `{\n${lines.join(',\n')}\n${indent}}` : '{}';
}

const sumCounts = (entries: BaselineEntry[]) => entries.reduce((sum, { count }) => sum + count, 0);

/** Entries of one file with the same code and link are added up. */
export function formatBaseline(entries: BaselineEntries): string {
  const formatLinks = (codeEntries: BaselineEntry[]) =>
    formatObject(
      Map.groupBy(codeEntries, ({ link }) => link),
      3,
      (equalEntries) => String(sumCounts(equalEntries)),
    );
  const formatCodes = (fileEntries: BaselineEntry[]) =>
    formatObject(
      Map.groupBy(fileEntries, ({ code }) => code),
      2,
      formatLinks,
    );
  const files = new Map([...entries].filter(([, fileEntries]) => fileEntries.length > 0));
  return `{\n  "version": ${BASELINE_VERSION},\n  "files": ${formatObject(files, 1, formatCodes)}\n}\n`;
}
