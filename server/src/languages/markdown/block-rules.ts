// Block syntax beyond CommonMark that decides what is code and what is Markdown. A source is parsed before its
// generator is known, so these rules apply everywhere; each needs a marker that plain prose does not contain.
import type { StateBlock } from 'markdown-it';
import { pushRange } from './inline-rules.ts';
import { findExpressionEnd, findJsxTagEnd } from './jsx-ranges.ts';

type BlockRule = (state: StateBlock, startLine: number, endLine: number, isSilent: boolean) => boolean;

const CONTAINER_INDENT = 4;
/** An admonition or a content tab of Python-Markdown. Its body is indented. */
const TITLED_CONTAINER = /(?:!!!|\?\?\?\+?)[ \t]*[\w"]|===[+!]{0,2}[ \t]+"/y;
/** A footnote or a definition. Its body starts after the marker, and continues indented. */
const LABELLED_CONTAINER = /\[\^[^\]\s]{1,200}\]:[ \t]*|:[ \t]+(?=\S)/y;
/** A Liquid tag or a Hugo shortcode whose body is not rendered as Markdown. Groups 1 and 2 are their names. */
const VERBATIM_OPENER =
  /\{%-?\s*(highlight|comment|katex|mermaid|set(?=\s+\w+\s*-?%))\b|\{\{[<%]\s*((?:[\w-]{0,20}-)?(?:code|highlight|comment|mermaid|katex|math)[\w-]*)(?![^\n]{0,400}\/\s?[>%]\}\})/y;
const MARKDOWN_ELEMENT = /<[a-z][^<>\n]{0,400}\smarkdown(?:=["']?(?:1|block|span)|[\s>])/y;
const ESM_STATEMENT = /(?:import|export)[ {*]/y;

const getContentStart = (state: StateBlock, line: number) => state.bMarks[line]! + state.tShift[line]!;

function matchLine(pattern: RegExp, state: StateBlock, line: number): RegExpExecArray | null {
  pattern.lastIndex = getContentStart(state, line);
  return pattern.exec(state.src);
}

function pushInlineLine(state: StateBlock, line: number): void {
  const token = state.push('inline', '', 0);
  token.map = [line, line + 1];
  token.content = state.getLines(line, line + 1, 0, false);
}

/** Returns the first line after the one that contains `offset`. */
function findLineAfter(state: StateBlock, line: number, offset: number): number {
  while (line < state.lineMax && state.eMarks[line]! < offset) line++;
  return line + 1;
}

export const parseContainer: BlockRule = (state, startLine, endLine, isSilent) => {
  const indent = state.sCount[startLine]!;
  if (indent - state.blkIndent >= CONTAINER_INDENT) return false;
  const label = matchLine(LABELLED_CONTAINER, state, startLine);
  if (!label && !matchLine(TITLED_CONTAINER, state, startLine)) return false;
  if (isSilent) return true;
  const { blkIndent } = state;
  const shift = state.tShift[startLine]!;
  state.push('container_open', '', 1).markup = label?.[0][0] ?? '';
  state.blkIndent = indent + CONTAINER_INDENT;
  if (label) {
    state.tShift[startLine] = shift + label[0].length;
    state.sCount[startLine] = state.blkIndent;
  } else pushInlineLine(state, startLine);
  state.line = startLine + 1;
  state.md.block.tokenize(state, label ? startLine : startLine + 1, endLine);
  state.blkIndent = blkIndent;
  state.tShift[startLine] = shift;
  state.sCount[startLine] = indent;
  state.push('container_close', '', -1);
  return true;
};

/** For each parse, the closing tags that a search to the end of the source did not find. */
const missingClosers = new WeakMap<StateBlock, Set<string>>();
const MAX_MISSING_CLOSER_COUNT = 16;

export const parseVerbatimTag: BlockRule = (state, startLine, endLine, isSilent) => {
  const opener = matchLine(VERBATIM_OPENER, state, startLine);
  if (!opener) return false;
  const closerSource = opener[1]
    ? String.raw`\{%-?\s*end${opener[1]}\b`
    : String.raw`\{\{[<%]\s*/\s*${opener[2]}[\s>%]`;
  const missing = missingClosers.get(state) ?? new Set();
  if (missing.has(closerSource) || missing.size >= MAX_MISSING_CLOSER_COUNT) return false;
  const closer = new RegExp(closerSource, 'g');
  closer.lastIndex = opener.index;
  if (!closer.test(state.src)) {
    missingClosers.set(state, missing.add(closerSource));
    return false;
  }
  if (!isSilent) state.line = Math.min(findLineAfter(state, startLine, closer.lastIndex), endLine);
  return true;
};

/** `<div markdown>`: the lines after the start tag are Markdown, although no blank line precedes them. */
export const parseMarkdownElement: BlockRule = (state, startLine) => {
  if (!matchLine(MARKDOWN_ELEMENT, state, startLine) || state.src[state.eMarks[startLine]! - 1] === '"') return false;
  pushInlineLine(state, startLine);
  state.line = startLine + 1;
  return true;
};

/** MDX: `import` and `export` statements, up to the first blank line that is outside all brackets. */
export const parseEsm: BlockRule = (state, startLine, endLine) => {
  if (state.level > 0 || state.tShift[startLine] !== 0 || !matchLine(ESM_STATEMENT, state, startLine)) return false;
  let line = startLine;
  for (
    let depth = 0;
    line < endLine && (!state.isEmpty(line) || (depth > 0 && continuesCode(state, line + 1)));
    line++
  ) {
    for (const [bracket] of state.src.slice(state.bMarks[line], state.eMarks[line]).matchAll(/[[\](){}]/g)) {
      depth += '[({'.includes(bracket) ? 1 : -1;
    }
  }
  pushRange(state, 'esm', state.bMarks[startLine]!, state.eMarks[line - 1]!);
  state.line = line;
  return true;
};

const continuesCode = (state: StateBlock, line: number) =>
  state.isEmpty(line) || /[ \t)}\]]/.test(state.src[state.bMarks[line]!]!);

/** MDX: a line of only tags and expressions. Each of them may span lines, blank ones too. */
export const parseJsxFlow: BlockRule = (state, startLine, endLine, isSilent) => {
  const { src } = state;
  const ranges: [type: string, start: number, end: number][] = [];
  let offset = getContentStart(state, startLine);
  while (src[offset] === '<' || src[offset] === '{') {
    const isTag = src[offset] === '<';
    const end = (isTag ? findJsxTagEnd : findExpressionEnd)(src, offset, state.env);
    if (end < 0) return false;
    ranges.push([isTag ? 'jsx' : 'expression', offset, end]);
    offset = state.skipSpaces(end);
  }
  if (ranges.length === 0 || (offset < src.length && src[offset] !== '\n')) return false;
  if (isSilent) return true;
  for (const range of ranges) pushRange(state, ...range);
  state.line = Math.min(findLineAfter(state, startLine, offset), endLine);
  return true;
};

/** MDX: an HTML comment, which Docusaurus accepts, and which may span blank lines. */
export const parseCommentFlow: BlockRule = (state, startLine, endLine, isSilent) => {
  const start = getContentStart(state, startLine);
  if (!state.src.startsWith('<!--', start)) return false;
  if (isSilent) return true;
  const closer = state.src.indexOf('-->', start);
  const end = closer < 0 ? state.src.length : closer + 3;
  pushRange(state, 'comment', start, end);
  state.line = Math.min(findLineAfter(state, startLine, end), endLine);
  return true;
};
