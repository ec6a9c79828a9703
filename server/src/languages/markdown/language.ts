// Markdown and MDX. Heading ids depend on the renderer, so a scan holds the headings and not their ids.
import { isAscii, isUtf8 } from 'node:buffer';
import { OPEN_BRACE, SPACE } from '../../text/ascii.ts';
import { LAYER } from '../../text/escapes.ts';
import type { Span } from '../../text/span.ts';
import { readHtml } from '../html/links.ts';
import { readScript } from '../javascript/links.ts';
import type { ImportBindings } from '../javascript/specifiers.ts';
import { defineLanguage, type Language, type LanguageDefinition } from '../language.ts';
import { HAS_FRONT_MATTER, LINK_BITS, LINK_SIZE, LINK_START, TEMPLATED, WRITING_MASK } from '../records.ts';
import { Region } from '../region.ts';
import { ROLES } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import type { Heading } from './headings.ts';
import { parseMarkdown, type EmbeddedCode, type MarkdownLink, type MarkdownSyntax } from './parse.ts';
import type { MarkdownDialect } from './parsers.ts';

/** What a renderer makes ids from. Offsets count UTF-8 bytes. */
export interface MarkdownOutline {
  headings: Heading[];
  attributeIds: (Span & { name: string })[];
}

const HTML_WITH_CONTENT = /=|hreflens-ignore|<\/?(?:style|script|template|svg)\b/i;
/** In prose, such a tag is a mistake that would hide all later HTML from the tokenizer. */
const LONE_RAW_TEXT_TAG = /^<(?:script|style|title|textarea|xmp|iframe|noembed|noframes|plaintext|template|svg)>$/i;
const LINK_ROLES: Record<MarkdownLink['kind'], keyof typeof ROLES> = {
  link: 'markdownLink',
  image: 'markdownImage',
  unusedDefinition: 'unusedDefinition',
  autolink: 'autolink',
  bareUrl: 'bareUrl',
};

/** A source's text, and the conversion of its offsets to bytes. Invalid UTF-8 is read as one character for each byte. */
class DecodedSource {
  readonly bytes: Buffer;
  readonly text: string;
  readonly encoding: 'utf8' | 'latin1';
  #offset = 0;
  #byteOffset = 0;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.encoding = isAscii(bytes) || !isUtf8(bytes) ? 'latin1' : 'utf8';
    this.text = bytes.toString(this.encoding);
  }

  /** Its cost is the distance from the previous `offset`. */
  toByteOffset(offset: number): number {
    if (this.encoding === 'latin1') return offset;
    const distance = Buffer.byteLength(this.text.substring(this.#offset, offset));
    this.#byteOffset += offset < this.#offset ? -distance : distance;
    this.#offset = offset;
    return this.#byteOffset;
  }

  toByteSpan<Range extends Span>(range: Range): Range {
    return { ...range, start: this.toByteOffset(range.start), end: this.toByteOffset(range.end) };
  }
}

/** The body of such a template tag is a code sample, or is shown elsewhere. */
const VERBATIM_TAG = /\{%-?\s*(highlight|set(?=\s+\w+\s*-?%))\b(?:[^{]|\{(?!%)){0,10000}\{%-?\s*end\1\s*-?%\}/g;

const blankVerbatimTags = (html: string, { encoding }: DecodedSource) =>
  html.replace(VERBATIM_TAG, (match) => ' '.repeat(Buffer.byteLength(match, encoding)));

/** Runs the HTML scanner once, on a copy of the source in which everything but `fragments` is blank. */
function readHtmlFragments(source: DecodedSource, fragments: EmbeddedCode[], sink: ScanBuilder): void {
  if (!fragments.some(({ text }) => HTML_WITH_CONTENT.test(text))) return;
  const html = Buffer.alloc(source.bytes.length, SPACE);
  for (const { start, text } of fragments) {
    if (!LONE_RAW_TEXT_TAG.test(text)) {
      html.write(blankVerbatimTags(text, source), source.toByteOffset(start), source.encoding);
    }
  }
  readHtml(new Region(html, 'plain'), sink, false);
  // Docusaurus reads a .md file as MDX, in which `src={…}` is an expression.
  const { links } = sink;
  for (let offset = 0; offset < sink.linksEnd; offset += LINK_SIZE) {
    const isExpression = html[links[offset + LINK_START]!] === OPEN_BRACE;
    if (isExpression && !(links[offset + LINK_BITS]! & WRITING_MASK)) links[offset + LINK_BITS]! |= TEMPLATED;
  }
}

function readScriptFragments(source: DecodedSource, fragments: EmbeddedCode[], sink: ScanBuilder): void {
  const bindings: ImportBindings = new Map();
  for (const { start, text } of fragments) {
    if (!/['"`]|hreflens-ignore/.test(text)) continue;
    const byteStart = source.toByteOffset(start);
    const region = new Region(Buffer.from(text, source.encoding), 'plain', 0, 0, (offset) => byteStart + offset);
    readScript(region, sink, { hasJsx: true, bindings });
  }
}

function createOutline(source: DecodedSource, { headings, attributeIds }: MarkdownSyntax): MarkdownOutline {
  const outline = {
    headings: headings.map((heading) => ({
      ...source.toByteSpan(heading),
      explicitId: heading.explicitId && source.toByteSpan(heading.explicitId),
    })),
    attributeIds: attributeIds.map((range) => ({
      ...source.toByteSpan(range),
      name: source.text.slice(range.start, range.end),
    })),
  };
  // The copy detaches each substring from the source text.
  return JSON.parse(JSON.stringify(outline)) as MarkdownOutline;
}

function extractLinks(bytes: Buffer, sink: ScanBuilder, dialect: MarkdownDialect): void {
  const source = new DecodedSource(bytes);
  const syntax = parseMarkdown(source.text, dialect);
  const { html = [], script = [] } = Object.groupBy(syntax.embeddedCode, ({ language }) =>
    language === 'html' ? 'html' : 'script',
  );
  readHtmlFragments(source, html, sink);
  readScriptFragments(source, script, sink);
  // The fragments are no document: a `<base>` or a doctype among them says nothing about the page.
  sink.traits = syntax.frontMatter ? HAS_FRONT_MATTER : 0;

  const region = new Region(bytes, 'plain');
  for (const link of syntax.links) {
    // `[//]: # (text)` is the idiom for a comment.
    if (link.kind === 'unusedDefinition' && /^#?$/.test(source.text.slice(link.start, link.end))) continue;
    const { start, end } = source.toByteSpan(link);
    const isLiteral = link.kind === 'autolink' || link.kind === 'bareUrl';
    const layer = link.isBracketed ? LAYER.markdownBracketed : LAYER.markdown;
    sink.addLink(region, ROLES[LINK_ROLES[link.kind]], start, end, isLiteral ? LAYER.verbatim : layer);
  }
  if (syntax.embeddedCode.length > 0) sink.sortRecords();
  sink.extras = {
    ...sink.extras,
    includes: undefined,
    outline: createOutline(source, syntax),
    failure: syntax.failure,
  };
}

function defineMarkdownLanguage(
  dialect: MarkdownDialect,
  definition: Omit<LanguageDefinition, 'extractLinks'>,
): Language {
  const [opener, closer] = dialect === 'mdx' ? ['{/* ', ' */}'] : ['<!-- ', ' -->'];
  const parse = (source: Buffer) => parseMarkdown(source.toString(), dialect);
  return defineLanguage({
    hasAnchors: true,
    isMarkdown: true,
    mayBeVendored: true,
    extractLinks: (source, sink) => extractLinks(source, sink, dialect),
    listCommentForms: (_, offset) => [{ offset, opener, closer }],
    extractProse(source) {
      const text = source.toString();
      const { inlineRanges, embeddedCode } = parseMarkdown(text, dialect);
      const paragraphs = inlineRanges.map(({ start, end }) => text.slice(start, end).replace(/(`+)[^`]*\1/g, ''));
      return [...paragraphs, ...embeddedCode.map((code) => code.text)].join('\n');
    },
    getTitle(source) {
      const { frontMatter, headings } = parse(source);
      const title = /^\s*"?title"?\s*[:=]\s*(["']?)(.*?)\1,?\s*$/m.exec(frontMatter?.text ?? '')?.[2];
      return title ?? headings.find(({ level }) => level === 1)?.text ?? '';
    },
    summarizeAnchor(source, offset) {
      const textOffset = source.toString('utf8', 0, offset).length;
      const heading = parse(source).headings.find(
        ({ start, explicitId }) => textOffset === start || textOffset === explicitId?.start,
      );
      if (!heading) return { tag: 'a', text: '' };
      return { tag: heading.syntax === 'term' ? 'dt' : `h${heading.level}`, text: heading.text };
    },
    ...definition,
  });
}

export const MARKDOWN_LANGUAGES = [
  defineMarkdownLanguage('markdown', { id: 'markdown', extensions: ['md', 'markdown'], editorIds: ['markdown'] }),
  defineMarkdownLanguage('mdx', { id: 'mdx', extensions: ['mdx'], editorIds: ['mdx'] }),
];
