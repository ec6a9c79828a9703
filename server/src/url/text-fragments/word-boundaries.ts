// Word boundaries in rendered text, as Chromium sees them.
import { BREAK, type RenderedText } from './rendered-text.ts';

/** How far to look each way. It bounds the work in text that has no spaces. */
const MAX_CONTEXT_LENGTH = 48;
// The two commonest cases need no segmenter, which is slow.
const INSIDE_WORD = /^[\d\p{Ll}\p{Lu}]{2}$/u;
const BESIDE_SPACE = /^(?: [!-~\p{Ll}\p{Lu}]|\S )$/u;
// Chromium's rules differ from Unicode's: `a.b` and `a:b` are two words though `1.5` is one, and a soft hyphen ends a
// word. Each is swapped for a character that Unicode treats that way.
const SUBSTITUTES: Record<string, string> = { '.': ',', '．': ',', ':': '!', '：': '!', '\u00AD': '!' };
const TAILORED = new RegExp(`[${Object.keys(SUBSTITUTES).join('')}]`, 'g');

let segmenter: Intl.Segmenter | undefined;
/** By offset: 1 for a boundary, -1 for none, 0 where nobody has asked yet. */
const boundaryCache = new WeakMap<RenderedText, Int8Array>();

export function isWordBoundary(page: RenderedText, index: number): boolean {
  if (index <= 0 || index >= page.text.length) return true;
  let known = boundaryCache.get(page);
  if (!known) boundaryCache.set(page, (known = new Int8Array(page.text.length)));
  return (known[index] ||= separatesWords(page.text, index) ? 1 : -1) > 0;
}

function separatesWords(text: string, index: number): boolean {
  const pair = text.slice(index - 1, index + 1);
  if (pair.includes(BREAK) || BESIDE_SPACE.test(pair)) return true;
  if (INSIDE_WORD.test(pair)) return false;

  const isEdge = (at: number) => text[at] === undefined || text[at] === ' ' || text[at] === BREAK;
  let start = index - 1;
  while (start > index - MAX_CONTEXT_LENGTH && !isEdge(start - 1)) start--;
  let end = index + 1;
  while (end < index + MAX_CONTEXT_LENGTH && !isEdge(end)) end++;
  const around = text.slice(start, end).replace(TAILORED, (character) => SUBSTITUTES[character]!);
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return segmenter.segment(around).containing(index - start)?.index === index - start;
}

export function isBlank(unit: string | undefined): boolean {
  return unit === BREAK || unit?.trim() === '';
}

/** Moves over white space and the breaks between blocks. */
export function skipBlanks(text: string, index: number): number {
  while (isBlank(text[index])) index++;
  return index;
}

export function skipBlanksBack(text: string, index: number): number {
  while (isBlank(text[index - 1])) index--;
  return index;
}
