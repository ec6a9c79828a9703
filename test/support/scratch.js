import path from 'node:path';
import { createTemporaryWorkspace, writeFiles } from './directory.js';

/** A temporary workspace, as a function from a name in it to its path. */
export function createScratchDirectory(files = {}) {
  const workspace = createTemporaryWorkspace(files);
  return Object.assign((name = '') => path.join(workspace.directory, name), {
    write: (name, content) => writeFiles(workspace.directory, { [name]: content }),
    [Symbol.dispose]: workspace[Symbol.dispose],
  });
}
