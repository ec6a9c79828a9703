// The quick fix for a directive whose text holds a `-`, `,` or `&` that was not encoded.
import type { RenderedText } from './rendered-text.ts';
import { matchTerms } from './match.ts';
import { parseTerms, TEXT_KEY } from './terms.ts';

/** Each reading costs a search of the page. */
const MAX_INTERPRETATION_COUNT = 200;
const NEXT_TEXT_ITEM = /&(?=text=)/;
const NOT_ENCODED = /[-,&]|%(?![\da-f]{2})/gi;

/** The whole directive with each failing item encoded so that it matches, or undefined if none could be. */
export function repairDirective(page: RenderedText, directive: string): string | undefined {
  const repaired = directive
    .split(NEXT_TEXT_ITEM)
    .map((item) => (item.startsWith(TEXT_KEY) ? TEXT_KEY + repairValue(page, item.slice(TEXT_KEY.length)) : item))
    .join('&');
  return repaired === directive ? undefined : repaired;
}

function repairValue(page: RenderedText, value: string): string {
  const matches = (interpretation: string) => {
    const terms = parseTerms(interpretation);
    return terms !== undefined && matchTerms(page, terms) !== undefined;
  };
  // What follows an `&` is the rest of the text, or else some other kind of directive.
  const head = value.split('&', 1)[0]!;
  if (matches(head)) return value;
  for (const text of new Set([value, head])) {
    const interpretation = listInterpretations(text).take(MAX_INTERPRETATION_COUNT).find(matches);
    if (interpretation) return interpretation + value.slice(text.length);
  }
  return value;
}

/** Each way to take some commas as syntax and the rest as text. Context comes first: `-,` is seldom prose. */
function* listInterpretations(value: string): Generator<string> {
  const findIndices = (pattern: RegExp, text: string) => Array.from(text.matchAll(pattern), ({ index }) => index);
  for (const prefixEnd of [...findIndices(/-,/g, value), undefined]) {
    const prefix = prefixEnd === undefined ? '' : `${encode(value.slice(0, prefixEnd))}-,`;
    const rest = prefixEnd === undefined ? value : value.slice(prefixEnd + 2);
    for (const suffixStart of [...findIndices(/,-/g, rest).reverse(), undefined]) {
      const suffix = suffixStart === undefined ? '' : `,-${encode(rest.slice(suffixStart + 2))}`;
      const passage = rest.slice(0, suffixStart);
      yield prefix + encode(passage) + suffix;
      for (const comma of findIndices(/,/g, passage)) {
        yield `${prefix}${encode(passage.slice(0, comma))},${encode(passage.slice(comma + 1))}${suffix}`;
      }
    }
  }
}

function encode(term: string): string {
  return term.replace(NOT_ENCODED, (character) => (character === '-' ? '%2D' : encodeURIComponent(character)));
}
