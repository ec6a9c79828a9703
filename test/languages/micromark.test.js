import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { decodeString } from 'micromark-util-decode-string';
import { parseMarkdown } from '../../server/src/languages/markdown/parse.ts';
import { runs } from './runs.js';

const getText = (node) =>
  node.type === 'text' || node.type === 'inlineCode' ? node.value : (node.children?.map(getText).join('') ?? '');
const collapseSpaces = (text) => text.replace(/\s+/g, ' ').trim();

function listNodes(node) {
  return [node, ...(node.children?.flatMap(listNodes) ?? [])];
}

function extractWithMicromark(source) {
  const nodes = listNodes(fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }));
  return {
    urls: nodes.flatMap(({ url }) => url || []).sort((first, second) => first.localeCompare(second)),
    headings: nodes
      .filter(({ type }) => type === 'heading')
      .map((node) => `${node.depth} ${collapseSpaces(getText(node))}`),
  };
}

/** Each URL is read back from the source by its range, so that a wrong offset fails the comparison too. */
function extractWithParser(source) {
  const { links, headings } = parseMarkdown(source, 'markdown');
  for (const { start, end, source: content } of headings) {
    assert.equal(
      collapseSpaces(source.slice(start, end).replace(/^[ >]+/gm, '')),
      collapseSpaces(content.replace(/^[ >]+/gm, '')),
    );
  }
  return {
    urls: links
      .flatMap(({ start, end }) => decodeString(source.slice(start, end)) || [])
      .sort((first, second) => first.localeCompare(second)),
    headings: headings.map(({ level, text }) => `${level} ${collapseSpaces(text)}`),
  };
}

const concatenate = (...parts) => fc.tuple(...parts).map((values) => values.join(''));
const joinSome = (part, separator, maxLength) =>
  fc.array(part, { minLength: 1, maxLength }).map((values) => values.join(separator));

const word = fc.constantFrom(
  'tide',
  'Ébb',
  '潮',
  '🌊',
  'a_b',
  '*low*',
  '__high__',
  '&amp;',
  String.raw`\[`,
  String.raw`\]`,
);
const destination = fc.constantFrom(
  'a.md',
  '../b/c.md#d',
  '#top',
  '/é.png',
  '<two words.md>',
  'f(1).md',
  String.raw`g\).md`,
  'h.md?a=1&amp;b=2',
  'https://example.org/x',
);
const title = fc.constantFrom('', '', ' "title"', " 'a ) b'", ' (note)');
const label = fc.constantFrom('one', 'ONE', 'two  words', 'undefined');
const text = fc.oneof(
  word,
  word,
  fc.constantFrom('`[a](code.md)`', '`` ` ``', '[plain]', '<b>', '<!-- [a](comment.md) -->'),
);
const image = concatenate(fc.constant('!['), text, fc.constant(']('), destination, title, fc.constant(')'));
const inline = fc.oneof(
  text,
  image,
  concatenate(fc.constant('['), fc.oneof(text, image), fc.constant(']('), destination, title, fc.constant(')')),
  concatenate(fc.constant('['), word, fc.constant(']['), label, fc.constant(']')),
  fc.constantFrom(
    '<https://example.org/auto>',
    'https://example.org/bare.',
    '(https://example.org/a_(b))',
    '[a] (b.md)',
    '[a](b c.md)',
  ),
);
const line = joinSome(inline, ' ', 4);
const { block } = fc.letrec((tie) => ({
  block: fc.oneof(
    { maxDepth: 3 },
    concatenate(fc.constant('x '), joinSome(line, '\nx ', 3)),
    concatenate(fc.constantFrom('# ', '### ', '  ## '), line, fc.constantFrom('', ' ##')),
    concatenate(fc.constant('x '), line, fc.constantFrom('\n===', '\n---')),
    concatenate(
      fc.constant('['),
      fc.constantFrom('one', 'two words'),
      fc.constantFrom(']: ', ']:\n  '),
      destination,
      title,
    ),
    concatenate(fc.constantFrom('```md\n', '~~~\n'), line).map((code) => `${code}\n${code.slice(0, 3)}`),
    concatenate(fc.constant('x\n\n    '), line),
    concatenate(fc.constant('<div>\n'), line, fc.constant('\n</div>')),
    fc.tuple(line, line, line).map(([a, b, c]) => `| ${a} | x \\| y |\n| - | :-: |\n| ${b} | ${c} |`),
    fc
      .tuple(fc.constantFrom('> ', '- ', '1. ', '*   '), joinSome(tie('block'), '\n\n', 3))
      .map(
        ([marker, body]) =>
          marker + body.trimStart().replaceAll('\n', `\n${marker === '> ' ? marker : ' '.repeat(marker.length)}`),
      ),
  ),
}));
const document = joinSome(block, '\n\n', 6);

describe('the Markdown parser against micromark', () => {
  const assertAgreement = (documents, runCount) =>
    fc.assert(
      fc.property(documents, (source) => assert.deepEqual(extractWithParser(source), extractWithMicromark(source))),
      runs(runCount),
    );

  it('finds the same links and headings in generated documents', () => assertAgreement(document, 400));

  it('finds the same ones with CRLF line endings', () =>
    assertAgreement(
      document.map((source) => source.replaceAll('\n', '\r\n')),
      100,
    ));

  it('finds the same links among unbalanced delimiters', () => {
    const token = fc.constantFrom('[', ']', '![', '](', ')', '(', '`', '\\', ' ', 'a', 'b.md', '"', '\nx', '[one]');
    return assertAgreement(
      joinSome(token, '', 24).map((body) => `x ${body}\n\n[one]: one.md`),
      1500,
    );
  });
});
