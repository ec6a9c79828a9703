// Makes sites of a chosen shape, whose numbers of good and broken links are known.
import path from 'node:path';
import { flush, writeFile } from './files.ts';

export interface Shape {
  pages: number;
  /** Sections on each page. Each has an id, a paragraph and one link. */
  sections: number;
  /** Where the sections' links go: each to another section, all to one id, or each to a missing file of its own. */
  links: 'spread' | 'one target' | 'missing';
}

const PAGES_PER_DIRECTORY = 100;
const PROSE = 'A paragraph of <em>ordinary</em> length, with <code class="literal">markup</code> that is no link. ';

const getPath = (page: number) => `part-${Math.floor(page / PAGES_PER_DIRECTORY)}/page-${page}.html`;

function createLink({ pages, links }: Shape, page: number, section: number): string {
  switch (links) {
    case 'spread':
      return `../${getPath((page + 1 + section * 101) % pages)}#section-${section}`;
    case 'one target':
      return `../${getPath(0)}#section-0`;
    case 'missing':
      return `gone-${page}-${section}.html`;
  }
}

const createPage = (title: string, body: string) =>
  `<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>${title}</title>\n${body}</html>\n`;

/** Writes the site under `root`. Its home page has a broken link, so that every site has something to report. */
export function generateSite(root: string, shape: Shape): { ok: number; broken: number } {
  writeFile(
    path.join(root, 'index.html'),
    createPage('Home', `<a href="${getPath(0)}">Start</a> <a href="gone.html">Gone</a>\n`),
  );
  for (let page = 0; page < shape.pages; page++) {
    const sections = Array.from({ length: shape.sections }, (_, section) => {
      const link = `<a href="${createLink(shape, page, section)}">More</a>`;
      return `<h2 id="section-${section}">Section ${section}</h2>\n<p>${PROSE}${link}</p>\n`;
    });
    writeFile(path.join(root, getPath(page)), createPage(`Page ${page}`, sections.join('')));
  }
  flush(root);
  const links = shape.pages * shape.sections;
  return shape.links === 'missing' ? { ok: 1, broken: links + 1 } : { ok: links + 1, broken: 1 };
}
