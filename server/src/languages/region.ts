import { identity, unescapeBinary, withLayer } from '../text/escapes.ts';
import type { Dialect } from './language.ts';

/** A source, or a range of one with its escapes decoded: a `style` attribute, a `srcdoc`, the HTML in a feed. */
export class Region {
  readonly bytes: Buffer;
  readonly dialect: Dialect;
  readonly layers: number;
  /** The `LINK_BITS` flags of every link in the region. */
  readonly flags: number;
  readonly toSource: (offset: number) => number;

  constructor(bytes: Buffer, dialect: Dialect, layers = 0, flags = 0, toSource = identity) {
    this.bytes = bytes;
    this.dialect = dialect;
    this.layers = layers;
    this.flags = flags;
    this.toSource = toSource;
  }

  getBinary(start = 0, end = this.bytes.length): string {
    return this.bytes.toString('latin1', start, end);
  }

  createInner(start: number, end: number, layer: number, flags = 0): Region {
    const { binary, toRaw } = unescapeBinary(layer === 0 ? '' : this.getBinary(start, end), layer);
    const bytes = toRaw === identity ? this.bytes.subarray(start, end) : Buffer.from(binary, 'latin1');
    return new Region(bytes, this.dialect, withLayer(this.layers, layer), this.flags | flags, (offset) =>
      this.toSource(start + toRaw(offset)),
    );
  }
}
