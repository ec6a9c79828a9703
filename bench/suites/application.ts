// `check` on an application, beside the time that TypeScript 5 takes only to parse it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { createTemporaryDirectory, flush } from '../files.ts';
import { generateApplication } from '../generated-application.ts';
import { measureCheck } from '../hreflens.ts';
import { formatCount, printComparisons, printProgress } from '../markdown.ts';
import { measureCommand } from '../process.ts';
import { interleave } from '../sampling.ts';
import type { Context } from '../suite.ts';

const SCRIPT_COUNT = 2000;
const COMPILER = 'tsc --noEmit --noCheck';

export async function runApplicationSuite({ runs, scorecard }: Context): Promise<void> {
  printProgress('application');
  using scratch = createTemporaryDirectory();
  const [root, tools] = [path.join(scratch.path, 'application'), path.join(scratch.path, 'tools')];
  execFileSync('npm', ['install', '--prefix', tools, '--no-audit', '--no-fund', 'typescript@5']);
  generateApplication(root, SCRIPT_COUNT);
  flush(root);
  const compiler = path.join(tools, 'node_modules/typescript/bin/tsc');
  const samples = await interleave(runs, {
    hreflens() {
      const sample = measureCheck(root);
      assert.match(sample.outcome, / 1 broken$/);
      return sample;
    },
    [COMPILER]: () =>
      measureCommand({
        argv: [process.execPath, compiler, '--noEmit', '--noCheck'],
        cwd: root,
        statuses: [0],
        outcome: () => 'no syntax error',
      }),
  });
  const work = `${formatCount(SCRIPT_COUNT)} generated scripts`;
  printComparisons('An application', [{ work, samples, reference: COMPILER }]);
  scorecard.record('application', work, samples['hreflens']!, samples[COMPILER]);
}
