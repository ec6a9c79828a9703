import assert from 'node:assert/strict';
import { mock } from 'node:test';
import * as fc from 'fast-check';
import { check } from '../../server/src/api/index.ts';
import { createRegexPattern, matchPattern } from '../../server/src/hosting/patterns/path-pattern.ts';
import { PatternIndex } from '../../server/src/hosting/patterns/pattern-index.ts';
import { createTemporaryWorkspace } from '../support/directory.js';

const createRange = (count) => Array.from({ length: count }, (_, index) => index);

describe('path patterns', () => {
  const atom = fc.constantFrom('a', 'B', '/', '\\.', '.', '[ab]', '[^/]', '(a|b/)', '(?:ab)', '(?<name>b)');
  const term = fc.oneof(
    {
      weight: 6,
      arbitrary: fc.tuple(atom, fc.constantFrom('', '', '', '?', '*', '+', '{0,2}')).map((parts) => parts.join('')),
    },
    { weight: 1, arbitrary: fc.constantFrom('|', '(?!a)', '(?!b/|\\.)', '((?!a).*)', '(?=b)') },
  );
  const source = fc
    .array(term, { maxLength: 5 })
    .map((terms) => `^/${terms.join('')}$`)
    .filter((text) => text.split('?<name>').length <= 2);
  const pathname = fc
    .string({ unit: fc.constantFrom('a', 'b', 'B', '/', '.'), maxLength: 4 })
    .map((text) => `/${text}`);

  it('match as RegExp does unless they say otherwise, and the index omits no match', () =>
    fc.assert(
      fc.property(source, fc.array(pathname, { minLength: 20 }), (text, pathnames) => {
        const pattern = createRegexPattern(text);
        const index = new PatternIndex([{ pattern }]);
        for (const path of pathnames) {
          const [isExpected, match] = [new RegExp(text).test(path), matchPattern(pattern, path)];
          if (!match?.isApproximate) assert.equal(match !== undefined, isExpected, path);
          if (isExpected) assert.equal(index.findCandidates(path).length, 1, path);
        }
      }),
      { seed: 19, numRuns: 500 },
    ));
});

describe('many redirect rules', () => {
  /** Each form of source, with a path that it matches. */
  const RULE_FORMS = [
    (id) => [`/old-${id}`, `/old-${id}`],
    (id) => [`/section-${id}/*`, `/section-${id}/a`],
    (id) => [`/:locale/page-${id}/edit`, `/de/page-${id}/edit`],
    (id) => [`/*/print-${id}/all`, `/a/b/print-${id}/all`],
  ];

  async function countCandidates(ruleCount) {
    const rules = createRange(ruleCount).map((id) => RULE_FORMS[id % RULE_FORMS.length](id));
    const pages = createRange(2 * ruleCount).map((id) => [
      `${id % 20}/${id}.html`,
      `<!doctype html><a href="${rules[id % ruleCount][1]}"><a href="/gone-${id}">`,
    ]);
    using workspace = createTemporaryWorkspace({
      'netlify.toml': '',
      'index.html': '',
      _redirects: rules.map(([source]) => `${source} /index.html\n`).join(''),
      ...Object.fromEntries(pages),
    });
    const { mock: spy } = mock.method(PatternIndex.prototype, 'findCandidates');
    try {
      const { summary } = await check({ cwd: workspace.directory });
      assert.deepEqual([summary.ok, summary.broken], [3 * ruleCount, 2 * ruleCount]);
      return spy.calls.reduce((sum, { result }) => sum + 1 + result.length, 0);
    } finally {
      spy.restore();
    }
  }

  it('are tried in numbers that grow linearly, up to 2,000 rules and 4,000 pages', async () => {
    const [smallCount, largeCount] = [await countCandidates(200), await countCandidates(2000)];
    assert.ok(smallCount > 0 && largeCount <= 11 * smallCount, `${smallCount} candidates, then ${largeCount}`);
  });
});
