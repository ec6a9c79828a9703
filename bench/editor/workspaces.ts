// A small and a large workspace that hold the same 500 KB page, byte for byte.
import fs from 'node:fs';
import path from 'node:path';
import { copyDirectory, writeFile } from '../files.ts';
import { fetchSite, RUST } from '../sites.ts';

export const PAGE = 'alloc/boxed/struct.Box.html';

/** An id that over a thousand pages of rust-doc link to, which is as many as any has. */
export const HUB = { file: 'core/borrow/trait.BorrowMut.html', id: 'tymethod.borrow_mut' };
export const HUB_PATH = path.posix.relative(path.posix.dirname(PAGE), HUB.file);

/** Starts a line in the middle of the page. The link that follows is the one that is edited and asked about. */
export const PROBE_START = '<a class="probe" href="';
export const PROBE_LINK = `${HUB_PATH}#${HUB.id}`;

const SMALL_WORKSPACE_PAGES = 10;
const LINK_TO_FILE = /(?<=\s(?:href|src)=")[^"#:][^":]*(?=")/g;

const getFilePath = (link: string) => path.posix.join(path.posix.dirname(PAGE), link.replace(/[?#].*/, ''));
const isPage = (file: string) => file.endsWith('.html');

/**
 * The page, and the files that it needs. Links that would leave the ten pages are turned to ones that stay. Broken in
 * the small workspace alone, they would slow it down and so flatter the large one.
 */
function confinePage(original: string): { text: string; files: string[] } {
  const links = original.match(LINK_TO_FILE)!;
  const byUse = [...Map.groupBy(links, getFilePath)].sort(([, a], [, b]) => b.length - a.length).map(([file]) => file);
  const pages = [...new Set([PAGE, HUB.file, ...byUse.filter(isPage)])].slice(0, SMALL_WORKSPACE_PAGES);
  const files = [...pages, ...byUse.filter((file) => !isPage(file))];
  const staying = links.filter((link) => pages.includes(getFilePath(link)));
  const text = original.replace(LINK_TO_FILE, (link, offset: number) =>
    files.includes(getFilePath(link)) ? link : staying[offset % staying.length]!,
  );
  return { text, files };
}

function insertProbe(text: string): string {
  const middle = text.indexOf('<p>', text.length / 2);
  return `${text.slice(0, middle)}\n${PROBE_START}${PROBE_LINK}">probe</a>\n${text.slice(middle)}`;
}

export function createWorkspaces(parent: string): { small: string; large: string } {
  const site = fetchSite(RUST);
  const small = path.join(parent, 'small');
  const large = path.join(parent, 'large');
  const { text, files } = confinePage(fs.readFileSync(path.join(site, PAGE), 'utf8'));
  for (const file of files) {
    fs.cpSync(path.join(site, file), path.join(small, file), { verbatimSymlinks: true });
  }
  copyDirectory(site, large);
  for (const directory of [small, large]) writeFile(path.join(directory, PAGE), insertProbe(text));
  return { small, large };
}
