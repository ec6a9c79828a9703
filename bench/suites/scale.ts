// Whether time and memory grow linearly, on generated sites.
import assert from 'node:assert/strict';
import path from 'node:path';
import { createTemporaryDirectory } from '../files.ts';
import { generateSite, type Shape } from '../generated-site.ts';
import { measureCheck, measureIndex, formatVerdicts } from '../hreflens.ts';
import { formatCount, printComparisons, printProgress, type Comparison } from '../markdown.ts';
import { interleave } from '../sampling.ts';
import type { Context } from '../suite.ts';

const FACTOR = 10;
const SMALLEST: Shape = { pages: 1, sections: 1, links: 'spread' };
const MILLION_FINDINGS: Shape = { pages: 10_000, sections: 100, links: 'missing' };

const DIMENSIONS: { name: string; shape: Shape; grows: 'pages' | 'sections' }[] = [
  { name: 'pages', shape: { pages: 3000, sections: 30, links: 'spread' }, grows: 'pages' },
  { name: 'page size', shape: { pages: 20, sections: 5000, links: 'spread' }, grows: 'sections' },
  { name: 'links to one target', shape: { pages: 1000, sections: 100, links: 'one target' }, grows: 'sections' },
];

/** Generates a site, and returns the ways to measure it. */
function prepareSite(root: string, shape: Shape) {
  const { ok, broken } = generateSite(root, shape);
  return {
    name: `${formatCount(shape.pages)} pages of ${formatCount(shape.sections)} links`,
    index: () => measureIndex(root),
    check(...args: string[]) {
      const sample = measureCheck(root, ...args);
      assert.equal(sample.outcome, formatVerdicts(ok, broken));
      return sample;
    },
  };
}

async function measureGrowth({ runs, scorecard }: Context): Promise<void> {
  const comparisons: Comparison[] = [];
  for (const { name, shape, grows } of DIMENSIONS) {
    printProgress(`scale: ${name}`);
    using scratch = createTemporaryDirectory();
    const smallest = prepareSite(path.join(scratch.path, 'smallest'), SMALLEST);
    const small = prepareSite(path.join(scratch.path, 'small'), shape);
    const large = prepareSite(path.join(scratch.path, 'large'), { ...shape, [grows]: shape[grows] * FACTOR });
    for (const job of ['check', 'index'] as const) {
      const work = `${job}: ${name}`;
      const samples = await interleave(runs, {
        'start-up': () => smallest[job](),
        [small.name]: () => small[job](),
        [large.name]: () => large[job](),
      });
      const sizes = [samples['start-up']!, samples[small.name]!, samples[large.name]!] as const;
      comparisons.push({ work, samples, reference: small.name });
      scorecard.recordGrowth(work, ...sizes);
    }
  }
  printComparisons(`\`check\` and the server's index at ${FACTOR}x the size`, comparisons);
}

async function measureOutput(runs: number): Promise<void> {
  printProgress('scale: a million findings');
  using scratch = createTemporaryDirectory();
  const sound = prepareSite(path.join(scratch.path, 'sound'), { ...MILLION_FINDINGS, links: 'spread' });
  const broken = prepareSite(path.join(scratch.path, 'broken'), MILLION_FINDINGS);
  const samples = await interleave(runs, {
    'good links': () => sound.check(),
    'broken links, text': () => broken.check(),
    'broken links, JSON': () => broken.check('--format', 'json'),
  });
  printComparisons('A million findings', [{ work: broken.name, samples, reference: 'good links' }]);
}

export async function runScaleSuite(context: Context): Promise<void> {
  await measureGrowth(context);
  await measureOutput(context.runs);
}
