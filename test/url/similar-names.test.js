import assert from 'node:assert/strict';
import { findSimilarNames, SimilarNameIndex } from '../../server/src/text/similar-names.ts';

describe('a similar name', () => {
  for (const [name, candidates, expected] of [
    ['gude.html', ['index.html', 'guide.html'], ['guide.html']],
    ['lgoo.png', ['logo.png', 'icon.png'], ['logo.png']],
    ['logo.png', ['logo.webp', 'lego.png', 'LOGO.png'], ['LOGO.png', 'logo.webp', 'lego.png']],
    ['form', ['fork', 'from'], ['from', 'fork']],
    ['install', ['usage', 'index'], []],
  ]) {
    it(`for ${String(name)} is [${expected.join(', ')}]`, () =>
      assert.deepEqual(findSimilarNames(name, candidates, 3), expected));
  }
});

describe('an index of many names', () => {
  const names = Array.from({ length: 20_000 }, (_, index) => `topic-${index}-notes.html`);
  const index = new SimilarNameIndex([...names, 'installation.html']);

  it('finds a typo at the start, in the middle and at the end', () => {
    for (const typo of ['unstallation.html', 'instalaltion.html', 'installation.htm']) {
      assert.deepEqual(index.find(typo, 1), ['installation.html']);
    }
    assert.deepEqual(index.find('tropic-12345-notes.html', 1), ['topic-12345-notes.html']);
  });

  it('compares a bounded number of names', () => assert.ok(index.listCandidates('topic-7-note.html').length <= 64));
});
