import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { NameMatcher } from '../../server/src/features/mentions/name-matcher.ts';

const createText = (characters, constraints) => fc.string({ unit: fc.constantFrom(...characters), ...constraints });

describe('NameMatcher', () => {
  it('finds the same whole words as a regular expression for each name', () => {
    const names = fc.uniqueArray(createText('ab_.', { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 4 });
    const property = fc.property(
      names,
      fc.array(fc.oneof(fc.nat(3), createText('aAB_./ ', { maxLength: 3 }))),
      (nameList, parts) => {
        const text = parts.map((part) => (typeof part === 'number' ? (nameList[part] ?? '') : part)).join('');
        const matcher = new NameMatcher();
        for (const name of nameList) matcher.addName(name, name);
        const actual = [];
        matcher.findMatches(Buffer.from(text), (start, _, [name]) => actual.push(`${start} ${name}`));
        const expected = nameList.flatMap((name) => {
          const pattern = new RegExp(`(?<!\\w\\.?)(?=${RegExp.escape(name)}(?!\\.?\\w))`, 'gi');
          return Array.from(text.matchAll(pattern), ({ index }) => `${index} ${name}`);
        });
        assert.deepEqual(new Set(actual), new Set(expected));
      },
    );
    return fc.assert(property, { seed: 12, numRuns: 300 });
  });
});
