// https://fetch.spec.whatwg.org/#data-url-processor, without decoding more of the body than a preview needs.
import { MIMEType } from 'node:util';
import { formatSize } from '../display.ts';
import { getOpaqueContent, splitOnce, type Part } from './fields.ts';

const BASE64_MARK = /; *base64$/i;
const TEXT_TYPE = /^text\/|[/+](?:json|xml|javascript)$/;
const ESCAPE = /%([\da-f]{2})/gi;
const PREVIEW_LENGTH = 80;
/** Enough of the body for a preview, were each character four escaped bytes. */
const SAMPLE_LENGTH = PREVIEW_LENGTH * 16;
const NOT_BASE64 = /[^a-z\d+/]/i;

export function decodeDataUrl(url: string): Part[] {
  const content = getOpaqueContent(url);
  if (!content.includes(',')) return [];
  const [header, body] = splitOnce(content, ',');
  const isBase64 = BASE64_MARK.test(header.trim());
  const type = parseMediaType(header.trim().replace(BASE64_MARK, ''));
  const charset = type.params.get('charset') ?? '';
  const digits = isBase64 ? base64DigitsOf(body) : undefined;
  const parts: Part[] = [
    ['media type', type.essence],
    ['charset', charset],
  ];
  if (isBase64 && digits === undefined) return [...parts, ['encoding', 'base64, not valid']];

  const { size, sample } = digits === undefined ? decodePercentBody(body) : base64Body(digits);
  return [
    ...parts,
    ['encoding', isBase64 ? 'base64' : ''],
    ['size', formatSize(size)],
    ['text', TEXT_TYPE.test(type.essence) ? createPreview(sample, charset, sample.length < size) : ''],
  ];
}

const decodePercentBody = (body: string) => ({
  size: decodedSizeOf(body),
  sample: toBytes(body.slice(0, SAMPLE_LENGTH)),
});

const base64Body = (digits: string) => ({
  size: Math.floor((digits.length * 3) / 4),
  sample: Buffer.from(digits.slice(0, SAMPLE_LENGTH), 'base64'),
});

function parseMediaType(header: string): MIMEType {
  try {
    return new MIMEType(header.startsWith(';') ? `text/plain${header}` : header);
  } catch {
    return new MIMEType('text/plain;charset=US-ASCII');
  }
}

/** https://infra.spec.whatwg.org/#forgiving-base64-decode */
function base64DigitsOf(body: string): string | undefined {
  let digits = (body.includes('%') ? toBytes(body).toString('latin1') : body).replace(/[\t\n\f\r ]+/g, '');
  if (digits.length % 4 === 0) digits = digits.replace(/==?$/, '');
  return digits.length % 4 === 1 || NOT_BASE64.test(digits) ? undefined : digits;
}

function toBytes(text: string): Buffer {
  const toByte = (_: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return Buffer.from(Buffer.from(text).toString('latin1').replace(ESCAPE, toByte), 'latin1');
}

function decodedSizeOf(body: string): number {
  let size = Buffer.byteLength(body);
  for (const escape = new RegExp(ESCAPE); escape.test(body);) size -= 2;
  return size;
}

function createPreview(sample: Buffer, charset: string, isPartial: boolean): string {
  const text = createDecoder(charset).decode(sample, { stream: isPartial });
  const characters = Array.from(text.replace(/[\s\p{Cc}]+/gu, ' ').trim());
  return characters.slice(0, PREVIEW_LENGTH).join('') + (isPartial || characters.length > PREVIEW_LENGTH ? '…' : '');
}

function createDecoder(charset: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder();
  }
}
