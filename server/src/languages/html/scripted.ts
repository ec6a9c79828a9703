// What a page's scripts may add to it. Used only for a fragment that matches no id.
import type { MarkupSyntax } from '../language.ts';
import type { Scan } from '../scan.ts';
import { LAYER, unescapeText } from '../../text/escapes.ts';
import { createFullTokenizer } from './elements.ts';

const QUOTED_NAME = /["'`#=]([\p{L}\d_][\p{L}\d_:.-]*)/gu;
const WORD = /^\p{L}+$/u;
const ID_ASSIGNMENT = /\bid(?:["']?\s*[=:,]\s*)?\\?$/;
const HEADING_START = /<h[1-6][\s/>]/gi;
const HEADING_NAME = /^h[1-6]$/;
const MOUNT_POINT = /^(?:div|main|section|article|body|\w+-[\w-]+)$/;
/** Room for "Loading…", and for a heading above the mount point. */
const MAX_SHELL_TEXT_LENGTH = 40;

/**
 * Returns the names that follow a quote, `#` or `=` in `code`. If `isMinified`, a single word counts only as the value of
 * an `id`, because a library contains most common words.
 */
export function findScriptNames(code: string, isMinified: boolean): Set<string> {
  const matches = code
    .matchAll(QUOTED_NAME)
    .filter(
      ({ 1: name, index }) =>
        !isMinified || !WORD.test(name!) || ID_ASSIGNMENT.test(code.slice(Math.max(0, index - 8), index)),
    );
  return new Set(matches.map((match) => match[1]!));
}

/** Returns the text of each heading that has no id. It tokenizes only the headings, because a page may be large. */
export function listUnnamedHeadings(bytes: Buffer, markup: MarkupSyntax): string[] {
  const headings: string[] = [];
  let end = 0;
  for (const { index } of bytes.toString('latin1').matchAll(HEADING_START)) {
    if (index < end) continue;
    const tag = createFullTokenizer(bytes, markup, index);
    const hasId = tag.next() !== 'startTag' || tag.findAttribute('id') >= 0;
    end = tag.end;
    if (hasId) continue;
    let text = '';
    for (let token = tag.next(); token !== 'end'; token = tag.next()) {
      text += bytes.toString('latin1', end, tag.start);
      if ((token === 'startTag' || token === 'endTag') && HEADING_NAME.test(tag.element.name)) break;
      end = token === 'startTag' ? tag.textEnd : tag.end;
    }
    end = tag.start;
    headings.push(unescapeText(text, LAYER.doubleQuoted));
  }
  return headings;
}

export function getInlineScriptCode(bytes: Buffer, { extras }: Scan): string {
  const offsets = extras?.scripts ?? [];
  let code = '';
  for (let at = 0; at < offsets.length; at += 2) code += `${bytes.toString('utf8', offsets[at], offsets[at + 1])}\n`;
  return code;
}

/** Whether a page is a shell: next to no text beside its links, and an empty element for a script to fill. */
export function isShell(bytes: Buffer, markup: MarkupSyntax): boolean {
  const tag = createFullTokenizer(bytes, markup, 0);
  let textLength = 0;
  let textStart = 0;
  let previous = '';
  let hasMountPoint = false;
  let hasContent = false;
  for (let token = tag.next(); token !== 'end' && textLength <= MAX_SHELL_TEXT_LENGTH; token = tag.next()) {
    const text = bytes.toString('latin1', textStart, tag.start).trim();
    if (previous !== 'a' && previous !== 'noscript') textLength += text.length;
    const name = token === 'startTag' || token === 'endTag' ? tag.getTagName() : '';
    hasMountPoint ||= token === 'endTag' && name === previous && MOUNT_POINT.test(name) && /^$|^loading/i.test(text);
    hasContent ||=
      token === 'startTag' && !/^(?:html|head|body|meta|link|base|title|style|script|noscript)$/.test(name);
    if (token !== 'comment') previous = token === 'startTag' ? name : '';
    textStart = token === 'startTag' ? tag.textEnd : tag.end;
  }
  return textLength <= MAX_SHELL_TEXT_LENGTH && (hasMountPoint || !hasContent);
}
