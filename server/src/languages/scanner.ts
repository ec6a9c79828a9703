import type { Language } from './language.ts';
import { NOT_A_SOURCE } from './records.ts';
import { createEmptyScan, type Scan, type ScanBuilder } from './scan.ts';

export const MAX_SOURCE_SIZE = 64 * 1024 * 1024;
export const TOO_LARGE = `it is larger than the limit of ${MAX_SOURCE_SIZE >> 20} MB`;
/** As in git, a file is binary if a zero byte is among its first bytes. */
const BINARY_PROBE_LENGTH = 512;

/** The scan of a file that cannot be read. That is no failure for a file that only its content makes a source. */
export const createFailedScan = (language: Language, failure: string): Scan =>
  language.isSourceByContent ? createEmptyScan(NOT_A_SOURCE) : createEmptyScan(0, failure);

/** Extracts the links and ids of UTF-8 `bytes`. Never throws. The result is valid until `builder`'s next scan. */
export function scanSource(bytes: Buffer, language: Language, builder: ScanBuilder): Scan {
  if (bytes.length > MAX_SOURCE_SIZE) return createFailedScan(language, TOO_LARGE);
  if (bytes.subarray(0, BINARY_PROBE_LENGTH).includes(0)) return createFailedScan(language, 'it is binary, not text');
  builder.begin(bytes);
  language.extractLinks(bytes, builder);
  return builder.finish();
}
