// Prints the results. Progress goes to standard error, so standard output is a Markdown document.
import type { Sample } from './sampling.ts';

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

export const formatCount = (value: number): string => value.toLocaleString('en');
export const formatRatio = (ratio: number): string => `${ratio.toFixed(2)}x`;
export const formatMegabytes = (bytes: number): string => `${threeDigits.format(bytes / 1e6)} MB`;
const formatDuration = (seconds: number): string =>
  seconds < 1 ? `${threeDigits.format(seconds * 1000)} ms` : `${threeDigits.format(seconds)} s`;

export const printProgress = (message: string): void => console.error(`… ${message}`);
export const printParagraph = (text: string): void => console.log(`${text}\n`);

export function printTable(title: string, header: string[], rows: string[][]): void {
  const widths = header.map((name, column) => Math.max(3, name.length, ...rows.map((row) => row[column]!.length)));
  const line = (cells: string[]) => `| ${cells.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`;
  const rule = widths.map((width) => '-'.repeat(width));
  printParagraph([`## ${title}`, ...[header, rule, ...rows].map(line)].join('\n'));
}

export interface Comparison {
  work: string;
  samples: Record<string, Sample>;
  /** The name of the sample that the others' times are divided by. */
  reference: string;
}

/** One row a sample. A column that no sample fills is left out. */
export function printComparisons(title: string, comparisons: Comparison[]): void {
  const header = ['work', 'run', 'time', 'ratio', 'CPU time', 'peak memory', 'outcome'];
  const rows = comparisons.flatMap(({ work, samples, reference }) =>
    Object.entries(samples).map(([name, { seconds, cpuSeconds, peakBytes, outcome }], index) => [
      index === 0 ? work : '',
      name,
      formatDuration(seconds),
      name === reference ? '1' : formatRatio(seconds / samples[reference]!.seconds),
      cpuSeconds === undefined ? '' : formatDuration(cpuSeconds),
      peakBytes === undefined ? '' : `${formatCount(Math.round(peakBytes / 2 ** 20))} MiB`,
      outcome,
    ]),
  );
  const filled = (cells: string[]) => cells.filter((_, column) => rows.some((row) => row[column]));
  printTable(title, filled(header), rows.map(filled));
}
