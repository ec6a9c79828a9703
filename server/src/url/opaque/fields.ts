// What mailto:, tel: and sms: share: recipients, then fields in which `+` is no space.
import { decodeLeniently } from '../decode-leniently.ts';

export type Part = [label: string, value: string];

export interface Field {
  /** Decoded, in lower case. */
  name: string;
  /** As written. */
  value: string;
}

/** What stands between the scheme and the fragment. */
export function getOpaqueContent(link: string): string {
  const [, afterScheme] = splitOnce(link.trim(), ':');
  return splitOnce(afterScheme, '#')[0];
}

export function splitFields(link: string): { path: string; fields: Field[] } {
  const [path, query] = splitOnce(getOpaqueContent(link), '?');
  return { path, fields: query.split('&').filter(Boolean).map(parseField) };
}

export function parseField(pair: string): Field {
  const [name, value] = splitOnce(pair, '=');
  return { name: decodeLeniently(name).toLowerCase(), value };
}

export function splitOnce(text: string, separator: string): [before: string, after: string] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, ''] : [text.slice(0, at), text.slice(at + 1)];
}
