// A redirect, a rewrite or a route to server code, in the form that is common to all providers.
import type { File } from '../fs/tree.ts';
import type { Span } from '../text/span.ts';
import { encodeName } from '../url/path.ts';
import type { PathPattern, PatternMatch } from './patterns/path-pattern.ts';

export const REWRITE_STATUS = 200;

export interface RedirectRule {
  pattern: PathPattern;
  /** Set if the rule applies to one origin only. */
  origin?: string | undefined;
  /** A URL that may hold `:name`, `$name` and `$1`. `undefined` if server code answers. */
  destination: string | undefined;
  status: number;
  /** It applies even where a file exists. */
  isForced: boolean;
  /** It depends on more than the path, or it was not fully understood. */
  isConditional: boolean;
  /** If no file is at the destination of this rewrite, the later rules are tried on the destination. */
  continuesOnMiss?: boolean;
  file: File;
  /** Where the source pattern and the destination are written, in UTF-8 bytes of `file`, without quotes. */
  sourceSpan?: Span | undefined;
  destinationSpan?: Span | undefined;
}

export const isRedirectStatus = (status: number): boolean => status >= 300 && status < 400;

/** A rule by which the code in `file` answers the paths of `pattern` that have no file. */
export const createServerRule = (pattern: PathPattern, file: File): RedirectRule => ({
  pattern,
  destination: undefined,
  status: REWRITE_STATUS,
  isForced: false,
  isConditional: false,
  file,
});

/** A port number is no placeholder. */
const PLACEHOLDER = /(?<!^\w+:\/\/[^/]*(?=:\d)):(\w+)(?:[*+]|\?(?=\/|$))?|\$\{?(\w+)\}?/g;

/** Returns the offset of the first placeholder in the destination of `rule`, or -1 if it is literal. */
export function findPlaceholder({ pattern, destination = '', isConditional }: RedirectRule): number {
  return 'paths' in pattern && !isConditional ? destination.indexOf('$0') : destination.search(PLACEHOLDER);
}

/** Fills in the placeholders of `rule.destination`. `isComplete` is false if one has no value in `match`. */
export function expandDestination(rule: RedirectRule, { groups }: PatternMatch): { url: string; isComplete: boolean } {
  const groupNames = 'regex' in rule.pattern ? rule.pattern.groupNames : [];
  let isComplete = true;
  const url = rule.destination!.replace(PLACEHOLDER, (text, colonName?: string, dollarName?: string) => {
    const name = colonName ?? dollarName!;
    const groupIndex = /^\d+$/.test(name) ? Number(name) : groupNames.indexOf(name) + 1 || Infinity;
    if (groupIndex < groups.length) return (groups[groupIndex] ?? '').split('/').map(encodeName).join('/');
    isComplete = false;
    return text;
  });
  return { url, isComplete };
}
