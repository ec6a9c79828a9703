// After `mv --redirect`, each provider's own routing library sends the old URLs to the new page in one step.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { getTransformedRoutes } from '@vercel/routing-utils';
import netlifyRedirector from 'netlify-redirector';
import superstatic from 'superstatic';
import { runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { parseNetlifyRedirects } from '../support/netlify.js';

const PAGES = Object.fromEntries(
  ['index.html', 'about.html', 'guide/index.html', 'a(1).html'].map((name) => [`www/${name}`, '<!doctype html>']),
);
const MOVES = [
  ['www/about.html', 'www/company/about.html'],
  ['www/company/about.html', 'www/team.html'],
  ['www/guide', 'www/docs/guide'],
  ['www/a(1).html', 'www/b.html'],
];
const COMMON_LOCATIONS = {
  '/people': '/team.html',
  '/about.html': '/team.html',
  '/company/about.html': '/team.html',
  '/guide/': '/docs/guide/',
  '/guide': '/docs/guide/',
  '/guide/index.html': '/docs/guide/',
  '/a(1).html': '/b.html',
  '/team.html': undefined,
};

/** `createRouter(directory)` returns a function from a URL path to the location of its redirect. */
async function assertLocations(files, expected, createRouter) {
  using site = createTemporaryWorkspace({ ...PAGES, ...files });
  for (const move of MOVES) {
    const { status, stdout, stderr } = await runCommand(site.directory, 'mv', '--redirect', ...move);
    assert.equal(status, 0, stdout + stderr);
  }
  await using stack = new AsyncDisposableStack();
  const getLocation = await createRouter(site.directory, stack);
  const actual = {};
  for (const urlPath of Object.keys(expected)) actual[urlPath] = await getLocation(urlPath);
  assert.deepEqual(actual, expected);
}

const readJson = (directory, name) => JSON.parse(fs.readFileSync(path.join(directory, name), 'utf8'));

async function createNetlifyRouter(directory) {
  const redirects = await parseNetlifyRedirects(directory);
  const rules = redirects.map(({ from, to, status }) => ({ origin: from, path: from, destination: to, to, status }));
  const matcher = await netlifyRedirector.parseJSON(JSON.stringify(rules), {});
  return (urlPath) => {
    const match = matcher.match({
      scheme: 'https',
      host: 'site.test',
      path: urlPath,
      query: '',
      getHeader: () => '',
      getCookie: () => '',
    });
    return match?.status === 301 ? match.to : undefined;
  };
}

describe('mv --redirect', () => {
  const BUILD = '[build]\npublish = "www"\n';
  const NETLIFY_LOCATIONS = { ...COMMON_LOCATIONS, '/about': '/team.html', '/about/': '/team.html' };

  it("writes Netlify's _redirects, before its fallback", () =>
    assertLocations(
      { 'netlify.toml': BUILD, 'www/_redirects': '/people /about.html 301\r\n/* /index.html 200' },
      NETLIFY_LOCATIONS,
      createNetlifyRouter,
    ));

  it('writes netlify.toml, before its fallback', () => {
    const formatRedirectTable = (from, to, status) =>
      `[[redirects]]\nfrom = "${from}"\nto = "${to}"\nstatus = ${status}\n`;
    const config =
      BUILD + formatRedirectTable('/people', '/about.html', 301) + formatRedirectTable('/*', '/index.html', 200);
    return assertLocations({ 'netlify.toml': config }, NETLIFY_LOCATIONS, createNetlifyRouter);
  });

  it('writes vercel.json', () => {
    const config = { outputDirectory: 'www', redirects: [{ source: '/people', destination: '/about.html' }] };
    return assertLocations({ 'vercel.json': JSON.stringify(config, undefined, 2) }, COMMON_LOCATIONS, (directory) => {
      const { routes, error } = getTransformedRoutes(readJson(directory, 'vercel.json'));
      assert.equal(error, null);
      return (urlPath) => routes.find(({ src }) => new RegExp(src).test(urlPath))?.headers.Location;
    });
  });

  it('writes firebase.json', () => {
    const hosting = { public: 'www', redirects: [{ source: '/people', destination: '/about.html', type: 301 }] };
    return assertLocations(
      { 'firebase.json': JSON.stringify({ hosting }) },
      COMMON_LOCATIONS,
      async (directory, stack) => {
        const handle = superstatic.default({ config: readJson(directory, 'firebase.json').hosting, cwd: directory });
        const server = stack.use(
          http.createServer((request, response) => handle(request, response, () => response.writeHead(404).end())),
        );
        await once(server.listen(0, '127.0.0.1'), 'listening');
        return async (urlPath) => {
          const url = `http://127.0.0.1:${server.address().port}${urlPath}`;
          const response = await fetch(url, { redirect: 'manual', headers: { connection: 'close' } });
          await response.arrayBuffer();
          return response.headers.get('location') ?? undefined;
        };
      },
    );
  });
});
