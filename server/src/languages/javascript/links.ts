// Finds the links of a script: its imports, and the URL attributes of its JSX.
import { HASH } from '../../text/ascii.ts';
import { LITERAL, TEMPLATED } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { findJsxElements } from './jsx-elements.ts';
import { readJsxElement } from './jsx-links.ts';
import { getLiteralContent } from './literals.ts';
import { findImportBindings, findSpecifiers, type ImportBindings, type Specifier } from './specifiers.ts';
import { tokenizeScript } from './tokenize.ts';

export interface ScriptOptions {
  hasJsx: boolean;
  /** The imports of the document's earlier scripts. This script's are added. */
  bindings?: ImportBindings;
  /** The script is inline in a page or a template, so a specifier may hold template code. */
  isInline?: boolean;
}

/** Every link matches one of these, so the text after the last match need not be tokenized. */
const SPECIFIER_START = String.raw`\b(?:from|import|require|(?:require|meta)\.resolve|(?:jest|vi)\.\w+|templateUrl|styleUrl)\s*(?:[(:]\s*)?(?:['"\`]|\/[*/])`;
const OTHER_SPECIFIER = String.raw`\bmeta\.url\b|\bstyleUrls\s*:[^\]]{0,4096}|:\s*['"]\/[^'"\n]{1,256}\.\w+['"]`;
const JSX_ATTRIBUTE = String.raw`\s[\w:-]+=\s*["'{]|\s(?:href|src|to)\s+=`;
const LINK_IN_SCRIPT = new RegExp(`${SPECIFIER_START}|${OTHER_SPECIFIER}`, 'g');
const LINK_IN_JSX = new RegExp(`${SPECIFIER_START}|${OTHER_SPECIFIER}|${JSX_ATTRIBUTE}`, 'g');
/** A tag where an expression may start. Markup in a string follows a quote instead. */
const JSX_START = /<(?<=(?:^|[\r\n(=?:&|,{[]|=>|\*\/|\b(?:return|default|yield))[ \t]{0,256}<)[A-Za-z>]/;
/** `node:fs` and `virtual:pwa` name no file. A web URL does. */
const BUILT_IN_MODULE = /^(?!https?:)[a-z][\w.+-]*:/i;
const INLINE_LOADERS = /^[^.].*!(?=[.@~])/;
/** A comment may separate a keyword from its specifier. */
const COMMENT_SLACK = 256;

/** Returns -1 if `text` holds no link. */
function findStopOffset(text: string, hasJsx: boolean): number {
  const pattern = hasJsx && JSX_START.test(text) ? LINK_IN_JSX : LINK_IN_SCRIPT;
  let offset = -1;
  for (pattern.lastIndex = 0; pattern.test(text);) offset = pattern.lastIndex;
  return offset < 0 ? offset : offset + COMMENT_SLACK;
}

function addSpecifier(region: Region, sink: ScanBuilder, specifier: Specifier, isInline: boolean): void {
  const { start: contentStart, end, layer } = getLiteralContent(region.bytes, specifier.start, specifier.end);
  // webpack's inline loaders precede the path.
  const start = contentStart + (INLINE_LOADERS.exec(region.getBinary(contentStart, end))?.[0].length ?? 0);
  const role = ROLES[specifier.form];
  if (isInline && role === ROLES.assetProperty) return;
  if (start === end || BUILT_IN_MODULE.test(region.getBinary(start, end))) return;
  if (isInline && !specifier.isComputed && region.bytes[start] !== HASH) sink.addLink(region, role, start, end, layer);
  else sink.addSpecifier(region, role, start, end, layer, specifier.isComputed ? TEMPLATED : LITERAL);
}

/** Adds the links of the script that fills `region`, in source order. */
export function readScript(region: Region, sink: ScanBuilder, options: ScriptOptions): void {
  const { hasJsx, bindings = new Map(), isInline = false } = options;
  const text = region.getBinary();
  const stopOffset = findStopOffset(text, hasJsx);
  if (stopOffset < 0) return;
  const { tokens, comments } = tokenizeScript(text, { hasJsx, stopOffset });
  const elements = hasJsx ? findJsxElements(tokens) : [];
  if (options.bindings || elements.length > 0) findImportBindings(tokens, bindings);
  const suppressions = text.includes('hreflens-ignore') ? comments : [];
  const items = [...findSpecifiers(tokens), ...elements, ...suppressions].sort((a, b) => a.start - b.start);
  for (const item of items) {
    if ('value' in item) sink.addComment(region, item.start, item.start + item.value.length);
    else if ('form' in item) addSpecifier(region, sink, item, isInline);
    else {
      readJsxElement(region, sink, item, bindings);
      sink.extendSuppressions(region.toSource(item.start), region.toSource(item.end));
    }
  }
}
