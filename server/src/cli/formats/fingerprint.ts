import type { FoundProblem } from '../../service/problems.ts';

export const computeHash = (...parts: (string | number)[]): string =>
  process.getBuiltinModule('node:crypto').hash('sha256', parts.join('\0')).slice(0, 32);

/** Returns an id for each of one file's `problems`. It depends on no line number and no message, so it survives edits. */
export function computeFingerprints(problems: FoundProblem[]): string[] {
  const occurrenceCounts = new Map<string, number>();
  return problems.map(({ file, code, subject }) => {
    const key = `${code} ${subject}`;
    const occurrence = (occurrenceCounts.get(key) ?? 0) + 1;
    occurrenceCounts.set(key, occurrence);
    return computeHash(file, key, occurrence);
  });
}
