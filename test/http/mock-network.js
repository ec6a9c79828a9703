// Mock hosts on loopback, and an environment in which no name is looked up and no proxy variable is inherited.
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import os from 'node:os';
import path from 'node:path';
import tls from 'node:tls';
import { generate } from 'selfsigned';

export const LOOPBACK = '127.0.0.1';
const PROXY_VARIABLES = ['http_proxy', 'https_proxy', 'no_proxy', 'all_proxy'].flatMap((name) => [
  name,
  name.toUpperCase(),
]);

/** A self-signed certificate for 127.0.0.1 and `*.mock.test`. */
export async function createCertificate(options = {}) {
  const altNames = [
    { type: 7, ip: LOOPBACK },
    { type: 2, value: '*.mock.test' },
  ];
  const { private: key, cert } = await generate([{ name: 'commonName', value: `mock ${options.name ?? 'host'}` }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
    ...options,
  });
  return { key, cert };
}

export const sendStatus = (status, headers) => (request, response) => response.writeHead(status, headers).end();
export const sendRedirect = (status, location) => sendStatus(status, { location });
export const sendHtml = (html) => (request, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(html);
export const neverRespond = () => {};

/** Uses each of `handlers` for one request, and the last for all further ones. */
export const sendInSequence =
  (...handlers) =>
  (request, response) =>
    (handlers.length > 1 ? handlers.shift() : handlers[0])(request, response);

/** Registers hooks in the calling suite. The returned object is valid during each of its tests. */
export function useMockNetwork() {
  const servers = [];
  const variableNames = [...PROXY_VARIABLES, 'HREFLENS_HEADERS', 'XDG_CACHE_HOME', 'NODE_EXTRA_CA_CERTS'];
  let savedVariables, savedAuthorities;
  const network = {
    /** Host name to address, or to the code of its lookup error. Any other name does not exist. */
    names: new Map(),
    lookups: [],
    cacheDirectory: '',

    async resolveName(hostname) {
      network.lookups.push(hostname);
      const answer = network.names.get(hostname) ?? 'ENOTFOUND';
      if (answer.startsWith('E')) throw Object.assign(new Error(answer), { code: answer });
      return [{ address: answer, family: 4 }];
    },

    trustCertificate: ({ cert }) => tls.setDefaultCACertificates([...tls.getCACertificates(), cert]),

    /** `routes` maps a request target, or `*`, to its handler. Any other target is 404. */
    async startHost(routes, certificate) {
      const requests = [];
      const handleRequest = (request, response) => {
        requests.push({ method: request.method, url: request.url, headers: request.headers, time: performance.now() });
        (routes[request.url] ?? routes['*'] ?? sendStatus(404))(request, response);
      };
      const server = certificate ? https.createServer(certificate, handleRequest) : http.createServer(handleRequest);
      servers.push(server);
      await once(server.listen(0, LOOPBACK), 'listening');
      const { port } = server.address();
      const origin = `${certificate ? 'https' : 'http'}://${LOOPBACK}:${port}`;
      const listRequests = () => requests.map(({ method, url }) => `${method} ${url}`);
      return { server, port, origin, requests, listRequests };
    },
  };

  beforeEach(() => {
    savedVariables = variableNames.map((name) => [name, process.env[name]]);
    for (const name of variableNames) delete process.env[name];
    savedAuthorities = tls.getCACertificates();
    tls.setDefaultCACertificates([]);
    network.names.clear();
    network.lookups.length = 0;
    network.cacheDirectory = fs.mkdtempSync(path.join(os.tmpdir(), 'hreflens-cache-'));
    process.env.XDG_CACHE_HOME = network.cacheDirectory;
  });

  afterEach(() => {
    for (const server of servers.splice(0)) server.close().closeAllConnections();
    for (const [name, value] of savedVariables) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
    tls.setDefaultCACertificates(savedAuthorities);
    fs.rmSync(network.cacheDirectory, { recursive: true, force: true });
  });

  return network;
}
