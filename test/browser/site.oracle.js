// Holds resolved URLs and verdicts to Chromium, on generated sites that nginx serves.
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { launchChromium } from '../support/chromium.js';
import { getReport } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { serve } from '../support/nginx.js';
import { joinArbitraries, repeatArbitrary, pickConstant, pickWord } from '../languages/markup.js';
import { resolvedUrls, getVerdicts } from './visitor.js';

const SITES = process.env.HREFLENS_LONG ? 40 : 3;
const DIRECTORIES = ['', 'd/', 'd/é/', 'a b/'];
const NAMES = ['index.html', 'index.htm', 'p.html', 'a+b.html', '5%.html'];

const start = pickConstant('', '', '', '', './', '../', '../', '../../', '/', '/', '%2e%2E/', '..\\', 'x/../');
const directory = pickConstant(
  '',
  '',
  '',
  '',
  'd/',
  'd/',
  'D/',
  'd\\',
  'd//',
  'd%2F',
  'd/é/',
  '%C3%A9/',
  'e\u0301/',
  'a b/',
  'a%20b/',
  'a+b/',
);
const file = fc.oneof(
  pickConstant('', 'p.html', 'index.html'),
  pickWord('d é p P.html %70.html p.html/ p.html;a p.\nhtml a+b.html a%2Bb.html 5%25.html 5%.html . ..'),
);
const path = joinArbitraries(start, directory, file, pickConstant('', '', '', '?a=1&amp;copy=2', '?é'));
const fragment = pickConstant(
  ...'# #top #TOP #x #X #é #É #%C3%A9 #%E9 #a%20b #a+b #5% #5%25 #%78 #n #N #&lt;'.split(' '),
  '#a b',
);
const link = fc.oneof(path, joinArbitraries(path, fragment), joinArbitraries(pickConstant('p.html', './'), fragment));
const anchors = repeatArbitrary(
  link.map((url) => `<a href="${url}"></a>\n`),
  8,
);
// Not images: whether one uses a base just after it depends on when Chromium's parser pauses.
const stylesheets = repeatArbitrary(
  joinArbitraries(start, pickConstant('s.css', 'd/s.css')).map((url) => `<link rel=stylesheet href="${url}">\n`),
  2,
);
const names = pickConstant('x', 'é', 'a b', 'a%20b', '5%', 'n', 'N', '%3C', '&lt;');
const target = names.chain((name) =>
  pickConstant(
    `<p id="${name}">`,
    `<a name="${name}"></a>`,
    `<template><p id="${name}"></template>`,
    `<p name="${name}">`,
  ),
);
const base = pickConstant(
  '',
  '',
  '',
  ...['/', '/d/', '../', 'd', 'p.html?q', 'data:,'].map((url) => `<base href="${url}">`),
);
const page = joinArbitraries(
  pickConstant('<!doctype html><html>', '<html>'),
  stylesheets,
  anchors,
  base,
  base,
  stylesheets,
  anchors,
  repeatArbitrary(target, 12),
);
const site = fc.record(Object.fromEntries(DIRECTORIES.flatMap((at) => NAMES.map((name) => [at + name, page]))), {
  requiredKeys: ['index.html', 'p.html', 'd/p.html'],
});

/** Where Chromium departs from the URL Standard, which hreflens follows. The generator avoids these, and legacy
 * encodings, in which a browser writes a query. */
const KNOWN_DIFFERENCES = [
  { link: 'a|b', standard: '/a|b', chromium: '/a%7Cb' },
  { link: 'http://a b/', standard: undefined, chromium: 'http://a%20b/' },
];

describe('sites in Chromium, served by nginx', function () {
  this.timeout(120_000 + SITES * 60_000);
  let chromium;
  before(async () => (chromium = await launchChromium()));
  after(() => chromium?.browser.close());

  async function findDifferences(pages, verdictCounts) {
    using workspace = createTemporaryWorkspace({ ...pages, 's.css': '', 'd/s.css': '' });
    await using server = await serve(workspace.directory);
    await using tab = await chromium.context.newPage();
    const { links } = await getReport(
      workspace.directory,
      'links',
      '--root',
      '.',
      '--host',
      'static',
      '--url',
      `${server.origin}/`,
    );
    const differences = [];
    for (const [name, html] of Object.entries(pages)) {
      const lines = html.split('\n');
      const actualLinks = links.filter(
        (item) => item.file === name && !lines[item.line - 1].slice(0, item.column - 1).endsWith('<base href="'),
      );
      await tab.goto(`${server.origin}/${encodeURI(name)}`);
      const urls = await tab.evaluate(resolvedUrls);
      const verdicts = await tab.evaluate(getVerdicts, urls);
      assert.equal(actualLinks.length, urls.length, html);
      actualLinks.forEach(({ link: written, resolved, verdict }, index) => {
        verdictCounts[verdict]++;
        // A fragment that a base sends to another page is broken even if that page has the id.
        const isMoved = written.startsWith('#') && html.includes('<base') && verdict === 'broken';
        // Static hosts differ on these separators.
        const isUpToHost = /%2F|\/\//.test(written) && verdict !== 'ok';
        if (resolved === urls[index] && (verdict === verdicts[index] || isMoved || isUpToHost)) return;
        differences.push(`${name}: ${written} is ${resolved} ${verdict}, not ${urls[index]} ${verdicts[index]}`);
      });
    }
    return differences;
  }

  it('agrees on resolved URLs and verdicts', async () => {
    const verdictCounts = { ok: 0, broken: 0, unchecked: 0 };
    const differences = [];
    for (const pages of await fc.sample(site, { seed: 1, numRuns: SITES, unbiased: true })) {
      differences.push(...(await findDifferences(pages, verdictCounts)));
    }
    assert.deepEqual(differences, []);
    assert.ok(verdictCounts.ok > 0 && verdictCounts.broken > 0);
  });

  it('knows where Chromium departs from the URL Standard', async () => {
    const html = ({ link: url }) => `<a href="${url}">`;
    using workspace = createTemporaryWorkspace({ 'index.html': KNOWN_DIFFERENCES.map(html).join('') });
    await using server = await serve(workspace.directory);
    await using tab = await chromium.context.newPage();
    await tab.goto(server.origin);
    const urls = await tab.evaluate(resolvedUrls);
    const stripOrigin = (href) => href?.replace(server.origin, '');
    const seen = KNOWN_DIFFERENCES.map(({ link: url }, index) => ({
      link: url,
      standard: stripOrigin(URL.parse(url, server.origin)?.href),
      chromium: stripOrigin(urls[index]),
    }));
    assert.deepEqual(seen, KNOWN_DIFFERENCES);
  });
});
