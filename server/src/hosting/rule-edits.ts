// Adds and removes rules in the three syntaxes that providers use: lines, TOML tables and JSON arrays.
import type { Node } from 'jsonc-parser';
import type { File } from '../fs/tree.ts';
import { loadJsonc } from '../libraries.ts';
import type { SourceText } from '../text/source-text.ts';
import type { Span } from '../text/span.ts';
import type { RedirectRule } from './redirect-rule.ts';

/** A permanent redirect between two percent-encoded URL paths. */
export interface NewRedirect {
  from: string;
  to: string;
}

/** `offset` is in UTF-8 bytes. If `file` does not exist, `text` is its content. */
export interface Insertion {
  file: File;
  offset: number;
  text: string;
}

export interface RedirectWriterContext {
  /** The provider's current rules. */
  rules: RedirectRule[];
  configFile: File | undefined;
  /** Returns the file `name` at the top of the published site, or the node for a new one. `undefined` if the build would not publish it. */
  findPublishedFile(name: string): File | undefined;
  /** Returns an empty text for a file that does not exist. */
  getText(file: File): SourceText;
}

/** In a rule these characters start a placeholder or a wildcard. */
const encodeRuleSyntax = (path: string) =>
  path.replace(/[:*$]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);

const getLineStart = (text: SourceText, offset: number) => text.getLineSpan(text.toPosition(offset).line).start;

/** The first rule wins, so a new one must precede every pattern. */
const findFirstPatternSpan = (file: File, rules: RedirectRule[]) =>
  rules.find((rule) => rule.file === file && 'regex' in rule.pattern && rule.sourceSpan)?.sourceSpan;

/** Inserts `lines` at `offset`, which is the start of a line or the end of `text`. */
export function insertLines(file: File, text: SourceText, lines: string[], offset = text.bytes.length): Insertion {
  const needsLineBreak = offset > 0 && !/[\r\n]/.test(text.slice({ start: offset - 1, end: offset }));
  return { file, offset, text: [...(needsLineBreak ? [''] : []), ...lines, ''].join(text.lineBreak) };
}

export function insertRedirectLines(file: File, redirects: NewRedirect[], context: RedirectWriterContext): Insertion {
  const text = context.getText(file);
  const span = findFirstPatternSpan(file, context.rules);
  const lines = redirects.map(({ from, to }) => `${encodeRuleSyntax(from)} ${encodeRuleSyntax(to)} 301`);
  return insertLines(file, text, lines, span && getLineStart(text, span.start));
}

/** The table of an array of tables that holds `offset`, with its subtables. Returns `undefined` for an inline table. */
function findTomlTable({ bytes }: SourceText, offset: number): Span | undefined {
  const headers = [...bytes.toString('latin1').matchAll(/^[ \t]*\[(\[?)[ \t]*([\w.-]+)/gm)];
  const index = headers.findLastIndex((header) => header.index <= offset);
  const [, isArrayItem, name] = headers[index] ?? [];
  if (!isArrayItem) return undefined;
  const next = headers.slice(index + 1).find((header) => !header[2]!.startsWith(`${name}.`));
  return { start: headers[index]!.index, end: next?.index ?? bytes.length };
}

export function insertRedirectTables(
  file: File,
  redirects: NewRedirect[],
  context: RedirectWriterContext,
): Insertion | undefined {
  const text = context.getText(file);
  // TOML forbids adding a table to an inline array.
  if (/^\s*redirects\s*=/m.test(text.bytes.toString())) return undefined;
  const span = findFirstPatternSpan(file, context.rules);
  const offset = span && findTomlTable(text, span.start)?.start;
  const lines = redirects.flatMap(({ from, to }) => {
    const table = [
      '[[redirects]]',
      `  from = "${encodeRuleSyntax(from)}"`,
      `  to = "${encodeRuleSyntax(to)}"`,
      '  status = 301',
    ];
    return offset === undefined ? ['', ...table] : [...table, ''];
  });
  return insertLines(file, text, lines, offset);
}

/** Latin-1, so that the offsets of the nodes are byte offsets. */
const parseJsonTree = ({ bytes }: SourceText) =>
  loadJsonc().parseTree(bytes.toString('latin1'), [], { allowTrailingComma: true });

export interface JsonRuleSyntax {
  /** The keys of the object that has the array `redirects`. */
  objectPath: string[];
  /** Written after each destination. */
  statusProperty: string;
  escapeSource: (path: string) => string;
}

/** Inserts rules at the start of the array `redirects`. Returns `undefined` if the file has another structure. */
export function insertRedirectObjects(
  file: File,
  redirects: NewRedirect[],
  context: RedirectWriterContext,
  { objectPath, statusProperty, escapeSource }: JsonRuleSyntax,
): Insertion | undefined {
  const text = context.getText(file);
  const root = parseJsonTree(text);
  const findNode = (path: string[]) => root && loadJsonc().findNodeAtLocation(root, path);
  const [object, array] = [findNode(objectPath), findNode([...objectPath, 'redirects'])];
  if (object?.type !== 'object' || (array && array.type !== 'array')) return undefined;
  const indentUnit = /^[ \t]+/m.exec(text.bytes.toString())?.[0] ?? '  ';
  const startLine = (depth: number) => text.lineBreak + indentUnit.repeat(objectPath.length + depth);
  const items = redirects.map(({ from, to }) => {
    const source = JSON.stringify(escapeSource(from));
    return `${startLine(2)}{ "source": ${source}, "destination": "${encodeRuleSyntax(to)}", ${statusProperty} }`;
  });
  const getEnding = (parent: Node, depth: number) => (parent.children!.length > 0 ? ',' : startLine(depth));
  return array
    ? { file, offset: array.offset + 1, text: items.join(',') + getEnding(array, 1) }
    : {
        file,
        offset: object.offset + 1,
        text: `${startLine(1)}"redirects": [${items.join(',')}${startLine(1)}]${getEnding(object, 0)}`,
      };
}

/** The deletions of the items of one JSON array. Each takes the comma after it, or the one before it if none follows. */
function findJsonItemSpans(text: SourceText, offsets: number[]): Span[] {
  const root = parseJsonTree(text);
  const items = offsets.flatMap((offset) => (root && loadJsonc().findNodeAtOffset(root, offset)?.parent?.parent) ?? []);
  return [...Map.groupBy(new Set(items), (item) => item.parent!)].flatMap(([array, deleted]) => {
    const children = array.children!;
    const getEnd = (node: Node) => node.offset + node.length;
    const lastKept = children.findLastIndex((child) => !deleted.includes(child));
    const tailStart = lastKept < 0 ? array.offset + 1 : getEnd(children[lastKept]!);
    const tail = { start: tailStart, end: lastKept < 0 ? getEnd(array) - 1 : getEnd(children.at(-1)!) };
    const inner = children
      .slice(0, Math.max(0, lastKept))
      .flatMap((child, index) =>
        deleted.includes(child) ? [{ start: child.offset, end: children[index + 1]!.offset }] : [],
      );
    return tail.start < tail.end ? [...inner, tail] : inner;
  });
}

/** The spans whose deletion removes `rules`, which all have a `sourceSpan` in the one file that `text` belongs to. */
export function findRuleSpans(text: SourceText, rules: RedirectRule[]): Span[] {
  const { name } = rules[0]!.file;
  const offsets = rules.map(({ sourceSpan }) => sourceSpan!.start);
  if (name.endsWith('.json')) return findJsonItemSpans(text, offsets);
  if (name.endsWith('.toml')) return offsets.flatMap((offset) => findTomlTable(text, offset) ?? []);
  return offsets.map((offset) => {
    const { line } = text.toPosition(offset);
    return { start: text.getLineSpan(line).start, end: text.getLineSpan(line + 1).start };
  });
}
