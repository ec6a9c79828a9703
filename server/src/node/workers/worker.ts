// A worker thread: it takes batches of sources from a shared counter until none is left.
import { workerData, type MessagePort } from 'node:worker_threads';
import { getBaseName } from '../../fs/file-system.ts';
import '../../frameworks/content/navigation.ts';
import '../../frameworks/registry.ts';
import '../../hosting/registry.ts';
import { getLanguageByName } from '../../languages/registry.ts';
import { createEmptyScan, ScanBuilder } from '../../languages/scan.ts';
import { StringTable } from '../../text/string-table.ts';
import { scanFile } from '../../index/scan-file.ts';
import { BATCH_SIZE, BatchWriter, type WorkerInput } from './batches.ts';
import { nodeFileSystem } from '../file-system.ts';

const { paths: joinedPaths, urlAttributes, counter, skipped, port } = workerData as WorkerInput & { port: MessagePort };
const EMPTY_SCAN = createEmptyScan(0);
const paths = joinedPaths.split('\0');
const builder = new ScanBuilder(new StringTable());
const writer = new BatchWriter(builder.strings);

for (let number = Atomics.add(counter, 0, 1); number * BATCH_SIZE < paths.length; number = Atomics.add(counter, 0, 1)) {
  for (let index = number * BATCH_SIZE; index < Math.min((number + 1) * BATCH_SIZE, paths.length); index++) {
    const path = paths[index]!;
    builder.urlAttributes = urlAttributes[index]!;
    writer.add(
      skipped[index] ? EMPTY_SCAN : scanFile(nodeFileSystem, path, getLanguageByName(getBaseName(path))!, builder),
    );
  }
  port.postMessage(writer.finish(number));
}
