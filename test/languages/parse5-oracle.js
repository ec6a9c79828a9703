// What a page holds by parse5's tree and by the scanner, in one form. Run as a script, it compares directories of pages:
//   node test/languages/parse5-oracle.js [--every N] DIRECTORY…
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { html, parse } from 'parse5';
import { toUtf8 } from '../../server/src/languages/encoding.ts';
import { getLanguageByName } from '../../server/src/languages/registry.ts';
import { HAS_TEMPLATE_CODE, QUIRKS_MODE } from '../../server/src/languages/records.ts';
import { scan } from '../support/scan.js';

const ELEMENTS_OF_ATTRIBUTE = {
  href: 'a area link base',
  src: 'img script iframe frame embed source track audio video input',
  poster: 'video',
  data: 'object',
  action: 'form',
  formaction: 'button input',
  cite: 'blockquote q ins del',
  background: 'body table thead tbody tfoot tr td th',
};
const LINKING = new Set(
  Object.entries(ELEMENTS_OF_ATTRIBUTE).flatMap(([name, tags]) => tags.split(' ').map((tag) => `${tag} ${name}`)),
);
const SVG_LINKING = /^(?:a|image|script|use|feImage|textPath|mpath|pattern|\w+Gradient|filter|set|animate\w*)$/;
/** The scanner finds further links inside these values, and in styles; their readers have tests of their own. */
const HOLDS_LINKS = /\b(?:(?:image)?srcset|ping|content|srcdoc)\s*=\s*["']?$/i;
const INNER_ROLES = /^(?:css|customProperty|importMap|preprocessed|social|refresh|ping)/;

// The URL parser drops these, and the scanner keeps only the start of a data: URL.
const normalizeUrl = (url) =>
  url
    .replace(/[\t\r\n]/g, '')
    .replace(/^[\0- ]+|[\0- ]+$/g, '')
    .replace(/^data:.*/is, 'data:');

function byParse5(text) {
  const document = parse(text, { scriptingEnabled: false });
  const found = new Set(document.mode === 'quirks' ? ['quirks mode'] : []);
  for (const stack = [[document, false]]; stack.length > 0;) {
    const [node, inTemplate] = stack.pop();
    const isHtml = node.namespaceURI === html.NS.HTML;
    for (const { name, value } of node.attrs ?? []) {
      const isLink = isHtml
        ? LINKING.has(`${node.tagName} ${name}`) && !(inTemplate && node.tagName === 'base')
        : name === 'href' && SVG_LINKING.test(node.tagName);
      if (isLink) found.add(`link ${normalizeUrl(value)}`);
      const isTarget = name === 'id' || (name === 'name' && isHtml && node.tagName === 'a');
      if (isTarget && value !== '' && !inTemplate) found.add(`${name} ${value}`);
    }
    for (const child of node.childNodes ?? []) stack.push([child, inTemplate]);
    if (node.content) stack.push([node.content, true]);
  }
  return found;
}

function readWithScanner(text) {
  const { bytes, links, ids, traits } = scan(text);
  const found = new Set(traits & QUIRKS_MODE ? ['quirks mode'] : []);
  const inner = new Set();
  for (const { text: url, role, start } of links) {
    const before = bytes.toString('latin1', Math.max(0, start - 4096), start);
    const isInner = INNER_ROLES.test(role) || role === 'font' || isInList(before);
    (isInner ? inner : found).add(`link ${normalizeUrl(url)}`);
  }
  for (const { name, isAnchorName } of ids) {
    found.add(`${isAnchorName ? 'name' : 'id'} ${name.replace(/\r\n?/g, '\n')}`);
  }
  return { found, inner, isTemplate: (traits & HAS_TEMPLATE_CODE) !== 0 };
}

const isInList = (before) => HOLDS_LINKS.test(before.slice(0, Math.max(0, before.lastIndexOf('="')) + 2).slice(-32));

/** What the scanner lacks, what it has too much, and whether it took the page for a template. */
export function compare(text) {
  const expected = byParse5(text);
  const { found, inner, isTemplate } = readWithScanner(text);
  return {
    lost: [...expected.difference(found).difference(inner)],
    extra: [...found.difference(expected)],
    isTemplate,
  };
}

if (import.meta.main) {
  const options = { every: { type: 'string', default: '1' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  for (const directory of positionals) {
    const pages = fs
      .readdirSync(directory, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && /\.html?$/i.test(entry.name))
      .filter((_, index) => index % Number(values.every) === 0)
      .map((entry) => path.join(entry.parentPath, entry.name));
    let differing = 0;
    for (const page of pages) {
      const { lost, extra, isTemplate } = compare(
        toUtf8(fs.readFileSync(page), getLanguageByName('page.html')).toString(),
      );
      if (lost.length + extra.length === 0 && !isTemplate) continue;
      differing++;
      console.log(page, JSON.stringify({ lost: lost.slice(0, 3), extra: extra.slice(0, 3), isTemplate }));
    }
    console.log(`${directory}: ${differing} of ${pages.length} pages differ or were taken for templates`);
    if (differing > 0) process.exitCode = 1;
  }
}
