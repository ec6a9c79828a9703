// Finds the links of a stylesheet in its tokens. With no parse, a syntax error loses no later link.
import { loadCssTokenizer } from '../../libraries.ts';
import { toPlainCss, type CssSyntax } from './tokens.ts';
import { LAYER, unescapeText } from '../../text/escapes.ts';
import { BAD_CSS_URL, LATE_IMPORT, LITERAL, TEMPLATED } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES, type Role } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { getLessImportRole, getSassImportRole } from './imports.ts';
import { HASH } from '../../text/ascii.ts';

/** In the prelude of these, a URL is a name or a test. */
const HOLDS_NO_LINK = new Set(['namespace', 'supports', 'document', '-moz-document']);
const MODULE_RULES = new Set(['import', 'use', 'forward']);
const PREPROCESSOR_VALUE = /\$[\w-]|^@|^~["']|^[\w.-]+\(/;
const LOAD_CSS_MIXIN = /^load[-_]css$/;
const CONTEXT_LENGTH = 64;
const BAD_URL = /(?:[^();{}\r\n]|\([^();{}\r\n]{0,256}\)){0,2048}/y;
const BARE_URL = /^[^"'()]+(?=\))/;
const MAX_BARE_URL_LENGTH = 2048;
/** An escape may spell the name of a function or a rule. */
const START_OF_LINK =
  /(?:url|src|-set|load[-_]css)\(|@(?:import|use|forward)|\\[\w\\\s]{1,48}\(|@\w{0,6}\\|&[#a-z]|hreflens-/i;

/** Most styles hold none, and then the tokenizer need not be loaded. */
export const mayHoldCssLink = (css: string): boolean => START_OF_LINK.test(css);

export function readCss(region: Region, scan: ScanBuilder, syntax: CssSyntax): void {
  new StylesheetReader(region, scan, syntax).read();
}

class StylesheetReader {
  readonly #region: Region;
  readonly #scan: ScanBuilder;
  readonly #syntax: CssSyntax;
  readonly #text: string;
  /** The names of the open functions; empty for a plain bracket. */
  readonly #functions: string[] = [];
  /** The at-rule of each open block; empty for a style rule. */
  readonly #blocks: string[] = [];
  #atRule = '';
  #statementStart = -1;
  #statementLinks = 0;
  #sawRule = false;

  constructor(region: Region, scan: ScanBuilder, syntax: CssSyntax) {
    this.#region = region;
    this.#scan = scan;
    this.#syntax = syntax;
    this.#text = toPlainCss(region, syntax);
  }

  read(from = 0, to = this.#text.length): void {
    const { tokenize, tokenTypes: types } = loadCssTokenizer();
    const { WhiteSpace, Comment, Ident, Delim, CDO, CDC } = types;
    tokenize(this.#text.slice(from, to), (type, relativeStart, relativeEnd) => {
      const start = from + relativeStart;
      const end = from + relativeEnd;
      if (type === WhiteSpace || type === CDO || type === CDC) return;
      if (type === Comment) return this.#scan.addComment(this.#region, start, end);
      if (this.#statementStart < 0) this.#statementStart = start;
      if (type === Ident || type === Delim) return;
      switch (type) {
        case types.AtKeyword:
          // `@name` is also a Less variable, so only a rule that matters may start inside a statement.
          if (start === this.#statementStart || this.#name(start + 1, end) === 'import') this.#beginRule(start, end);
          break;
        case types.Function:
          this.#function(start, end);
          break;
        case types.LeftParenthesis:
          this.#functions.push('');
          break;
        case types.RightParenthesis:
          this.#functions.pop();
          break;
        case types.LeftCurlyBracket:
          this.#blocks.push(this.#atRule);
          this.#sawRule = true;
          this.#endStatement();
          break;
        case types.RightCurlyBracket:
          this.#blocks.pop();
          this.#endStatement();
          break;
        case types.Semicolon:
          this.#sawRule ||= this.#atRule === 'namespace';
          this.#endStatement();
          break;
        case types.String:
          this.#string(start, end);
          break;
        case types.Url:
          this.#url(this.#text.indexOf('(', start) + 1, this.#text[end - 1] === ')' ? end - 1 : end, LAYER.cssUnquoted);
          break;
        case types.BadUrl:
          this.#badUrl(this.#text.indexOf('(', start) + 1, end);
          break;
      }
    });
  }

  #name(start: number, end: number): string {
    const name = this.#text.slice(start, end);
    return (name.includes('\\') ? unescapeText(name, LAYER.cssUnquoted) : name).toLowerCase();
  }

  #function(start: number, end: number): void {
    const name = this.#name(start, end - 1);
    this.#functions.push(name);
    if (name !== 'url' || end - start === 'url('.length) return;
    // The tokenizer does not know `url` spelled with an escape.
    const bare = BARE_URL.exec(this.#text.slice(end, end + MAX_BARE_URL_LENGTH));
    if (bare) this.#url(end, end + bare[0].length, LAYER.cssUnquoted);
  }

  #beginRule(start: number, end: number): void {
    this.#endStatement();
    this.#statementStart = start;
    this.#atRule = this.#name(start + 1, end);
  }

  #endStatement(): void {
    this.#atRule = '';
    this.#statementStart = -1;
    this.#statementLinks = 0;
    if (this.#functions.length > 0) this.#functions.length = 0;
  }

  #string(start: number, end: number): void {
    const text = this.#text;
    const layer = text[start] === '"' ? LAYER.cssDoubleQuoted : LAYER.cssSingleQuoted;
    const valueEnd = end - start > 1 && text[end - 1] === text[start] ? end - 1 : end;
    const inside = this.#functions.at(-1);
    if (inside === 'url' || inside === 'src') {
      // A preprocessor may join strings: `url("img/" + $name)`.
      const joined = this.#syntax !== 'css' && !/^\s*(?:\)|$)/.test(text.slice(end, end + CONTEXT_LENGTH));
      this.#functions[this.#functions.length - 1] = '';
      this.#url(start + 1, valueEnd, layer, joined ? TEMPLATED : LITERAL);
    } else if (inside?.endsWith('image-set')) this.#url(start + 1, valueEnd, layer);
    else if (inside === undefined && MODULE_RULES.has(this.#atRule)) this.#import(start + 1, valueEnd, layer);
    else if (this.#syntax === 'scss' && LOAD_CSS_MIXIN.test(inside ?? '')) {
      const isWholeArgument =
        /(?:\(|\$url\s*:)\s*$/.test(text.slice(Math.max(0, start - CONTEXT_LENGTH), start)) &&
        /^\s*[,)]/.test(text.slice(end, end + CONTEXT_LENGTH));
      this.#addImport(ROLES.sassModule, start + 1, valueEnd, layer, isWholeArgument ? LITERAL : TEMPLATED);
    }
  }

  #import(start: number, end: number, layer: number): void {
    const isImport = this.#atRule === 'import';
    const takesList = isImport && this.#syntax === 'scss';
    if (this.#statementLinks > 0 && !takesList) return;
    if (!isImport) {
      if (this.#syntax === 'scss') this.#addImport(ROLES.sassModule, start, end, layer, LITERAL);
      return;
    }
    const role =
      this.#syntax === 'scss'
        ? getSassImportRole(this.#text.slice(start, end), this.#text.slice(end + 1, end + CONTEXT_LENGTH))
        : undefined;
    if (role) this.#addImport(role, start, end, layer, LITERAL);
    else this.#url(start, end, layer);
  }

  #addImport(role: Role, start: number, end: number, layer: number, writing: number): void {
    this.#statementLinks++;
    // In an import, a leading `#` starts a subpath import of package.json, and not a fragment.
    if (this.#text.charCodeAt(start) === HASH) this.#scan.addSpecifier(this.#region, role, start, end, layer, writing);
    else this.#scan.addLink(this.#region, role, start, end, layer, writing);
  }

  #badUrl(start: number, tokenEnd: number): void {
    // The token stops at the first `)`, which is too soon for `a(1).png`, and too late for a `url(` left open.
    BAD_URL.lastIndex = start;
    BAD_URL.test(this.#text);
    const end = BAD_URL.lastIndex;
    this.#url(start, end, LAYER.cssUnquoted, BAD_CSS_URL);
    const nestedUrlOffset = this.#text.slice(end, tokenEnd).toLowerCase().lastIndexOf('url(');
    if (nestedUrlOffset < 0) return;
    this.#endStatement();
    this.read(end + nestedUrlOffset, tokenEnd);
  }

  #url(start: number, end: number, layer: number, writing = LITERAL): void {
    const value = this.#text.slice(start, Math.min(end, start + 1024)).trim();
    // Internet Explorer's behaviors name built-in objects, or count from the page.
    if (value === '' || HOLDS_NO_LINK.has(this.#atRule) || /^\W?(?:-ms-)?behavior\b/i.test(this.#head())) return;
    // An import's condition fetches nothing.
    if (this.#atRule === 'import' && this.#functions[0] === 'supports') return;
    if (this.#syntax === 'css') {
      if (this.#atRule === 'import' && this.#sawRule && writing === LITERAL) writing = LATE_IMPORT;
    } else if (layer === LAYER.cssUnquoted && PREPROCESSOR_VALUE.test(value)) writing = TEMPLATED;
    if (this.#atRule !== 'import') {
      return this.#scan.addLink(this.#region, this.#role(writing), start, end, layer, writing);
    }
    const lessRole =
      this.#syntax === 'less' ? getLessImportRole(value, this.#text.slice(this.#statementStart, start)) : undefined;
    this.#addImport(
      lessRole ?? this.#role(writing),
      start,
      end,
      layer,
      lessRole && writing === BAD_CSS_URL ? LITERAL : writing,
    );
  }

  /** The first characters of the current declaration or rule. */
  #head(): string {
    return this.#text.slice(this.#statementStart, this.#statementStart + 40);
  }

  #role(writing: number): Role {
    const isFont = this.#blocks.at(-1) === 'font-face';
    if (this.#syntax !== 'css') return isFont && writing === LITERAL ? ROLES.preprocessedFont : ROLES.preprocessedUrl;
    if (this.#atRule === 'import') return ROLES.cssImport;
    if (isFont) return ROLES.font;
    return this.#head().startsWith('--') || this.#blocks.at(-1) === 'property' ? ROLES.customProperty : ROLES.cssUrl;
  }
}
