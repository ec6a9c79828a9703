// After any sequence of edits, each reference reaches its old target or was listed, and no other byte has changed.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path/posix';
import { recoverInterruptedWrites } from '../../server/src/node/journal/recovery.ts';
import { createPlan } from '../../server/src/service/plan.ts';
import { FORMS } from '../../shared/protocol.ts';
import { commitPlan, interruptAtEachCall } from '../support/interruptions.js';
import { takeSnapshot } from '../support/snapshot.js';
import { SeededRandom } from './generated-site.js';
import { generateModel, SiteModel } from './site-model.js';
import { Site } from './site.js';

const SEED_COUNT = process.env.HREFLENS_LONG ? 1000 : 30;
const STEP_COUNT = 5;

const listEntries = (directory, prefix = '') =>
  fs.readdirSync(path.join(directory, prefix), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(prefix, entry.name);
    return [{ name, entry }, ...(entry.isDirectory() ? listEntries(directory, name) : [])];
  });

function planMove(site, random, step) {
  const entries = listEntries(site.directory).filter(({ name }) => name !== 'hreflens.json');
  const { name: from } = random.pick(entries);
  const directories = entries.filter(({ entry, name }) => entry.isDirectory() && !`${name}/`.startsWith(`${from}/`));
  const parent = random.pick(['', `new${step}`, path.dirname(from), ...directories.map(({ name }) => name)]);
  const keepsName = random.isOneIn(2) && !fs.existsSync(path.join(site.directory, parent, path.basename(from)));
  const to = path.join(parent, keepsName ? path.basename(from) : `moved${step}${path.extname(from)}`);
  const moves = [{ from: site.getPath(from), to: site.getPath(to) }];
  return [`mv ${from} ${to}`, { ...site.analysis.planMove(moves, site.sources), moves }];
}

function planRename(site, random, step) {
  const file = random.pick(
    site.settle().sources.filter((source) => source.real === source && source.name.endsWith('.html')),
  );
  const document = site.analysis.getDocument(file);
  const subject = site.analysis.prepareRename(document, document.text.bytes.indexOf('<h2 id="') + '<h2 id="'.length);
  return [`rename an id of ${site.getName(file)}`, site.analysis.rename(subject, `renamed${step}`)];
}

function planConversion(site, random) {
  const form = random.pick(FORMS);
  return [`convert to ${form}`, site.analysis.planConversion(site.sources, form)];
}

/** Runs one sequence, writing each plan with `write`. Returns how many references were kept and how many listed. */
function runSequence(seed, write) {
  const random = new SeededRandom(seed * 104_729);
  const { files, texts } = generateModel(random);
  using site = new Site(files);
  const model = new SiteModel(site.directory, texts);
  const counts = { keptCount: 0, listedCount: 0 };
  const history = [];
  for (let step = 0; step < STEP_COUNT; step++) {
    const before = model.resolveReferences();
    const [operation, change] = random.pick([planMove, planMove, planMove, planRename, planConversion])(
      site,
      random,
      step,
    );
    history.push(operation);
    const plan = createPlan({ service: site.analysis, formatPath: String }, change);
    write(site.directory, plan);
    site.reload();

    const after = model.resolveReferences();
    const listed = new Set(plan.unfixableReferences.map(({ path: file, range }) => `${file}:${range.start.line}`));
    for (const [key, { location, target, description }] of before) {
      if (!target || !after.has(key)) continue;
      if (after.get(key).target === target) counts.keptCount++;
      else {
        assert.ok(
          listed.has(location),
          `seed ${seed}, ${history.join('; ')}: ${description} became ${after.get(key).description}`,
        );
        counts.listedCount++;
      }
    }
  }
  return counts;
}

describe('sequences of moves, renames and conversions', function () {
  if (process.env.HREFLENS_LONG) this.timeout(0);

  it('keep or list every reference, and change no other byte', () => {
    const results = Array.from({ length: SEED_COUNT }, (_, seed) => runSequence(seed, commitPlan));
    const [keptCount, listedCount] = ['keptCount', 'listedCount'].map((key) =>
      results.reduce((sum, counts) => sum + counts[key], 0),
    );
    // Listing everything would satisfy the property too.
    assert.ok(listedCount > 0 && keptCount > 20 * listedCount, `${keptCount} kept, ${listedCount} listed`);
  });

  it('leave the site unchanged when a write stops at any file-system call', () => {
    let interruptionCount = 0;
    function writeWithInterruptions(directory, plan) {
      const before = takeSnapshot(directory);
      interruptionCount += interruptAtEachCall(
        () => commitPlan(directory, plan),
        (callIndex) => {
          recoverInterruptedWrites([directory]);
          assert.deepEqual(takeSnapshot(directory), before, `after an interruption at call ${callIndex}`);
        },
      );
    }
    for (let seed = 0; seed < SEED_COUNT / 10; seed++) runSequence(seed, writeWithInterruptions);
    assert.ok(interruptionCount > 100);
  });
});
