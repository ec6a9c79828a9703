// Breaks copies of a project, and looks at what became of the links. docs/real-projects.md describes the method.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { createTemporaryDirectory } from './files.ts';
import { isRelative, listLinks, getLiteralPath, type Link } from './project-links.ts';

const SEED = 'hreflens';
const SAMPLED_SHARE = 0.25;
const FEWEST_SAMPLED = 5;

export interface Trial {
  reported: number;
  missed: Link[];
}

type LinksByTarget = Map<string, Link[]>;

const hashWithSeed = (name: string) => hash('sha1', SEED + name);

/** The same order on every machine, whatever else is in the list. */
const shuffle = (names: Iterable<string>): string[] =>
  [...names].sort((a, b) => (hashWithSeed(a) < hashWithSeed(b) ? -1 : 1));

const sampleTargets = (linksTo: LinksByTarget) =>
  shuffle(linksTo.keys()).slice(0, Math.max(FEWEST_SAMPLED, Math.ceil(SAMPLED_SHARE * linksTo.size)));

/** The copy's files are hard links: `change` may move, remove or replace them, and must never write into one. */
function runTrial(project: string, links: Link[], change: (copy: string) => void, movedTo?: string): Trial {
  if (links.length === 0) return { reported: 0, missed: [] };
  using scratch = createTemporaryDirectory();
  const copy = path.join(scratch.path, path.basename(project));
  execFileSync('cp', ['-al', project, copy]);
  change(copy);
  const after = Map.groupBy(listLinks(copy), ({ file, line }) => `${file}:${line}`);
  // A mistyped helper may read as plain template code, which starts further left.
  const outcomes = links.map(
    (link) =>
      after.get(`${movedTo ?? link.file}:${link.line}`)?.findLast(({ column }) => column <= link.column) ?? {
        ...link,
        verdict: 'unchecked' as const,
        reason: 'it is no longer read as a link',
      },
  );
  const missed = outcomes.filter(({ verdict }) => verdict !== 'broken');
  return { reported: outcomes.length - missed.length, missed };
}

/** git puts a new index in the place of the old one. Naming it keeps git from following a `.git` file to the original. */
function untrack(copy: string, files: string[]): void {
  const env = { ...process.env, GIT_INDEX_FILE: path.join(copy, '.git/index') };
  execFileSync('git', ['update-index', '--force-remove', '--', ...files], { cwd: copy, env });
}

export function deleteAssets(project: string, linksTo: LinksByTarget, from: 'work tree' | 'index too'): Trial {
  const deleted = sampleTargets(linksTo);
  const orphaned = deleted.flatMap((file) => linksTo.get(file)!).filter(({ file }) => !deleted.includes(file));
  return runTrial(project, orphaned, (copy) => {
    for (const file of deleted) fs.rmSync(path.join(copy, file));
    if (from === 'index too') untrack(copy, deleted);
  });
}

/** The column of one letter in the link's directories or file name, but not in its extension. */
function getTypoColumn({ link, column }: Link): number | undefined {
  const literal = getLiteralPath(link);
  const letters = [...(literal?.[0].replace(/\.\w+$/, '').matchAll(/[a-z]/gi) ?? [])];
  if (!literal || letters.length === 0 || link.includes('\n')) return undefined;
  return column + literal.index + letters[parseInt(hashWithSeed(link).slice(0, 8), 16) % letters.length]!.index;
}

function writeTypo(copy: string, link: Link): void {
  const file = path.join(copy, link.file);
  const lines = new TextDecoder().decode(fs.readFileSync(file)).split(/(?<=\n|\r(?!\n))/);
  const line = lines[link.line - 1]!;
  const at = getTypoColumn(link)! - 1;
  const mistyped = line.slice(0, at) + (/q/i.test(line[at]!) ? 'x' : 'q') + line.slice(at + 1);
  fs.rmSync(file);
  fs.writeFileSync(file, lines.with(link.line - 1, mistyped).join(''));
}

export function mistypeLinks(project: string, linksTo: LinksByTarget): Trial {
  const links = sampleTargets(linksTo).flatMap(
    (target) => linksTo.get(target)!.find((link) => link.file !== target && getTypoColumn(link) !== undefined) ?? [],
  );
  return runTrial(project, links, (copy) => links.forEach((link) => writeTypo(copy, link)));
}

export function movePage(project: string, links: Link[]): Trial {
  const relative = links.filter((link) => link.verdict === 'ok' && isRelative(link) && link.target !== link.file);
  const byFile = Map.groupBy(relative, ({ file }) => file);
  // Moving a template, or a page with a base, changes none of its links.
  const isPage = (file: string) => {
    const text = /\.html?$/.test(file) ? fs.readFileSync(path.join(project, file), 'utf8') : '';
    return /<html\b/i.test(text) && !/<base\s|\{%/i.test(text);
  };
  const page = shuffle(byFile.keys()).find(isPage);
  if (page === undefined) return { reported: 0, missed: [] };
  const movedTo = path.join(path.dirname(page), 'wrong', 'directory', path.basename(page));
  const drag = (copy: string) => {
    fs.mkdirSync(path.dirname(path.join(copy, movedTo)), { recursive: true });
    fs.renameSync(path.join(copy, page), path.join(copy, movedTo));
  };
  return runTrial(project, byFile.get(page)!, drag, movedTo);
}
