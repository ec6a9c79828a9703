// Work grows linearly with the input of a command, and not at all with the size of the workspace for an edit.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { SCENARIOS } from './scenarios.js';

const BASE_SIZE = Number(process.env.HREFLENS_SIZE ?? 20);
const SIZE_FACTOR = 4;
/** Leaves room for sorting. A product of two quantities grows by `SIZE_FACTOR` squared. */
const MAX_LINEAR_RATIO = 1.25 * SIZE_FACTOR;
const MAX_CONSTANT_RATIO = 1.25;
const MIN_SIGNIFICANT_COUNT = 3000;

const sumCounts = (counts) => counts.values().reduce((sum, count) => sum + count, 0);

describe('growth', () => {
  let child;
  // Optimized code does not count the calls that it inlines.
  const options = { execArgv: ['--no-opt', '--no-maglev'], serialization: 'advanced' };
  before(() => (child = fork(new URL('count-work.js', import.meta.url), options)));
  after(() => child.kill());

  async function countWork(name, size) {
    child.send({ name, size });
    const [{ counts, error }] = await once(child, 'message');
    if (error) throw error;
    return counts;
  }

  for (const [name, { isConstant }] of Object.entries(SCENARIOS)) {
    it(`is ${isConstant ? 'constant' : 'linear'} for ${name}`, async () => {
      // Loads the libraries, so that their start-up is not counted.
      await countWork(name, 4);
      const small = await countWork(name, BASE_SIZE);
      const large = await countWork(name, SIZE_FACTOR * BASE_SIZE);
      const maxRatio = isConstant ? MAX_CONSTANT_RATIO : MAX_LINEAR_RATIO;
      const excesses = Array.from(large, ([site, count]) => ({
        site,
        count,
        excess: count - maxRatio * (small.get(site) ?? 0),
      }));
      const worst = excesses.sort((a, b) => b.excess - a.excess).slice(0, 8);
      const details = worst.map(({ site, count }) => `${site}: ${small.get(site)} to ${count}`).join('\n');
      // A product whose constant is small hardly shows in the total at these sizes.
      const hasQuadraticSite = excesses.some(
        ({ site, count }) => count > MIN_SIGNIFICANT_COUNT && count > 2 * maxRatio * small.get(site),
      );
      const ratio = sumCounts(large) / sumCounts(small);
      assert.ok(
        ratio <= maxRatio && !hasQuadraticSite,
        `the work grew ${ratio.toFixed(1)}x, to ${sumCounts(large)}, most in\n${details}`,
      );
    });
  }
});
