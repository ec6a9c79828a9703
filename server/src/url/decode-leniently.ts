const ESCAPES = /(?:%[\da-f]{2})+/gi;
const ASCII_ESCAPES = /^(?:%[0-7].)+$/;

/** Decodes escapes as UTF-8. Unlike `decodeURIComponent` it never throws: an invalid escape stays, bad bytes become U+FFFD. */
export function decodeLeniently(text: string): string {
  return text.replace(ESCAPES, (escapes) =>
    ASCII_ESCAPES.test(escapes)
      ? decodeURIComponent(escapes)
      : Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
}
