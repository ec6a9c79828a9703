// Finds the links, ids and traits of a page in its tokens.
import { fromBinary, hasWord } from '../../text/ascii.ts';
import type { CssSyntax } from '../css/tokens.ts';
import { mayHoldCssLink, readCss } from '../css/links.ts';
import { LAYER } from '../../text/escapes.ts';
import { readScriptJson } from '../json/links.ts';
import {
  BEFORE_BASE,
  CLOSES_HTML,
  HAS_BASE,
  HAS_DOCTYPE,
  HAS_DOCUMENT_ELEMENT,
  HAS_FRONT_MATTER,
  HAS_PERMALINK,
  HAS_SCRIPTS,
  HAS_TEMPLATE_CODE,
  IN_SRCDOC,
  INNER_BASE,
  LINK_BITS,
  LINK_SIZE,
  LITERAL,
  NEVER_FETCHED,
  OPENS_HTML,
  QUIRKS_MODE,
  REDIRECTS,
  ROLE_MASK,
  TEMPLATED,
  UPGRADES_REQUESTS,
  WRITING_MASK,
} from '../records.ts';
import type { Region } from '../region.ts';
import { ROLE_LIST, ROLES, type Role } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { markCodeSamples } from './markup-samples.ts';
import { findFrontMatterEnd } from '../templates/template-code.ts';
import { findIncludedPaths } from '../templates/template-links.ts';
import { isSocialTag, getAttributeRole, isNeverFetched, type Keyword } from './attribute-roles.ts';
import { INCLUDING_ATTRIBUTES, LAZY_ATTRIBUTES, PRESENTATION_ATTRIBUTES, USE_SIDE_EFFECT } from './names.ts';
import { readHelperCalls } from '../templates/helper-calls.ts';
import { EmbeddedCodeReader } from './embedded-code.ts';
import { isQuirksMode } from './quirks.ts';
import { getXmlTextSpan } from './skipping.ts';
import { Tokenizer, type Token } from './tokenizer.ts';
import { getSimpleTagRecorder, type SimpleTagRecorder } from './simple-tags.ts';
import { readSrcset } from './srcset.ts';
import { hasMediaExtension, readPing, readRefresh, readUsemap } from './values.ts';

/** Each level is a layer of escaping, and a link's record holds a limited number. */
export const MAX_SRCDOC_DEPTH = 3;
const UPGRADE_DIRECTIVE = /(?:^|;)\s*upgrade-insecure-requests\b/;
const SERVER_COMMENT_OPENER = '<!--#';
const DATA_SCRIPT = /json|template|html/i;

export function readHtml(region: Region, scan: ScanBuilder, xml: boolean, depth = 0): void {
  new DocumentReader(region, scan, xml, depth).read();
}

class DocumentReader {
  readonly #region: Region;
  readonly #scan: ScanBuilder;
  readonly #tag: Tokenizer;
  readonly #xml: boolean;
  /** 0 for a file's own document; more inside a `srcdoc` or a feed. */
  readonly #depth: number;
  readonly #firstLink: number;
  /** Set if the region is the whole source. */
  readonly #recorder: SimpleTagRecorder | undefined;
  readonly #embeddedCode: EmbeddedCodeReader;
  #traits: number;
  #templateDepth = 0;
  #serverComments = '';
  readonly #readKeyword: Keyword = (attribute) => {
    const tag = this.#tag;
    const index = tag.findAttribute(attribute);
    return index < 0
      ? ''
      : this.#scan.readKeyword(this.#region, tag.valueStarts[index]!, tag.valueEnds[index]!, tag.getLayer(index));
  };

  constructor(region: Region, scan: ScanBuilder, xml: boolean, depth: number) {
    const start = depth === 0 ? findFrontMatterEnd(region.bytes) : 0;
    this.#region = region;
    this.#scan = scan;
    this.#tag = new Tokenizer(
      region.bytes,
      { dialect: region.dialect, xml, everything: scan.urlAttributes.length > 0 },
      start,
    );
    this.#xml = xml;
    this.#depth = depth;
    this.#firstLink = scan.linksEnd;
    this.#embeddedCode = new EmbeddedCodeReader(region, scan, this.#tag);
    if (start > 0) this.#embeddedCode.readFrontMatter(start);
    // In a component, the records of a tag depend on the imports before it.
    this.#recorder =
      depth === 0 && scan.isWholeSource(region) && !this.#embeddedCode.isComponent
        ? getSimpleTagRecorder(scan)
        : undefined;
    this.#traits = xml ? 0 : QUIRKS_MODE;
    if (start > 0) this.#traits |= HAS_FRONT_MATTER | HAS_TEMPLATE_CODE;
    if (start > 0 && /^(?:permalink|url|slug)\b/m.test(region.getBinary(0, start))) this.#traits |= HAS_PERMALINK;
  }

  read(): void {
    const tag = this.#tag;
    const scan = this.#scan;
    this.#recorder?.begin(this.#region.bytes, { dialect: this.#region.dialect, xml: this.#xml });
    tag.sink = this.#recorder;
    for (let token = tag.next(); token !== 'end'; token = tag.next()) this.#readToken(token);
    this.#recorder?.repeats.finish(this.#region.bytes);
    if (this.#depth > 0) {
      if (this.#traits & HAS_BASE) this.#updateLinkBits((bits) => (bits & WRITING_MASK ? bits : bits | INNER_BASE));
      return;
    }
    if (!(this.#traits & HAS_DOCTYPE) && !this.#xml) markCodeSamples(this.#region.bytes, scan);
    scan.traits |= this.#traits;
    // Template code may include from anywhere in a page, but a server only from its comments.
    const code = scan.traits & HAS_TEMPLATE_CODE ? this.#region.getBinary() : this.#serverComments;
    if (code === '') return;
    scan.traits |= HAS_TEMPLATE_CODE;
    const includes = findIncludedPaths(code).map((path) => structuredClone(fromBinary(path)));
    if (includes.length > 0) (scan.extras ??= {}).includes = includes;
  }

  #readToken(token: Token): void {
    const tag = this.#tag;
    if (token === 'startTag') this.#readStartTag();
    else if (token === 'endTag') this.#readEndTag();
    else if (token === 'doctype') this.#readDoctype();
    else this.#readCommentOrCode(token === 'code');

    const recorder = this.#recorder;
    if (recorder === undefined) return;
    if (this.#hasSideEffect(token)) recorder.sideEffectCount++;
    // The recorder neither leaves out the ids of a `<template>` nor extends a suppression.
    tag.sink = this.#templateDepth === 0 && this.#scan.extras?.suppressions === undefined ? recorder : undefined;
  }

  /** Whether the current token may have done more than append link and id records. */
  #hasSideEffect(token: Token): boolean {
    const tag = this.#tag;
    if (token === 'comment') return hasWord(this.#region.bytes, tag.start, SERVER_COMMENT_OPENER);
    if (token !== 'startTag' && token !== 'endTag') return true;
    return tag.element.hasSideEffect || (tag.uses & USE_SIDE_EFFECT) !== 0;
  }

  #readDoctype(): void {
    if (!(this.#traits & HAS_DOCTYPE) && !isQuirksMode(this.#region.bytes, this.#tag)) this.#traits &= ~QUIRKS_MODE;
    this.#traits |= HAS_DOCTYPE;
  }

  #readCommentOrCode(isCode: boolean): void {
    const { start, end } = this.#tag;
    if (isCode) {
      this.#traits |= HAS_TEMPLATE_CODE;
      readHelperCalls(this.#region, this.#scan, start, end);
    } else if (hasWord(this.#region.bytes, start, SERVER_COMMENT_OPENER)) {
      this.#serverComments += this.#region.getBinary(start, end);
    }
    this.#scan.addComment(this.#region, start, end);
  }

  #readEndTag(): void {
    const { name } = this.#tag.element;
    if (name === 'template' && this.#templateDepth > 0) this.#templateDepth--;
    else if (name === 'html') this.#traits |= CLOSES_HTML;
  }

  #readStartTag(): void {
    const tag = this.#tag;
    for (let index = 0; index < tag.attributeCount; index++) this.#readAttribute(index);
    if (tag.element.notable) this.#readNotableElement();
    if (this.#depth === 0 && this.#scan.extras?.suppressions) this.#scan.extendSuppressions(tag.start, tag.end);
  }

  #readNotableElement(): void {
    const tag = this.#tag;
    switch (tag.element.name) {
      case 'html':
        this.#traits |= OPENS_HTML;
        break;
      case 'head':
      case 'title':
      case 'body':
        if (!tag.foreign) this.#traits |= HAS_DOCUMENT_ELEMENT;
        break;
      case 'include':
        this.#traits |= HAS_TEMPLATE_CODE;
        break;
      case 'template':
        if (!tag.foreign && !(this.#xml && tag.selfClosing)) this.#templateDepth++;
        break;
      case 'script': {
        const type = this.#readKeyword('type');
        if (!DATA_SCRIPT.test(type)) this.#traits |= HAS_SCRIPTS;
        if (tag.end < tag.textEnd && this.#depth === 0) {
          ((this.#scan.extras ??= {}).scripts ??= []).push(tag.end, tag.textEnd);
          this.#embeddedCode.readScriptElement(type);
        }
        if (type !== '') {
          readScriptJson(this.#region.createInner(tag.end, tag.textEnd, LAYER.verbatim), this.#scan, type);
        }
        break;
      }
      case 'style':
        this.#readStyleElement();
        break;
    }
  }

  #readStyleElement(): void {
    const tag = this.#tag;
    // A component names its preprocessor in `lang`, which elsewhere is a human language.
    const language = /^(?:scss|less|sass|styl)/.exec(tag.getValue(tag.findAttribute('lang')))?.[0];
    const syntax =
      language ??
      (tag
        .getValue(tag.findAttribute('type'))
        .toLowerCase()
        .replace(/^text\/(?:tailwind)?/, '') ||
        'css');
    if (syntax !== 'css' && syntax !== 'scss' && syntax !== 'less') return;
    const text = tag.foreign || this.#xml ? getXmlTextSpan(this.#region.bytes, tag.end, tag.textEnd) : undefined;
    this.#readCss(text?.start ?? tag.end, text?.end ?? tag.textEnd, text?.layer ?? LAYER.verbatim, syntax);
  }

  #readAttribute(index: number): void {
    const tag = this.#tag;
    const attribute = tag.attributes[index]!;
    const role = getAttributeRole(tag, attribute, this.#readKeyword);
    if (role !== undefined) this.#addLink(index, role);
    else if (attribute.name === 'id') this.#addId(index, attribute.bound, false);
    else if (this.#isConfiguredUrlAttribute(index)) this.#addLink(index, ROLES.related);
    else this.#readOtherAttribute(index, attribute.name);
  }

  #isConfiguredUrlAttribute(index: number): boolean {
    const tag = this.#tag;
    const { urlAttributes } = this.#scan;
    const hasValue = tag.valueStarts[index]! < tag.valueEnds[index]!;
    return urlAttributes.length > 0 && hasValue && urlAttributes.includes(tag.getAttributeName(index));
  }

  #readOtherAttribute(index: number, name: string): void {
    const tag = this.#tag;
    const start = tag.valueStarts[index]!;
    const end = tag.valueEnds[index]!;
    const layer = tag.getLayer(index);
    if (name === 'name') {
      if (tag.element.name === 'a' && !tag.foreign) this.#addId(index, false, true);
      else if (tag.element.name === 'map') this.#addMapName(index);
    } else if (LAZY_ATTRIBUTES.includes(name)) {
      if (name === 'data-srcset') readSrcset(this.#region.createInner(start, end, layer), this.#scan, ROLES.lazyImage);
      else if (hasMediaExtension(this.#region.getBinary(start, end).trim())) this.#addLink(index, ROLES.lazyImage);
    } else if (name === 'style' || (tag.foreign && PRESENTATION_ATTRIBUTES.includes(name))) {
      if (tag.holdsBracketOrReference(index)) this.#readCss(start, end, layer, 'css');
    } else if (name === 'content') this.#readMetaContent(start, end, layer);
    else if (name === 'srcdoc') this.#readSrcdoc(start, end, layer);
    else if (name === 'target') {
      if (tag.element.name === 'base' && this.#depth === 0) {
        ((this.#scan.extras ??= {}).baseTargets ??= []).push({ start, end });
      }
    } else if (name.length > 5 && INCLUDING_ATTRIBUTES.includes(name)) this.#traits |= HAS_TEMPLATE_CODE;
    else this.#embeddedCode.readComponentAttribute(index);
  }

  #addId(index: number, bound: boolean, isAnchorName: boolean): void {
    const tag = this.#tag;
    const start = tag.valueStarts[index]!;
    const end = tag.valueEnds[index]!;
    if (bound || tag.holdsCode(index)) this.#traits |= HAS_TEMPLATE_CODE;
    else if (start < end && this.#depth === 0 && this.#templateDepth === 0) {
      this.#scan.addId(start, end, tag.getLayer(index), isAnchorName);
    }
  }

  #addMapName(index: number): void {
    if (this.#tag.holdsCode(index)) this.#traits |= HAS_TEMPLATE_CODE;
    else ((this.#scan.extras ??= {}).mapNames ??= []).push(this.#tag.getValue(index));
  }

  #addLink(index: number, role: Role): void {
    const tag = this.#tag;
    const scan = this.#scan;
    const { name, bound } = tag.attributes[index]!;
    const start = tag.valueStarts[index]!;
    const end = tag.valueEnds[index]!;
    const layer = tag.getLayer(index);
    // A framework replaces the plain attribute beside a bound one.
    const writing = bound || (tag.attributeCount > 1 && tag.findAttribute(name, true) >= 0) ? TEMPLATED : LITERAL;
    if (role === ROLES.base && !this.#recordBase()) return;
    if (role !== ROLES.base && this.#embeddedCode.readBinding(index, role)) return;
    if (writing === LITERAL && role === ROLES.ping) readPing(this.#region.createInner(start, end, layer), scan);
    else if (writing === LITERAL && role === ROLES.imageMap) {
      readUsemap(this.#region.createInner(start, end, layer), scan);
    } else if (writing === LITERAL && role === ROLES.image && name.endsWith('srcset')) {
      readSrcset(this.#region.createInner(start, end, layer), scan);
    } else {
      const flags = tag.attributeCount > 1 && isNeverFetched(tag, name, this.#readKeyword) ? NEVER_FETCHED : 0;
      scan.addLink(this.#region, role, start, end, layer, writing | flags);
    }
  }

  /** Returns whether this `<base href>` is a link of the file's own document. */
  #recordBase(): boolean {
    if (this.#templateDepth > 0) return false;
    if (!(this.#traits & HAS_BASE)) {
      this.#updateLinkBits((bits) => (ROLE_LIST[bits & ROLE_MASK]!.loadsWhileParsing ? bits | BEFORE_BASE : bits));
    }
    this.#traits |= HAS_BASE;
    return this.#depth === 0;
  }

  #readMetaContent(start: number, end: number, layer: number): void {
    const tag = this.#tag;
    if (tag.element.name !== 'meta') return;
    const header = this.#readKeyword('http-equiv');
    if (header === 'refresh') {
      if (readRefresh(this.#region.createInner(start, end, layer), this.#scan)) this.#traits |= REDIRECTS;
    } else if (header === 'content-security-policy') {
      if (UPGRADE_DIRECTIVE.test(this.#readKeyword('content'))) this.#traits |= UPGRADES_REQUESTS;
    } else if (start < end && isSocialTag(this.#readKeyword)) {
      this.#scan.addLink(this.#region, ROLES.social, start, end, layer);
    }
  }

  #readSrcdoc(start: number, end: number, layer: number): void {
    if (this.#tag.element.name !== 'iframe') return;
    if (this.#depth < MAX_SRCDOC_DEPTH) {
      readHtml(this.#region.createInner(start, end, layer, IN_SRCDOC), this.#scan, false, this.#depth + 1);
    } else (this.#scan.extras ??= {}).failure = `its srcdoc frames nest more than ${MAX_SRCDOC_DEPTH} deep`;
  }

  #readCss(start: number, end: number, layer: number, syntax: CssSyntax): void {
    if (mayHoldCssLink(this.#region.getBinary(start, end))) {
      readCss(this.#region.createInner(start, end, layer), this.#scan, syntax);
    }
  }

  /** Changes the bits of each link of this document so far. */
  #updateLinkBits(change: (bits: number) => number): void {
    const { links, linksEnd } = this.#scan;
    this.#recorder?.repeats.dropCheckpoints();
    for (let at = this.#firstLink + LINK_BITS; at < linksEnd; at += LINK_SIZE) links[at] = change(links[at]!);
  }
}
