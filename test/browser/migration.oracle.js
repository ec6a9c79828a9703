// Chromium reaches the same files after a migration to another host and subpath, and through a redirect page.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path/posix';
import { SeededRandom } from '../edits/generated-site.js';
import { launchChromium } from '../support/chromium.js';
import { runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { serve } from '../support/nginx.js';

const SITE_COUNT = process.env.HREFLENS_LONG ? 20 : 2;
const PAGES = ['index.html', 'a.html', 'v2/index.html', 'docs/index.html', 'docs/a b.html', 'docs/api/é.html'];
const IMAGES = ['logo.svg', 'docs/logo.svg'];

/** Each file's content names it, so that a response identifies its target. */
function generateSite(random, origin) {
  function createUrl(file, target) {
    const urlPath = encodeURI(`/${random.isOneIn(2) ? target : target.replace(/index\.html$/, '')}`);
    const relative = encodeURI(path.relative(path.dirname(`/${file}`), `/${target}`));
    return random.pick([
      urlPath,
      urlPath,
      origin + urlPath,
      origin.replace('http:', '') + urlPath,
      relative,
      `../../..${urlPath}`,
    ]);
  }
  const createPage = (page) =>
    [
      `<!doctype html><!--${page}--><link rel="stylesheet" href="${createUrl(page, 'docs/site.css')}">`,
      ...random.repeat(6, () => `<a href="${createUrl(page, random.pick(PAGES))}?a=1&amp;b#top"></a>`),
      ...random.repeat(2, () => `<img src="${createUrl(page, random.pick(IMAGES))}">`),
    ].join('\n');
  return {
    ...Object.fromEntries(PAGES.map((page) => [page, createPage(page)])),
    ...Object.fromEntries(
      IMAGES.map((image) => [image, `<svg xmlns="http://www.w3.org/2000/svg"><!--${image}--></svg>`]),
    ),
    'docs/site.css': `/*<!--site.css-->*/ html { background: url(${createUrl('docs/site.css', IMAGES[0])}) }`,
  };
}

/** Runs in the page. A URL on another origin cannot be read, so it fails. */
function fetchTargets() {
  const background = getComputedStyle(document.documentElement).backgroundImage.slice('url("'.length, -'")'.length);
  const urls = [
    background,
    ...Array.from(document.querySelectorAll('a, img, link'), (element) => element.href ?? element.src),
  ];
  return Promise.all(
    urls.map(async (url) => {
      const { search, hash } = new URL(url);
      return `${/<!--(.*?)-->/.exec(await (await fetch(url)).text())?.[1]}${search}${hash}`;
    }),
  );
}

describe('in Chromium', () => {
  let browser, page;
  before(async () => {
    const launched = await launchChromium();
    browser = launched.browser;
    page = await launched.context.newPage();
  });
  after(() => browser?.close());

  async function listTargets(siteUrl) {
    const targets = {};
    for (const name of PAGES) {
      await page.goto(siteUrl + encodeURI(name));
      targets[name] = await page.evaluate(fetchTargets);
    }
    return targets;
  }

  for (let seed = 1; seed <= SITE_COUNT; seed++) {
    it(`a migrated site has the same targets (seed ${seed})`, async () => {
      using oldHost = createTemporaryWorkspace();
      using newHost = createTemporaryWorkspace();
      await using oldServer = await serve(oldHost.directory);
      await using newServer = await serve(newHost.directory);
      using site = createTemporaryWorkspace(generateSite(new SeededRandom(seed), oldServer.origin));
      fs.cpSync(site.directory, oldHost.directory, { recursive: true });
      const expected = await listTargets(`${oldServer.origin}/`);
      assert.ok(!JSON.stringify(expected).includes('undefined'));

      // The new subpath has the name of one of the site's own directories.
      const newUrl = `${newServer.origin}/v2/`;
      const { status, stdout, stderr } = await runCommand(
        site.directory,
        'migrate',
        '--from',
        oldServer.origin,
        '--to',
        newUrl,
        '--root',
        '.',
      );
      assert.equal(status, 0, stdout + stderr);
      fs.cpSync(site.directory, `${newHost.directory}/v2`, { recursive: true });
      assert.deepEqual(await listTargets(newUrl), expected);
    });
  }

  it('a redirect page keeps the query and the fragment', async () => {
    using site = createTemporaryWorkspace({ 'index.html': '', 'docs/a b.html': '<!doctype html>' });
    await using server = await serve(site.directory);
    assert.equal((await runCommand(site.directory, 'mv', '--redirect', 'docs/a b.html', "guide/it's.html")).status, 0);
    await page.goto(`${server.origin}/docs/a%20b.html?q=1#part`, { waitUntil: 'commit' });
    await page.waitForURL(`${server.origin}/guide/it%27s.html?q=1#part`);
  });
});
