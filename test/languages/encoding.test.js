import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { spliceBytes, toUtf8 } from '../../server/src/languages/encoding.ts';
import { getLanguageByName } from '../../server/src/languages/registry.ts';
import { scan } from '../support/scan.js';
import { pickConstant } from './markup.js';
import { runs } from './runs.js';

const ascii = (text) => Buffer.from(text, 'latin1');
const encodeUtf16Le = (text) => Buffer.from(text, 'utf16le');
const encodeUtf16Be = (text) => encodeUtf16Le(text).swap16();
const createDeclaration = (label) => ascii(`<meta charset=${label}>`);

/** How a file starts, how it writes ASCII, and other bytes that it may hold: valid ones first, then broken ones. */
const ENCODINGS = {
  Shift_JIS: [createDeclaration('shift_jis'), ascii, '82a0 955c b1 8140 82 ff'],
  'EUC-KR': [createDeclaration('euc-kr'), ascii, 'b0a1 8141 b0 ff'],
  GBK: [createDeclaration('gbk'), ascii, 'd6d0 815c 80 90308130 81 8130 ff'],
  'ISO-2022-JP': [createDeclaration('iso-2022-jp'), ascii, '1b244224221b284220 ff'],
  'windows-1252': [createDeclaration('latin1'), ascii, 'e9 80 81 ff'],
  'UTF-16LE': [encodeUtf16Le('\ufeff'), encodeUtf16Le, 'e900 3dd800de fffe 3dd8 00de'],
  'UTF-16BE': [encodeUtf16Be('\ufeff'), encodeUtf16Be, '00e9 d83dde00 feff d83d de00'],
  'UTF-8 with a byte order mark': [Buffer.from('\ufeff'), ascii, 'c3a9 f09f9880 efbbbf'],
  'invalid UTF-8': [ascii(' '), ascii, 'c3a9 e9 f09f ff 80'],
};

describe('spliceBytes', () => {
  for (const [name, [head, encode, others]] of Object.entries(ENCODINGS)) {
    it(`changes no other byte in ${name}`, () => {
      const filler = fc.array(pickConstant(encode('\r\n'), ...others.split(' ').map((hex) => Buffer.from(hex, 'hex'))));
      const property = fc.property(fc.array(fc.tuple(filler, filler), { maxLength: 4 }), (pieces) => {
        const page = (file) =>
          Buffer.concat([
            head,
            ...pieces.flatMap(([text, query]) => [...text, encode(`<a href="${file}?`), ...query, encode(' ">')]),
          ]);
        const { links } = scan(toUtf8(page('old'), getLanguageByName('page.html')));
        const edits = links.map(({ start }) => ({ start, end: start + 'old'.length, text: 'newer' }));
        assert.deepEqual(spliceBytes(page('old'), getLanguageByName('page.html'), edits), page('newer'));
      });
      return fc.assert(property, runs(100));
    });
  }

  it('refuses to write ASCII among the two-byte characters of ISO-2022-JP', () => {
    const page = ascii('<meta charset=iso-2022-jp><a href="\x1b$B$"$$\x1b(B">');
    const [{ text, end }] = scan(toUtf8(page, getLanguageByName('page.html'))).links;
    assert.equal(text, 'あい');
    assert.throws(
      () => spliceBytes(page, getLanguageByName('page.html'), [{ start: end - 3, end, text: 'b' }]),
      /would garble/,
    );
  });

  it('finds where a link ends after a broken character', () => {
    const page = (link) => ascii(`<meta charset=shift_jis><a href="${link}">`);
    const [{ start, end }] = scan(toUtf8(page('a\x82'), getLanguageByName('page.html'))).links;
    assert.deepEqual(
      spliceBytes(page('a\x82'), getLanguageByName('page.html'), [{ start, end, text: 'b' }]),
      page('b'),
    );
  });
});
