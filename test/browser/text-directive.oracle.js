// Holds text directives to Chromium: the same ones are malformed, and the others match the same range or nothing.
import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { renderText } from '../../server/src/languages/html/rendered/text.ts';
import { BREAK } from '../../server/src/url/text-fragments/rendered-text.ts';
import { createDirective } from '../../server/src/url/text-fragments/index.ts';
import { writeTerms } from '../../server/src/url/text-fragments/terms.ts';
import { malformed, textCases } from '../url/text-cases.js';
import { pages, textRanges } from '../url/text-pages.js';
import { startComparing } from './text-directive-browser.js';

const PAGES = process.env.HREFLENS_LONG ? 1000 : 50;
const DIRECTIVES = { minLength: 16, maxLength: 16 };
/** Where Chromium 156 departs from the standard and hreflens does not follow it. Generated directives avoid these. */
const KNOWN_DIFFERENCES = [
  // It never ends its search if a term starts beyond U+FFFF and its first match ends inside a word.
  { page: /^/, directive: /[=,]-?(?:%C2%AD)*%F0/ },
  // It finds no term that starts with a soft hyphen and a line break.
  { page: /^/, directive: /[=,]-?(?:%C2%AD)+%0A/ },
  // It skips an `ss` that a soft hyphen joins to another, when it looks for `ß`.
  { page: /ss&shy;ss/, directive: /%C3%9F/ },
  // It does not find the two spaces around a checkbox that has a `<wbr>` beside it.
  { page: /<wbr><input|checkbox><wbr>/, directive: /%20%20/ },
];
const isKnownDifference = (html, written) =>
  KNOWN_DIFFERENCES.some(({ page, directive }) => page.test(html) && directive.test(written));

// Terms are cut from the page's own text, often in the middle of a word, so that many match or nearly do.
const cuts = fc.record({
  from: fc.nat(1000),
  prefix: fc.option(fc.nat(2), { freq: 2 }),
  start: fc.nat(3),
  gap: fc.nat(6),
  end: fc.option(fc.nat(2), { freq: 2 }),
  suffix: fc.option(fc.nat(2), { freq: 2 }),
});

function cutDirective(text, cut) {
  const pieces = text.replaceAll(BREAK, ' ').match(/\s*(?:\p{L}{1,3}|\S)/gu) ?? [];
  let at = cut.from % pieces.length;
  const take = (extra) =>
    extra === null
      ? undefined
      : pieces
          .slice(at, (at += extra + 1))
          .join('')
          .trim();
  const [prefix, start] = [take(cut.prefix), take(cut.start)];
  if (cut.end !== null) at += cut.gap;
  return writeTerms({ prefix, start: start || 'cat', end: take(cut.end), suffix: take(cut.suffix) });
}

async function generate(choices, toDirective) {
  const samples = await fc.sample(fc.tuple(pages, fc.array(choices, DIRECTIVES)), {
    seed: 1,
    numRuns: PAGES,
    unbiased: true,
  });
  return samples.map(([html, chosen]) => {
    const written = chosen.flatMap((choice) => toDirective(html, choice) ?? []);
    // Chromium drops a directive that repeats another, in any case.
    const directives = new Map(written.map((directive) => [directive.toLowerCase(), directive])).values();
    return { html, directives: [...directives].filter((directive) => !isKnownDifference(html, directive)) };
  });
}

describe('text directives in Chromium', function () {
  this.timeout(120_000 + PAGES * 1000);
  let comparing;
  before(async () => (comparing = await startComparing()));
  after(() => comparing?.stop());
  const assertAgreement = async (cases) => assert.deepEqual(await comparing.differences(cases), []);

  it('agrees on the written cases', () =>
    assertAgreement(textCases.map(({ html, finds, misses }) => ({ html, directives: [...finds, ...misses] }))));

  it('agrees on what is malformed', () =>
    assertAgreement([{ html: '<p>a b c', directives: [...malformed, 'text=%FF', 'text=a-,b,c,-d'] }]));

  it('agrees on generated directives', async () => {
    const cases = await generate(cuts, (html, cut) => cutDirective(renderText(html).text, cut));
    await assertAgreement(cases);
  });

  it('finds the passage that a directive was written for', async () => {
    const cases = await generate(textRanges, (html, [from, to]) =>
      createDirective(renderText(html), from * html.length, to * html.length),
    );
    await assertAgreement(cases);
  });
});
