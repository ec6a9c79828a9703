import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { renderText } from '../../server/src/languages/html/rendered/text.ts';
import { toRenderedSpan } from '../../server/src/url/text-fragments/rendered-text.ts';
import {
  createDirective,
  findText,
  parseTextDirectives,
  repairDirective,
  splitFragment,
} from '../../server/src/url/text-fragments/index.ts';
import { malformed, textCases } from './text-cases.js';
import { pages, textRanges } from './text-pages.js';

const RUNS = { seed: 1, numRuns: 300 };

function find(page, directive) {
  return findText(page, parseTextDirectives(directive)[0].terms);
}

describe('splitFragment', () => {
  it('splits at the first delimiter', () => {
    assert.deepEqual(splitFragment('two'), { id: 'two', directive: undefined });
    assert.deepEqual(splitFragment(':~:'), { id: '', directive: '' });
    assert.deepEqual(splitFragment('two:~:text=a:~:b'), { id: 'two', directive: 'text=a:~:b' });
  });
});

describe('parseTextDirectives', () => {
  it('decodes each text item and ignores the rest', () => {
    assert.deepEqual(parseTextDirectives('text=a%2C-,b+c,caf%C3%A9,-%2D&note=x&TEXT=y&text=%FF'), [
      { source: 'text=a%2C-,b+c,caf%C3%A9,-%2D', terms: { prefix: 'a,', start: 'b+c', end: 'café', suffix: '-' } },
      { source: 'text=%FF', terms: { start: '\uFFFD' } },
    ]);
  });

  for (const source of malformed) {
    it(`takes ${source} as malformed`, () =>
      assert.deepEqual(parseTextDirectives(source), [{ source, terms: undefined }]));
  }
});

describe('findText', () => {
  for (const { name, html, finds, misses } of textCases) {
    it(name, () => {
      const page = renderText(html);
      assert.deepEqual(
        [...finds, ...misses].filter((directive) => find(page, directive)),
        finds,
      );
    });
  }

  it('returns the passage in the source, without its context', () => {
    const html = '<p>A caf&eacute;.</p>\r\n<p>And the <b>CAF</b>&Eacute; is open.</p>';
    const { start, end } = find(renderText(html), 'text=the-,cafe,-is');
    assert.equal(html.slice(start, end), 'CAF</b>&Eacute;');
  });

  it('finds nothing for a term that is all ignored', () => {
    assert.equal(find(renderText('<p>a&shy;<p>b'), 'text=%C2%AD'), undefined);
  });

  it('stays inside the source, whatever the page and the terms', async () => {
    const text = fc.string({ unit: 'binary', maxLength: 3 });
    const term = fc.oneof(text, fc.constantFrom('a', ' ', '.', '\0', '\ud83d', 'the'));
    const terms = fc.record({ prefix: term, start: term, end: term, suffix: term }, { requiredKeys: ['start'] });
    const property = fc.property(pages, text, terms, (body, tail, terms) => {
      const html = body + tail;
      const match = findText(renderText(html), terms);
      assert.ok(!match || (match.start >= 0 && match.start < match.end && match.end <= html.length));
    });
    await fc.assert(property, RUNS);
  });

  // A quadratic search would take minutes on these, and so run into the timeout.
  it('takes linear time on repetitive pages', () => {
    const run = 'a '.repeat(20_000);
    const words = renderText(run.repeat(10));
    assert.equal(findText(words, { start: `${run}b ${run}` }), undefined);
    assert.equal(findText(words, { prefix: run, start: run, suffix: 'b' }), undefined);
    assert.equal(findText(words, { start: 'a', end: 'a', suffix: 'b' }), undefined);
    assert.equal(findText(renderText('\u00A0'.repeat(200_000)), { prefix: ' ', start: 'b' }), undefined);
  });
});

describe('repairDirective', () => {
  const page = renderText('<p>A well-known fact: salt, pepper, and oil.<p>Our in-house R&amp;D team gives 100% a day.');
  const repairs = {
    'text=well-known': 'text=well%2Dknown',
    'text=salt,%20pepper,%20and': 'text=salt%2C%20pepper%2C%20and',
    'text=in-house%20R&D': 'text=in%2Dhouse%20R%26D',
    'text=gives%20100%': 'text=gives%20100%25',
    'text=a-,well-known,oil,-.': 'text=a-,well%2Dknown,oil,-.',
    'text=fact&text=well-known&text=gone': 'text=fact&text=well%2Dknown&text=gone',
    'note=x&text=well-known&other=y': 'note=x&text=well%2Dknown&other=y',
    'text=salt,oil': undefined,
    'text=ill-known': undefined,
    'text=': undefined,
  };
  for (const [directive, repaired] of Object.entries(repairs)) {
    it(`${directive} → ${repaired}`, () => assert.equal(repairDirective(page, directive), repaired));
  }

  it('stops on a directive with countless readings', () => {
    assert.equal(repairDirective(page, `text=${'a-,-'.repeat(500)}`), undefined);
  });
});

describe('createDirective', () => {
  // ⟦ and ⟧ mark the selection.
  const selections = {
    '<p>The ⟦quick⟧ fox': 'text=quick',
    '<p>The qu⟦ic⟧k fox': 'text=quick',
    '<p>The⟦ <b>quick</b> ⟧fox': 'text=quick',
    '<p>⟦The quick brown fox⟧ jumps': 'text=The,fox',
    '<p>⟦One</p><p>two</p>⟧': 'text=One,two',
    '<p>A result. So the ⟦result⟧ remains.': 'text=the-,result',
    '<p>Another result. Another ⟦result⟧ is here.': 'text=result,-is',
    '<p>a x b, c x d, a ⟦x⟧ d': 'text=a-,x,-d',
    '<p>⟦Go on and on and so on⟧ forever': 'text=Go,so%20on',
    '<p>⟦R&amp;D⟧ <p>R, D': 'text=R,D',
    "<p>⟦it's⟧": 'text=it%27s',
    '<p>a - ⟦b⟧<p>b': 'text=b',
    '<p>b - ⟦b⟧': 'text=%2D-,b',
    '<p>x<p>x<p>x<p>⟦x⟧<p>x': undefined,
    '<p ⟦class="a"⟧>text': undefined,
    '<p>te⟦⟧xt': undefined,
    '<p>a⟦ ⟧b': undefined,
    '<script>⟦code⟧</script>': undefined,
  };
  for (const [marked, directive] of Object.entries(selections)) {
    it(`${marked} → ${directive}`, () => {
      const page = renderText(marked.replace(/[⟦⟧]/g, ''));
      assert.equal(createDirective(page, marked.indexOf('⟦'), marked.indexOf('⟧') - 1), directive);
    });
  }

  it('takes as much context as it needs', () => {
    const line = `${'same '.repeat(100)}word`;
    const html = `<p>first ${line}<p>second ${line}`;
    const page = renderText(html);
    const selection = { start: html.length - 'word'.length, end: html.length };
    assert.deepEqual(find(page, createDirective(page, selection.start, selection.end)), selection);
  });

  it('writes a directive that finds the selection, and less than a word more', async () => {
    let written = 0;
    const property = fc.property(pages, textRanges, (html, ends) => {
      const [start, end] = ends.map((end) => Math.round(end * html.length));
      const page = renderText(html);
      const directive = createDirective(page, start, end);
      if (!directive) return;
      written++;
      const selected = toRenderedSpan(page, { start, end });
      const found = toRenderedSpan(page, find(page, directive));
      for (const side of ['start', 'end']) {
        const [from, to] = [selected[side], found[side]].sort((a, b) => a - b);
        const widened = side === 'start' ? found.start < selected.start : found.end > selected.end;
        assert.match(page.text.slice(from, to).replaceAll('\0', ' '), widened ? /^\S+$/ : /^\s*$/);
      }
    });
    await fc.assert(property, RUNS);
    assert.ok(written > RUNS.numRuns / 3);
  });
});
