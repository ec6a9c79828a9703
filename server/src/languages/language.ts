// The extension point for a source language: one directory that exports a `Language`, and one line in registry.ts.
import type { CssSyntax } from './css/tokens.ts';
import type { ScanBuilder } from './scan.ts';

/** Which template code to expect in markup. `plain` is a file that may be a template or a finished page. */
export type Dialect = 'plain' | 'template' | 'php' | 'razor' | 'vue' | 'expressions';

/** The options of the HTML tokenizer. */
export interface MarkupSyntax {
  dialect: Dialect;
  xml: boolean;
}

/** What the layers above may ask about a language. Each is `false` unless the language sets it. */
export interface Capabilities {
  /** A fragment is looked up among the file's ids. */
  hasAnchors: boolean;
  /** The file is a page or a part of one: it may be a partial, include others and have a `<base>`. */
  isMarkup: boolean;
  /** A server sends the file to the browser as a page, unchanged. */
  isStaticPage: boolean;
  /** A server executes the file at its own URL. */
  isServerPage: boolean;
  /** The file is rendered at some other URL, so it has no address. */
  isTemplate: boolean;
  /** The file is compiled into the pages that use it, so it has no address. */
  isComponent: boolean;
  /** Pages embed the file as an image. */
  isImage: boolean;
  /** Pages apply the file as a stylesheet: `url(#id)` refers to the page. */
  isStylesheet: boolean;
  /** A preprocessor or a compiler reads the file; a browser never does. */
  isCompiled: boolean;
  /** A bundler resolves a `./` path in an element's attribute against the file. */
  bundlesAttributeUrls: boolean;
  /** A generator or a code host renders the file, and its headings get their ids from that renderer. */
  isMarkdown: boolean;
  /** The file is a JavaScript or TypeScript module. */
  isScript: boolean;
  /** Libraries are distributed in this language, so a file in a directory of third-party code is not a source. */
  mayBeVendored: boolean;
  /** The file counts as a source only if its scan lacks the `NOT_A_SOURCE` trait. */
  isSourceByContent: boolean;
}

export interface AnchorSummary {
  /** The name of the element that has the id. */
  tag: string;
  text: string;
}

/** A comment that could be inserted on the line before `offset`. */
export interface CommentForm {
  offset: number;
  opener: string;
  closer: string;
}

export interface LanguageDefinition extends Partial<Capabilities> {
  id: string;
  /** In lower case, without the dot. */
  extensions: string[];
  /** Whole file names, for those whose extension is ambiguous. */
  fileNames?: string[];
  /** Matches the names of files that have one of `extensions` and are not sources. */
  excludedNames?: RegExp;
  /** A larger file is not a source, and is not read. In bytes. */
  maxSourceSize?: number;
  /** The LSP `languageId`s that select this language for a document whose name does not. */
  editorIds?: string[];
  /** Set if the HTML tokenizer can read the whole file. */
  markup?: MarkupSyntax;
  /** Set if the CSS tokenizer can read the whole file. */
  cssSyntax?: CssSyntax;
  /**
   * Adds the links, ids and traits of UTF-8 `source` to `sink`. Never throws. Each link records its escaping layers
   * (text/escapes.ts), through which every edit is written.
   */
  extractLinks(source: Buffer, sink: ScanBuilder): void;
  /** The comments that may suppress a problem at `offset`, in order of preference. The caller verifies each. */
  listCommentForms?(source: Buffer, offset: number): CommentForm[];
  /** The text of `source` that a renderer or its plugins interpret: all but code and front matter. */
  extractProse?(source: Buffer): string;
  /** The title that a hover shows; empty if `source` has none. */
  getTitle?(source: Buffer): string;
  /** Describes the element or heading whose id starts at `offset`. */
  summarizeAnchor?(source: Buffer, offset: number): AnchorSummary;
}

export type Language = LanguageDefinition & Capabilities;

export function defineLanguage(definition: LanguageDefinition): Language {
  return {
    hasAnchors: false,
    isMarkup: false,
    isStaticPage: false,
    isServerPage: false,
    isTemplate: false,
    isComponent: false,
    isImage: false,
    isStylesheet: false,
    isCompiled: false,
    bundlesAttributeUrls: false,
    isMarkdown: false,
    isScript: false,
    mayBeVendored: false,
    isSourceByContent: false,
    ...definition,
  };
}
