// Holds each provider to its own routing library: on generated sites, every URL must end at the same file.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { getTransformedRoutes } from '@vercel/routing-utils';
import * as fc from 'fast-check';
import netlifyRedirector from 'netlify-redirector';
import superstatic from 'superstatic';
import { getReport } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';
import { parseNetlifyRedirects } from '../support/netlify.js';

const SITE_COUNT = Number(process.env.HOSTING_SITE_COUNT ?? 25);
const MAX_REDIRECT_COUNT = 20;
const PAGES = ['index.html', 'a.html', 'b/index.html', 'b/a.html', 'b/c/index.html', 'new/a.html', 'new/7/index.html'];
const STEMS = ['/a', '/b', '/c', '/index', '/b/a', '/b/c', '/old', '/older', '/old/a', '/old/7', '/old/7/a', '/v1.2'];
const URL_PATHS = ['/', '/b/index.html', ...STEMS.flatMap((stem) => [stem, `${stem}/`, `${stem}.html`])].filter(
  (urlPath) => urlPath !== '/index/',
);
/** What an oracle returns for a rule that leads to its own source, which hreflens skips on purpose. */
const SELF_REFERENCE = Symbol('self-reference');

const generateList = (arbitrary) => fc.array(arbitrary, { maxLength: 3 });
const generateOptional = (...values) => fc.constantFrom(undefined, ...values);
const findPage = (...candidates) => candidates.map((name) => name.slice(1)).find((name) => PAGES.includes(name));

/** Pairs a source with one of `literalDestinations`, or with a destination that uses the source's own placeholder. */
const createRuleArbitrary = (sources, literalDestinations) =>
  fc.constantFrom(...sources).chain(([source, ...destinations]) =>
    fc.record({
      source: fc.constant(source),
      destination: fc.constantFrom(...destinations, ...destinations, ...literalDestinations),
    }),
  );

/** `respond` returns `{ location }` for a redirect, else `{ page }`. Returns the page that `urlPath` ends at. */
async function followRedirects(urlPath, respond) {
  for (let count = 0; count <= MAX_REDIRECT_COUNT; count++) {
    const { location, page } = await respond(urlPath);
    if (location === undefined) return page;
    if (location === urlPath) return SELF_REFERENCE;
    urlPath = location;
  }
  return undefined;
}

/** `createOracle(site, directory)` returns the `respond` function of one site, whose pages are in `directory`/www. */
async function assertSameTargets(siteArbitrary, listConfigFiles, createOracle) {
  const sites = JSON.parse(JSON.stringify(await fc.sample(siteArbitrary, { numRuns: SITE_COUNT, seed: 14 })));
  const links = URL_PATHS.map((urlPath) => `<a href="${urlPath}">`).join('\n');
  const files = sites.flatMap((site, index) =>
    [
      ...Object.entries(listConfigFiles(site)),
      ...PAGES.map((name) => [`www/${name}`, `<!doctype html><!--${name}-->`]),
      ['www/links.html', `<!doctype html>${links}`],
    ].map(([name, text]) => [`site${index}/${name}`, text]),
  );
  using workspace = createTemporaryWorkspace(Object.fromEntries(files));
  const report = await getReport(workspace.directory, 'links');
  const linksByFile = Map.groupBy(report.links, ({ file }) => file);
  for (const [index, site] of sites.entries()) {
    const respond = await createOracle(site, path.join(workspace.directory, `site${index}`));
    const siteLinks = linksByFile.get(`site${index}/www/links.html`);
    assert.equal(siteLinks.length, URL_PATHS.length);
    for (const { link, verdict, target } of siteLinks) {
      const page = await followRedirects(link, respond);
      if (page === SELF_REFERENCE) continue;
      const actual = verdict === 'ok' ? target.replace(`site${index}/www/`, '') : verdict;
      assert.equal(actual, page ?? 'broken', `${link} is ${actual}, not ${page}, with ${JSON.stringify(site)}`);
    }
  }
}

describe('Netlify', () => {
  const rule = fc
    .tuple(
      createRuleArbitrary(
        [
          ['/old'],
          ['/old/'],
          ['old.html'],
          ['/a'],
          ['/old/*', '/new/:splat'],
          ['/old*', '/b/:splat'],
          ['/old/:id', '/new/:id', '/b/:id.html'],
          ['/:section/:id/a', '/new/:id/'],
          ['/*/a', '/:splat'],
          ['/*.html'],
          ['/old/p-:id'],
          ['/*'],
        ],
        ['/a.html', '/b/', '/b/c', '/gone.html'],
      ),
      fc.record({ status: generateOptional(200, 301, 302, 404), force: fc.boolean() }),
    )
    .map((parts) => Object.assign({}, ...parts));
  const formatLine = ({ source, destination, status, force }) =>
    `${source}  ${destination}  ${status ?? ''}${status && force ? '!' : ''} # comment\n`;
  const formatTable = ({ source, destination, status, force }) =>
    `[[redirects]]\nfrom = "${source}"\nto = '${destination}'\nforce = ${force}\n${status ? `status = ${status}\n` : ''}`;

  /** The library matches rules only. Files are served as docs/hosts.md says. */
  function serveFile(urlPath) {
    const stem = urlPath.replace(/\/$/, '');
    const [page, index] = [findPage(urlPath, `${urlPath}.html`), findPage(`${stem}/index.html`)];
    if (urlPath === stem) return page || !index ? { page } : { page: index, location: `${urlPath}/` };
    const namedPage = stem.endsWith('/index') ? undefined : findPage(`${stem}.html`);
    return index || !namedPage ? { page: index } : { page: namedPage, location: stem };
  }

  it('agrees with @netlify/redirect-parser and netlify-redirector', () =>
    assertSameTargets(
      fc.record({ lines: generateList(rule), tables: generateList(rule) }),
      ({ lines, tables }) => ({
        'www/_redirects': lines.map(formatLine).join(''),
        'netlify.toml': `[build]\npublish = "www"\n${tables.map(formatTable).join('')}`,
      }),
      async (_, directory) => {
        const redirects = await parseNetlifyRedirects(directory);
        const createMatcher = (rules) =>
          netlifyRedirector.parseJSON(
            JSON.stringify(
              rules.map(({ from, to, status = 301 }) => ({ origin: from, destination: to, to, path: from, status })),
            ),
            {},
          );
        const [allRules, forcedRules] = [
          await createMatcher(redirects),
          await createMatcher(redirects.filter(({ force }) => force)),
        ];
        return (urlPath) => {
          const file = serveFile(urlPath);
          const request = {
            scheme: 'https',
            host: 'site.test',
            path: urlPath,
            query: '',
            getHeader: () => '',
            getCookie: () => '',
          };
          const match = (file.page ? forcedRules : allRules).match(request);
          if (!match) return file;
          if (match.status === 404) return {};
          return match.status === 200 && match.to !== urlPath
            ? { page: serveFile(match.to).page }
            : { location: match.to };
        };
      },
    ));
});

describe('Vercel', () => {
  const rule = createRuleArbitrary(
    [
      ['/old'],
      ['/old/'],
      ['/old.html'],
      ['/a'],
      ['/old/:path*', '/new/:path*'],
      ['/old/:path+', '/new/:path+'],
      ['/old/:id?'],
      ['/old/:id(\\d+)', '/new/:id'],
      ['/old/:name.html', '/b/:name.html'],
      ['/:section(old|older)/(.*)', '/new/$2'],
      ['/old{/:id}?/a'],
      ['/((?!b/|new|a|index).+)'],
      ['/v:major(\\d).2'],
    ],
    ['/b/a.html', '/b/', '/b/c', '/gone.html'],
  );
  const route = fc.constantFrom(
    { src: '/old/(?<name>[^/]+)', dest: '/new/$name' },
    { src: '^/older.*$', status: 301, headers: { Location: '/b/' } },
    { src: '/b/a\\.html', status: 404 },
    { src: '/(.*)', headers: { 'x-frame-options': 'deny' }, continue: true },
  );
  const site = fc.record({
    cleanUrls: generateOptional(true, false),
    trailingSlash: generateOptional(true, false),
    routes: fc.array(route, { maxLength: 1 }),
    redirects: generateList(rule),
    rewrites: generateList(rule),
  });

  /** Runs the routes that the library compiles, in the phases of Vercel's Build Output API. */
  function createOracle(config) {
    const { routes, error } = getTransformedRoutes(structuredClone(config));
    assert.equal(error, null);
    function findOutput(urlPath) {
      const stem = urlPath.replace(/\/$/, '');
      return findPage(urlPath, `${stem}/index.html`, ...(config.cleanUrls ? [`${stem}.html`] : []));
    }
    return (requestPath) => {
      let urlPath = requestPath;
      for (const { handle, src, dest, status, headers, check, continue: continues } of routes) {
        if (handle && findOutput(urlPath)) break;
        const match = src && new RegExp(src).exec(urlPath);
        if (!match || continues) continue;
        const expand = (text) =>
          text.replace(/\$(\d|[a-z]+)/g, (_, key) => match[key] ?? match.groups?.[key] ?? '').split('?')[0];
        if (headers?.Location) return { location: expand(headers.Location).replace(/^\/\/$/, '/') };
        if (status === 404) return {};
        if (dest && expand(dest) === urlPath) return { location: requestPath };
        urlPath = dest ? expand(dest) : urlPath;
        if (!check || findOutput(urlPath)) break;
      }
      return { page: findOutput(urlPath) };
    };
  }

  it('agrees with @vercel/routing-utils', () =>
    assertSameTargets(
      site,
      (config) => ({ 'vercel.json': JSON.stringify({ outputDirectory: 'www', ...config }) }),
      createOracle,
    ));
});

describe('Firebase', () => {
  const globs = [
    '/old',
    '/old.html',
    '/a',
    '/old/*',
    '/old/**',
    '/old{,/**}',
    '/@(old|older)',
    '/ol?',
    '**/a.html',
    '/v[0-9].*',
  ].map((glob) => [glob]);
  const toRule = ({ source, destination }) =>
    source.startsWith('^') ? { regex: source, destination } : { source, destination };
  const redirect = createRuleArbitrary(
    [
      ...globs,
      ['/old/:id', '/new/:id'],
      ['/old/:rest*', '/new/:rest*'],
      ['^/old/(?<id>\\d+)$', '/new/:id'],
      ['^/old/(a)', '/b/:1.html'],
    ],
    ['/b/', '/b/c', '/new/7/index.html', '/gone.html'],
  );
  const rewrite = createRuleArbitrary(
    [...globs, ['**'], ['!/old/**'], ['^/old/\\d']],
    ['/index.html', '/b/a.html', '/gone.html'],
  );
  const site = fc.record({
    cleanUrls: generateOptional(true, false),
    trailingSlash: generateOptional(true, false),
    redirects: generateList(redirect.map(toRule)),
    rewrites: generateList(rewrite.map(toRule)),
  });

  it('agrees with superstatic', async () => {
    let handleRequest;
    const server = http.createServer((request, response) =>
      handleRequest(request, response, () => response.writeHead(404).end()),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const agent = new http.Agent({ keepAlive: true });
    async function respond(urlPath) {
      const [response] = await once(
        http.get({ host: '127.0.0.1', port: server.address().port, path: urlPath, agent }),
        'response',
      );
      const body = Buffer.concat(await response.toArray()).toString();
      return {
        location: response.headers.location,
        page: response.statusCode === 200 ? /<!--(.*)-->/.exec(body)[1] : undefined,
      };
    }
    try {
      await assertSameTargets(
        site,
        (config) => ({ 'firebase.json': JSON.stringify({ hosting: { public: 'www', ...config } }) }),
        (_, directory) => {
          const { hosting } = JSON.parse(fs.readFileSync(path.join(directory, 'firebase.json'), 'utf8'));
          handleRequest = (superstatic.default ?? superstatic)({ config: hosting, cwd: directory });
          return respond;
        },
      );
    } finally {
      server.close().closeAllConnections();
    }
  });
});
