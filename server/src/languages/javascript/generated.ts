// Recognizes the scripts that are only searched for mentions: large, minified, generated and vendored ones.
import { CARRIAGE_RETURN, LINE_FEED } from '../../text/ascii.ts';

export const MAX_SCRIPT_SIZE = 1024 * 1024;
export const MAX_LINE_LENGTH = 32 * 1024;
/** Applies to JavaScript only, as no minifier writes JSX or TypeScript. */
const MAX_MEAN_LINE_LENGTH = 500;

const HEADER_LENGTH = 512;
const FOOTER_LENGTH = 256;
const GENERATED_HEADER =
  /^\s*(?:\/\/|\/?\*+)(?:.*(?:@generated\b|\bdo not edit\b)|\W*(?:(?:this )?\w+ (?:is|was|has been) )?auto(?:-?|matically )generated\b)/im;
/** A library's distribution keeps its licence comment, with a version. */
const LIBRARY_HEADER = /^\s*\/\*(?:!|\*\s*\*?\s*@license)[^]*?\bv?\d+\.\d+\.\d/;
const SOURCE_MAP_FOOTER = /^\/\/# sourceMappingURL=/m;

/** Whether `source` is past the limits of size or line length. `mayBeMinified` adds the limit on the mean line. */
export function exceedsScriptLimits(source: Buffer, mayBeMinified: boolean): boolean {
  const { length } = source;
  if (length > MAX_SCRIPT_SIZE) return true;
  if (length <= (mayBeMinified ? MAX_MEAN_LINE_LENGTH : MAX_LINE_LENGTH)) return false;
  const lineBreak = source.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
  let lineCount = 0;
  for (let start = 0; start < length; lineCount++) {
    const end = source.indexOf(lineBreak, start) + 1 || length;
    if (end - start > MAX_LINE_LENGTH) return true;
    start = end;
  }
  return mayBeMinified && length > lineCount * MAX_MEAN_LINE_LENGTH;
}

/** Whether the comments at the start or the end of `source` say that a tool wrote it. */
export function isGeneratedScript(source: Buffer, mayBeVendored: boolean): boolean {
  const header = source.toString('latin1', 0, HEADER_LENGTH);
  if (GENERATED_HEADER.test(header)) return true;
  const footer = source.toString('latin1', Math.max(0, source.length - FOOTER_LENGTH));
  return mayBeVendored && (LIBRARY_HEADER.test(header) || SOURCE_MAP_FOOTER.test(footer));
}
