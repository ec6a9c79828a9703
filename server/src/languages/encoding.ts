// Between a file's own bytes and the UTF-8 that everything else reads.
import sniffEncoding from 'html-encoding-sniffer';
import { loadEncodings } from '../libraries.ts';
import type { Language } from './language.ts';
import { applyEdits, type Edit } from '../text/splice.ts';

/** Browsers honour a `<meta charset>` anywhere in the head, not only in the standard's first 1024 bytes. */
const PRESCAN_BYTES = 4096;
const CHARSET_RULE = /^@charset "(?!utf-16)([\w:.-]+)";/i;

/** Returns the Encoding Standard's name of the encoding that the BOM or the declaration in `raw` gives, else UTF-8. */
export function detectEncoding(raw: Buffer, language: Language | undefined): string {
  if (language?.markup?.xml) return sniffEncoding(raw, { xml: true });
  if (language?.markup) return sniffEncoding(raw, { defaultEncoding: 'UTF-8', maxPrescanBytes: PRESCAN_BYTES });
  const transportLayerEncodingLabel = CHARSET_RULE.exec(raw.toString('latin1', 0, 64))?.[1];
  return sniffEncoding(raw, { xml: true, transportLayerEncodingLabel });
}

const getUtf8BomLength = (raw: Buffer) =>
  raw.length >= 3 && raw[0] === 0xef && raw[1] === 0xbb && raw[2] === 0xbf ? 3 : 0;

/** A UTF-8 file is returned as it is, less its byte order mark. */
export function toUtf8(raw: Buffer, language: Language | undefined): Buffer {
  const encoding = detectEncoding(raw, language);
  if (encoding !== 'UTF-8') return Buffer.from(loadEncodings().legacyHookDecode(raw, encoding));
  return getUtf8BomLength(raw) === 0 ? raw : raw.subarray(3);
}

/** Applies ordered edits, whose offsets count in `toUtf8(raw)`, to `raw`. Every other byte stays. */
export function spliceBytes(raw: Buffer, language: Language | undefined, edits: Edit[]): Buffer {
  const encoding = detectEncoding(raw, language);
  const toRaw =
    encoding === 'UTF-8' ? (offset: number) => offset + getUtf8BomLength(raw) : createOffsetMapper(raw, encoding);
  const texts = edits.map(({ text }) => encodeText(text, encoding));
  const textEncoding = encoding === 'UTF-8' ? 'utf8' : 'latin1';
  const result = Buffer.allocUnsafe(texts.reduce((size, text) => size + 3 * text.length, raw.length));
  let read = 0;
  let written = 0;
  edits.forEach(({ start, end }, index) => {
    written += raw.copy(result, written, read, toRaw(start));
    written += result.write(texts[index]!, written, textEncoding);
    read = toRaw(end);
  });
  const spliced = result.subarray(0, written + raw.copy(result, written, read));
  // In this encoding an edit may land among two-byte characters, where ASCII reads as others.
  if (encoding === 'ISO-2022-JP') {
    const asWritten = edits.map((edit, index) => ({ ...edit, text: texts[index]! }));
    if (toUtf8(spliced, language).toString() !== applyEdits(toUtf8(raw, language), asWritten)) {
      throw new Error('in ISO-2022-JP, this edit would garble the text beside it; save the file as UTF-8 first');
    }
  }
  return spliced;
}

export const percentEncodeNonAscii = (text: string): string => text.replace(/[^\0-\x7f]+/g, encodeURIComponent);

/** For any encoding but UTF-8, one byte a character. In a URL, percent-encoded UTF-8 stands for any character. */
function encodeText(text: string, encoding: string): string {
  if (encoding === 'UTF-8') return text;
  if (!encoding.startsWith('UTF-16')) return percentEncodeNonAscii(text);
  const units = Buffer.from(text, 'utf16le');
  return (encoding === 'UTF-16BE' ? units.swap16() : units).toString('latin1');
}

/** Maps ascending UTF-8 offsets to the file's own, by decoding up to each. */
function createOffsetMapper(raw: Buffer, encoding: string): (offset: number) => number {
  const decoder = new (loadEncodings().TextDecoder)(encoding, { ignoreBOM: true });
  const unit = encoding.startsWith('UTF-16') ? 2 : 1;
  let read = loadEncodings().getBOMEncoding(raw) ? 2 : 0;
  let decoded = 0;
  let text = '';
  return (offset) => {
    while (decoded < offset && read < raw.length) {
      // No byte decodes to more than four, so a step this long cannot pass the offset.
      const step = Math.max(1, ((offset - decoded) >> 2) - 2);
      text = decoder.decode(raw.subarray(read, (read += step)), { stream: true });
      decoded += Buffer.byteLength(text);
    }
    // The decoder reports an invalid sequence only after it reads the next byte.
    return decoded <= offset
      ? read
      : read -
          unit *
            Buffer.from(text)
              .subarray(offset - decoded)
              .toString().length;
  };
}
