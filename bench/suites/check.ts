// `hreflens check` on real sites, beside other link checkers.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { copyDirectory, listPages, createTemporaryDirectory, writeFile } from '../files.ts';
import { measureCheck } from '../hreflens.ts';
import { formatCount, formatMegabytes, printComparisons, printProgress, type Comparison } from '../markdown.ts';
import { findPeers, measurePeer, type InstalledPeer } from '../peers.ts';
import { interleave, type Trial } from '../sampling.ts';
import { fetchSite, GROUPS, POSTGRESQL, RUST, type Site } from '../sites.ts';
import type { Context } from '../suite.ts';
import type { TargetName } from '../targets.ts';

/** Which peer a site is held to, by its bytes of HTML. */
const SIZE_CLASSES: { from: number; below: number; target: TargetName; peer: string }[] = [
  { from: 0, below: 15e6, target: 'smallSite', peer: 'lychee' },
  { from: 15e6, below: 25e6, target: 'smallSiteFrom15', peer: 'lychee' },
  { from: 25e6, below: 50e6, target: 'smallSiteFrom25', peer: 'lychee' },
  { from: 50e6, below: 200e6, target: 'mediumSite', peer: 'hyperlink' },
  { from: 200e6, below: Infinity, target: 'largeSite', peer: 'hyperlink' },
];

async function compareWithPeers(site: Site, peers: InstalledPeer[], context: Context): Promise<Comparison> {
  const root = fetchSite(site);
  printProgress(`check: ${site.name}`);
  const pages = listPages(root);
  const bytes = pages.reduce((sum, page) => sum + fs.statSync(page).size, 0);

  const trials: Record<string, Trial> = { hreflens: () => measureCheck(root) };
  for (const peer of peers) {
    if (context.slowPeers || bytes < peer.slowFromBytes) trials[peer.name] = () => measurePeer(peer, root);
  }
  const samples = await interleave(context.runs, trials);

  for (const { from, below, target, peer } of SIZE_CLASSES) {
    if (from <= bytes && bytes < below) context.scorecard.record(target, site.name, samples.hreflens!, samples[peer]);
  }
  if (site === RUST) context.scorecard.record('largeSiteMemory', site.name, samples.hreflens!, samples.hyperlink);
  const work = `${site.name} (${site.generator}, ${formatCount(pages.length)} pages, ${formatMegabytes(bytes)})`;
  return { work, samples, reference: 'hreflens' };
}

async function compareBuiltDirectory({ runs, scorecard }: Context): Promise<Comparison> {
  printProgress('check: _site in a large repository');
  using alone = createTemporaryDirectory();
  using repository = createTemporaryDirectory();
  copyDirectory(fetchSite(POSTGRESQL), path.join(alone.path, '_site'));
  copyDirectory(fetchSite(POSTGRESQL), path.join(repository.path, '_site'));
  copyDirectory(fetchSite(RUST), path.join(repository.path, 'docs'));
  writeFile(path.join(repository.path, '.gitignore'), '/_site\n');
  execFileSync('git', ['init', '--quiet'], { cwd: repository.path });

  const samples = await interleave(runs, {
    alone: () => measureCheck(alone.path, '_site'),
    'beside rust-doc': () => measureCheck(repository.path, '_site'),
  });
  assert.equal(samples['beside rust-doc']!.outcome, samples.alone!.outcome, 'The repository changed the verdicts');
  scorecard.record('builtDirectory', POSTGRESQL.name, samples['beside rust-doc']!, samples.alone);
  return { work: `${POSTGRESQL.name} as \`_site\``, samples, reference: 'alone' };
}

export async function runCheckSuite(context: Context): Promise<void> {
  const peers = findPeers();
  for (const group of GROUPS) {
    const comparisons = [];
    for (const site of context.sites) {
      if (site.group === group) comparisons.push(await compareWithPeers(site, peers, context));
    }
    if (comparisons.length > 0) printComparisons(`\`check\` on ${group} sites`, comparisons);
  }
  if (context.sites.includes(POSTGRESQL)) {
    printComparisons('`check _site` in a large repository', [await compareBuiltDirectory(context)]);
  }
}
