import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import {
  body,
  flatBody,
  joinArbitraries,
  repeatArbitrary,
  mutateSource,
  pickConstant,
  prologue,
  pickWord,
} from './markup.js';
import { compare } from './parse5-oracle.js';
import { runs } from './runs.js';

const SAME = { lost: [], extra: [], isTemplate: false };
const assertAgreement = (pages, count) =>
  fc.assert(
    fc.property(pages, (page) => assert.deepEqual(compare(page), SAME)),
    runs(count),
  );

describe('the scanner against parse5', () => {
  it('agrees on generated pages', () => assertAgreement(joinArbitraries(prologue, body), 1000));

  it('agrees on mutated pages', () => {
    const pages = mutateSource(flatBody, pickConstant('', ' ', '<', '>', '"', "'", '=', '/', '-', '!', '&'));
    // An `<iframe>` that loses a letter is one of the deliberate differences below.
    return assertAgreement(
      pages.filter((page) => !/<frame/i.test(page)),
      1000,
    );
  });

  it('agrees on a page that only shows template syntax', () => {
    const mark = pickWord('{{ }} {% %} {# #} <% %> <?php\t ?> {{!-- --}} {%\tcomment\t%} {%\tendcomment\t%}');
    const shown = fc
      .tuple(mark, fc.nat(99))
      .chain(([code, n]) =>
        pickConstant(
          `<p>Write ${code} before <a href="${n}.html">it's</a> done ></p>\n`,
          `<li id="i${n}">${code}</li><!---->\n`,
          `<pre>\n${code} x > <a href="${n}.html">y</a>\n</pre>\n`,
          `<code>${code} ></code>`,
          `<a title="${code}" href="${n}.html" id=a${n}>x</a>\n`,
          `<img alt='${code} x' hidden src=${n}.png>`,
          `<a data-x=${code} href=${n}.html>x</a>`,
          '<p>Use {{ name }}, {% include "a" %} or <% b %> here.</p><td>{{ name }}</td>',
        ),
      )
      // Alone in its element, a whole statement is taken at its word.
      .filter((piece) => !/^<li[^>]*>\{%\t|data-x=\{%\t/.test(piece));
    return assertAgreement(repeatArbitrary(shown, 6), 1000);
  });

  // Each needs the tree. What the scanner adds is a link that its author meant; what it lacks is rare.
  const DELIBERATE = {
    'a tag that the tree drops: a cell outside a table': ['<td background=a>', { extra: ['link a'] }],
    'a frame outside a frameset': ['<frame src=a>', { extra: ['link a'] }],
    'a form in a form': ['<form><form action=a>', { extra: ['link a'] }],
    'the attributes of a second body': ['<body id=a><body id=b>', { extra: ['id b'] }],
    'SVG left open in an inline element': ['<a><svg></a><iframe src=a>', { lost: ['link a'] }],
    'a comment of a template engine': ['{# <a href=a> #}', { lost: ['link a'], isTemplate: true }],
    'an id that a template computes': ['<p id="{{ a }}">', { lost: ['id {{ a }}'], isTemplate: true }],
  };
  for (const [name, [page, difference]] of Object.entries(DELIBERATE)) {
    it(`differs on purpose: ${name}`, () => assert.deepEqual(compare(page), { ...SAME, ...difference }));
  }
});
