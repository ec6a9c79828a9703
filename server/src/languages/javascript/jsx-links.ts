// Finds the links and ids in the attributes of a JSX element.
import { LAYER } from '../../text/escapes.ts';
import { mayHoldCssLink, readCss } from '../css/links.ts';
import { getRoleByName, isNeverFetched, isSocialTag } from '../html/attribute-roles.ts';
import { LAZY_ATTRIBUTES } from '../html/names.ts';
import { getValueLayer } from '../html/tokenizer.ts';
import { hasMediaExtension } from '../html/values.ts';
import { TEMPLATED } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES, type Role } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { addLiteralExpression, addLiteralValue, importsFile } from './attribute-values.ts';
import { getComponentRole } from './components.ts';
import type { JsxAttribute, JsxElement } from './jsx-elements.ts';
import { getLiteralContent } from './literals.ts';
import type { ImportBindings } from './specifiers.ts';

/** A name that starts in lower case is an element. So is `motion.img`, which passes its attributes to one. */
const ELEMENT_NAME = /^(?:(?:motion|m|animated)\.)?([a-z][a-zA-Z\d]*)$/;
/** In any attribute of a component, such a value may name a file. */
const FILE_PATH = /^\.{0,2}\/[^\s/][^\s]*\.[a-z][a-z\d]{1,4}$/i;
const STYLE_STRING = /'[^'\\\n]*url\([^'\\\n]*'|"[^"\\\n]*url\([^"\\\n]*"|`[^`\\$]*url\([^`\\$]*`/g;
const MAX_STYLE_LENGTH = 2048;

function getElementRole(region: Region, elementName: string, element: JsxElement, name: string): Role | undefined {
  const getKeyword = (attributeName: string): string | undefined => {
    const attribute = element.attributes.find((candidate) => candidate.name === attributeName);
    return attribute && region.getBinary(attribute.start, attribute.end).toLowerCase();
  };
  if (name === 'content') {
    return elementName === 'meta' && isSocialTag((key) => getKeyword(key) ?? '') ? ROLES.social : undefined;
  }
  if (LAZY_ATTRIBUTES.includes(name)) {
    return name === 'data-srcset' || hasMediaExtension(getKeyword(name)!) ? ROLES.lazyImage : undefined;
  }
  const role = getRoleByName(elementName, name, getKeyword);
  const tag = {
    element: { name: elementName },
    findAttribute: (key: string) => element.attributes.findIndex((candidate) => candidate.name === key),
  };
  // The page that renders a component's `<base>` is not known.
  return role === ROLES.base || (role && isNeverFetched(tag, name, (key) => getKeyword(key) ?? '')) ? undefined : role;
}

function readStyleObject(region: Region, sink: ScanBuilder, { start, end }: JsxAttribute): void {
  const text = end - start > MAX_STYLE_LENGTH ? '' : region.getBinary(start, end);
  if (!mayHoldCssLink(text)) return;
  for (const { 0: string, index } of text.matchAll(STYLE_STRING)) {
    const literal = getLiteralContent(region.bytes, start + index, start + index + string.length);
    if (!string.includes(')')) continue;
    readCss(region.createInner(literal.start, literal.end, literal.layer), sink, 'css');
  }
}

function addComputedValue(region: Region, sink: ScanBuilder, role: Role, { start, end }: JsxAttribute): void {
  const expression = region.getBinary(start, end);
  if (importsFile(expression) || (role === ROLES.componentAttribute && !/['"`]/.test(expression))) return;
  const quoteLength = /^`[^`]*`$/.test(expression) ? 1 : 0;
  sink.addLink(region, role, start + quoteLength, end - quoteLength, LAYER.verbatim, TEMPLATED);
}

export function readJsxElement(region: Region, sink: ScanBuilder, element: JsxElement, bindings: ImportBindings): void {
  const elementName = ELEMENT_NAME.exec(element.name)?.[1]?.toLowerCase();
  for (const attribute of element.attributes) {
    const { name, valueType, start, end } = attribute;
    if (valueType === 'none') continue;
    const layer = valueType === 'string' ? getValueLayer(region.bytes, start) : LAYER.verbatim;
    if (name === 'id') {
      if (valueType === 'string' && start < end) sink.addId(region.toSource(start), region.toSource(end), layer, false);
      continue;
    }
    if (name === 'style') {
      if (valueType === 'expression') readStyleObject(region, sink, attribute);
      continue;
    }
    let role = elementName
      ? getElementRole(region, elementName, element, name.replace('xlinkhref', 'xlink:href'))
      : getComponentRole(element.name, name, bindings);
    if (!role && !elementName && valueType === 'string' && FILE_PATH.test(region.getBinary(start, end))) {
      role = ROLES.componentAttribute;
    }
    if (!role && sink.urlAttributes.includes(name)) role = ROLES.related;
    if (!role) continue;
    if (valueType === 'string') addLiteralValue(region, sink, { name, role }, { start, end, layer });
    else if (!addLiteralExpression(region, sink, { name, role }, attribute, bindings)) {
      addComputedValue(region, sink, role, attribute);
    }
  }
}
