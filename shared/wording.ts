// Words that the extension and the server both show.
import type { Form } from './protocol.ts';

export const FORM_NAMES: Record<Form, string> = {
  relative: 'relative',
  rootRelative: 'root-relative',
  absolute: 'absolute',
};

/** `toLocaleString` would load ICU's number formats at each start of the command. */
export function formatCount(count: number, noun?: string): string {
  const number = String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
  return noun === undefined ? number : `${number} ${noun}${count === 1 ? '' : 's'}`;
}
