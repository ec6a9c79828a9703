// mailto: URLs, by RFC 6068.
import { decodeLeniently } from '../decode-leniently.ts';
import { splitFields, type Part } from './fields.ts';

interface MailtoError {
  message: string;
  /** The whole link, where it can be put right without a guess. */
  fixed?: string;
}

const ADDRESS_FIELDS = new Set(['to', 'cc', 'bcc']);
const TEXT_FIELD = /([?&](subject|body)=)([^&#]*)/gi;
const LINE_BREAK = /(?:%0D|\r)(?:%0A|\n)|%0[AD]|[\r\n]/gi;
// RFC 5322's addr-spec, with the characters beyond ASCII of RFC 6532.
const ATOM = String.raw`[^\s()<>[\]:;@\\,."]+`;
const LABEL = String.raw`[\p{L}\p{M}\p{N}_-]+`;
const ADDRESS = new RegExp(
  String.raw`^(?:${ATOM}(?:\.${ATOM})*|"(?:[^"\\]|\\.)*")@(?:${LABEL}(?:\.${LABEL})*|\[[^[\]\\\s]+\])$`,
  'u',
);
// RFC 2368 allowed `Name <address>`, and mail programs still take it.
const NAMED_ADDRESS = /^[^<>]*<([^<>]*)>$/;
const LIST_ITEM = /(?:"(?:[^"\\]|\\.){0,256}"|[^,]){1,1024}/g;

export function decodeMailtoUrl(link: string): Part[] {
  const { path, fields } = splitFields(link);
  const parts = new Map([['to', listAddresses(path)]]);
  for (const { name, value } of fields) {
    const values = ADDRESS_FIELDS.has(name) ? listAddresses(value) : [decodeLeniently(value)];
    if (!parts.has(name)) parts.set(name, []);
    for (const item of values) parts.get(name)!.push(item);
  }
  return Array.from(parts, ([name, values]) => [name, values.join(', ')]);
}

export function validateMailtoUrl(link: string): MailtoError | undefined {
  const { path, fields } = splitFields(link);
  if (path.startsWith('//')) {
    return { message: 'The two slashes after mailto: become part of the address.', fixed: link.replace(/\/+/, '') };
  }
  const lists = [path, ...fields.filter(({ name }) => ADDRESS_FIELDS.has(name)).map(({ value }) => value)];
  const bad = lists
    .flatMap(listAddresses)
    .find((address) => !ADDRESS.test(NAMED_ADDRESS.exec(address)?.[1] ?? address));
  if (bad !== undefined) return { message: `"${bad}" is not an email address.` };

  let message: string | undefined;
  const fixed = link.trim().replace(TEXT_FIELD, (_, key: string, name: string, value: string) => {
    const spaced = usesPlusForSpace(value) ? value.replaceAll('+', '%20') : value;
    if (spaced !== value) {
      message ??= `Mail programs show "+" in the ${name.toLowerCase()} as a plus sign: a space is %20.`;
    }
    // Section 5: a line break in the body must be %0D%0A, and other fields should have none.
    const isBody = name.toLowerCase() === 'body';
    const broken = spaced.replace(LINE_BREAK, (found) => (isBody ? asEncodedCrLf(found) : '%20'));
    if (broken !== spaced) {
      message ??= isBody ? 'A line break in the body must be written %0D%0A.' : 'A subject cannot hold a line break.';
    }
    return key + broken;
  });
  return message === undefined ? undefined : { message, fixed };
}

/** One that is right already keeps its letter case. */
const asEncodedCrLf = (lineBreak: string) => (lineBreak.toUpperCase() === '%0D%0A' ? lineBreak : '%0D%0A');

/** A value that also has real spaces means its plus signs, and so does `C++`. */
function usesPlusForSpace(value: string): boolean {
  return /[^+]\+[^+]/.test(value) && !/ |%20/.test(value);
}

function listAddresses(list: string): string[] {
  return (decodeLeniently(list).match(LIST_ITEM) ?? []).map((address) => address.trim()).filter(Boolean);
}
