import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { getSimpleTagRecorder } from '../../server/src/languages/html/simple-tags.ts';
import { getLanguageByName } from '../../server/src/languages/registry.ts';
import { ScanBuilder } from '../../server/src/languages/scan.ts';
import { scanSource } from '../../server/src/languages/scanner.ts';
import { StringTable } from '../../server/src/text/string-table.ts';
import { body, pickConstant } from './markup.js';
import { runs } from './runs.js';

function scanToData(builder, text, name) {
  const { links, ids, traits, extras } = scanSource(Buffer.from(text), getLanguageByName(name), builder);
  return { links: [...links], ids: [...ids], traits, extras };
}

const anchor = fc.nat(12).map((number) => `<li><a href="/p${number}.html#s" id="i${number}">text</a></li>\n`);
const statefulPiece = pickConstant(
  ...['code', 'template', 'svg', 'textarea', 'script', 'html'].flatMap((name) => [`<${name}>`, `</${name}>`]),
  ...'{{ }} {% %} {# #} <? ?> <% %> <!-- --> { } @( ) " \' \0\0\0\0\0\0\0\0\0'.split(' '),
  '<!doctype html>',
  '<!-- hreflens-ignore -->\n',
  '<!--#include file="a.html" -->',
  '<base href="/b/" target="_blank">',
  '<img src="a.png" srcset="b.png 2x" data-src="c.png" style="background: url(d.png)">',
  '<p style="/* hreflens-ignore */ background: url(e.png)">\n',
  '<meta http-equiv="refresh" content="0; url=a.html">',
  '<map name="m"></map>',
  '<p :id="a">',
  '<p id="{{ a }}">',
  '<div data-include="a.html">',
  '<iframe srcdoc="<base href=a><a href=b>"></iframe>',
  '<script src="a.js"></script>',
  '<script>import "./a.js"</script>',
  '<Link to="/a" href="/b">',
  '<code class="language-html">',
  '<a href="a&amp;b">',
);
const piece = fc.oneof(
  { weight: 24, arbitrary: anchor },
  { weight: 6, arbitrary: statefulPiece },
  { weight: 1, arbitrary: body },
);
const edit = fc.tuple(fc.nat(), fc.nat(3), fc.array(fc.oneof(statefulPiece, anchor), { maxLength: 2 }));
const fileName = pickConstant('a.html', 'a.html', 'a.html', 'a.xhtml', 'a.njk', 'a.php', 'a.vue', 'a.svelte');

describe('an incremental scan', () => {
  it('equals a full scan, after any sequence of edits', async () => {
    let skippedByteCount = 0;
    const versions = fc.array(fc.tuple(edit, fc.option(fileName, { freq: 2 })), { minLength: 4, maxLength: 4 });
    const pieces = fc.array(piece, { minLength: 20, maxLength: 60 });
    const property = fc.property(pieces, fileName, versions, (document, firstName, steps) => {
      const builder = new ScanBuilder(new StringTable());
      scanToData(builder, document.join(''), firstName);
      for (const [[index, deleteCount, insertions], otherName] of steps) {
        document = document.toSpliced(index % (document.length + 1), deleteCount, ...insertions);
        const [text, name] = [document.join(''), index % 4 === 0 ? (otherName ?? firstName) : firstName];
        assert.deepEqual(scanToData(builder, text, name), scanToData(new ScanBuilder(builder.strings), text, name));
      }
      skippedByteCount += getSimpleTagRecorder(builder).repeats.skippedByteCount;
    });
    await fc.assert(property, runs(600));
    assert.ok(skippedByteCount > 100_000, `only ${skippedByteCount} bytes were skipped`);
  });

  it('tokenizes only the edited part of a page', () => {
    const rows = Array.from({ length: 1000 }, (_, index) => `<p>Row ${index} <a href="p${index % 7}.html">a</a>\n`);
    const builder = new ScanBuilder(new StringTable());
    scanToData(builder, rows.join(''), 'a.html');
    const edited = rows.with(500, '<p>Edited <a href="new.html">a</a>\n').join('');
    assert.equal(scanToData(builder, edited, 'a.html').links.length > 1000, true);
    assert.ok(edited.length - getSimpleTagRecorder(builder).repeats.skippedByteCount < 600);
  });
});
