// A hover's Markdown. Users' text enters it only through `formatCode` and `formatText`, so it stays text.
import { escapeControlCharacters, truncateText } from '../../url/display.ts';

const MAX_CODE_LENGTH = 160;
const MAX_TEXT_LENGTH = 120;

export function formatCode(value: string, length = MAX_CODE_LENGTH): string {
  const content = escapeControlCharacters(truncateText(value, length));
  const longestRun = Math.max(0, ...(content.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 || content === '' ? ' ' : '';
  return fence + padding + content + padding + fence;
}

export const formatText = (value: string, length = MAX_TEXT_LENGTH): string =>
  escapeControlCharacters(truncateText(value.replace(/\s+/g, ' '), length)).replace(/[!-/:-@[-`{-~]/g, '\\$&');

export type Line = string | false | undefined;

export const joinParts = (parts: Line[], separator = ' · '): string => parts.filter(Boolean).join(separator);

/** Groups of lines, a paragraph each. Empty parts are left out. */
export function joinParagraphs(groups: Line[][]): string {
  const blocks = groups.map((lines) => joinParts(lines, '  \n'));
  return joinParts(blocks, '\n\n');
}

export const formatField = (label: string, value: Line): Line => value && `**${label}** ${value}`;

/** All the Markdown that a hover uses: an escape, a code span, an image, bold, and a line break. */
const MARKUP = /\\(.)|(`+)( ?)(.*?)\3\2(?!`)|(?: {2}\n)?!\[\]\(.*\)|\*\*| +$/gm;

export const toPlainText = (hover: string): string =>
  hover.replace(MARKUP, (_, escaped?: string, _fence?, _padding?, code?: string) => escaped ?? code ?? '');
