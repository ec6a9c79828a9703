// tel: URLs by RFC 3966, and sms: URLs by RFC 5724.
import { decodeLeniently } from '../decode-leniently.ts';
import { parseField, splitFields, type Field, type Part } from './fields.ts';

const LABELS = new Map([
  ['ext', 'extension'],
  ['isub', 'subaddress'],
  ['phone-context', 'context'],
]);
const SEPARATORS = /[\s\p{Cf}\p{Pd}()./]/gu;
const GLOBAL_NUMBER = /^\+[1-9]/;
// Emergency numbers, short codes and service codes such as *123# have no international form.
const SHORT_CODE = /^(?:\d{2,6}|[*#][\d*#]+)$/;

export function decodeTelUrl(link: string): Part[] {
  const { recipients, fields } = parse(link);
  return [
    ['number', recipients.map(({ number }) => number).join(', ')],
    ...[...recipients.flatMap(({ parameters }) => parameters), ...fields].map(({ name, value }): Part => [
      LABELS.get(name) ?? name,
      decodeLeniently(value),
    ]),
  ];
}

export function validateTelUrl(link: string): string | undefined {
  const { recipients } = parse(link);
  if (recipients.length === 0) return isSms(link) ? undefined : 'The link has no phone number.';
  const local = recipients.find(({ number, parameters }) => {
    const digits = number.replace(SEPARATORS, '');
    const hasContext = parameters.some(({ name, value }) => name === 'phone-context' && value);
    return !GLOBAL_NUMBER.test(digits) && !SHORT_CODE.test(digits) && !hasContext;
  });
  return (
    local && `"${local.number}" does not start with + and a country code, so it cannot be dialled from everywhere.`
  );
}

function parse(link: string): { recipients: { number: string; parameters: Field[] }[]; fields: Field[] } {
  // iOS takes `sms:number&body=…`. In tel: a comma is a pause, not a second recipient.
  const { path, fields } = splitFields(isSms(link) ? link.replace(/^([^?&]*)&/, '$1?') : link);
  const recipients = (isSms(link) ? path.split(',') : [path]).map((recipient) => {
    const [number = '', ...parameters] = recipient.replace(/^\/\//, '').split(';');
    return { number: decodeLeniently(number).trim(), parameters: parameters.map(parseField) };
  });
  return { recipients: recipients.filter(({ number }) => number), fields };
}

function isSms(link: string): boolean {
  return /^\s*sms:/i.test(link);
}
