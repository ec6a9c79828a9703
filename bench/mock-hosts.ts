// Mock hosts on 127.0.0.2 and up, in a worker thread so that they answer while the main thread waits for a command.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

export const HOST_COUNT = 50;
export const LATENCY_MS = 50;
export const THROTTLING_HOST_INDEX = 0;
export const HANGING_HOST_INDEX = 1;
/** The throttling host answers this many requests a second, and any further one with 429. */
const THROTTLED_RATE = 50;

function createHandler(hostIndex: number, requestCounts: Int32Array): http.RequestListener {
  let [windowStart, windowCount] = [0, 0];
  return (request, response) => {
    if (hostIndex === HANGING_HOST_INDEX) return;
    if (performance.now() - windowStart >= 1000) [windowStart, windowCount] = [performance.now(), 0];
    const isThrottled = hostIndex === THROTTLING_HOST_INDEX && ++windowCount > THROTTLED_RATE;
    const isDead = request.url!.startsWith('/gone/');
    if (!isDead) Atomics.add(requestCounts, 0, 1);
    setTimeout(() => {
      if (isThrottled) response.writeHead(429, { 'retry-after': '1' }).end();
      else response.writeHead(isDead ? 404 : 200, { 'content-type': 'text/html', 'content-length': 3 }).end('<p>');
    }, LATENCY_MS);
  };
}

export async function startMockHosts() {
  const requestCounts = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(import.meta.filename, { workerData: requestCounts });
  const [origins] = (await once(worker, 'message')) as [string[]];
  return {
    origins,
    /** Returns the number of requests for working URLs since the last call. */
    takeRequestCount: () => Atomics.exchange(requestCounts, 0, 0),
    async [Symbol.asyncDispose]() {
      await worker.terminate();
    },
  };
}

if (!isMainThread) {
  const origins = Array.from({ length: HOST_COUNT }, async (_, hostIndex) => {
    const address = `127.0.0.${hostIndex + 2}`;
    const server = http.createServer(createHandler(hostIndex, workerData as Int32Array)).listen(0, address);
    await once(server, 'listening');
    return `http://${address}:${(server.address() as AddressInfo).port}`;
  });
  parentPort!.postMessage(await Promise.all(origins));
}
