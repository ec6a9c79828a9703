// Runs test/cases/*.txt against the built command and language server.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Editor } from './support/cases/editor.js';
import { parseCases } from './support/cases/parse.js';
import { checkMarks, STEPS } from './support/cases/steps.js';
import { createTemporaryWorkspace } from './support/directory.js';

const CASES = path.join(import.meta.dirname, 'cases');

async function runCase({ files, steps }) {
  const marks = files.flatMap((file) => file.marks);
  assert.ok(marks.length + steps.length > 0, 'the case asserts nothing: it needs a mark or a step');
  await using resources = new AsyncDisposableStack();
  const contents = Object.fromEntries(files.map((file) => [file.path, file.bytes ?? { linksTo: file.linksTo }]));
  const { directory } = resources.use(createTemporaryWorkspace(contents));
  const encodings = new Map(files.map((file) => [file.path, file.encoding]));
  let editor;
  resources.defer(async () => (await editor)?.[Symbol.asyncDispose]());
  const site = {
    directory,
    marks,
    editor: () => (editor ??= Editor.start(directory, encodings)),
  };

  if (steps.length === 0) await checkMarks(site);
  for (const { verb, argument, lines } of steps) {
    try {
      if (!Object.hasOwn(STEPS, verb)) throw new Error('there is no such step');
      await STEPS[verb](site, argument, lines);
    } catch (error) {
      throw new Error(`>>> ${verb} ${argument}: ${error.message}`, { cause: error });
    }
  }
}

for (const file of fs.globSync('**/*.txt', { cwd: CASES }).sort()) {
  describe(`cases/${file}`, () => {
    const cases = parseCases(fs.readFileSync(path.join(CASES, file), 'utf8'));
    /** Each resolves with its case's failure, if any. */
    const runs = [];
    after(() => Promise.all(runs));

    for (const [index, { name }] of cases.entries()) {
      it(name, async () => {
        // Mocha runs one test at a time, so the next cases start early to keep every core busy.
        for (let next = index; next < Math.min(cases.length, index + os.availableParallelism()); next++) {
          runs[next] ??= runCase(cases[next]).catch((error) => error);
        }
        const failure = await runs[index];
        if (failure) throw failure;
      });
    }
  });
}
