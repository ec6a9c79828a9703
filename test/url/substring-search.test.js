import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { SubstringSearch } from '../../server/src/text/substring-search.ts';

describe('a substring search', () => {
  it('finds what a naive search finds, before and after it builds an index', async () => {
    const createText = (minLength, maxLength) =>
      fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'd', 'é'), minLength, maxLength, size: 'max' });
    const needles = fc.array(createText(1, 5), { minLength: 100, maxLength: 100 });
    const property = fc.property(createText(0, 400), needles, (text, shortNeedles) => {
      const search = new SubstringSearch(text);
      for (const needle of [...shortNeedles, `${text.slice(7, 30)}a`, text.slice(-20) || 'a']) {
        const expected = Array.from(text, (_, index) => index).filter((index) => text.startsWith(needle, index));
        assert.deepEqual([...search.findAll(needle)], expected);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  it('visits ten times the offsets for ten times the text and the needles', () => {
    function countVisits(size) {
      const search = new SubstringSearch(Array.from({ length: size }, (_, index) => `sentence ${index} ends`).join());
      for (let index = 0; index < size; index++) {
        const isPresent = index % 2 === 0;
        assert.equal([...search.findAll(`sentence ${index} ${isPresent ? 'ends' : 'starts'}`)].length, +isPresent);
      }
      return search.visitedCount;
    }
    assert.ok(countVisits(5000) <= 12 * countVisits(500));
  });
});
