// Parses Markdown to the ranges of its links, headings and embedded languages. Offsets are in UTF-16 units.
import type { MarkdownIt, Token } from 'markdown-it';
import type { Span } from '../../text/span.ts';
import { findFrontMatter, type FrontMatterBlock } from './front-matter.ts';
import { createHeading, type Heading } from './headings.ts';
import { getRangeParser, MAX_NESTING_DEPTH, type MarkdownDialect, type ParseEnvironment } from './parsers.ts';

export interface MarkdownLink extends Span {
  /** A definition is a `link` or an `image` by its use, and `unusedDefinition` without one. */
  kind: 'link' | 'image' | 'unusedDefinition' | 'autolink' | 'bareUrl';
  /** It is written between `<` and `>`, which the range leaves out. */
  isBracketed: boolean;
}

export interface EmbeddedCode extends Span {
  language: 'html' | 'esm' | 'jsx' | 'expression';
  /** The code, with the markers of block quotes replaced by spaces. */
  text: string;
}

export interface MarkdownSyntax {
  frontMatter: FrontMatterBlock | undefined;
  links: MarkdownLink[];
  headings: Heading[];
  /** The ids that attribute lists assign to other elements than headings. */
  attributeIds: Span[];
  embeddedCode: EmbeddedCode[];
  /** The ranges of paragraphs, headings and table cells. */
  inlineRanges: Span[];
  /** Why the source was not parsed in full. */
  failure: string | undefined;
}

const MAY_CONTAIN_LINK = /\]\(|[<{]|:\/\//;
const HTML_HEADING = /<h([1-6])(?:\s[^<>]*)?>\s*((?:[^<]|<(?!\/?h[1-6])){1,500}?)\s*<\/h\1>/dgi;
const NEXT_LINE_ATTRIBUTES = /^\{:[^{}\n]*#$|^\{:[^{}\n]*\bid=["']?$/;
const SEARCH_BUDGET_PER_CHARACTER = 16;

function parseRange(range: string, offset: number): Span {
  const [start, end] = range.split(' ');
  return { start: offset + Number(start), end: offset + Number(end) };
}

class SyntaxCollector {
  readonly syntax: MarkdownSyntax;
  readonly #text: string;
  readonly #parser: MarkdownIt;
  readonly #env: ParseEnvironment;
  readonly #definitions = new Map<string, MarkdownLink>();
  /** In a table row, the offset after the previous cell. */
  #cellOffset = 0;

  constructor(source: string, dialect: MarkdownDialect) {
    const frontMatter = findFrontMatter(source);
    const bodyStart = frontMatter?.end ?? 0;
    // markdown-it expects line feeds only. These replacements keep every offset.
    const body = source.includes('\r') ? source.replaceAll('\r\n', ' \n').replaceAll('\r', '\n') : source;
    this.#text = bodyStart > 0 ? ' '.repeat(bodyStart) + body.slice(bodyStart) : body;
    this.#parser = getRangeParser(dialect);
    this.#env = { textStarts: new Map(), lineEnds: [], searchBudget: SEARCH_BUDGET_PER_CHARACTER * source.length };
    this.syntax = {
      frontMatter,
      links: [],
      headings: [],
      attributeIds: [],
      embeddedCode: [],
      inlineRanges: [],
      failure: undefined,
    };
  }

  collect(): void {
    const tokens: Token[] = [];
    this.#parser.block.parse(this.#text, this.#parser, this.#env, tokens);
    for (const token of tokens) if (token.type === 'reference_definition') this.#addDefinition(token);
    for (let index = 0; index < tokens.length; index++) {
      this.#visitBlock(tokens[index]!, tokens[index - 1]);
      if (tokens[index]!.type === 'inline' && tokens[index + 2]?.markup === ':') this.#addTerms(tokens[index]!);
    }
    this.syntax.links.sort((first, second) => first.start - second.start);
    if (this.#env.searchBudget < 0) this.syntax.failure = 'too many of its JSX tags or expressions are not closed';
  }

  #getLineStart(line: number): number {
    return line === 0 ? 0 : this.#env.lineEnds[line - 1]! + 1;
  }

  #addDefinition({ content, meta }: Token): void {
    const link = this.#addLink('unusedDefinition', parseRange(content, 0));
    const label = meta!.label as string;
    const first = this.#definitions.get(label);
    const getDestination = ({ start, end }: Span) => this.#text.slice(start, end);
    if (!first) this.#definitions.set(label, link);
    // Renderers differ on which of two definitions counts, so a use then marks a copy and leaves both unused.
    else if (getDestination(first) !== getDestination(link)) this.#definitions.set(label, { ...link });
  }

  #addLink(kind: MarkdownLink['kind'], { start, end }: Span): MarkdownLink {
    const isBracketed = this.#text[start] === '<';
    const link = isBracketed
      ? { kind, start: start + 1, end: end - 1, isBracketed }
      : { kind, start, end, isBracketed };
    this.syntax.links.push(link);
    return link;
  }

  #addCode(language: EmbeddedCode['language'], start: number, text: string): void {
    this.syntax.embeddedCode.push({ language, start, end: start + text.length, text });
  }

  #visitBlock(token: Token, previous: Token | undefined): void {
    if (token.level >= MAX_NESTING_DEPTH - 1) {
      this.syntax.failure = `its block quotes or lists exceed the nesting limit of ${MAX_NESTING_DEPTH} levels`;
    }
    switch (token.type) {
      case 'inline':
        this.#visitInlineBlock(token, previous);
        break;
      case 'tr_open':
        this.#cellOffset = this.#getLineStart(token.map![0]);
        break;
      case 'html_block': {
        const start = this.#env.textStarts.get(token.map![0])!;
        this.#addCode('html', start, token.content);
        this.#addHtmlHeadings(token.content, start);
        break;
      }
      case 'comment':
      case 'esm':
      case 'jsx':
      case 'expression': {
        const { start, end } = token.meta as unknown as Span;
        this.#addCode(token.type === 'comment' ? 'html' : token.type, start, this.#text.slice(start, end));
        break;
      }
    }
  }

  #addHtmlHeadings(html: string, start: number): void {
    if (html.startsWith('<!--')) return;
    for (const match of html.matchAll(HTML_HEADING)) {
      const contentStart = start + match.indices![2]![0];
      this.syntax.headings.push(createHeading('html', Number(match[1]), match[2]!, contentStart, {}));
    }
  }

  /** Each line of the paragraph before a definition is a term. */
  #addTerms({ content }: Token): void {
    const { start } = this.syntax.inlineRanges.at(-1)!;
    for (const { 0: term, index } of content.matchAll(/\S(?:.*\S)?/g)) {
      this.syntax.headings.push(createHeading('term', 0, term, start + index, this.#env));
    }
  }

  #visitInlineBlock(token: Token, previous: Token | undefined): void {
    let { content } = token;
    let start: number;
    const isHeading = previous?.type === 'heading_open';
    if (!token.map) {
      // A table cell. Each `|` in its content was escaped.
      content = content.replaceAll('|', String.raw`\|`);
      start = this.#text.indexOf(content, this.#cellOffset);
      this.#cellOffset = start + content.length;
    } else if (isHeading && previous.markup.startsWith('#')) {
      const markerStart = this.#text.indexOf(previous.markup, this.#getLineStart(token.map[0]));
      start = this.#text.indexOf(content, markerStart + previous.markup.length);
    } else start = this.#env.textStarts.get(token.map[0])!;

    this.syntax.inlineRanges.push({ start, end: start + content.length });
    if (isHeading) {
      const heading = createHeading('markdown', Number(previous.tag[1]), content, start, this.#env);
      this.syntax.headings.push(heading);
      content = heading.source;
    }
    if (!MAY_CONTAIN_LINK.test(content) && !(this.#definitions.size > 0 && content.includes(']'))) return;
    const children: Token[] = [];
    this.#parser.inline.parse(content, this.#parser, this.#env, children);
    this.#visitInlineTokens(children, content, start);
  }

  #visitInlineTokens(tokens: Token[], content: string, offset: number): void {
    let tagStart = 0;
    for (const [index, token] of tokens.entries()) {
      const { start = 0, end = 0 } = (token.meta ?? {}) as Partial<Span>;
      const range = { start: offset + start, end: offset + end };
      if (token.type === 'position') tagStart = range.start;
      else if (token.type === 'html_inline') this.#addCode('html', tagStart, token.content);
      else if (token.type === 'jsx' || token.type === 'expression') {
        this.#addCode(token.type, range.start, content.slice(start, end));
      } else if (token.type === 'bare_url') this.#addLink('bareUrl', range);
      else if (token.type === 'attribute_id') this.#addAttributeId(range, offset);
      else if (token.type === 'image') this.#addUse('image', token, offset);
      else if (token.type === 'link_open' && token.markup !== 'autolink') this.#addUse('link', token, offset);
      else if (token.type === 'link_open') {
        // An e-mail autolink has no scheme in the source.
        const url = tokens[index + 1]!.content;
        if (url.includes(':')) this.#addLink('autolink', { start: tagStart, end: tagStart + url.length + 2 });
      }
    }
  }

  #addUse(kind: 'link' | 'image', token: Token, offset: number): void {
    const definition = this.#definitions.get(token.meta?.label as string);
    const range = token.attrs![0]![1] as string;
    if (definition) definition.kind = definition.kind === 'image' ? 'image' : kind;
    else if (range !== '') this.#addLink(kind, parseRange(range, offset));
  }

  #addAttributeId(range: Span, blockStart: number): void {
    const heading = this.syntax.headings.at(-1);
    const headingEnd = this.syntax.inlineRanges.at(-2)?.end;
    const followsHeading =
      heading?.syntax === 'markdown' &&
      heading.end === headingEnd &&
      range.start - blockStart < 200 &&
      /^[ \t#]*\n(?:[ \t]*[-=]+[ \t]*\n)?[ \t]*$/.test(this.#text.slice(headingEnd, blockStart)) &&
      NEXT_LINE_ATTRIBUTES.test(this.#text.slice(blockStart, range.start));
    if (!heading || !followsHeading) this.syntax.attributeIds.push(range);
    else heading.explicitId = { ...range, name: this.#text.slice(range.start, range.end), isOnNextLine: true };
  }
}

export function parseMarkdown(source: string, dialect: MarkdownDialect): MarkdownSyntax {
  const collector = new SyntaxCollector(source, dialect);
  collector.collect();
  return collector.syntax;
}
