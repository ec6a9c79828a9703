// Real sites to measure on: the documentation packages of Debian 12.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from '../scripts/cache.ts';
import { flush } from './files.ts';
import { printProgress } from './markdown.ts';

/** hreflens is profiled on the `tuned` sites only. The `held-out` ones show whether its speed carries over. */
export const GROUPS = ['tuned', 'held-out'] as const;

export interface Site {
  /** The Debian package. */
  name: string;
  generator: string;
  group: (typeof GROUPS)[number];
  /** The site's root, under usr/share/doc. */
  root: string;
}

export const POSTGRESQL: Site = {
  name: 'postgresql-doc-15',
  generator: 'DocBook',
  group: 'tuned',
  root: 'postgresql-doc-15/html',
};
export const PYTHON: Site = { name: 'python3.11-doc', generator: 'Sphinx', group: 'tuned', root: 'python3.11/html' };
export const RUST: Site = { name: 'rust-doc', generator: 'rustdoc', group: 'tuned', root: 'rust-doc/html' };

export const SITES: Site[] = [
  { name: 'git-doc', generator: 'AsciiDoc', group: 'tuned', root: 'git-doc' },
  POSTGRESQL,
  PYTHON,
  RUST,
  { name: 'openjdk-17-doc', generator: 'Javadoc', group: 'tuned', root: 'openjdk-17-jre-headless/api' },
  { name: 'ghc-doc', generator: 'Haddock', group: 'tuned', root: 'ghc-doc/html' },
  { name: 'opencv-doc', generator: 'Doxygen', group: 'tuned', root: 'opencv-doc/opencv4/html' },
  { name: 'python-pandas-doc', generator: 'Sphinx', group: 'tuned', root: 'python-pandas-doc/html' },
  { name: 'libeigen3-doc', generator: 'Doxygen', group: 'held-out', root: 'libeigen3-dev/html' },
  { name: 'libboost1.81-doc', generator: 'BoostBook', group: 'held-out', root: 'libboost1.81-doc/doc/html' },
  { name: 'linux-doc-6.1', generator: 'Sphinx', group: 'held-out', root: 'linux-doc-6.1/html' },
  { name: 'sagemath-doc', generator: 'Sphinx', group: 'held-out', root: 'sagemath/html/en' },
  { name: 'libdeal.ii-doc', generator: 'Doxygen', group: 'held-out', root: 'libdeal.ii-doc/html/doxygen' },
];

/** The site's root in the cache. The first call downloads it. Nothing may write there. */
export function fetchSite({ name, root }: Site): string {
  const unpacked = path.join(CACHE, 'sites', name);
  if (!fs.existsSync(unpacked)) {
    printProgress(`downloading ${name}`);
    fs.mkdirSync(path.dirname(unpacked), { recursive: true });
    // Renamed when it is complete, so that an interrupted run leaves no partial site.
    using staging = fs.mkdtempDisposableSync(`${unpacked}-download-`);
    execFileSync('apt-get', ['download', name], { cwd: staging.path, stdio: 'pipe' });
    execFileSync('dpkg-deb', ['-x', ...fs.readdirSync(staging.path), name], { cwd: staging.path });
    fs.renameSync(path.join(staging.path, name), unpacked);
    flush(unpacked);
  }
  return path.join(unpacked, 'usr/share/doc', root);
}
