// Dates in front matter, as far as they decide a page's URL or whether it is published.

export interface CalendarDate {
  year: string;
  /** Two digits, as is `day`. */
  month: string;
  day: string;
  /** Milliseconds since the epoch. */
  time: number;
}

const DATE =
  /^\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[T ]\s*(\d\d?):(\d\d)(?::(\d\d))?[\d.]*\s*(Z|[+-]\d\d?:?(?:\d\d)?)?)?/i;

function getOffsetMinutes(zone: string): number {
  const [, sign, hours = 0, minutes = 0] = /^([+-])(\d\d?):?(\d\d)?$/.exec(zone) ?? [];
  return (sign === '-' ? -1 : 1) * (60 * Number(hours) + Number(minutes));
}

const formats = new Map<string, Intl.DateTimeFormat>();

function formatInZone(time: number, timeZone: string): string[] {
  if (!formats.has(timeZone)) formats.set(timeZone, new Intl.DateTimeFormat('en-CA', { timeZone }));
  return formats.get(timeZone)!.format(time).split('-');
}

/**
 * Returns the date that `value` names, or `undefined` if it names none. With `timeZone`, a time that has an offset is
 * converted to that zone; `isUtcByDefault` makes that hold for a time without an offset too.
 */
export function parseDate(value: unknown, timeZone?: string, isUtcByDefault = false): CalendarDate | undefined {
  const match = typeof value === 'string' ? DATE.exec(value) : null;
  if (!match) return undefined;
  const [year, month, day, hour, minute, second] = match.slice(1, 7).map((part) => Number(part ?? 0));
  const time = Date.UTC(year!, month! - 1, day, hour, minute! - getOffsetMinutes(match[7] ?? ''), second);
  let parts = match.slice(1, 4).map((part) => part.padStart(2, '0'));
  try {
    if (timeZone && (match[7] || (isUtcByDefault && match[6]))) parts = formatInZone(time, timeZone);
  } catch {
    // `timeZone` is no zone's name.
  }
  return { year: parts[0]!, month: parts[1]!, day: parts[2]!, time };
}

const DAY_IN_MILLISECONDS = 24 * 60 * 60 * 1000;

/** Whether `date` is in the future in every time zone. */
export const isFutureDate = (date: CalendarDate | undefined): boolean =>
  date !== undefined && date.time > Date.now() + DAY_IN_MILLISECONDS;

export const isPastDate = (date: CalendarDate | undefined): boolean =>
  date !== undefined && date.time < Date.now() - DAY_IN_MILLISECONDS;
