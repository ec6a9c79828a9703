// What the text around a path says of it, in any syntax.
import { endsWith, matchEnd, type PathToken } from './path-token.ts';

const OPENING_QUOTE = /(?<=(["'`]|&quot;|&#0?39;|&apos;))/y;
const QUERY_AND_FRAGMENT = /^(?:[?#][^\s"'`()<>\\]*?(?=[\s"'`()<>\\]|&quot;|&#0?39;|&apos;|$))?/;

/** The text that follows the path, its query and its fragment. */
const getTextAfterUrl = ({ after }: PathToken) => after.replace(QUERY_AND_FRAGMENT, '');

/** Whether the path is all of a quoted string. */
export function isWholeString(token: PathToken): boolean {
  const quote = matchEnd(OPENING_QUOTE, token.before);
  return quote !== undefined && getTextAfterUrl(token).replace(/^\\/, '').startsWith(quote);
}

/** The text before and after an unquoted value. */
const VALUE_DELIMITERS: [before: RegExp, after: RegExp][] = [
  // YAML, INI and dotenv: `key: value`, `- value`, `KEY=value`.
  [/(?<=^\s*(?:-\s+|(?:-\s+|export\s+)?["']?[\w.-]+["']?\s*[:=]\s*))/y, /^;?\s*$|^\s+#/],
  // A YAML flow collection, or a CSV field.
  [/(?<=[[,]\s*|\w:\s+)/y, /^\s*[,\]}]/],
  [/(?<=[,\t])/y, /^(?:\t|$)/],
  // `url(value)`, and a Markdown destination.
  [/(?<=url\(\s*|\]\()/iy, /^\s*\)/],
  // An unquoted attribute value.
  [/(?<=\s[\w-]+=)/y, /^[\s>]/],
  // The content of an XML element.
  [/(?<=<(?!(?:a|b|code|dd|em|h\d|i|kbd|li|p|pre|samp|span|strong|td|tt)\b)\w[^<>]*>)/iy, /^<\//],
];

/** Whether the path is all of a string or of an unquoted value. */
export function isWholeValue(token: PathToken): boolean {
  if (isWholeString(token)) return true;
  const textAfter = getTextAfterUrl(token);
  return VALUE_DELIMITERS.some(([before, after]) => after.test(textAfter) && endsWith(before, token.before));
}

const URL_KEY = /(?<=\b(link|to|href|url|base)["']?\s*:\s*["'`]?)/y;

/** The key of the property whose whole value the path is, if that key denotes a URL or a URL prefix. */
export const getUrlKey = (token: PathToken): string | undefined =>
  isWholeValue(token) ? matchEnd(URL_KEY, token.before) : undefined;

const CONCATENATION_END = /(?<=(?:[+.~&]|(?:dirname|dir|root|path)_*\)?\s*,)\s*["'`])/iy;

/** Whether the path is a string that code appends to something. */
export const isAppended = ({ before }: PathToken): boolean => endsWith(CONCATENATION_END, before);

const DESCRIPTIVE_ATTRIBUTE = /(?<=\s(?:alt|title|download|class|className|id|for|type|rel|role|aria-\w+)=["']?)/y;
const LINK_LABEL_START = /(?<=<a\s[^<>]*>\s*(?:<code>)?|\[`?)/iy;

/** Whether the path only labels something: it is a link's text, an `alt` text or a class name. */
export function isLabel({ before, after }: PathToken): boolean {
  if (endsWith(DESCRIPTIVE_ATTRIBUTE, before)) return true;
  return /^(?:(?:<\/code>)?\s*<\/a>|`?\][([])/i.test(after) && endsWith(LINK_LABEL_START, before);
}

/** A key or a function, with its punctuation; or a shell command, with its options. */
const DIRECTORY_KEYWORD =
  /(?<=(?:dir(?:name|ectory)?s?_*|folders?|paths?|root|join|resolve|static|publish|public|input|output|source|copy|glob|context|\b(?:src|dest|cwd|base))["')]*\s*[(:=,/][\s"'`[]{0,8}|(?:\b(?:cd|cp|rm|rsync|COPY|ADD|require_tree|link_tree)|--[\w-]*(?:dir|path|root)) +(?:-[\w-]+ +)*["']?)/iy;

/** Whether a lone word stands where code or configuration names a directory: `join(__dirname, 'img')`, `cp -r img`. */
export const isDirectoryArgument = ({ before, after }: PathToken): boolean =>
  /^(?:["'`\s]|$)/.test(after) && endsWith(DIRECTORY_KEYWORD, before);

const HELPER_KEYWORD =
  /(?<=(?:layout|template|include|partial|render|extends|import|require|@use|@forward|asset|_tag|_path|_url)s?(?:\s*[(:=]\s*|\s+(?=["'`]))["'`]?|\{[{%][>-]?\s*(?:\w+\s+)?)/iy;

/** Whether a lone word stands where a helper names a file without its extension: `image_tag 'logo'`, `layout: post`. */
export function isHelperArgument(token: PathToken): boolean {
  if (!endsWith(HELPER_KEYWORD, token.before)) return false;
  return isWholeValue(token) || /(?:include|post_url|\{\{>)\s*$/.test(token.before);
}

/** The part of a path that code or a glob supplies. */
export interface ComputedSuffix {
  /** `glob`: `*`, within one directory. `recursiveGlob`: `**`. `expression`: code, whose value may hold slashes. */
  kind: 'glob' | 'recursiveGlob' | 'expression';
  /** The file extensions that the path is written to end in, in lower case; empty if it names none. */
  extensions: string[];
}

const EXPRESSION_START = /^(?:[$#@]?\{|\$[a-z_(\d]|<[%?]|%[sd({\d]|@[a-z(]|:[a-z]|\[|\\?["'`]\s*(?:[+.~|&,%]|<<))/i;
const ARGUMENT_START = /(?<=[(,]\s*["'`])/y;
const WRITTEN_EXTENSIONS =
  /(?:[*}>)\]"'`]|%\d*[sd]|\$\w+)[\w@-]*\.(?:([a-z]\w{1,4})["'`\s)?#,]|[@+]?[{(]([\w,|]+)[})])/i;

/** Returns `undefined` if the path ends with `token`. */
export function getComputedSuffix({ before, after, segments }: PathToken): ComputedSuffix | undefined {
  const isGlob = after.startsWith('*');
  // `'img/a', x` is a list, but `join('img/', x)` is a path.
  const isListItem = /^\\?["'`]\s*,/.test(after) && (segments.at(-1) !== '' || !endsWith(ARGUMENT_START, before));
  if (!isGlob && (isListItem || !EXPRESSION_START.test(after))) return undefined;
  const pattern = `${isGlob ? /^[^\s"'`]*/.exec(after)![0] : after.replace(/;.*/, '')} `;
  const [, extension, alternatives] = WRITTEN_EXTENSIONS.exec(pattern) ?? [];
  const globKind = /\*\*|\//.test(pattern) ? 'recursiveGlob' : 'glob';
  return {
    kind: isGlob ? globKind : 'expression',
    extensions: (extension ?? alternatives)?.toLowerCase().split(/[,|]/) ?? [],
  };
}
