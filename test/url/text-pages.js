// Generated pages. They have few words, so that words repeat and context matters.
import * as fc from 'fast-check';

const WORDS = ['a', 'b', 'the', 'The', 'cat', 'cats', 'café', 'caf&eacute;', 'ß', 'ss', '1', '25', '日本', '語', '😀'];
const MARKS = ['.', ',', '-', ':', '&amp;', '&lt;', '’', '_', '&shy;'];
const SPACES = [' ', ' ', ' ', ' ', '  ', '\n', '\r\n', '\t', '&nbsp;'];
const EMPTY = ['<br>', '<img>', '<wbr>', '<!-- c -->', '<script>0</script>', '<input type=checkbox>'];
const INLINES = [
  'b',
  'i',
  'span',
  'span hidden',
  'span style="display:inline-block"',
  'span style="white-space:pre-line"',
];
const BLOCKS = ['div', 'div', 'section', 'pre', 'blockquote', 'div style="display:none"'];

const pick = (items) => fc.constantFrom(...items);
const join = (pieces) => pieces.join('');
const spaced = fc.tuple(pick(WORDS), pick(SPACES)).map(join);
const leaf = fc.oneof(spaced, spaced, spaced, pick(WORDS), pick(MARKS), pick(SPACES), pick(EMPTY));

function markup(depth) {
  if (depth === 0) return fc.array(leaf, { maxLength: 5 }).map(join);
  const element = fc
    .tuple(pick([...INLINES, ...BLOCKS]), markup(depth - 1))
    .map(([tag, content]) => `<${tag}>${String(content)}</${tag.split(' ')[0]}>`);
  return fc.array(fc.oneof(leaf, leaf, element), { minLength: depth * 3, maxLength: depth * 6 }).map(join);
}

export const pages = markup(2).map((body) => `<!doctype html><body>${body}`);

/** Two offsets in a text, as fractions of its length. */
export const textRanges = fc
  .tuple(fc.nat(1000), fc.nat(1000))
  .map((ends) => ends.toSorted((a, b) => a - b).map((end) => end / 1000));
