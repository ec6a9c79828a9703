// A project's links, and the images and stylesheets that they name.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from './hreflens.ts';

export interface Link {
  file: string;
  line: number;
  column: number;
  link: string;
  verdict: 'ok' | 'broken' | 'unchecked';
  reason?: string;
  target?: string;
}

const ASSET = /\.(?:css|png|jpe?g|gif|svg|webp|avif|ico)$/i;
const LITERAL_TAIL = /[\w@./-]*\.(?:css|png|jpe?g|gif|svg|webp|avif|ico)\b/i;

export function listLinks(project: string): Link[] {
  const options = { cwd: project, encoding: 'utf8', maxBuffer: 1 << 30 } as const;
  const { stdout, stderr } = spawnSync(process.execPath, [CLI, 'links', '--format', 'json'], options);
  if (stdout === '') throw new Error(`hreflens failed in ${project}: ${stderr}`);
  return (JSON.parse(stdout) as { links: Link[] }).links;
}

const hasHost = ({ link }: Link) => /^(?:[a-z][\w+.-]*:|\/\/)/i.test(link);
export const isLocal = (link: Link): boolean => !hasHost(link);
export const isRelative = (link: Link): boolean => !hasHost(link) && !/^[/#?]|^$/.test(link.link);

/** The path of an image or a stylesheet, in a link that may hold template code too. */
export const getLiteralPath = (link: string): RegExpExecArray | null => LITERAL_TAIL.exec(link);

function countSharedSegments(a: string, b: string): number {
  const names = b.split('/');
  return a.split('/').findIndex((name, index) => name !== names[index]);
}

/** The file that a reader would take a link to mean: the nearest one whose path ends like the link. */
function findNamedFile({ file, link }: Link, assets: Map<string, string[]>): string | undefined {
  const tail = getLiteralPath(link)?.[0].replace(/^[@./]*\//, '');
  if (tail === undefined) return undefined;
  const matching = assets.get(path.basename(tail))?.filter((asset) => `/${asset}`.endsWith(`/${tail}`));
  return matching?.sort((a, b) => countSharedSegments(b, file) - countSharedSegments(a, file))[0];
}

/** Each linked image and stylesheet, with its links. Those that hreflens did not resolve are matched by name. */
export function listTargets(project: string, links: Link[]): Map<string, Link[]> {
  const files = fs.globSync('**/*.*', { cwd: project, exclude: ['**/node_modules'] }).sort();
  const assets = Map.groupBy(
    files.filter((file) => ASSET.test(file)),
    (file) => path.basename(file),
  );
  const findTarget = (link: Link) =>
    link.verdict === 'broken' ? '' : (link.target ?? findNamedFile(link, assets) ?? '');
  const linksTo = Map.groupBy(links, findTarget);
  return new Map(
    linksTo.entries().filter(([target, group]) => ASSET.test(target) && group.some(({ file }) => file !== target)),
  );
}
