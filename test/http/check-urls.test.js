import assert from 'node:assert/strict';
import dns from 'node:dns';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { mock } from 'node:test';
import zlib from 'node:zlib';
import { isPrivateAddress } from '../../server/src/node/http/address-guard.ts';
import { checkUrls } from '../../server/src/node/http/check-urls.ts';
import { parseRetryAfter } from '../../server/src/node/http/classify-failure.ts';
import {
  createCertificate,
  LOOPBACK,
  neverRespond,
  sendHtml,
  sendInSequence,
  sendRedirect,
  sendStatus,
  useMockNetwork,
} from './mock-network.js';

const sendOk = sendStatus(200);
const summarizeResult = (result) => result.cause ?? result.reason ?? result.status;
const createUrls = (origin, count) => Array.from({ length: count }, (_, index) => `${origin}/${index}`);

describe('checkUrls', () => {
  const network = useMockNetwork();
  let trustedCertificate;
  before(async () => {
    trustedCertificate = await createCertificate();
  });
  beforeEach(() => network.trustCertificate(trustedCertificate));

  function checkLinks(links, options) {
    const groups = Map.groupBy(links, (link) => link.split('#')[0]);
    const requests = Array.from(groups, ([url, group]) => ({
      url,
      fragments: group.map((link) => link.slice(url.length)).filter(Boolean),
    }));
    return checkUrls(requests, { allowPrivate: true, ...options }, { ...network, backoffDelay: 1 });
  }
  const getResult = async (link, options) => (await checkLinks([link], options)).results.values().next().value;
  const getOutcome = async (link, options) => summarizeResult(await getResult(link, options));

  for (const scheme of ['HTTP', 'HTTPS']) {
    describe(`over ${scheme}`, () => {
      const startHost = (routes) => network.startHost(routes, scheme === 'HTTPS' ? trustedCertificate : undefined);

      for (const [status, headers, expected, requestCount] of [
        [200, {}, 'ok', 1],
        [204, {}, 'ok', 1],
        [404, {}, 'not-found', 2],
        [410, {}, 'not-found', 2],
        [400, {}, 'unexpected-response', 2],
        [302, {}, 'unexpected-response', 2],
        [302, { location: 'app://open' }, 'unexpected-response', 2],
        [401, {}, 'access-denied', 3],
        [403, {}, 'access-denied', 3],
        [429, {}, 'rate-limited', 5],
        [429, { 'retry-after': '3600' }, 'rate-limited', 1],
        [500, {}, 'server-error', 4],
        [999, {}, 'bot-challenge', 3],
        [404, { 'cf-mitigated': 'challenge' }, 'bot-challenge', 3],
      ]) {
        it(`classifies ${JSON.stringify({ status, headers, expected })}`, async () => {
          const host = await startHost({ '/': sendStatus(status, headers) });
          assert.equal(await getOutcome(`${host.origin}/`), expected);
          assert.equal(host.requests.length, requestCount);
        });
      }

      for (const [name, handleHead] of Object.entries({
        404: sendStatus(404),
        405: sendStatus(405),
        'a reset': (request) => request.socket.destroy(),
        'a redirect loop': sendRedirect(302, '/'),
        'no response': neverRespond,
      })) {
        it(`falls back to GET after HEAD gets ${name}`, async () => {
          const host = await startHost({
            '/': (request, response) => (request.method === 'HEAD' ? handleHead : sendOk)(request, response),
          });
          assert.equal(await getOutcome(`${host.origin}/`, handleHead === neverRespond ? { timeout: 1 } : {}), 'ok');
        });
      }

      it('never reports a URL as dead on the answer to HEAD alone', async () => {
        const host = await startHost({ '/': sendInSequence(sendStatus(404, { 'retry-after': '3600' }), sendOk) });
        assert.equal(await getOutcome(`${host.origin}/`), 'ok');
      });

      it('follows a page that redirects to itself once', async () => {
        const host = await startHost({ '/': sendInSequence(sendRedirect(307, '/'), sendHtml('<p id=x>')) });
        assert.equal(await getOutcome(`${host.origin}/#x`), 'ok');
      });

      it('retries transient failures', async () => {
        const host = await startHost({
          '/': sendInSequence(sendStatus(503), (request) => request.socket.destroy(), sendStatus(502), sendOk),
        });
        assert.equal(await getOutcome(`${host.origin}/`), 'ok');
      });

      it('pauses the whole host for Retry-After', async () => {
        const host = await startHost({ '*': sendInSequence(sendStatus(429, { 'retry-after': '0.3' }), sendOk) });
        const { results } = await checkLinks(createUrls(host.origin, 2), { hostConcurrency: 1 });
        assert.deepEqual([...results.values()].map(summarizeResult), ['ok', 'ok']);
        assert.ok(host.requests[1].time - host.requests[0].time >= 300);
      });

      it('reports a refused connection as unchecked', async () => {
        const host = await startHost({});
        await once(host.server.close(), 'close');
        const { results, isOffline } = await checkLinks([`${host.origin}/`]);
        assert.deepEqual([summarizeResult(results.get(`${host.origin}/`)), isOffline], ['connection-refused', false]);
      });

      it('opens the circuit of a hanging host before requesting all of its URLs', async () => {
        const host = await startHost({ '*': neverRespond });
        const { results } = await checkLinks(createUrls(host.origin, 200), { timeout: 0.05 });
        assert.deepEqual(new Set(results.values().map(summarizeResult)), new Set(['timeout']));
        assert.ok(host.requests.length < 100, `${host.requests.length} requests`);
      });

      it('finishes other hosts while one hangs, and can be cancelled', async () => {
        const [hangingHost, host] = [await startHost({ '*': neverRespond }), await startHost({ '*': sendOk })];
        const controller = new AbortController();
        const onProgress = (completedCount) => completedCount === 20 && controller.abort();
        const links = [...createUrls(hangingHost.origin, 600), ...createUrls(host.origin, 20)];
        await assert.rejects(checkLinks(links, { timeout: 3000, signal: controller.signal, onProgress }), {
          name: 'AbortError',
        });
        assert.equal(host.requests.length, 20);
      });

      it('keeps to the per-host limit', async () => {
        let [activeCount, maxActiveCount] = [0, 0];
        const host = await startHost({
          '*': (request, response) => {
            maxActiveCount = Math.max(maxActiveCount, ++activeCount);
            setTimeout(() => (activeCount--, response.end()), 5);
          },
        });
        await checkLinks(createUrls(host.origin, 12), { hostConcurrency: 2 });
        assert.deepEqual([maxActiveCount <= 2, host.requests.length], [true, 12]);
      });

      it('requests a URL once when redirects lead to it', async () => {
        const host = await startHost({ '/page': sendOk, '*': sendRedirect(302, '/page') });
        await checkLinks([`${host.origin}/page`, ...createUrls(host.origin, 3)]);
        assert.equal(host.requests.filter(({ url }) => url === '/page').length, 1);
      });

      it('reports redirects that loop or never end', async () => {
        const host = await startHost({
          '/a': sendRedirect(301, '/b'),
          '/b': sendRedirect(302, '/a'),
          '*': (request, response) => sendRedirect(302, `${request.url}x`)(request, response),
        });
        assert.equal(await getOutcome(`${host.origin}/a`), 'redirect-loop');
        assert.equal(await getOutcome(`${host.origin}/x`), 'redirect-loop');
      });

      it('keeps cookies along one chain, and not beyond it', async () => {
        const host = await startHost({
          '/page': (request, response) =>
            (request.headers.cookie === 'seen=1' ? sendOk : sendRedirect(301, '/set'))(request, response),
          '/set': sendStatus(302, { location: '/page', 'set-cookie': 'seen=1; Path=/' }),
          '/other': sendInSequence(sendStatus(503), sendStatus(503), sendStatus(503), sendOk),
        });
        const { results } = await checkLinks([`${host.origin}/page`, `${host.origin}/other`]);
        const { status, movedUrl } = results.get(`${host.origin}/page`);
        assert.deepEqual([status, movedUrl], ['ok', undefined]);
        assert.ok(host.requests.every(({ url, headers }) => url !== '/other' || !headers.cookie));
      });

      it('names the new URL only for a permanent redirect to an ordinary page', async () => {
        const host = await startHost({
          '/permanent': sendRedirect(301, '/second'),
          '/second': sendRedirect(308, '/new'),
          '/mixed': sendRedirect(301, '/temporary'),
          '/temporary': sendRedirect(302, '/second'),
          '/private': sendRedirect(301, '/users/sign_in?next=private'),
          '/removed': sendRedirect(301, '/'),
          '/retired': sendRedirect(301, '/en/'),
          '/en/': sendRedirect(302, '/en/welcome'),
          '/signed': sendRedirect(301, '/new?signature=abc123'),
          '/accent': sendRedirect(301, Buffer.from('/café').toString('latin1')),
          '*': sendOk,
        });
        const getMovedPath = async (name) => (await getResult(host.origin + name)).movedUrl?.slice(host.origin.length);
        assert.equal(await getMovedPath('/permanent'), '/new');
        assert.equal(await getMovedPath('/mixed'), '/temporary');
        assert.equal(await getMovedPath('/accent'), '/caf%C3%A9');
        for (const name of ['/temporary', '/private', '/removed', '/retired', '/signed']) {
          assert.equal(await getMovedPath(name), undefined, name);
        }
        assert.doesNotMatch(
          fs.readFileSync(path.join(network.cacheDirectory, 'external-links.json'), 'utf8'),
          /abc123/,
        );
      });

      it('looks fragments up after the redirects, in HTML only', async () => {
        const host = await startHost({
          '/old': sendRedirect(302, '/page'),
          '/page': sendHtml(
            '<title> A &amp;\nB </title><p id="é"><a name=Old><!-- <p id=gone> --><script type="application/ld+json">"<p id=gone>"</script>',
          ),
          '/app': sendHtml('<script src=app.js></script>'),
          '/refresh': sendHtml('<meta http-equiv=Refresh content="0;url=/page">'),
          '/manual.pdf': sendStatus(200, { 'content-type': 'application/pdf' }),
        });
        const links = ['/old#%C3%A9', '/old#Old', '/old#gone', '/app#x', '/refresh#x', '/manual.pdf#x'];
        const { results } = await checkLinks(links.map((link) => host.origin + link));
        const getFragments = (name) => results.get(host.origin + name).fragments;
        assert.deepEqual(getFragments('/old'), { '#%C3%A9': 'found', '#Old': 'found', '#gone': 'missing' });
        assert.deepEqual(getFragments('/app'), { '#x': 'fragment-scripted' });
        assert.deepEqual(getFragments('/refresh'), { '#x': 'fragment-unread' });
        assert.deepEqual(getFragments('/manual.pdf'), { '#x': 'fragment-not-html' });
        assert.equal(results.get(`${host.origin}/old`).title, 'A & B');
      });

      it('reports no missing fragment on a response that is not the page', async () => {
        const host = await startHost({
          '/refresh': sendStatus(200, { 'content-type': 'text/html', refresh: '0;url=/page' }),
          '/accepted': sendStatus(202, { 'content-type': 'text/html' }),
        });
        for (const name of ['/refresh', '/accepted']) {
          assert.deepEqual((await getResult(`${host.origin}${name}#x`)).fragments, { '#x': 'fragment-unread' }, name);
        }
      });

      it('decodes a compressed page in its declared encoding', async () => {
        const headers = { 'content-type': 'text/html; charset=iso-8859-1', 'content-encoding': 'br' };
        const body = zlib.brotliCompressSync(Buffer.from('<p id="é">', 'latin1'));
        const host = await startHost({ '/': (request, response) => response.writeHead(200, headers).end(body) });
        assert.deepEqual((await getResult(`${host.origin}/#%C3%A9`)).fragments, { '#%C3%A9': 'found' });
      });

      for (const { name, headers, firstChunk, repeatedChunk } of [
        { name: 'an endless body', headers: {}, firstChunk: '<p id=first>', repeatedChunk: Buffer.alloc(1 << 16, ' ') },
        {
          name: 'a compressed bomb',
          headers: { 'content-encoding': 'gzip' },
          firstChunk: zlib.gzipSync('<p id=first>'),
          repeatedChunk: zlib.gzipSync(Buffer.alloc(1 << 24, ' ')),
        },
      ]) {
        it(`stops reading ${name}`, async () => {
          function* generateChunks() {
            for (yield firstChunk; ;) yield repeatedChunk;
          }
          const host = await startHost({
            '*': (request, response) => {
              if (request.method === 'HEAD') return sendStatus(405)(request, response);
              response.writeHead(200, { 'content-type': 'text/html', ...headers });
              pipeline(Readable.from(generateChunks()), response, () => {});
            },
          });
          const links = ['/a#first', '/a#last', '/b'].map((link) => host.origin + link);
          const { results } = await checkLinks(links, { timeout: 3000 });
          assert.deepEqual(results.get(`${host.origin}/a`).fragments, {
            '#first': 'found',
            '#last': 'fragment-unread',
          });
          assert.equal(results.get(`${host.origin}/b`).status, 'ok');
        });
      }

      it('keeps the status of a page whose body stalls', async () => {
        const host = await startHost({
          '/': (request, response) => response.writeHead(200, { 'content-type': 'text/html' }).write('<p>'),
        });
        assert.deepEqual((await getResult(`${host.origin}/#x`, { timeout: 1 })).fragments, { '#x': 'fragment-unread' });
      });

      it('sends request headers to their origin only, until a redirect leaves it', async () => {
        const routes = { '/back': sendOk };
        const [host, otherHost] = [await startHost(routes), await startHost(routes)];
        routes['/start'] = sendRedirect(302, '/leave');
        routes['/leave'] = sendRedirect(302, `${otherHost.origin}/away`);
        routes['/away'] = sendRedirect(302, `${host.origin}/back`);
        process.env.HREFLENS_HEADERS = `${host.origin}=X-Team: docs`;
        await checkLinks([`${host.origin}/start`], {
          headers: [`${host.origin}=Authorization: a=b`],
          userAgent: 'probe',
        });
        const listHeaders = ({ requests }) =>
          requests.map(({ headers }) => [headers.authorization, headers['x-team'], headers['user-agent']].join());
        assert.deepEqual(listHeaders(host), ['a=b,docs,probe', 'a=b,docs,probe', ',,probe']);
        assert.deepEqual(listHeaders(otherHost), [',,probe']);
      });

      it('does not request a private address, literal or resolved', async () => {
        const host = await startHost({ '*': sendOk });
        network.names.set('public-name.hreflens-mock.dev', LOOPBACK);
        let connectionCount = 0;
        host.server.on('connection', () => connectionCount++);
        for (const hostname of [LOOPBACK, 'localhost', '[::ffff:7f00:1]', 'public-name.hreflens-mock.dev']) {
          const { results, isOffline } = await checkLinks([`${host.origin.replace(LOOPBACK, hostname)}/`], {
            allowPrivate: false,
          });
          assert.deepEqual([...results.values().map(summarizeResult), isOffline], ['private-address', false]);
        }
        assert.equal(connectionCount, 0);
      });
    });
  }

  describe('certificates', () => {
    it('reports one that is self-signed, expired or for another name', async () => {
      const selfSigned = await network.startHost({ '*': sendOk }, await createCertificate({ name: 'untrusted' }));
      const dates = { notBeforeDate: new Date('2001-01-01'), notAfterDate: new Date('2002-01-01') };
      const expiredCertificate = await createCertificate({ name: 'expired', ...dates });
      network.trustCertificate(expiredCertificate);
      const expired = await network.startHost({ '*': sendOk }, expiredCertificate);
      const valid = await network.startHost({ '*': sendOk }, trustedCertificate);
      network.names.set('other.test', LOOPBACK).set('www.mock.test', LOOPBACK);
      for (const origin of [selfSigned.origin, expired.origin, `https://other.test:${valid.port}`]) {
        assert.equal(await getOutcome(`${origin}/`), 'invalid-certificate', origin);
      }
      assert.equal(await getOutcome(`https://www.mock.test:${valid.port}/`), 'ok');
    });

    it('treats one error on every host as interception, unless another host completes a handshake', async () => {
      const portal = await network.startHost({ '*': sendOk }, trustedCertificate);
      const hostnames = ['a.test', 'b.test', 'c.test'];
      for (const hostname of hostnames) network.names.set(hostname, LOOPBACK);
      const links = hostnames.map((hostname) => `https://${hostname}:${portal.port}/`);
      const { results, isOffline } = await checkLinks(links);
      assert.deepEqual([summarizeResult(results.get(links[0])), isOffline], ['connection-failed', true]);
      for (const expectedCachedCount of [0, 1]) {
        const report = await checkLinks([...links, `${portal.origin}/`]);
        assert.equal(summarizeResult(report.results.get(links[0])), 'invalid-certificate');
        assert.deepEqual([report.cachedCount, report.isOffline], [expectedCachedCount, false]);
      }
    });

    it('leaves a missing issuer unchecked, since a browser may fetch it', async () => {
      const authority = await createCertificate({ name: 'authority' });
      const host = await network.startHost({ '*': sendOk }, await createCertificate({ name: 'leaf', ca: authority }));
      assert.equal(await getOutcome(`${host.origin}/`), 'unknown-issuer');
    });

    it('confirms the https: form of an http: URL for an editor', async () => {
      const routes = { '/same': sendHtml('<title>A</title>'), '/differs': sendHtml('<title>A</title>') };
      const plainHost = await network.startHost(routes);
      const secureHost = await network.startHost({ ...routes, '/differs': sendHtml('Default') }, trustedCertificate);
      // One port for both schemes: a TLS handshake starts with byte 22.
      const multiplexer = net.createServer((socket) => {
        socket.once('data', (chunk) => {
          const upstream = net.connect((chunk[0] === 22 ? secureHost : plainHost).port, LOOPBACK);
          upstream.write(chunk);
          pipeline(socket, upstream, socket, () => {});
        });
      });
      await once(multiplexer.listen(0, LOOPBACK).unref(), 'listening');
      const authority = `${LOOPBACK}:${multiplexer.address().port}`;
      const same = await getResult(`http://${authority}/same`, { includeDetails: true });
      const differing = await getResult(`http://${authority}/differs`, { includeDetails: true });
      multiplexer.close();
      assert.deepEqual([same.title, same.httpsUrl, differing.httpsUrl], ['A', `https://${authority}/same`, undefined]);
    });
  });

  describe('host names', () => {
    it('reports an unknown name while another resolves, also one whose result is cached', async () => {
      const host = await network.startHost({ '*': sendOk });
      network.names.set('known.test', LOOPBACK);
      for (const expectedCachedCount of [0, 1]) {
        const report = await checkLinks([`http://known.test:${host.port}/`, 'http://unknown.test/']);
        assert.equal(summarizeResult(report.results.get('http://unknown.test/')), 'unknown-host');
        assert.deepEqual([report.cachedCount, report.isOffline], [expectedCachedCount, false]);
      }
    });

    for (const code of ['ENOTFOUND', 'EAI_AGAIN']) {
      it(`is offline when every lookup fails with ${code}`, async () => {
        network.names.set('a.test', code).set('b.test', code);
        const { results, isOffline } = await checkLinks([...createUrls('http://a.test', 30), 'http://b.test/']);
        assert.deepEqual(new Set(results.values().map(summarizeResult)), new Set(['name-lookup-failed']));
        assert.equal(isOffline, true);
      });
    }

    it('never looks up a reserved domain', async () => {
      for (const hostname of ['example.com', 'www.example.org.', 'shop.example', 'a.invalid']) {
        assert.equal(await getOutcome(`https://${hostname}/`), 'reserved-domain');
      }
      assert.deepEqual(network.lookups, []);
    });

    it('classifies addresses', () => {
      const privateAddresses = ['0.0.0.0', '10.1.2.3', '100.64.0.1', '169.254.1.1', '172.16.0.1', '192.168.1.1'];
      privateAddresses.push('::', '::1', 'fd00::1', 'fe80::1', '::ffff:10.0.0.1', '64:ff9b::a00:1');
      assert.deepEqual(privateAddresses.filter(isPrivateAddress), privateAddresses);
      assert.deepEqual(['172.32.0.1', '2a00::1', '64:ff9b::ac20:1'].filter(isPrivateAddress), []);
    });
  });

  describe('proxies', () => {
    it('uses HTTP_PROXY, and does not follow a redirect to a private address', async () => {
      const privateHost = await network.startHost({ '*': sendOk });
      const proxy = await network.startHost({
        'http://site.hreflens-mock.dev/page': sendOk,
        'http://site.hreflens-mock.dev/literal': sendRedirect(302, `${privateHost.origin}/`),
        'http://site.hreflens-mock.dev/named': sendRedirect(302, `http://inner.hreflens-mock.dev:${privateHost.port}/`),
      });
      network.names.set('inner.hreflens-mock.dev', LOOPBACK);
      process.env.HTTP_PROXY = proxy.origin;
      const getProxiedOutcome = (name) => getOutcome(`http://site.hreflens-mock.dev/${name}`, { allowPrivate: false });
      assert.equal(await getProxiedOutcome('page'), 'ok');
      assert.equal(await getProxiedOutcome('literal'), 'private-address');
      assert.equal(await getProxiedOutcome('named'), 'private-address');
      assert.ok(proxy.requests.every(({ url }) => url.startsWith('http://site.')));
      assert.deepEqual(privateHost.requests, []);
    });

    it('tunnels through HTTPS_PROXY, except to the hosts in NO_PROXY', async () => {
      const host = await network.startHost({ '*': sendOk }, trustedCertificate);
      const proxy = await network.startHost({});
      const tunnels = [];
      proxy.server.on('connect', (request, socket) => {
        tunnels.push(request.url);
        socket.write('HTTP/1.1 200 OK\r\n\r\n');
        pipeline(socket, net.connect(host.port, LOOPBACK), socket, () => {});
      });
      Object.assign(process.env, { HTTPS_PROXY: proxy.origin, NO_PROXY: 'direct.mock.test' });
      network.names.set('direct.mock.test', LOOPBACK);
      assert.equal(await getOutcome('https://proxied.mock.test/'), 'ok');
      assert.equal(await getOutcome(`https://direct.mock.test:${host.port}/`), 'ok');
      assert.deepEqual(tunnels, ['proxied.mock.test:443']);
    });

    it("does not attribute a proxy's unknown name to the links", async () => {
      const host = await network.startHost({ '*': sendOk });
      network.names.set('direct.test', LOOPBACK).set('proxied.test', LOOPBACK);
      Object.assign(process.env, { HTTP_PROXY: `http://proxy.test:${host.port}`, NO_PROXY: 'direct.test' });
      // undici resolves the proxy's name with `dns.lookup`.
      const lookup = mock.method(dns, 'lookup', (hostname, options, callback) => {
        network.resolveName(hostname).catch((error) => callback(error));
      });
      try {
        const { results } = await checkLinks([`http://direct.test:${host.port}/`, 'http://proxied.test/']);
        assert.equal(summarizeResult(results.get('http://proxied.test/')), 'name-lookup-failed');
      } finally {
        lookup.mock.restore();
      }
    });

    it('rejects an invalid proxy variable, without quoting it', async () => {
      process.env.HTTPS_PROXY = 'user:secret@proxy.test:3128';
      await assert.rejects(checkLinks([]), {
        message: 'HTTP_PROXY and HTTPS_PROXY must be URLs with a scheme, such as http://proxy:3128',
      });
    });

    it('is offline when the proxy is down', async () => {
      const proxy = await network.startHost({});
      await once(proxy.server.close(), 'close');
      process.env.HTTP_PROXY = proxy.origin;
      assert.equal((await checkLinks(['http://a.test/', 'https://b.test/', 'http://c.test/'])).isOffline, true);
    });
  });

  describe('the cache', () => {
    it('reuses successes only', async () => {
      const host = await network.startHost({ '/ok': sendOk, '/a': sendHtml('<p id=x>'), '/b': sendHtml('<p id=x>') });
      const links = ['/ok', '/gone', '/a#x', '/b#y'].map((link) => host.origin + link);
      await checkLinks(links);
      host.requests.length = 0;
      await checkLinks(links);
      assert.deepEqual(host.listRequests().sort(), ['GET /b', 'GET /gone', 'HEAD /gone']);
    });

    it('does not make a run offline by leaving only the failing hosts to request', async () => {
      const host = await network.startHost({ '*': sendOk });
      network.names.set('failing.test', 'EAI_AGAIN');
      const checkIsOffline = async () => (await checkLinks([`${host.origin}/`, 'http://failing.test/'])).isOffline;
      assert.deepEqual([await checkIsOffline(), await checkIsOffline()], [false, false]);
      await once(host.server.close(), 'close');
      assert.equal(await checkIsOffline(), true);
    });

    it('expires entries', async () => {
      const host = await network.startHost({ '*': sendOk });
      await checkLinks([`${host.origin}/`]);
      for (const cacheLifetime of [0, 1e-12]) {
        assert.equal((await checkLinks([`${host.origin}/`], { cacheLifetime })).cachedCount, 0);
      }
    });

    it('survives a damaged or unwritable file', async () => {
      const host = await network.startHost({ '*': sendOk });
      const url = `${host.origin}/`;
      const cachePath = path.join(network.cacheDirectory, 'external-links.json');
      const damagedEntry = { version: 1, entries: { [url]: { time: Date.now(), result: { status: 'ok' } } } };
      for (const content of ['{"version"', 'null', JSON.stringify(damagedEntry)]) {
        fs.writeFileSync(cachePath, content);
        assert.equal((await getResult(url)).httpStatus, 200);
      }
      fs.rmSync(cachePath);
      fs.mkdirSync(cachePath);
      assert.equal(await getOutcome(url), 'ok');
      assert.deepEqual([host.requests.length, fs.readdirSync(network.cacheDirectory)], [4, ['external-links.json']]);
    });
  });

  it('rejects invalid options, without quoting a header', async () => {
    await assert.rejects(checkLinks([], { timeout: 0 }), /timeout must be above 0/);
    await assert.rejects(checkLinks([], { hostConcurrency: 1.5 }), /host concurrency must be a positive integer/);
    await assert.rejects(checkLinks([], { cacheLifetime: NaN }), /cache lifetime must be 0 hours or more/);
    await assert.rejects(checkLinks([], { headers: ['Authorization: secret'] }), {
      message: 'request header 1 is not of the form "HOST=Name: value"',
    });
  });

  it('sends the headers of a bare host name over HTTPS only', async () => {
    const host = await network.startHost({ '*': sendOk });
    await checkLinks([`${host.origin}/`], { headers: [`${LOOPBACK}:${host.port}=Authorization: secret`] });
    assert.equal(host.requests[0].headers.authorization, undefined);
  });

  it('parses both forms of Retry-After', () => {
    const values = ['2', 'Wed, 21 Oct 2015 07:28:00 GMT', 'soon', undefined];
    assert.deepEqual(values.map(parseRetryAfter), [2000, 0, undefined, undefined]);
  });
});
