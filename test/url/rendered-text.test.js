import assert from 'node:assert/strict';
import { decodeHTML } from 'entities/decode';
import * as fc from 'fast-check';
import { renderText } from '../../server/src/languages/html/rendered/text.ts';
import { toRenderedSpan } from '../../server/src/url/text-fragments/rendered-text.ts';
import { toSourceSpan } from '../../server/src/url/text-fragments/rendered-text.ts';
import { BREAK } from '../../server/src/url/text-fragments/rendered-text.ts';
import { pages } from './text-pages.js';

const RUNS = { seed: 1, numRuns: 300 };

describe('renderText', () => {
  it('returns the text by blocks', () => {
    const { text } = renderText('<h1> One </h1>\n<p>two <b> three</b><br> four<pre> five\n</pre>');
    assert.deepEqual(text.split(BREAK), ['One', 'two three\nfour', ' five\n', '']);
  });

  // ⟦ and ⟧ mark the source of the text.
  const sources = [
    ['<p>a ⟦&amp;⟧ b', '&'],
    ['<p>⟦&copy⟧right', '©'],
    ['<p>&copy⟦right⟧', 'right'],
    ['<p>&unknown; ⟦b⟧', 'b'],
    ['<p>⟦&#x1F600;⟧ ', '😀'],
    ['<p>&NotEqualTilde;⟦b⟧', 'b'],
    ['<p>a\r\n\r\n  ⟦b⟧', 'b'],
    ['<pre>a⟦\r\n⟧b</pre>', '\n'],
    ['<pre>\n⟦&lt;a⟧&gt;</pre>', '<a'],
    ['<pre>\r\n\r\n⟦a⟧</pre>', 'a'],
    ['  ⟦&eacute;⟧', 'é'],
    ['\uFEFF<title>b</title><p>⟦b⟧', 'b'],
    ['<p>a</b>⟦b⟧', 'b'],
    ['<p>a < ⟦b⟧ &lt;c', 'b'],
    ['<p>a\0⟦b⟧', 'b'],
    ['<xmp>⟦&amp;<b>⟧</xmp>', '&amp;<b>'],
    ['<svg><text><![CDATA[⟦A⟧]]></text></svg>', 'A'],
    ['<table>a<tr><td>c</td></tr>⟦b⟧</table>', 'b'],
    ['<input name=a value = "⟦a&amp;b⟧">', 'a&b'],
  ];
  for (const [marked, shown] of sources) {
    it(`maps ${JSON.stringify(marked)} both ways`, () => {
      const page = renderText(marked.replace(/[⟦⟧]/g, ''));
      const source = { start: marked.indexOf('⟦'), end: marked.indexOf('⟧') - 1 };
      const start = page.text.indexOf(shown);
      assert.deepEqual(toSourceSpan(page, { start, end: start + shown.length }), source);
      assert.deepEqual(toRenderedSpan(page, source), { start, end: start + shown.length });
    });
  }

  it('maps every character to the source that wrote it', async () => {
    const property = fc.property(pages, (html) => {
      const page = renderText(html);
      for (const { 0: character, index } of page.text.matchAll(/[^\s\p{Cc}]/gu)) {
        const { start, end } = toSourceSpan(page, { start: index, end: index + character.length });
        assert.equal(decodeHTML(html.slice(start, end)), character);
      }
    });
    await fc.assert(property, RUNS);
  });

  it('stays inside the source of any broken page', async () => {
    const pieces = '< > </ <p> </p> </br> <table> <td> <svg> <pre> <select> <textarea> <!-- & &am &# a \r \0 \ud83d';
    const broken = fc.string({ unit: fc.constantFrom(' ', ...pieces.split(' ')), maxLength: 30, size: 'max' });
    const property = fc.property(broken, (html) => {
      const { text, sourceStarts, sourceEnds } = renderText(html);
      assert.equal(sourceStarts.length, text.length);
      assert.ok(sourceStarts.every((start, index) => start <= sourceEnds[index] && sourceEnds[index] <= html.length));
    });
    await fc.assert(property, RUNS);
  });

  it('takes any depth of nesting', () => {
    assert.equal(renderText(`${'<span>'.repeat(50_000)}deep`).text, `deep${BREAK}`);
  });
});
