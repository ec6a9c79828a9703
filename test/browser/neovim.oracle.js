// A real second client. From Neovim 0.11 on, it is set up by the code in docs/editors.md.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { CLI } from '../support/command.js';
import { createScratchDirectory } from '../support/scratch.js';

const MANUAL = fs.readFileSync(path.join(import.meta.dirname, '../../docs/editors.md'), 'utf8');

describe('Neovim', () => {
  it('gets diagnostics, hover, definition, rename, a quick fix, completion and conversion', () => {
    using toPath = createScratchDirectory({
      'index.html': '<!doctype html>\n<a href="docs/a.html#install">A</a>\n<p>é😀<img src="loga.png">\n',
      'docs/a.html': '<!doctype html><title>Guide</title>\n<h1 id="install">Install</h1>\n',
      'logo.png': '',
      'init.lua': /```lua\n(.*?)```/s.exec(MANUAL)[1],
      'bin/hreflens': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    });
    fs.chmodSync(toPath('bin/hreflens'), 0o755);
    const homes = { XDG_CACHE_HOME: toPath('.git'), XDG_STATE_HOME: toPath('.git') };
    const env = { ...process.env, ...homes, PATH: toPath('bin') + path.delimiter + process.env.PATH };
    const script = `luafile ${path.join(import.meta.dirname, 'neovim.lua')}`;
    execFileSync('nvim', ['--headless', '--clean', '-n', '-c', script], {
      cwd: toPath(),
      env,
      stdio: 'pipe',
      timeout: 90_000,
    });

    const read = (name) => fs.readFileSync(toPath(name), 'utf8');
    const { hover, ...seen } = JSON.parse(read('result.json'));
    assert.deepEqual(seen, {
      diagnostic: ['missing-file', 2, 19],
      definition: ['docs/a.html', 2],
      completion: 'a.html',
    });
    assert.match(hover, /\/docs\/a\.html#install.*Guide.*Install/s);
    assert.equal(
      read('index.html'),
      '<!doctype html>\n<a href="/docs/a.html#setup">A</a>\n<p>é😀<img src="/logo.png">\n',
    );
    assert.match(read('docs/a.html'), /id="setup"/);
  });
});
