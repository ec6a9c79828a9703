// A child process that runs scenarios under V8's precise coverage, whose counters are a deterministic measure of work:
// the calls of each function and the iterations of each loop. They do not see the loops of built-in functions.
import { execFileSync } from 'node:child_process';
import { Session } from 'node:inspector/promises';
import { createTemporaryWorkspace, writeFiles } from '../support/directory.js';

const session = new Session();
session.connect();
await session.post('Profiler.enable');
await session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
// Only code that is compiled from here on has counters for its loops.
const { SCENARIOS } = await import('./scenarios.js');

/** Returns the work of each function since the previous call. */
async function takeWorkCounts() {
  const { result } = await session.post('Profiler.takePreciseCoverage');
  const scripts = result.filter(({ url }) => /\/(?:server\/src|node_modules)\//.test(url));
  return new Map(
    scripts.flatMap(({ url, functions }) =>
      functions.map(({ functionName, ranges }) => [
        `${url.replace(/.*\/(?:server\/src|node_modules)\//, '')}@${ranges[0].startOffset} ${functionName}`,
        Math.max(...ranges.map(({ count }) => count)),
      ]),
    ),
  );
}

async function countWork(name, size) {
  const { createFiles, isTracked, prepare } = SCENARIOS[name];
  using workspace = createTemporaryWorkspace(createFiles(size));
  const { directory } = workspace;
  if (isTracked) {
    execFileSync('git', ['init', '--quiet'], { cwd: directory });
    execFileSync('git', ['add', '.'], { cwd: directory });
  }
  const run = await prepare(directory, size, (files) => writeFiles(directory, files));
  await takeWorkCounts();
  await run();
  return takeWorkCounts();
}

process.on('message', ({ name, size }) => {
  countWork(name, size).then(
    (counts) => process.send({ counts }),
    (error) => process.send({ error }),
  );
});
