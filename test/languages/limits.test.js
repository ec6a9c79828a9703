import assert from 'node:assert/strict';
import { escapeText, LAYER } from '../../server/src/text/escapes.ts';
import { MAX_SRCDOC_DEPTH } from '../../server/src/languages/html/links.ts';
import { MAX_SOURCE_SIZE } from '../../server/src/languages/scanner.ts';
import { scan } from '../support/scan.js';

const listLinkTexts = (source, name) => scan(source, name).links.map(({ text }) => text.slice(0, 10));
const wrapInSrcdoc = (page, depth) =>
  depth === 0 ? page : wrapInSrcdoc(`<iframe srcdoc="${escapeText(page, LAYER.doubleQuoted)}"></iframe>`, depth - 1);

describe('limits', () => {
  it('reads a source of the largest size to its end, and refuses one more byte', () => {
    const page = Buffer.alloc(MAX_SOURCE_SIZE + 1, ' ');
    page.write('<a href=a>', MAX_SOURCE_SIZE - 10);
    assert.deepEqual(listLinkTexts(page.subarray(0, MAX_SOURCE_SIZE)), ['a']);
    assert.equal(scan(page).failure, 'it is larger than the limit of 64 MB');
  });

  it('reads a style in the deepest srcdoc, and says so when one is deeper', () => {
    const page = `<p style="background: url('a\\'.png')">`;
    assert.deepEqual(listLinkTexts(wrapInSrcdoc(page, MAX_SRCDOC_DEPTH)), ["a'.png"]);
    assert.match(scan(wrapInSrcdoc(page, MAX_SRCDOC_DEPTH + 1)).failure, /nest more than 3 deep/);
  });

  it('reads Markdown in the deepest block quote, and refuses a deeper one', () => {
    assert.deepEqual(listLinkTexts(`${'>'.repeat(90)} [a](b)`, 'a.md'), ['b']);
    assert.match(scan(`${'>'.repeat(1e6)} [a](b)`, 'a.md').failure, /nesting limit of 100/);
  });

  it('refuses MDX in which the search for unclosed braces would be quadratic', () =>
    assert.match(scan('{\n\n'.repeat(1000), 'a.mdx').failure, /are not closed/));

  it('refuses a binary file', () => assert.equal(scan('\x89PNG\0').failure, 'it is binary, not text'));

  const data = `data:,${'A'.repeat(20 << 20)}`;
  for (const [name, source] of [
    ['a.html', `<img src="${data}"><img src=a>`],
    ['b.html', `<img srcset="${data} 1x, a 2x">`],
    ['a.css', `a { b: url(${data}), url(a) }`],
    ['a.scss', `a { b: url("${data}"), url(a) }`],
  ]) {
    it(`reads past a data: URL of 20 MB in ${name}`, () =>
      assert.deepEqual(listLinkTexts(source, name), ['data:,AAAA', 'a']));
  }

  it('reads past a string of millions of escapes', () =>
    assert.deepEqual(listLinkTexts(`a { b: "${'\\a'.repeat(5e6)}\\"//"; c: url(a) }`, 'a.scss'), ['a']));

  it('reads past deep nesting', () => {
    assert.deepEqual(listLinkTexts(`{"a":${'['.repeat(1e5)}${']'.repeat(1e5)},"start_url":"a"}`, 'a.webmanifest'), [
      'a',
    ]);
    assert.equal(listLinkTexts(`${'url(x y;'.repeat(2e4)} a { b: url(a) }`, 'a.css').at(-1), 'a');
    assert.deepEqual(listLinkTexts(`${'<!-- -->'.repeat(100)}x<!doctype html><a href=a>`), ['a']);
  });
});
