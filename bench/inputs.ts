// Runs the command on awkward sources at two sizes, under caps on time and memory, and fails if one grows too fast.
//   node bench/inputs.ts [--size MB] [--command check|links] [PART OF A NAME…]
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { AWKWARD_SOURCES, type AwkwardSource } from './awkward-sources.ts';
import { createTemporaryDirectory } from './files.ts';

const CLI = path.join(import.meta.dirname, '../dist/cli.js');
const MEGABYTE = 1 << 20;
const CPU_SECONDS = 60;
const MEMORY_BYTES = 3 * 1024 * MEGABYTE;
/** Ten times the input may take this many times as long. Quadratic growth takes a hundred times as long. */
const MAX_GROWTH = 20;
const COMMANDS: Record<string, string[]> = { check: ['check', '--level', 'hint'], links: ['links'] };

/** CPU seconds and peak megabytes, or why the run failed. */
function measure(
  [name, head, unit, tail = '']: AwkwardSource,
  size: number,
  args: string[],
): [number, number] | string {
  using directory = createTemporaryDirectory();
  fs.writeFileSync(path.join(directory.path, name), head + unit.repeat(Math.floor(size / unit.length)) + tail);
  fs.writeFileSync(path.join(directory.path, 'index.html'), '');
  const caps = ['prlimit', `--data=${MEMORY_BYTES}`, `--cpu=${CPU_SECONDS}`, 'timeout', `${5 * CPU_SECONDS}`];
  const { status, stderr } = spawnSync(
    '/usr/bin/time',
    ['--quiet', '--format=%U %S %M', ...caps, process.execPath, CLI, ...args],
    { cwd: directory.path, encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] },
  );
  const lines = stderr.trim().split('\n');
  if (status !== 0 && status !== 1) return `status ${status}: ${lines[0]!.slice(0, 100)}`;
  const [user, system, kibibytes] = lines.at(-1)!.split(' ').map(Number);
  return [user! + system!, kibibytes! / 1024];
}

const { values, positionals } = parseArgs({
  options: { size: { type: 'string', default: '10' }, command: { type: 'string' } },
  allowPositionals: true,
});
const size = Number(values.size) * MEGABYTE;
for (const source of AWKWARD_SOURCES) {
  const [name, head, unit, tail = ''] = source;
  const label = `${name} ${JSON.stringify(`${head}(${unit})*${tail}`)}`;
  if (positionals.length > 0 && !positionals.some((part) => label.includes(part))) continue;
  for (const command of values.command ? [values.command] : Object.keys(COMMANDS)) {
    const small = measure(source, size / 10, COMMANDS[command]!);
    const large = typeof small === 'string' ? small : measure(source, size, COMMANDS[command]!);
    const measured = typeof small !== 'string' && typeof large !== 'string';
    const passed = measured && large[0] <= MAX_GROWTH * small[0];
    const figures = measured ? `${small[0].toFixed(2)} s → ${large[0].toFixed(2)} s, ${large[1].toFixed(0)} MB` : large;
    console.log(`${passed ? 'ok  ' : 'FAIL'} ${command} ${label}: ${String(figures)}`);
    if (!passed) process.exitCode = 1;
  }
}
