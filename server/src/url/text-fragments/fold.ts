// Chromium compares text with ICU at primary strength. Folding returns strings that are equal just when ICU says so,
// and that a plain substring search can then compare.
import { BREAK } from './rendered-text.ts';

export interface FoldedText {
  text: string;
  /** For each unit of `text`, and for its end, where the cluster that it came from starts in the original. */
  origins: Uint32Array;
}

// Chromium folds quotes itself, before it asks ICU, and takes no half-width mark for a voicing mark.
const EXCEPTIONS = new Map([
  [BREAK, BREAK],
  ...Array.from('‘’׳', (quote) => [quote, "'"] as const),
  ...Array.from('“”״', (quote) => [quote, '"'] as const),
  ...Array.from('\uFF9E\uFF9F', (mark) => [mark, ''] as const),
]);
const FIRST_MARK = 0x300;
// Normalizing is quadratic in a run of marks; 30 is the limit of Unicode's stream-safe format.
const CLUSTER = /\0|[^]\p{M}{0,30}/uy;
const KANA = /^[\u3099-\u309A\u3041-\u3096\u30A1-\u30FA\uFF66-\uFF6F\uFF71-\uFF9D]$/;
const KATAKANA = /[\u30A1-\u30F6]/g;
const KATAKANA_TO_HIRAGANA = -0x60;
const IDEOGRAPH = /\p{Unified_Ideograph}/u;
const LETTERS = Array.from('abcdefghijklmnopqrstuvwxyz');

const folds = new Map<string, string>(EXCEPTIONS);
let collation: { compare: (a: string, b: string) => number; sorted: string[] } | undefined;

export function foldText(original: string): FoldedText {
  const pieces: string[] = [];
  const origins: number[] = [];
  for (let index = 0; index < original.length;) {
    const cluster = getGraphemeAt(original, index);
    const folded =
      cluster.length === 1 ? foldCharacter(cluster) : Array.from(cluster.normalize(), foldCharacter).join('');
    pieces.push(folded);
    for (let unit = 0; unit < folded.length; unit++) origins.push(index);
    index += cluster.length;
  }
  origins.push(original.length);
  return { text: pieces.join(''), origins: new Uint32Array(origins) };
}

/** A character with the marks that follow it. */
export function getGraphemeAt(text: string, index: number): string {
  if (text.charCodeAt(index + 1) < FIRST_MARK) return text[index]!;
  CLUSTER.lastIndex = index;
  return CLUSTER.exec(text)![0];
}

function foldCharacter(character: string): string {
  let folded = folds.get(character);
  if (folded === undefined) folds.set(character, (folded = computeFold(character)));
  return folded;
}

function computeFold(character: string): string {
  if (character >= ' ' && character <= '~') return character.toLowerCase();
  const decomposed = character.normalize('NFKD');
  if (IDEOGRAPH.test(character)) return decomposed;
  // Chromium tells small and voiced kana from plain ones, which ICU does not.
  if (KANA.test(character)) {
    return decomposed.replace(KATAKANA, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
  }
  const { compare, sorted } = (collation ??= createCollation());
  if (decomposed !== character) {
    const folded = Array.from(decomposed, foldCharacter).join('');
    if (compare(folded, character) === 0) return folded;
  }

  // The first character seen of each class stands for the class.
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    const order = compare(sorted[middle]!, character);
    if (order === 0) return sorted[middle]!;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  sorted.splice(low, 0, character);
  return character;
}

/** Starts with the empty string for what ICU ignores, with ASCII, and with pairs of letters for such as `æ` and `ß`. */
function createCollation(): NonNullable<typeof collation> {
  const collator = new Intl.Collator('en', { usage: 'search', sensitivity: 'base' });
  const compare = (a: string, b: string) => collator.compare(a, b);
  const ascii = Array.from({ length: 0x7f - 0x20 }, (_, index) => String.fromCharCode(0x20 + index).toLowerCase());
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return { compare, sorted: [...new Set(['', ...ascii, ...pairs])].sort(compare) };
}
