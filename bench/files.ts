// Directories outside the checkout: the cache, and copies that a benchmark may change.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const createTemporaryDirectory = () => fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'hreflens-bench-'));

/** Writes out what was just made under `directory`, so that the kernel does not do so during a measurement. */
export function flush(directory: string): void {
  execFileSync('sync', ['--file-system', directory]);
}

/** Symbolic links keep their text: otherwise they would lead back into the original. */
export function copyDirectory(from: string, to: string): void {
  fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  flush(to);
}

export function writeFile(file: string, content: string | Buffer): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** The paths of the HTML files under `directory`. A recursive `readdir` would count a symlinked directory's twice. */
export function listPages(directory: string): string[] {
  return fs.readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(directory, entry.name);
    if (entry.isDirectory()) return listPages(file);
    return entry.isFile() && file.endsWith('.html') ? [file] : [];
  });
}
