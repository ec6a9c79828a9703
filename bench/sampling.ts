// Takes samples in turns and reduces them to medians.
import { randomInt } from 'node:crypto';

export interface Sample {
  seconds: number;
  /** User and system time of all threads. Absent for one request to a running server. */
  cpuSeconds?: number;
  peakBytes?: number;
  /** The result, such as "12 broken". It shows if a fast run did less work. */
  outcome: string;
}

export type Trial = () => Sample | Promise<Sample>;

export function computeMedian(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export function getMedianSample(samples: Sample[]): Sample {
  const getMedian = (field: 'cpuSeconds' | 'peakBytes') => {
    const values = samples.flatMap((sample) => sample[field] ?? []);
    return values.length > 0 ? computeMedian(values) : undefined;
  };
  return {
    seconds: computeMedian(samples.map((sample) => sample.seconds)),
    cpuSeconds: getMedian('cpuSeconds'),
    peakBytes: getMedian('peakBytes'),
    outcome: samples.at(-1)!.outcome,
  };
}

function shuffle<Item>(items: Item[]): Item[] {
  const remaining = [...items];
  return items.flatMap(() => remaining.splice(randomInt(remaining.length), 1));
}

/**
 * Each trial's medians over `runs` rounds, after one more that warms the caches. Each round has a new order, so that
 * noise from the machine or from the previous trial affects all trials alike.
 */
export async function interleave(runs: number, trials: Record<string, Trial>): Promise<Record<string, Sample>> {
  const entries = Object.entries(trials).map(([name, runTrial]) => ({ name, runTrial, samples: [] as Sample[] }));
  for (let round = 0; round <= runs; round++) {
    for (const { runTrial, samples } of shuffle(entries)) {
      const sample = await runTrial();
      if (round > 0) samples.push(sample);
    }
  }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, getMedianSample(samples)]));
}

export async function measureDuration<Result>(
  work: () => Promise<Result>,
): Promise<{ seconds: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { seconds: (performance.now() - start) / 1000, result };
}
