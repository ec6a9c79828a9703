// The speed that hreflens aims for, and whether a run reached it.
import { printTable, formatRatio } from './markdown.ts';
import type { Sample } from './sampling.ts';

interface Target {
  work: string;
  goal: string;
  /** The most that hreflens's figure may be, as a multiple of the reference's. */
  limit: number;
  figure?: 'seconds' | 'peakBytes';
}

const TARGETS = {
  largeSite: { work: '`check`, 200 MB and more', goal: '2x as fast as hyperlink', limit: 1 / 2 },
  largeSiteMemory: { work: '`check`, rust-doc', goal: 'no more memory than hyperlink', limit: 1, figure: 'peakBytes' },
  mediumSite: { work: '`check`, 50 to 200 MB', goal: 'as fast as hyperlink', limit: 1 },
  smallSiteFrom25: { work: '`check`, 25 to 50 MB', goal: '8x as fast as lychee', limit: 1 / 8 },
  smallSiteFrom15: { work: '`check`, 15 to 25 MB', goal: '4x as fast as lychee', limit: 1 / 4 },
  smallSite: { work: '`check`, under 15 MB', goal: '2x as fast as lychee', limit: 1 / 2 },
  application: { work: '`check`, an application', goal: '2x as fast as `tsc --noEmit --noCheck`', limit: 1 / 2 },
  markdownSources: { work: "`check`, a site's Markdown sources", goal: "within 3x lychee's time", limit: 3 },
  builtDirectory: { work: '`check _site` in a large repository', goal: 'within 1.2x that directory alone', limit: 1.2 },
  firstHover: { work: 'start to first hover', goal: "3x as fast as VS Code's server", limit: 1 / 3 },
  editToHover: { work: 'edit to hover', goal: "15x as fast as VS Code's server", limit: 1 / 15 },
  largeWorkspace: { work: 'answers in rust-doc', goal: 'within 2x their time in ten pages', limit: 2 },
  index: { work: "the server's index", goal: 'within 2x the time of `check`', limit: 2 },
  indexMemory: {
    work: "the server's index",
    goal: 'within 1.5x the memory of `check`',
    limit: 1.5,
    figure: 'peakBytes',
  },
  rewrite: { work: '`mv`, `convert`, `migrate`, `orphans`', goal: 'within 3x the time of `check`', limit: 3 },
  externalLinks: { work: '`check --external`', goal: 'no slower than lychee', limit: 1 },
  growth: { work: 'ten times the input', goal: 'at most 12x the time, start-up aside', limit: 12 },
  growthMemory: { work: 'ten times the input', goal: 'at most 12x the memory', limit: 12, figure: 'peakBytes' },
} satisfies Record<string, Target>;

/** Differences below these are noise between two runs of one command. */
const TIME_RESOLUTION = 0.01;
const MEMORY_RESOLUTION = 2 ** 20;

export type TargetName = keyof typeof TARGETS;

export class Scorecard {
  readonly #results: { name: TargetName; subject: string; ratio: number }[] = [];

  /** Does nothing if `reference` is absent, as it is when a peer is not installed. */
  record(name: TargetName, subject: string, sample: Sample, reference: Sample | undefined): void {
    const { figure = 'seconds' }: Target = TARGETS[name];
    if (reference) this.#results.push({ name, subject, ratio: sample[figure]! / reference[figure]! });
  }

  /** Start-up is subtracted from both sizes, because it would hide growth that is worse than linear. */
  recordGrowth(subject: string, startUp: Sample, small: Sample, large: Sample): void {
    const subtractStartUp = ({ seconds, peakBytes, outcome }: Sample): Sample => ({
      seconds: Math.max(TIME_RESOLUTION, seconds - startUp.seconds),
      peakBytes: Math.max(MEMORY_RESOLUTION, peakBytes! - startUp.peakBytes!),
      outcome,
    });
    for (const name of ['growth', 'growthMemory'] as const) {
      this.record(name, subject, subtractStartUp(large), subtractStartUp(small));
    }
  }

  print(): void {
    const rows = Object.entries(TARGETS).flatMap(([name, { work, goal, limit }]) => {
      const results = this.#results.filter((result) => result.name === name);
      if (results.length === 0) return [[work, goal, '', '', 'not measured']];
      return results.map(({ subject, ratio }, index) => [
        ...(index === 0 ? [work, goal] : ['', '']),
        subject,
        limit < 1 ? `${formatRatio(1 / ratio)} as fast` : formatRatio(ratio),
        ratio <= limit ? 'yes' : '**no**',
      ]);
    });
    printTable('Targets', ['work', 'target', 'case', 'measured', 'met'], rows);
  }
}
