import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import '../../server/src/frameworks/registry.ts';
import { escapeText, LAYER, unescapeText, withLayer } from '../../server/src/text/escapes.ts';
import { getLanguageByName } from '../../server/src/languages/registry.ts';
import { applyEdits, createMinimalEdit } from '../../server/src/text/splice.ts';
import { SourceText } from '../../server/src/text/source-text.ts';
import { decodePath, encodePath } from '../../server/src/url/path.ts';
import { NO_ORIGIN, Reference } from '../../server/src/url/reference.ts';
import { scan } from '../support/scan.js';
import { joinArbitraries, repeatArbitrary, pickConstant, pickWord } from './markup.js';
import { runs } from './runs.js';

const space = pickConstant(' ', '\n', '\r\n', '\r');
const text = pickWord(
  String.raw`a b.png / # ? é 😀 " ' ( ) , ; = \ \61 \" \é \u00e9 & &amp; &quot; &#35; &#x1F600; &lt; &nGt; &amp %`,
);
const code = pickWord('{{ }} {% %} {# #} <% %> <?php ?> { } ${ #{ @{ @ @a( @* *@ {!! !!} {{!-- --}} /* */ // ` --- ~/');
const css = pickWord(String.raw`url( url(" src(' image-set(" @import" @use' @font-face{ --a: u\72l( hreflens-ignore`);
const html = pickConstant(
  ...'> > "> <!-- --> <svg> </svg> <style> </style> <![CDATA[ ]]> <template> <code>'.split(' '),
  ...['href=', 'href="', 'id="', 'ping="', 'style="'].map((attribute) => `<a ${attribute}`),
  '<img srcset="',
  '<base href=',
  "<iframe srcdoc='",
  '<meta http-equiv=refresh content="0;',
  '<script type=importmap>{"imports":{"a":"',
  `<img src="{% static 'a' %}`,
);
const feed = pickWord(
  '<link> </link> <loc> <description> </description> &lt;a&#32;href= <![CDATA[ ]]> <enclosure\turl="',
);
const json = pickWord('{ } [ ] : " "start_url":" "icons":[{"src":"');
const script = pickConstant(
  'import "',
  "from '",
  'require(`',
  '<img src="',
  '<a href={"',
  '<Link to="',
  '/>',
  '</a>',
  '")',
  ';',
);
const generateText = (...parts) => repeatArbitrary(fc.oneof(space, text, text, code, ...parts), 30);
const SOURCES = {
  html: generateText(html, html, css),
  css: generateText(css, css),
  feed: joinArbitraries(pickConstant('<rss>'), generateText(feed, feed, html)),
  script: generateText(script, script),
  webmanifest: joinArbitraries(pickConstant('{'), generateText(json, json)),
};

function getSources({ id, isMarkup, isScript }) {
  if (isScript) return SOURCES.script;
  return isMarkup ? SOURCES.html : (SOURCES[id] ?? SOURCES.css);
}

describe('every reader', () => {
  for (const extension of 'html svg php njk cshtml vue svelte css scss less xml webmanifest tsx ts'.split(' ')) {
    it(`returns links that are their ranges unescaped, in any .${extension} file`, async () => {
      let count = 0;
      const property = fc.property(getSources(getLanguageByName(`a.${extension}`)), (source) => {
        const { bytes, links } = scan(source, `a.${extension}`);
        for (const { text: link, start, end, layers } of links) {
          count++;
          assert.ok(start >= 0 && start <= end && end <= bytes.length, `${start}-${end} is outside the text`);
          assert.equal(link, unescapeText(bytes.toString('latin1', start, end), layers));
          assert.ok(Buffer.from(bytes.toString('utf8', start, end)).equals(bytes.subarray(start, end)));
        }
      });
      await fc.assert(property, runs(300));
      assert.ok(count > 0);
    });
  }
});

describe('splice', () => {
  const layerStacks = fc
    .array(pickConstant(...Object.values(LAYER)), { maxLength: 5 })
    .map((all) => all.reduce(withLayer, 0));
  const value = repeatArbitrary(fc.oneof(text, pickConstant(' ', '<', '>', 'amp;', '61')), 6);

  it('writes any value over any text, under every stack of layers', () => {
    const property = fc.property(
      layerStacks,
      value,
      value,
      value,
      fc.boolean(),
      (layers, shared, old, added, isRaw) => {
        const written = isRaw ? shared + old : escapeText(shared + old, layers);
        const source = Buffer.from(`[${written}]`);
        const expected =
          unescapeText(Buffer.from(isRaw ? shared : escapeText(shared, layers)).toString('latin1'), layers) + added;
        const result = applyEdits(source, [
          createMinimalEdit(source, { start: 1, end: source.length - 1 }, layers, expected),
        ]);
        assert.match(result, /^\[.*\]$/s);
        assert.equal(unescapeText(Buffer.from(result.slice(1, -1)).toString('latin1'), layers), expected);
      },
    );
    return fc.assert(property, runs(2000));
  });
});

describe('Reference', () => {
  const link = repeatArbitrary(
    pickConstant(
      ...String.raw`a b.c . .. / / ../ ./ \ %2e %2E. %2F %41 % %00 é ? ; : | ^ ~ + @`.split(' '),
      ' ',
      '\t',
      '\n',
    ),
    7,
  );
  const base = joinArbitraries(repeatArbitrary(pickWord('/a /b /é /'), 3), pickConstant('/', '/c.html')).map((path) =>
    decodePath(path),
  );

  it('leads where the URL parser does', () => {
    const property = fc.property(link, base, (written, from) => {
      const reference = new Reference(written);
      const href = NO_ORIGIN + encodePath(from);
      if (reference.hasHost) assert.equal(reference.resolveUrl({ href })?.href, URL.parse(written, href)?.href);
      else assert.deepEqual(reference.resolvePath(from), decodePath(new URL(`${written}#`, href).pathname));
    });
    return fc.assert(property, runs(3000));
  });
});

describe('SourceText', () => {
  it('counts lines and UTF-16 units, asked in any order', () => {
    const characters = fc.array(pickConstant('a', 'é', '€', '😀', '\n', '\r\n', '\r ', '\u2028', '\f'), {
      maxLength: 20,
    });
    const property = fc.property(characters, fc.array(fc.nat()), (all, picks) => {
      const source = new SourceText(Buffer.from(all.join('')));
      for (const pick of picks) {
        const before = all.slice(0, pick % (all.length + 1)).join('');
        const lines = before.split(/\r\n|\r|\n/);
        const position = { line: lines.length - 1, character: lines.at(-1).length };
        assert.deepEqual(source.toPosition(Buffer.byteLength(before)), position);
        assert.equal(source.toOffset(position), Buffer.byteLength(before));
      }
    });
    return fc.assert(property, runs(500));
  });
});
