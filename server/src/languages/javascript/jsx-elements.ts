// Finds the start tags of JSX elements, with their attributes, in a token list.
import type { Token } from './tokenize.ts';

export interface JsxAttribute {
  /** In lower case. */
  name: string;
  /** `string`: the range is inside the quotes. `expression`: it is inside the braces. */
  valueType: 'none' | 'string' | 'expression';
  start: number;
  end: number;
}

export interface JsxElement {
  name: string;
  start: number;
  /** The end of the start tag, or of its last attribute if it has no `>`. */
  end: number;
  attributes: JsxAttribute[];
}

/** Whether `token` continues the name that `previous` is part of, as in `motion.img` and `xlink:href`. */
const continuesName = (previous: Token, token: Token): boolean =>
  previous.value === '.' || previous.value === ':' || token.value === '.' || token.value === ':';

/** Finds the elements in `tokens`, in the order of their `<`. */
export function findJsxElements(tokens: Token[]): JsxElement[] {
  const elements: JsxElement[] = [];
  // A tag in an attribute's expression opens before the outer tag ends.
  const openTags: JsxElement[] = [];
  const openBraces: { start: number; attribute: JsxAttribute | undefined }[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    const { type, value, start } = token;
    if (type !== 'JSXPunctuator' && type !== 'JSXIdentifier' && type !== 'JSXString') continue;
    if (value === '<') {
      const element = { name: '', start, end: start + 1, attributes: [] };
      openTags.push(element);
      if (tokens[index + 1]?.type === 'JSXIdentifier') elements.push(element);
      continue;
    }
    const tag = openTags.at(-1);
    const previous = tokens[index - 1]!;
    const attribute = tag?.attributes.at(-1);
    const assigned = previous.value === '=' ? attribute : undefined;
    if (value === '{') openBraces.push({ start: start + 1, attribute: assigned });
    else if (value === '}') {
      const brace = openBraces.pop();
      if (brace?.attribute) Object.assign(brace.attribute, { valueType: 'expression', start: brace.start, end: start });
    } else if (tag !== undefined) {
      tag.end = start + value.length;
      if (value === '>') openTags.pop();
      else if (type === 'JSXString') {
        if (assigned) Object.assign(assigned, { valueType: 'string', start: start + 1, end: tag.end - 1 });
      } else if (previous.value === '<' || (continuesName(previous, token) && !attribute)) tag.name += value;
      else if (continuesName(previous, token)) attribute!.name += value.toLowerCase();
      else if (type === 'JSXIdentifier') {
        tag.attributes.push({ name: value.toLowerCase(), valueType: 'none', start: tag.end, end: tag.end });
      }
    }
  }
  return elements;
}
