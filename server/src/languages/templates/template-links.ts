// Template syntax in a link: the link is unchecked, unless it is a helper around one literal path.
import type { Dialect } from '../language.ts';

const CODE = /\{[{%]|<[%?]|\[%\s|<\w+:\w|[$#@]\{|\{!!|\{\$?\w[^{}]*\}|\*\|[\w:]+\|\*|\[\[.|^@@\w|<!--#|(?:^|\/)%s\b/;
/** Directly after an escape, `%ZZ%` is an invalid escape. */
const PERCENT_PLACEHOLDER = /(?<!%[\dA-Fa-f]{2})%(?:[A-Z_]{2}[A-Z\d_]+|[g-z][\w.]*|[G-Z]\w*)%/;
const CODE_OF_DIALECT: Partial<Record<Dialect, RegExp>> = {
  razor: /(?<!\w)@[\w(]/,
  php: /(?<!\w)@\w+\(/,
  expressions: /\{/,
};

export function holdsTemplateCode(link: string, dialect: Dialect): boolean {
  // Where code is in braces, `$name/` is a bundler's alias.
  if (/^\$\w/.test(link) && dialect !== 'expressions') return true;
  if (CODE.test(link) || CODE_OF_DIALECT[dialect]?.test(link)) return true;
  return PERCENT_PLACEHOLDER.test(link) && !isPercentEncoded(link);
}

function isPercentEncoded(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

const INCLUDES = [
  /\b(?:include|require)(?:_once)?[\s(]{1,8}(?:(?:[A-Z_]{3,40}|dirname\(__(?:FILE|DIR)__\)|\$_SERVER\[.DOCUMENT_ROOT.\])\s*\.\s*)?['"]([^'"\n$]{1,200})['"](?!\s*\.)/g,
  /\{%-?\s*(?:include|include_relative|extends|render|layout)\s+['"]?([\w./-]+)/g,
  /\{\{~?>\s*['"]?([\w./-]+)/g,
  /<!--\s*#include\s+(?:virtual|file)\s*=\s*['"]([^'"\n]{1,200})['"]/g,
  /<(?:include|load|ng-include)\s+src=['"]{1,2}([^'"\n]{1,200})['"]/g,
  /\b(?:w3-include-html|data-include|ng-include|hx-get)=['"]{1,2}([^'"\n]{1,200})['"]/g,
];

/** The literal paths that a template includes. */
export function findIncludedPaths(text: string): string[] {
  return INCLUDES.flatMap((pattern) => Array.from(text.matchAll(pattern), (match) => match[1]!));
}
