// Loaded with --require into each thread, to inject the fault that HREFLENS_FAULT names.
const fs = require('node:fs');
const os = require('node:os');
const threads = require('node:worker_threads');

const NOBODY = 65534;
const MARKER_DIRECTORY = 'worker-started';
const { openSync } = fs;

function interceptPageReads(action) {
  fs.openSync = (file, ...rest) => {
    if (String(file).endsWith('.html')) action(file);
    return openSync(file, ...rest);
  };
}

function waitUntil(predicate) {
  const waitBuffer = new Int32Array(new SharedArrayBuffer(4));
  while (!predicate()) Atomics.wait(waitBuffer, 0, 0, 5);
}

/** The main thread waits for a worker to take some pages, however busy the machine is. */
function shareWork(inWorker) {
  os.availableParallelism = () => 2;
  if (!threads.isMainThread) {
    let pageCount = 0;
    return interceptPageReads(() => {
      if (++pageCount !== 40) return;
      fs.mkdirSync(MARKER_DIRECTORY);
      inWorker();
    });
  }
  threads.Worker = class extends threads.Worker {
    constructor(...args) {
      super(...args);
      waitUntil(() => fs.existsSync(MARKER_DIRECTORY));
      fs.rmdirSync(MARKER_DIRECTORY);
    }
  };
}

/** Each worker blocks on its first page until all three have started. */
function shareAmongThreeWorkers() {
  const haveAllStarted = () => [1, 2, 3].every((id) => fs.existsSync(`${MARKER_DIRECTORY}-${id}`));
  os.availableParallelism = () => 4;
  if (!threads.isMainThread) {
    return interceptPageReads(() => {
      fs.mkdirSync(`${MARKER_DIRECTORY}-${threads.threadId}`, { recursive: true });
      waitUntil(haveAllStarted);
    });
  }
  threads.Worker = class extends threads.Worker {
    constructor(...args) {
      super(...args);
      waitUntil(() => fs.existsSync(`${MARKER_DIRECTORY}-${this.threadId}`));
    }
  };
}

({
  'no root': () => process.getuid() === 0 && process.setuid(NOBODY),
  deleted: () => interceptPageReads((file) => file.endsWith('bad.html') && fs.rmSync(file, { force: true })),
  'one thread': () => (os.availableParallelism = () => 1),
  'two threads': () => shareWork(() => {}),
  'four threads': shareAmongThreeWorkers,
  'a worker exits': () => shareWork(() => process.exit(1)),
  'a worker throws': () => shareWork(() => (threads.workerData.port.postMessage = () => JSON.parse('{'))),
})[process.env.HREFLENS_FAULT]?.();
