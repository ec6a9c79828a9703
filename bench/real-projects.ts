// Checks real projects with no settings, then breaks copies of them. docs/real-projects.md describes the method.
import fs from 'node:fs';
import path from 'node:path';
import { formatCount, printTable, printProgress } from './markdown.ts';
import { isLocal, listLinks, listTargets, type Link } from './project-links.ts';
import { deleteAssets, movePage, mistypeLinks, type Trial } from './seeded-breaks.ts';

const TRIALS = ['deleted', 'committed', 'typo', 'dragged'];

interface Measurement {
  name: string;
  links: Link[];
  trials: Trial[];
}

function measure(project: string): Measurement {
  const name = path.basename(project);
  printProgress(name);
  const links = listLinks(project);
  const local = links.filter(isLocal);
  const linksTo = listTargets(project, local);
  const trials = [
    deleteAssets(project, linksTo, 'work tree'),
    deleteAssets(project, linksTo, 'index too'),
    mistypeLinks(project, linksTo),
    movePage(project, local),
  ];
  for (const [index, { missed }] of trials.entries()) {
    for (const { file, line, link, verdict, reason, target } of missed) {
      printProgress(`  ${TRIALS[index]}: missed ${file}:${line} ${link} (${verdict}: ${reason ?? target})`);
    }
  }
  return { name, links, trials };
}

const totalOf = (measurements: Measurement[]): Measurement => ({
  name: 'all',
  links: measurements.flatMap(({ links }) => links),
  trials: TRIALS.map((_, index) => ({
    reported: measurements.reduce((sum, { trials }) => sum + trials[index]!.reported, 0),
    missed: measurements.flatMap(({ trials }) => trials[index]!.missed),
  })),
});

const share = (part: number, whole: number) => (whole === 0 ? '' : `${Math.floor((100 * part) / whole)}%`);
const score = ({ reported, missed }: Trial) =>
  reported + missed.length === 0 ? '' : `${formatCount(reported)} of ${formatCount(reported + missed.length)}`;

function formatRow({ name, links, trials }: Measurement): string[] {
  const local = links.filter(isLocal);
  const checked = local.filter(({ verdict }) => verdict !== 'unchecked');
  const broken = links.filter(({ verdict }) => verdict === 'broken');
  const figures = [
    formatCount(links.length),
    formatCount(local.length),
    share(checked.length, local.length),
    formatCount(broken.length),
  ];
  return [name, ...figures, ...trials.map(score)];
}

const [directory, ...names] = process.argv.slice(2);
if (directory === undefined || !fs.statSync(directory, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(
    'Usage: npm run bench:projects -- DIRECTORY [NAME…]\nDIRECTORY holds one checkout in each subdirectory.',
  );
  process.exit(2);
}
const projects = fs
  .readdirSync(directory, { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && (names.length === 0 || names.some((name) => entry.name.includes(name))))
  .map(({ name }) => path.resolve(directory, name));
const measurements = projects.map(measure);
printTable(
  'Real projects',
  ['project', 'links', 'local', 'checked', 'broken', ...TRIALS],
  [...measurements, totalOf(measurements)].map(formatRow),
);
