// Keeps docs/rules.md in step with the code, and runs its examples.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { DEFAULT_LEVELS } from '../../shared/problems.ts';
import { Site } from './site.js';

const SETTINGS = '{ "root": ".", "url": "https://example.com/" }';
const NEIGHBOURS = {
  'about.html': '<!doctype html><h2 id="history">A family-run shop</h2>',
  'guide/index.html': '<!doctype html>',
  'img/logo.png': '',
  'img/our team.png': '',
};

const sections = fs
  .readFileSync(new URL('../../docs/rules.md', import.meta.url), 'utf8')
  .split('\n### ')
  .slice(1)
  .map((text) => {
    const getCodeBlock = (language) => text.split(`\`\`\`${language}\n`)[1]?.split('```')[0];
    const removeLines = (sign) => `<!doctype html>\n${getCodeBlock('diff')?.replace(sign, '').replace(/^./gm, '')}`;
    return {
      code: text.split('\n')[0],
      level: /\*\*(\w+)\*\*/.exec(text)[1],
      settings: getCodeBlock('json') ?? SETTINGS,
      before: removeLines(/^\+.*\n/gm),
      after: removeLines(/^-.*\n/gm),
      hasExample: getCodeBlock('diff') !== undefined,
      hasFix: text.includes('Quick fix:'),
    };
  });

describe('docs/rules.md', () => {
  it('has every code, in order, with its level', () => {
    const documented = sections.map(({ code, level }) => [code, level]);
    assert.deepEqual(documented, Object.entries(DEFAULT_LEVELS));
  });

  it('has an example for each rule but those that need the network', () => {
    assert.deepEqual(
      sections.filter(({ hasExample }) => !hasExample).map(({ code }) => code),
      ['dead-link', 'moved-link'],
    );
  });

  for (const { code, settings, before, after, hasFix } of sections.filter(({ hasExample }) => hasExample)) {
    it(`shows ${code}, and its fix`, () => {
      const createSite = (page) => new Site({ ...NEIGHBOURS, 'hreflens.json': settings, 'page.html': page });
      using brokenSite = createSite(before);
      using fixedSite = createSite(after);
      assert.deepEqual(brokenSite.codes(), [code]);
      assert.deepEqual(fixedSite.codes(), []);

      const [problem] = brokenSite.problems();
      assert.equal(problem.fixes().length > 0, hasFix);
      if (!hasFix) return;
      brokenSite.apply(brokenSite.analysis.getQuickFixes(brokenSite.page('page.html'), problem)[0].change);
      assert.equal(brokenSite.read('page.html'), after);
    });
  }
});
