// Workspaces on the disk, for tests of the entry points.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** Writes each path's text or bytes, or with `{ linksTo }` a symbolic link. */
export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(directory, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content.linksTo) fs.symlinkSync(content.linksTo, file);
    else fs.writeFileSync(file, content);
  }
}

/** A new workspace that contains `files`, and is removed when it is disposed of. */
export function createTemporaryWorkspace(files = {}) {
  const directory = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'hreflens-')));
  fs.mkdirSync(path.join(directory, '.git'));
  writeFiles(directory, files);
  return { directory, [Symbol.dispose]: () => fs.rmSync(directory, { recursive: true, force: true }) };
}
