import { getErrorMessage, type FileSystem } from '../fs/file-system.ts';
import { toUtf8 } from '../languages/encoding.ts';
import type { Language } from '../languages/language.ts';
import { NOT_A_SOURCE } from '../languages/records.ts';
import { createEmptyScan, type Scan, type ScanBuilder } from '../languages/scan.ts';
import { createFailedScan, scanSource } from '../languages/scanner.ts';

/** Reads and scans a source, on any thread. The result lasts until the builder's next scan. */
export function scanFile(fileSystem: FileSystem, path: string, language: Language, builder: ScanBuilder): Scan {
  let bytes: Buffer;
  try {
    const { maxSourceSize } = language;
    if (maxSourceSize && (fileSystem.stat(path)?.size ?? 0) > maxSourceSize) return createEmptyScan(NOT_A_SOURCE);
    bytes = toUtf8(fileSystem.readShared(path), language);
  } catch (error) {
    return createFailedScan(language, getErrorMessage(error));
  }
  return scanSource(bytes, language, builder);
}
