// `check --external` beside lychee, against mock hosts on loopback.
import assert from 'node:assert/strict';
import path from 'node:path';
import { createTemporaryDirectory, writeFile } from '../files.ts';
import { CLI } from '../hreflens.ts';
import { formatCount, printComparisons, printProgress, type Comparison } from '../markdown.ts';
import { HANGING_HOST_INDEX, HOST_COUNT, LATENCY_MS, startMockHosts } from '../mock-hosts.ts';
import { findPeers } from '../peers.ts';
import { measureCommand } from '../process.ts';
import type { Sample } from '../sampling.ts';
import type { Context } from '../suite.ts';

const URLS_PER_HOST = 200;
/** One URL in this many is a 404. */
const DEAD_URL_INTERVAL = 100;
const HOST_CONCURRENCY = 4;
const TIMEOUT_SECONDS = 2;
const WITHOUT_PROXY = [
  'env',
  ...['http', 'https', 'all'].flatMap((name) => [`-u${name}_proxy`, `-u${name.toUpperCase()}_PROXY`]),
];

/** Each page has one link to each host. */
function generateSite(root: string, origins: string[]): void {
  for (let index = 0; index < URLS_PER_HOST; index++) {
    const urlPath = `/${index % DEAD_URL_INTERVAL === 0 ? 'gone' : 'page'}/${index}`;
    const links = origins.map((origin) => `<a href="${origin}${urlPath}">link</a>\n`);
    writeFile(path.join(root, `${index}.html`), `<!doctype html>\n${links.join('')}`);
  }
}

function measureHreflens(root: string, cacheDirectory: string): Sample {
  const flags = [
    '--external',
    '--allow-private',
    `--timeout=${TIMEOUT_SECONDS}`,
    `--host-concurrency=${HOST_CONCURRENCY}`,
  ];
  return measureCommand({
    argv: [...WITHOUT_PROXY, `XDG_CACHE_HOME=${cacheDirectory}`, process.execPath, CLI, 'check', ...flags],
    cwd: root,
    statuses: [1],
    outcome: (ending) => /[\d,]+ ok, [\d,]+ broken, [\d,]+ unchecked$/.exec(ending.trim())?.[0],
  });
}

function measureLychee(binary: string, root: string): Sample {
  const flags = [
    `--timeout=${TIMEOUT_SECONDS}`,
    `--host-concurrency=${HOST_CONCURRENCY}`,
    `--max-concurrency=${HOST_COUNT * HOST_CONCURRENCY}`,
    '--host-request-interval=0ms',
  ];
  return measureCommand({
    argv: [...WITHOUT_PROXY, binary, '--no-progress', ...flags, '*.html'],
    cwd: root,
    statuses: [2],
    outcome: (ending) =>
      /Total.*/
        .exec(ending)?.[0]
        .match(/\d+ (?:OK|Errors?|Timeouts?)/g)
        ?.join(', '),
  });
}

/** One run of each, because waiting dominates the time. */
export async function runExternalSuite({ scorecard }: Context): Promise<void> {
  const lychee = findPeers().find(({ name }) => name === 'lychee');
  await using hosts = await startMockHosts();
  const respondingOrigins = hosts.origins.toSpliced(HANGING_HOST_INDEX, 1);
  const deadCount = (respondingOrigins.length * URLS_PER_HOST) / DEAD_URL_INTERVAL;
  const okCount = respondingOrigins.length * URLS_PER_HOST - deadCount;
  const comparisons: Comparison[] = [];
  for (const origins of [respondingOrigins, hosts.origins]) {
    const hangingCount = (origins.length - respondingOrigins.length) * URLS_PER_HOST;
    const work = `${formatCount(origins.length * URLS_PER_HOST)} URLs, one host throttling${hangingCount ? ', one hanging' : ''}`;
    printProgress(`external: ${work}`);
    using scratch = createTemporaryDirectory();
    const [root, cacheDirectory] = [path.join(scratch.path, 'site'), path.join(scratch.path, 'cache')];
    generateSite(root, origins);

    const firstRun = measureHreflens(root, cacheDirectory);
    hosts.takeRequestCount();
    const secondRun = measureHreflens(root, cacheDirectory);
    assert.equal(hosts.takeRequestCount(), 0, 'the second run requested URLs that had worked');
    for (const { outcome } of [firstRun, secondRun]) {
      assert.equal(outcome, `${formatCount(okCount)} ok, ${formatCount(deadCount)} broken, ${hangingCount} unchecked`);
    }
    const peerRun = lychee && measureLychee(lychee.binary, root);
    const samples = { hreflens: firstRun, 'hreflens, cached': secondRun, ...(peerRun && { lychee: peerRun }) };
    comparisons.push({ work, samples, reference: 'hreflens' });
    scorecard.record('externalLinks', work, firstRun, peerRun);
  }
  printComparisons(`External links, at ${LATENCY_MS} ms of latency`, comparisons);
}
