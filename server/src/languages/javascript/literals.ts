// The string literals of a script, as ranges of link text.
import { BACKTICK, DOUBLE_QUOTE } from '../../text/ascii.ts';
import { LAYER } from '../../text/escapes.ts';

/** The content of a literal, without its quotes. */
export interface Literal {
  start: number;
  end: number;
  layer: number;
}

/** The content of the literal that spans `start` to `end` in `bytes`, quotes included. */
export function getLiteralContent(bytes: Buffer, start: number, end: number): Literal {
  const quote = bytes[start];
  const quotedLayer = quote === DOUBLE_QUOTE ? LAYER.scriptDoubleQuoted : LAYER.scriptSingleQuoted;
  return { start: start + 1, end: end - 1, layer: quote === BACKTICK ? LAYER.scriptTemplate : quotedLayer };
}
