// Searches that read four bytes at a time.

const LOW_BITS = 0x01010101;
const SEVEN_BITS = 0x7f7f7f7f;

export const createDataView = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Four ASCII characters as the word that holds them. */
export const packWord = (text: string): number => Buffer.from(text).readInt32LE();

/** The offset of the first of three ASCII bytes from `at` on, or `end`. */
export function findAnyByte(view: DataView, at: number, end: number, a: number, b: number, c: number): number {
  const fourA = Math.imul(a, LOW_BITS);
  const fourB = Math.imul(b, LOW_BITS);
  const fourC = Math.imul(c, LOW_BITS);
  for (; at + 4 <= end; at += 4) {
    const word = view.getInt32(at, true);
    // A byte that is not ASCII becomes 0x7f. Subtracting 1 then sets the top bit of each byte that was a match.
    const ascii = (word | Math.imul((word >>> 7) & LOW_BITS, 0x7f)) & SEVEN_BITS;
    const hits =
      (((ascii ^ fourA) - LOW_BITS) | ((ascii ^ fourB) - LOW_BITS) | ((ascii ^ fourC) - LOW_BITS)) & ~SEVEN_BITS;
    if (hits !== 0) return at + ((31 - Math.clz32((hits >>> 7) & -(hits >>> 7))) >> 3);
  }
  for (; at < end; at++) {
    const byte = view.getUint8(at);
    if (byte === a || byte === b || byte === c) break;
  }
  return at;
}
