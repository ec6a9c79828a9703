// Whether time and memory stay linear when two quantities grow together.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { createTemporaryDirectory, flush, writeFile } from '../files.ts';
import { GROWTH_CASES, type GrowthCase } from '../growth-cases.ts';
import { CLI } from '../hreflens.ts';
import { formatCount, printComparisons, printProgress, type Comparison } from '../markdown.ts';
import { measureCommand } from '../process.ts';
import { interleave, type Trial } from '../sampling.ts';
import type { Context } from '../suite.ts';

function prepareTrial(root: string, { createFiles, setUp = [], args = ['check'] }: GrowthCase, size: number): Trial {
  for (const [file, text] of Object.entries(createFiles(size))) writeFile(path.join(root, file), text);
  for (const [program, ...programArgs] of setUp) {
    if (program === 'hreflens') execFileSync(process.execPath, [CLI, ...programArgs], { cwd: root });
    else execFileSync(program!, programArgs, { cwd: root });
  }
  flush(root);
  const argv = [process.execPath, CLI, ...args];
  return () =>
    measureCommand({
      argv,
      cwd: root,
      statuses: [0, 1],
      outcome: (tail) => tail.trim().split('\n').at(-1)?.slice(-90),
    });
}

export async function runGrowthSuite({ runs, scorecard }: Context): Promise<void> {
  const comparisons: Comparison[] = [];
  for (const growthCase of GROWTH_CASES) {
    const { name, size } = growthCase;
    printProgress(`growth: ${name}`);
    using directory = createTemporaryDirectory();
    const [startUp, small, large] = ['start-up', formatCount(size / 10), formatCount(size)];
    const samples = await interleave(runs, {
      [startUp]: prepareTrial(path.join(directory.path, 'start-up'), growthCase, 2),
      [small]: prepareTrial(path.join(directory.path, 'small'), growthCase, size / 10),
      [large]: prepareTrial(path.join(directory.path, 'large'), growthCase, size),
    });
    scorecard.recordGrowth(name, samples[startUp]!, samples[small]!, samples[large]!);
    comparisons.push({ work: name, samples, reference: small });
  }
  printComparisons('Two quantities at ten times the size', comparisons);
}
