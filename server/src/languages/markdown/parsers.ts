// The markdown-it instances: one for each dialect that finds ranges, and one that renders a heading's text.
import type { Env, MarkdownIt, StateBlock, Token } from 'markdown-it';
import { loadMarkdownIt } from '../../libraries.ts';
import {
  parseCommentFlow,
  parseContainer,
  parseEsm,
  parseJsxFlow,
  parseMarkdownElement,
  parseVerbatimTag,
} from './block-rules.ts';
import { parseBareUrl, parseBraces, parseJsxText, recordDestinationRanges, skipText } from './inline-rules.ts';

export type MarkdownDialect = 'markdown' | 'mdx';

/** markdown-it ignores the rest of a container that is nested deeper. A list item counts twice. */
export const MAX_NESTING_DEPTH = 100;

export interface ParseEnvironment extends Env {
  /** The offset at which the text of a block starts, by the block's first line. */
  textStarts: Map<number, number>;
  /** The offset of each line's end. */
  lineEnds: number[];
  /** How many more characters the searches for the end of a JSX tag or an expression may read in vain. */
  searchBudget: number;
}

const INTERRUPTS_PARAGRAPH = { alt: ['paragraph', 'reference', 'blockquote'] };

/** Returns a block state whose text has the length that it has in the source, so that offsets carry over. */
function createStateClass(parser: MarkdownIt, dialect: MarkdownDialect, getLastDestination: () => string) {
  return class extends parser.block.State {
    constructor(...parameters: ConstructorParameters<typeof StateBlock>) {
      super(...parameters);
      (this.env as ParseEnvironment).lineEnds = this.eMarks;
      // MDX has no indented code, so no indentation disables a fence or a heading.
      if (dialect === 'mdx') this.sCount = this.sCount.map((indent) => Math.min(indent, 3));
    }

    override getLines(begin: number, end: number): string {
      if (begin >= end) return '';
      let start = this.bMarks[begin]! + this.tShift[begin]!;
      (this.env as ParseEnvironment).textStarts.set(begin, start);
      let text = '';
      for (let line = begin + 1; this.level > 0 && line < end; line++) {
        const lineStart = this.eMarks[line - 1]! + 1;
        if (this.bMarks[line] === lineStart) continue;
        // The markers of block quotes become spaces.
        text += this.src.slice(start, lineStart) + ' '.repeat(this.bMarks[line]! - lineStart);
        start = this.bMarks[line]!;
      }
      return text + this.src.slice(start, this.eMarks[end - 1]);
    }

    override push(...parameters: Parameters<StateBlock['push']>): Token {
      const token = super.push(...parameters);
      if (token.type === 'reference_definition') token.content = getLastDestination();
      return token;
    }
  };
}

function createRangeParser(dialect: MarkdownDialect): MarkdownIt {
  const parser = new (loadMarkdownIt())({ html: true, maxNesting: MAX_NESTING_DEPTH });
  const { block, inline } = parser;
  let lastDestination = '';
  recordDestinationRanges(parser, (range) => (lastDestination = range));
  block.State = createStateClass(parser, dialect, () => lastDestination);
  inline.ruler.disable(['linkify', 'newline', 'strikethrough', 'emphasis', 'entity']);
  inline.ruler2.enableOnly([]);
  inline.ruler.at('text', skipText);
  inline.ruler.push('bare_url', parseBareUrl);
  if (dialect === 'mdx') {
    block.ruler.disable(['code', 'html_block']);
    block.ruler.before('table', 'esm', parseEsm);
    block.ruler.before('reference', 'comment', parseCommentFlow, INTERRUPTS_PARAGRAPH);
    block.ruler.before('reference', 'jsx', parseJsxFlow, INTERRUPTS_PARAGRAPH);
    inline.ruler.before('html_inline', 'jsx', parseJsxText);
  } else {
    block.ruler.before('reference', 'verbatim_tag', parseVerbatimTag, INTERRUPTS_PARAGRAPH);
    block.ruler.before('html_block', 'markdown_element', parseMarkdownElement);
    inline.ruler.push('braces', parseBraces);
  }
  block.ruler.before('reference', 'container', parseContainer, INTERRUPTS_PARAGRAPH);
  return parser;
}

const rangeParsers: Partial<Record<MarkdownDialect, MarkdownIt>> = {};
let textParser: MarkdownIt | undefined;

export const getRangeParser = (dialect: MarkdownDialect): MarkdownIt =>
  (rangeParsers[dialect] ??= createRangeParser(dialect));

export const getTextParser = (): MarkdownIt => (textParser ??= new (loadMarkdownIt())({ html: true }));
