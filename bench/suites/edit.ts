// `mv`, `convert`, `migrate` and `orphans` beside `check`, each run on a fresh copy of a real site.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { copyDirectory, listPages, createTemporaryDirectory } from '../files.ts';
import { CLI, measureCheck } from '../hreflens.ts';
import { formatCount, printComparisons, printProgress } from '../markdown.ts';
import { measureCommand } from '../process.ts';
import { interleave, type Sample, type Trial } from '../sampling.ts';
import { fetchSite, PYTHON } from '../sites.ts';
import type { Context } from '../suite.ts';

const SITE_URL = 'https://docs.example.org/';
const MIGRATED_URL = 'https://example.net/manual/';
const getSiteFlags = (url = SITE_URL) => ['--root', '.', '--url', url];

interface Rewrite {
  args: string[];
  /** The directory that it copies before each run. */
  original: string;
  /** Where a file of the original ends up. */
  destination(file: string): string;
  /** The site's URL afterwards, if it changes. */
  url?: string;
}

const move = (original: string, from: string, to: string): Rewrite => ({
  args: ['mv', from, to],
  original,
  destination: (file) => (file.startsWith(`${from}/`) ? to + file.slice(from.length) : file),
});

const convert = (original: string, form: string): Rewrite => ({
  args: ['convert', '--to', form],
  original,
  destination: (file) => file,
});

function run(cwd: string, args: string[]): Sample {
  const argv = [process.execPath, CLI, ...args, ...getSiteFlags()];
  // `mv` and `migrate` exit with 1 if they list a mention that they did not update.
  return measureCommand({ argv, cwd, statuses: [0, 1], outcome: () => 'done' });
}

interface Report {
  problems: { file: string; line: number; code: string }[];
  summary: object;
}

/** What a rewrite must leave as it is. Columns and messages change with the links. */
function listFindings(cwd: string, destination = (file: string) => file, url?: string) {
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, 'check', '--format', 'json', ...getSiteFlags(url)], {
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  assert.ok(stdout, `\`check\` gave no report in ${cwd}:\n${stderr}`);
  const { problems, summary } = JSON.parse(stdout) as Report;
  return { summary, problems: problems.map(({ file, line, code }) => `${destination(file)}:${line} ${code}`).sort() };
}

function countRewrittenPages(rewrite: Rewrite, copy: string): number {
  return listPages(rewrite.original).filter((page) => {
    const rewritten = path.join(copy, rewrite.destination(path.relative(rewrite.original, page)));
    return !fs.readFileSync(page).equals(fs.readFileSync(rewritten));
  }).length;
}

function createCopyTrial(original: string, measure: (copy: string) => Sample): Trial {
  return () => {
    using copy = createTemporaryDirectory();
    copyDirectory(original, copy.path);
    return measure(copy.path);
  };
}

function createRewriteTrial(rewrite: Rewrite): Trial {
  const name = rewrite.args.join(' ');
  return createCopyTrial(rewrite.original, (copy) => {
    const before = listFindings(copy, (file) => rewrite.destination(file));
    const sample = run(copy, rewrite.args);
    assert.deepEqual(listFindings(copy, undefined, rewrite.url), before);
    const pages = countRewrittenPages(rewrite, copy);
    assert.ok(pages > 0, `\`${name}\` rewrote nothing`);
    return {
      ...sample,
      outcome: `${formatCount(pages)} pages rewritten, the same ${formatCount(before.problems.length)} findings`,
    };
  });
}

export async function runEditSuite({ runs, scorecard }: Context): Promise<void> {
  const site = fetchSite(PYTHON);
  printProgress(`edit: ${PYTHON.name}`);
  // The site's links are relative, so converting to that form has work to do only from another.
  using absolute = createTemporaryDirectory();
  copyDirectory(site, absolute.path);
  run(absolute.path, convert(site, 'absolute').args);

  const rewrites = [
    move(site, 'library', 'reference/library'),
    move(site, '_static', '_images/static'),
    convert(site, 'root-relative'),
    convert(site, 'absolute'),
    convert(absolute.path, 'relative'),
    { ...convert(absolute.path, ''), args: ['migrate', '--from', SITE_URL, '--to', MIGRATED_URL], url: MIGRATED_URL },
  ];
  const trials = Object.fromEntries(rewrites.map((rewrite) => [rewrite.args.join(' '), createRewriteTrial(rewrite)]));
  trials.orphans = createCopyTrial(site, (copy) => run(copy, ['orphans']));
  const check = createCopyTrial(site, (copy) => measureCheck(copy, ...getSiteFlags()));
  const samples = await interleave(runs, { check, ...trials });

  for (const name of Object.keys(trials)) scorecard.record('rewrite', name, samples[name]!, samples.check);
  printComparisons('Edits and `orphans`', [{ work: PYTHON.name, samples, reference: 'check' }]);
}
