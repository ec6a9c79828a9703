import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CLI } from '../support/command.js';

describe('a source with hard links in two directories', () => {
  for (const [link, expectedLink, expectedStatus] of [
    ['logo.png', 'logo.png', 1],
    ['/logo.png', '/mark.png', 0],
  ]) {
    it(`has ${expectedLink} for ${link} after a move`, () => {
      using directory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'hreflens-'));
      const resolvePath = (name) => path.join(directory.path, name);
      fs.mkdirSync(resolvePath('docs'));
      for (const name of ['logo.png', 'docs/logo.png']) fs.writeFileSync(resolvePath(name), '');
      fs.writeFileSync(resolvePath('index.html'), `<!doctype html><img src="${link}">`);
      fs.linkSync(resolvePath('index.html'), resolvePath('docs/index.html'));
      const { status } = spawnSync(process.execPath, [CLI, 'mv', 'logo.png', 'mark.png'], { cwd: directory.path });
      assert.equal(status, expectedStatus);
      assert.equal(
        fs.readFileSync(resolvePath('docs/index.html'), 'utf8'),
        `<!doctype html><img src="${expectedLink}">`,
      );
    });
  }
});
