// URLs that carry their content instead of a host and a path. Every result is plain text.
import { decodeDataUrl } from './data.ts';
import type { Part } from './fields.ts';
import { decodeMailtoUrl } from './mailto.ts';
import { decodeTelUrl } from './tel.ts';

export { validateMailtoUrl } from './mailto.ts';
export { validateTelUrl } from './tel.ts';

const DECODERS = new Map([
  ['data', decodeDataUrl],
  ['mailto', decodeMailtoUrl],
  ['sms', decodeTelUrl],
  ['tel', decodeTelUrl],
]);

/** The decoded parts that are not empty, with labels in lower case. Other schemes have none. */
export function decodeParts(url: string): Part[] {
  const scheme = /^\s*([a-z]+):/i.exec(url)?.[1]?.toLowerCase() ?? '';
  return (DECODERS.get(scheme)?.(url) ?? []).filter(([label, value]) => label && value);
}
