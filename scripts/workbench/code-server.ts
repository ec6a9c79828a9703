// Fetches code-server, which is VS Code's real workbench and extension host, into a cache outside the checkout.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CACHE } from '../cache.ts';

// The oldest VS Code that the manifest accepts. A bare `code-server` names a release from 2022.
const VERSION = '4.139.1';
const NATIVE_MODULES = ['@vscode/spdlog', '@vscode/native-watchdog'];

const installDirectory = path.join(CACHE, `code-server-${VERSION}`);

function runNpm(directory: string, ...args: string[]): void {
  // Under `npm run`, these would point a nested npm back at the checkout.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name)),
  );
  execFileSync('npm', args, { cwd: directory, env, stdio: 'pipe' });
}

/** The directory of the package's own files, which is all that reading its grammars takes. */
export function unpackCodeServer(): string {
  if (fs.existsSync(installDirectory)) return installDirectory;
  fs.mkdirSync(CACHE, { recursive: true });
  using staging = fs.mkdtempDisposableSync(path.join(CACHE, 'download-'));
  runNpm(staging.path, 'pack', `code-server@${VERSION}`);
  execFileSync('tar', ['-xzf', `code-server-${VERSION}.tgz`], { cwd: staging.path });
  if (!fs.existsSync(installDirectory)) fs.renameSync(path.join(staging.path, 'package'), installDirectory);
  return installDirectory;
}

/** The script that starts code-server. The first call installs it, which needs a C++ compiler. */
export function installCodeServer(): string {
  const markerPath = path.join(unpackCodeServer(), `installed-for-abi-${process.versions.modules}`);
  if (!fs.existsSync(markerPath)) {
    console.error(`Installing code-server ${VERSION} in ${installDirectory}`);
    for (const directory of ['.', 'lib/vscode', 'lib/vscode/extensions']) {
      runNpm(path.join(installDirectory, directory), 'install', '--omit=dev', '--ignore-scripts', '--legacy-peer-deps');
    }
    // Node.js ships its headers, so node-gyp need not download them.
    const nodePrefix = path.resolve(fs.realpathSync(process.execPath), '../..');
    for (const name of NATIVE_MODULES) {
      const directory = path.join(installDirectory, 'lib/vscode/node_modules', name);
      runNpm(directory, 'exec', '--call', `node-gyp rebuild --nodedir="${nodePrefix}"`);
    }
    fs.writeFileSync(markerPath, '');
  }
  return path.join(installDirectory, 'out/node/entry.js');
}
