// Runs the built command.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import path from 'node:path';

export const CLI = path.join(import.meta.dirname, '../../dist/cli.js');

/** Runs `hreflens ...args` in `directory`. */
export function runCommand(directory, ...args) {
  const options = { cwd: directory, timeout: 50_000, maxBuffer: Infinity };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [CLI, ...args], options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr }),
    );
  });
}

/** The report of `hreflens ...args --format json`, with its exit `status`. */
export async function getReport(directory, ...args) {
  const { status, stdout, stderr } = await runCommand(directory, ...args, '--format', 'json');
  assert.ok(stdout.startsWith('{'), `${args[0]} printed no report and exited with ${status}: ${stderr}`);
  return { ...JSON.parse(stdout), status };
}
