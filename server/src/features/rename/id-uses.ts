// The uses of an id other than links: attributes and selectors.
import { findIdSelectors, type CssSyntax } from '../../languages/css/tokens.ts';
import { escapeText, LAYER, unescapeBinary } from '../../text/escapes.ts';
import { createFullTokenizer } from '../../languages/html/elements.ts';
import type { Tokenizer } from '../../languages/html/tokenizer.ts';
import { Region } from '../../languages/region.ts';
import type { Span } from '../../text/span.ts';
import type { Edit } from '../../text/splice.ts';
import type { SourceDocument } from '../../resolver/source-document.ts';
import { escapeCssIdentifier, FRAGMENT, getNotation, ONE_ID, TIMING, type Notation } from './id-notations.ts';

export interface IdUse extends Span {
  name: string;
  /** Returns the text that replaces this use, for the id `name`. */
  format: (name: string) => string;
  /** In a stylesheet: the simple selector around it. */
  selector?: Span;
}

const ID_SELECTOR = /^#(?<value>.+)/ds;
/** `$=` names one id only where a `#` marks its start. */
const ATTRIBUTE_SELECTOR =
  /^\[\s*(?<attribute>[\w-]+)\s*(?:~|\$(?==\s*["']#))?=\s*(?<quote>["']?)(?<value>[^"']*?[^\t\n\f\r "'])\k<quote>(?:[\t\n\f\r ]+[is])?[\t\n\f\r ]*\]$/di;
const MAX_SELECTOR_LENGTH = 1024;
/** In markup these are ids and links, which the scanner finds. */
const SELECTOR_NOTATIONS = new Map([
  ['id', ONE_ID],
  ['href', FRAGMENT],
]);
const ANIMATION = /^(?:\w+:)?(?:set|discard|animate\w*)$/;

interface Value extends Span {
  /** The escaping that it is read through. */
  layer: number;
  /** Escapes replacement text. */
  escape: (text: string) => string;
}

function findUsesInValue(
  region: Region,
  { start, end, layer, escape }: Value,
  { ids, read, format }: Notation,
): IdUse[] {
  const { binary, toRaw } = unescapeBinary(region.getBinary(start, end), layer);
  return Array.from(binary.matchAll(ids), ({ 0: word, index }) => ({
    start: region.toSource(start + toRaw(index)),
    end: region.toSource(start + toRaw(index + word.length)),
    name: read(word),
    format: (name) => escape(format(name)),
  }));
}

function findUsesInSelector(region: Region, { start, end }: Span): IdUse[] {
  const text = end - start > MAX_SELECTOR_LENGTH ? '' : region.getBinary(start, end);
  const match = ID_SELECTOR.exec(text) ?? ATTRIBUTE_SELECTOR.exec(text);
  if (!match) return [];
  const attribute = match.groups!.attribute?.toLowerCase() ?? 'id';
  const notation = SELECTOR_NOTATIONS.get(attribute) ?? getNotation(attribute);
  if (!notation) return [];
  const [from, to] = match.indices!.groups!.value!;
  const selector = { start: region.toSource(start), end: region.toSource(end) };
  const value = { start: start + from, end: start + to, layer: LAYER.cssUnquoted, escape: escapeCssIdentifier };
  return findUsesInValue(region, value, notation).map((use) => ({ ...use, selector }));
}

const findUsesInSelectors = (region: Region, syntax: CssSyntax) =>
  findIdSelectors(region, syntax).flatMap((selector) => findUsesInSelector(region, selector));

function findUsesInAttribute(source: Region, tag: Tokenizer, index: number): IdUse[] {
  const attribute = tag.getAttributeName(index);
  const isTiming = (attribute === 'begin' || attribute === 'end') && ANIMATION.test(tag.getTagName());
  const notation = isTiming ? TIMING : getNotation(attribute);
  if (!notation) return [];
  const layer = tag.getLayer(index);
  const escape = (text: string) => escapeText(text, layer);
  return findUsesInValue(
    source,
    { start: tag.valueStarts[index]!, end: tag.valueEnds[index]!, layer, escape },
    notation,
  );
}

export function* findIdUses({ text: { bytes }, language: { markup, cssSyntax } }: SourceDocument): Generator<IdUse> {
  const source = new Region(bytes, markup?.dialect ?? 'plain');
  if (cssSyntax) yield* findUsesInSelectors(source, cssSyntax);
  if (!markup) return;
  const tag = createFullTokenizer(bytes, markup);
  for (let token = tag.next(); token !== 'end'; token = tag.next()) {
    if (token !== 'startTag') continue;
    for (let index = 0; index < tag.attributeCount; index++) yield* findUsesInAttribute(source, tag, index);
    if (tag.element.name !== 'style') continue;
    const syntax = tag.getValue(tag.findAttribute('lang')) === '' ? 'css' : 'scss';
    yield* findUsesInSelectors(source.createInner(tag.end, tag.textEnd, LAYER.verbatim), syntax);
  }
}

export const findUsesOfId = (document: SourceDocument, name: string): IdUse[] =>
  findIdUses(document)
    .filter((use) => use.name === name)
    .toArray();

export const renameUse = ({ start, end, format }: IdUse, newName: string): Edit => ({
  start,
  end,
  text: format(newName),
});
