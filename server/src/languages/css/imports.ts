// Tells an import that Sass or Less loads at compile time from one that it leaves to the browser.
import { ROLES, type Role } from '../roles.ts';

const REMOTE_URL = /^(?:https?:)?\/\//i;
const CSS_FILE = /\.css(?:$|[?;])/;

/**
 * Returns `undefined` for a plain CSS import: https://sass-lang.com/documentation/at-rules/import/#plain-css-imports
 * `following` is the text after the closing quote of `url`.
 */
export function getSassImportRole(url: string, following: string): Role | undefined {
  const hasModifiers = /^[ \t]+[\w(]/.test(following);
  return hasModifiers || REMOTE_URL.test(url) || CSS_FILE.test(url) ? undefined : ROLES.sassImport;
}

/**
 * Returns `undefined` for a plain CSS import: https://lesscss.org/features/#import-atrules-feature
 * `preceding` is the text from `@import` to `url`.
 */
export function getLessImportRole(url: string, preceding: string): Role | undefined {
  const options =
    /^@import\s*\(([^)]*)\)/
      .exec(preceding)?.[1]!
      .split(',')
      .map((option) => option.trim()) ?? [];
  const syntax = options.findLast((option) => option === 'less' || option === 'css');
  const isPlain = !options.includes('inline') && (syntax ? syntax === 'css' : CSS_FILE.test(url));
  if (isPlain || REMOTE_URL.test(url)) return undefined;
  if (options.includes('optional')) return ROLES.optionalLessModule;
  return options.includes('inline') ? ROLES.inlineLessModule : ROLES.lessModule;
}
