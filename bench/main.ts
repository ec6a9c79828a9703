// `npm run bench`: reads the arguments, runs the suites, and reports which targets are met.
import os from 'node:os';
import { parseArgs } from 'node:util';
import { printParagraph } from './markdown.ts';
import { GROUPS, SITES } from './sites.ts';
import type { Context } from './suite.ts';
import { runApplicationSuite } from './suites/application.ts';
import { runCheckSuite } from './suites/check.ts';
import { runEditSuite } from './suites/edit.ts';
import { runEditorSuite } from './suites/editor.ts';
import { runExternalSuite } from './suites/external.ts';
import { runGrowthSuite } from './suites/growth.ts';
import { runMarkdownSuite } from './suites/markdown.ts';
import { runScaleSuite } from './suites/scale.ts';
import { Scorecard } from './targets.ts';

const SUITES = new Map([
  ['check', runCheckSuite],
  ['application', runApplicationSuite],
  ['markdown', runMarkdownSuite],
  ['edit', runEditSuite],
  ['editor', runEditorSuite],
  ['external', runExternalSuite],
  ['scale', runScaleSuite],
  ['growth', runGrowthSuite],
]);

const USAGE = `Usage: npm run bench -- [SUITE…] [--site NAME]… [--runs N] [--slow-peers]

  SUITE         ${[...SUITES.keys()].join(', ')} (default: all)
  --site NAME   limits the check suite to a group (${GROUPS.join(', ')}) or a site:
                ${SITES.map((site) => site.name).join(', ')}
  --runs N      measured rounds, after one to warm up (default: 5)
  --slow-peers  runs lychee on sites of 200 MB and more too

BENCH_HYPERLINK and BENCH_LYCHEE name a peer's binary, if it is not the one on PATH.`;

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      site: { type: 'string', multiple: true, default: [...GROUPS] },
      runs: { type: 'string', default: '5' },
      'slow-peers': { type: 'boolean', default: false },
      help: { type: 'boolean', default: false },
    },
  });
  if (!/^[1-9]\d*$/.test(values.runs)) throw new Error(`--runs takes a positive whole number, not "${values.runs}"`);
  const suites = (positionals.length > 0 ? positionals : [...SUITES.keys()]).map((name) => {
    const suite = SUITES.get(name);
    if (!suite) throw new Error(`There is no suite "${name}"`);
    return suite;
  });
  const sites = values.site.flatMap((name) => {
    const named = SITES.filter((site) => site.name === name || site.group === name);
    if (named.length === 0) throw new Error(`There is no site "${name}"`);
    return named;
  });
  const options = { runs: Number(values.runs), sites: [...new Set(sites)], slowPeers: values['slow-peers'] };
  return { help: values.help, suites, options };
}

async function main(): Promise<void> {
  let request;
  try {
    request = readArguments();
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    process.exit(2);
  }
  if (request.help) return console.log(USAGE);

  const context: Context = { ...request.options, scorecard: new Scorecard() };
  const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model} (${os.machine()})`;
  printParagraph(`Node.js ${process.versions.node} on ${machine}. Medians of ${context.runs} interleaved runs.`);
  for (const suite of request.suites) await suite(context);
  context.scorecard.print();
}

await main();
