// The installed nginx as a plain static host, on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';

const settings = (root, port) => `
daemon off; master_process off; pid nginx.pid; events {}
http {
  ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path temp;`).join(' ')}
  access_log off; log_not_found off;
  types { text/html html htm; image/svg+xml svg; text/css css; text/javascript js; }
  charset utf-8;
  server { listen 127.0.0.1:${port}; root ${JSON.stringify(root)}; index index.html index.htm; }
}`;

async function findFreePort() {
  const server = net.createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves `root` at `origin` until it is disposed of. */
export async function serve(root) {
  const prefix = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'hreflens-nginx-'));
  const port = await findFreePort();
  fs.writeFileSync(path.join(prefix.path, 'nginx.conf'), settings(root, port));
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn('nginx', ['-p', prefix.path, '-c', 'nginx.conf', '-e', 'error.log'], { env, stdio: 'inherit' });
  await once(nginx, 'spawn');
  // It writes this file once it listens.
  while (!fs.existsSync(path.join(prefix.path, 'nginx.pid'))) {
    if (nginx.exitCode !== null) throw new Error(`nginx did not start: see ${prefix.path}/error.log`);
    await setTimeout(20);
  }
  return {
    origin: `http://127.0.0.1:${port}`,
    async [Symbol.asyncDispose]() {
      nginx.kill();
      await once(nginx, 'exit');
      prefix.remove();
    },
  };
}
