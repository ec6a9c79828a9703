// The helpers that render a whole tag, or that stand in template code outside any URL attribute.
import { LAYER } from '../../text/escapes.ts';
import { ROOT_HELPER } from '../records.ts';
import type { Region } from '../region.ts';
import type { ScanBuilder } from '../scan.ts';
import { getCompiledHelpers } from './helpers.ts';

const COMMENT = /^(?:<%(?:-?\s*#|!--|--|%)|\{\{~?!|\{#|\{%-?\s*(?:#|comment\b|doc\b|raw\b|highlight\b))/;
/** A line of Ruby, or of a `{% liquid %}` tag, that is commented out. */
const COMMENT_LINE = /^[ \t]*#(?!\{).*/gm;
const MAX_CODE_LENGTH = 16 * 1024;

/** Adds a link for each helper with a literal path in the template code from `start` to `end`. */
export function readHelperCalls(region: Region, sink: ScanBuilder, start: number, end: number): void {
  const code = end - start > MAX_CODE_LENGTH ? '' : region.getBinary(start, end);
  const helpers = getCompiledHelpers();
  if (!helpers.anyKeyword.test(code) || COMMENT.test(code)) return;
  const activeCode = code.replace(COMMENT_LINE, (line) => ' '.repeat(line.length));
  const calls = helpers.calls.flatMap(({ opener, regex, role, writing }) =>
    opener.test(code)
      ? Array.from(activeCode.matchAll(regex), ({ indices }) => ({ range: indices![1]!, role, writing }))
      : [],
  );
  for (const { range, role, writing } of calls.sort((a, b) => a.range[0] - b.range[0])) {
    // A path that starts with `/` bypasses an asset pipeline.
    const isRootRelative = code.startsWith('<%') && code[range[0]] === '/';
    sink.addLink(
      region,
      role,
      start + range[0],
      start + range[1],
      LAYER.verbatim,
      isRootRelative ? ROOT_HELPER : writing,
    );
  }
}
