// What holds for every move and every conversion, on generated sites.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { FORMS } from '../../shared/protocol.ts';
import { checkLink, formatResolvedUrl } from '../../server/src/resolver/check-link.ts';
import { runCommand } from '../support/command.js';
import { SeededRandom, generateMoves, generateSite, getMovedName } from './generated-site.js';
import { Site } from './site.js';

const SEEDS = process.env.HREFLENS_LONG ? 2000 : 60;

/** For each source: what its links lead to, and its text and its non-ASCII bytes without them. */
function describeSources(site) {
  const entries = site.sources.map((file) => {
    const page = site.analysis.getDocument(file);
    const linkChecks = page.listLinks().map((link) => checkLink(link));
    const ends = [0, ...linkChecks.map(({ link }) => link.end)];
    const links = linkChecks.map((linkCheck) => ({
      text: linkCheck.link.text,
      url: formatResolvedUrl(linkCheck),
      verdict: linkCheck.verdict,
      target: linkCheck.verdict === 'ok' && linkCheck.resolution.target && site.getName(linkCheck.resolution.target),
    }));
    const between = ends.map((start, index) =>
      page.text.slice({ start, end: linkChecks[index]?.link.start }).replace(/ as \w+;/, ';'),
    );
    return [site.getName(file), { links, between, opening: fs.readFileSync(file.path).toString('hex', 0, 40) }];
  });
  return new Map(entries);
}

/** Compares each link of `before` with what became of it. */
function forEachLink(before, after, moves, compare) {
  for (const [name, source] of before) {
    const now = after.get(getMovedName(moves, name));
    assert.deepEqual(now.between, source.between, `text outside the links of ${name} changed`);
    if (/\.html?$/.test(name)) assert.equal(now.opening, source.opening, `the encoding of ${name} changed`);
    for (const [index, link] of source.links.entries()) {
      compare(link, now.links[index], `${name}: ${link.text} became ${now.links[index].text}`);
    }
  }
}

function assertTargetsFollow(before, after, moves) {
  forEachLink(before, after, moves, ({ target }, now, message) => {
    if (target) assert.equal(now.target, getMovedName(moves, target), `${message} after ${JSON.stringify(moves)}`);
  });
}

async function forEachSeed(count, property) {
  for (let seed = 1; seed <= count; seed++) {
    const random = new SeededRandom(seed * 7919);
    const files = generateSite(random);
    using site = new Site(files);
    try {
      await property(site, generateMoves(random, files));
    } catch (error) {
      throw new Error(`seed ${seed}: ${error.message}`, { cause: error });
    }
  }
}

describe('generated sites', function () {
  if (process.env.HREFLENS_LONG) this.timeout(0);

  it('have links that mostly work', async () => {
    const links = [];
    await forEachSeed(10, (site) =>
      links.push(
        ...describeSources(site)
          .values()
          .flatMap((source) => source.links),
      ),
    );
    assert.ok(links.filter(({ target }) => target).length > 0.75 * links.length);
  });

  it('keep every target through a batch of moves, and back', () =>
    forEachSeed(SEEDS, (site, moves) => {
      const before = describeSources(site);
      assert.deepEqual(site.move(moves), []);
      assertTargetsFollow(before, describeSources(site), moves);
      site.move(Object.fromEntries(Object.entries(moves).map(([from, to]) => [to, from])));
      assertTargetsFollow(before, describeSources(site), {});
    }));

  it("get the same edits from an editor's index as from every source", () =>
    forEachSeed(SEEDS / 2, (site, names) => {
      const moves = Object.entries(names).map(([from, to]) => ({ from: site.getPath(from), to: site.getPath(to) }));
      const indexEdits = (plan) => new Map(plan.edits.map(({ file, edits }) => [file.path, edits]));
      const fromAll = indexEdits(site.analysis.planMove(moves, site.sources));
      assert.deepEqual(indexEdits(site.settle().analysis.planMove(moves)), fromAll);
    }));

  it('keep every resolved URL through each conversion', () =>
    forEachSeed(SEEDS / 2, (site) => {
      const before = describeSources(site);
      for (const form of FORMS) {
        site.apply(site.analysis.planConversion(site.sources, form));
        forEachLink(before, describeSources(site), {}, (link, now, message) =>
          assert.deepEqual({ ...now, text: link.text }, link, message),
        );
      }
    }));

  it('keep every target through the command', () =>
    forEachSeed(3, async (site, moves) => {
      const before = describeSources(site);
      const [[from, to] = ['store', 'new/store']] = Object.entries(moves).filter(([, name]) => !site.file(name));
      for (const args of [
        ['mv', from, to],
        ['convert', '--to', 'relative'],
      ]) {
        assert.equal((await runCommand(site.directory, ...args)).status, 0);
      }
      site.reload();
      assertTargetsFollow(before, describeSources(site), { [from]: to });
    }));
});
