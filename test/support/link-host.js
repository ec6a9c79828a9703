// An HTTP server on loopback, for the editors' tests of external links.
import { once } from 'node:events';
import http from 'node:http';

/** Serves /page, /moved (to /page) and /hang (no response). Any other path is 404. */
export async function startLinkHost() {
  const requestedPaths = [];
  const server = http.createServer(({ url }, response) => {
    requestedPaths.push(url);
    if (url === '/hang') return;
    if (url === '/moved') response.writeHead(301, { location: '/page' }).end();
    else {
      response
        .writeHead(url === '/page' ? 200 : 404, { 'content-type': 'text/html' })
        .end('<title>Remote *page*</title>');
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    requestedPaths,
    waitForRequest: () => once(server, 'request'),
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
    },
  };
}
