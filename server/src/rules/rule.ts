import type { Code, Level } from '../../../shared/problems.ts';
import type { Span } from '../text/span.ts';
import type { Edit } from '../text/splice.ts';
import { truncateText } from '../url/display.ts';
import { formatResolvedUrl, type LinkCheck } from '../resolver/check-link.ts';
import type { Link } from '../resolver/link.ts';
import type { SourceDocument } from '../resolver/source-document.ts';

export interface Setting {
  /** -1 appends to a list. */
  keys: (string | number)[];
  value: unknown;
}

export interface Fix {
  title: string;
  /** The link's new text. */
  text?: string;
  /** Other edits to the problem's own file. */
  edits?: Edit[];
  /** The path of a file to create. */
  create?: string;
  /** A setting to store. */
  setting?: Setting;
  /** The fix is unambiguous, so "fix all" applies it. */
  isCertain?: boolean;
}

export interface RuleMetadata {
  code: Code;
  /** A noun phrase, shown as the title of an alert in code scanning. */
  title: string;
  defaultLevel: Level;
}

/** A rule about one link. */
export interface LinkRule extends RuleMetadata {
  /** A `link` rule is applied to every link; a `broken` rule only to a link whose verdict has its code. */
  kind: 'link' | 'broken';
  /** Returns the message, or `undefined` if the link does not have this problem. */
  check(linkCheck: LinkCheck): string | undefined;
  fixes?(linkCheck: LinkCheck): Fix[];
}

interface DocumentFinding extends Span {
  message: string;
  fixes?: () => Fix[];
  link?: Link;
}

/** A rule about a whole document. */
export interface DocumentRule extends RuleMetadata {
  kind: 'document';
  check(document: SourceDocument): DocumentFinding[];
}

export type Rule = LinkRule | DocumentRule;

export interface Problem extends Span {
  code: Code;
  level: Level;
  message: string;
  linkCheck: LinkCheck | undefined;
  fixes: () => Fix[];
}

const MAX_QUOTE_LENGTH = 200;

export const quoteText = (text: string): string => `"${truncateText(text, MAX_QUOTE_LENGTH)}"`;

/** What a link resolved to, for a message: its URL, or the file that a tool would look for. */
export function formatDestination(linkCheck: LinkCheck): string {
  const { link, resolution } = linkCheck;
  const { mount, path, lookupKind } = resolution;
  if (lookupKind === 'url' || !mount || !path) {
    return truncateText(formatResolvedUrl(linkCheck) ?? link.displayText, MAX_QUOTE_LENGTH);
  }
  const root = link.document.workspace.sites.getWorkspaceRoot(link.document.file.parent);
  const names = root.contains(mount.directory) ? root.getSegmentsTo(mount.directory) : [];
  for (const name of path) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else names.push(name);
  }
  return truncateText(names.join('/'), MAX_QUOTE_LENGTH);
}

/** Returns the fix that replaces the link with `text`, or none if `text` is `undefined` or unchanged. */
export function createRewriteFix(link: Link, text: string | undefined, title?: string, isCertain = false): Fix[] {
  if (text === undefined || text === link.text) return [];
  return [{ title: title ?? `Change to ${quoteText(text)}`, text, isCertain }];
}
