// Reads the path around a name that was found in text of unknown syntax.

/** A path as some text writes it. `start` and `end` exclude its origin, query and fragment. */
export interface PathToken {
  start: number;
  end: number;
  /** Decoded, with `.` and `..` kept. The last is empty after a trailing slash. */
  segments: string[];
  /** The index in `segments` of the name that was found. */
  nameIndex: number;
  /** `computed`: a variable, an alias or template code precedes its first slash. */
  form: 'relative' | 'rootRelative' | 'absolute' | 'computed';
  /** For the absolute form: `https://host`. */
  origin: string | undefined;
  /** `pathname://` precedes the path, and is omitted from `before`. A generator replaces it with the base path. */
  hasPathScheme: boolean;
  /** The text before and after the path on its line, as Latin-1 and at most `CONTEXT_LENGTH` bytes from the name. */
  before: string;
  after: string;
}

/** Bounds the work for one match, so that a minified file takes linear time. */
const CONTEXT_LENGTH = 300;

const SEPARATOR = String.raw`(?:\\*/|\\{1,2}(?!u[\da-f]{4}|[ "'])|%2F)`;
const SEGMENT_CHARACTER = String.raw`(?:[\w.@~\x80-\xff-]|%(?!2F)[\da-f]{2})`;
const SEPARATORS = new RegExp(SEPARATOR, 'i');
// These are lookbehinds, because a pattern that ends in `$` is tried from every offset.
const LEADING_SEGMENTS = new RegExp(`(?<=((?:${SEGMENT_CHARACTER}*${SEPARATOR})*))`, 'iy');
const ORIGIN_END = /(?<=(https?:|https?%3A|:\d+|^|[^\w}>)\]]))/iy;
const TRAILING_SEGMENTS = new RegExp(`^(?:${SEPARATOR}${SEGMENT_CHARACTER}*)*`, 'i');

/** The first group of a sticky lookbehind `pattern`, matched at the end of `text`. */
export function matchEnd(pattern: RegExp, text: string): string | undefined {
  pattern.lastIndex = text.length;
  const match = pattern.exec(text);
  return match ? (match[1] ?? '') : undefined;
}

export const endsWith = (pattern: RegExp, text: string): boolean => matchEnd(pattern, text) !== undefined;

const decodeSegment = (latin1: string) =>
  Buffer.from(
    latin1.replace(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    'latin1',
  ).toString();

/** The text on each side of `bytes[start..end]`, within its line. */
export function readContext(bytes: Buffer, start: number, end: number): { before: string; after: string } {
  const before = bytes.toString('latin1', Math.max(0, start - CONTEXT_LENGTH), start);
  const after = bytes.toString('latin1', end, end + CONTEXT_LENGTH);
  const lineEnd = after.search(/[\r\n]/);
  return {
    before: before.slice(Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1),
    after: lineEnd < 0 ? after : after.slice(0, lineEnd),
  };
}

const CODE_END = /(?<=[}>)\]%*]|\$)/y;
const TAG_END = /(?<=<\w[^<>%?]*>)/y;
const PATH_SCHEME = 'pathname:';
const PORT_PREFIX = /(?<=((?:https?:)?\/\/[\w.-]+:))/iy;

/** The path of which `bytes[start..end]`, a spelling of `name`, is one segment. */
export function readPathToken(bytes: Buffer, start: number, end: number, name: string): PathToken {
  const context = readContext(bytes, start, end);
  let leading = matchEnd(LEADING_SEGMENTS, context.before)!;
  // A final dot ends a sentence.
  const trailing = TRAILING_SEGMENTS.exec(context.after)![0].replace(/(?<=\w)\.$/, '');
  let before = context.before.slice(0, context.before.length - leading.length);
  const hasPathScheme = before.endsWith(PATH_SCHEME) && leading.startsWith('//');
  if (hasPathScheme) [before, leading] = [before.slice(0, -PATH_SCHEME.length), leading.slice('//'.length)];
  let segments = leading.split(SEPARATORS).slice(0, -1);
  let origin: string | undefined;

  const portPrefix = /^\d+$/.test(segments[0] ?? '') ? matchEnd(PORT_PREFIX, before) : undefined;
  const hasHost = segments.length > 2 && segments[0] === '' && segments[1] === '' && endsWith(ORIGIN_END, before);
  if (portPrefix !== undefined || hasHost) {
    const hostIndex = hasHost ? 2 : 0;
    const host = (portPrefix?.replace(/^.*\/\//, '') ?? '') + segments[hostIndex]!;
    const pathIndex = leading.indexOf(segments[hostIndex]!) + segments[hostIndex]!.length;
    origin = `https://${host}`;
    before += leading.slice(0, pathIndex);
    leading = leading.slice(pathIndex);
    segments = ['', ...segments.slice(hostIndex + 1)];
  }

  const followsCode = endsWith(CODE_END, before) && !endsWith(TAG_END, before);
  const hasAlias = /^[@~]$/.test(segments[0] ?? '');
  const hasLeadingSlash = segments[0] === '';
  if (hasAlias || hasLeadingSlash) segments.shift();
  let form: PathToken['form'] = hasLeadingSlash ? 'rootRelative' : 'relative';
  if (origin) form = 'absolute';
  else if (hasAlias || followsCode) form = 'computed';
  return {
    start: start - leading.length,
    end: end + trailing.length,
    segments: [...segments.map(decodeSegment), name, ...trailing.split(SEPARATORS).slice(1).map(decodeSegment)],
    nameIndex: segments.length,
    form,
    origin,
    hasPathScheme,
    before,
    after: context.after.slice(trailing.length),
  };
}
