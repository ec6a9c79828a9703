// Reads the value of a URL attribute in a component: a string, or an expression in JSX, a binding or braces.
import { SLASH } from '../../text/ascii.ts';
import { LAYER } from '../../text/escapes.ts';
import type { Span } from '../../text/span.ts';
import { readSrcset } from '../html/srcset.ts';
import { LITERAL, ROOT_HELPER } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES, type Role } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import { getLiteralContent, type Literal } from './literals.ts';
import type { ImportBindings } from './specifiers.ts';

export interface UrlAttribute {
  /** In lower case. */
  name: string;
  role: Role;
}

const STRING = String.raw`('(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|\`(?:[^\`\\$]|\\.|\$(?!\{))*\`)`;
const BASE_PATH = String.raw`([\w.]+)`;
const compileExpression = (source: string): RegExp => new RegExp(String.raw`^\s*${source}\s*$`, 'd');

const STRING_EXPRESSION = compileExpression(STRING);
/** The commands of a `routerLink`, if they are one path. */
const STRING_ARRAY = compileExpression(String.raw`\[\s*${STRING}\s*\]`);
const CALL = compileExpression(String.raw`(\w+)\(\s*${STRING}\s*\)`);
const CONCATENATION = compileExpression(String.raw`${BASE_PATH}\s*\+\s*${STRING}`);
const PREFIXED_TEMPLATE = compileExpression(String.raw`\`\$\{\s*${BASE_PATH}\s*\}([^\`\\$]*)\``);
const MAX_EXPRESSION_LENGTH = 4096;
const IMPORT_EXPRESSION = /\b(?:require|import)\s*\(\s*['"`]|\bimport\.meta\.url\b/;

/** Variables whose value is the site's base path, and functions that prepend it. Imports are `specifier name`. */
const BASE_PATH_NAMES = new Set([
  'import.meta.env.BASE_URL',
  'process.env.PUBLIC_URL',
  'process.env.BASE_URL',
  '$app/paths base',
  '$app/paths assets',
  '$app/paths resolve',
  '$app/paths asset',
  '@docusaurus/useBaseUrl default',
  'vitepress withBase',
]);

export function isBasePathName(name: string, bindings: ImportBindings): boolean {
  const binding = bindings.get(name);
  return BASE_PATH_NAMES.has(binding ? `${binding.specifier} ${binding.importedName}` : name);
}

/** Adds the links in the literal value of `attribute`. */
export function addLiteralValue(
  region: Region,
  sink: ScanBuilder,
  { name, role }: UrlAttribute,
  literal: Literal,
): void {
  const { start, end, layer } = literal;
  if (name.endsWith('srcset')) return readSrcset(region.createInner(start, end, layer), sink, role);
  // A router prepends the base path.
  const isRoutePath = role === ROLES.routerLink && region.bytes[start] === SLASH && region.bytes[start + 1] !== SLASH;
  sink.addLink(region, role, start, end, layer, isRoutePath ? ROOT_HELPER : LITERAL);
}

/** The literal path that `expression` appends to the site's base path. `expression` is at offset `start` of `bytes`. */
function findBaseRelativePath(
  bytes: Buffer,
  start: number,
  expression: string,
  bindings: ImportBindings,
): Literal | undefined {
  const template = PREFIXED_TEMPLATE.exec(expression);
  const match = template ?? CALL.exec(expression) ?? CONCATENATION.exec(expression);
  // A route id such as `/(group)/[slug]` is not a path.
  if (!match || !isBasePathName(match[1]!, bindings) || /\/[([]/.test(match[2]!)) return undefined;
  const [from, to] = match.indices![2]!;
  return template
    ? { start: start + from, end: start + to, layer: LAYER.scriptTemplate }
    : getLiteralContent(bytes, start + from, start + to);
}

/** Adds the link if the expression in `span` is one literal path, alone or after the base path. Returns whether it is. */
export function addLiteralExpression(
  region: Region,
  sink: ScanBuilder,
  attribute: UrlAttribute,
  { start, end }: Span,
  bindings: ImportBindings,
): boolean {
  if (end - start > MAX_EXPRESSION_LENGTH) return false;
  const { name, role } = attribute;
  const expression = region.getBinary(start, end);
  const match =
    STRING_EXPRESSION.exec(expression) ?? (role === ROLES.routerLink ? STRING_ARRAY.exec(expression) : null);
  if (match) {
    const [from, to] = match.indices![1]!;
    addLiteralValue(region, sink, attribute, getLiteralContent(region.bytes, start + from, start + to));
    return true;
  }
  const path = name.endsWith('srcset') ? undefined : findBaseRelativePath(region.bytes, start, expression, bindings);
  if (path) sink.addLink(region, role, path.start, path.end, path.layer, ROOT_HELPER);
  return path !== undefined;
}

/** Whether `expression` imports a file. That import is then the link, and the attribute is none. */
export const importsFile = (expression: string): boolean => IMPORT_EXPRESSION.test(expression);
