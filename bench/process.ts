// The time and memory of a whole process, all its threads included.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { createTemporaryDirectory } from './files.ts';
import type { Sample } from './sampling.ts';

export interface Command {
  argv: string[];
  cwd: string;
  /** The exit statuses with which the program has done its job. */
  statuses: number[];
  /** Summarizes the end of the output. Returns `undefined` if the program did not get that far. */
  outcome(tail: string): string | undefined;
}

const TAIL_BYTES = 4096;

// GNU time reports the peak memory, but counts in hundredths of a second. Bash's `time` counts in thousandths.
const GNU_TIME = '/usr/bin/time';
const TIMED_SCRIPT = 'LC_ALL=C TIMEFORMAT="%3R %3U %3S"; time "${@:2}" >"$1/stdout" 2>"$1/stderr"';

function readTail(file: string): string {
  const descriptor = fs.openSync(file, 'r');
  const buffer = Buffer.alloc(TAIL_BYTES);
  const position = Math.max(0, fs.fstatSync(descriptor).size - TAIL_BYTES);
  const length = fs.readSync(descriptor, buffer, { position });
  fs.closeSync(descriptor);
  return buffer.toString('utf8', 0, length);
}

/** Runs a command with its output written to a file. Throws unless both its status and its output say it finished. */
export function measureCommand(command: Command): Sample {
  using output = createTemporaryDirectory();
  const args = ['--quiet', '--format=%M', 'bash', '-c', TIMED_SCRIPT, 'bash', output.path, ...command.argv];
  const { error, status, stderr } = spawnSync(GNU_TIME, args, { cwd: command.cwd, encoding: 'utf8' });
  if (error) throw new Error(`Could not run ${GNU_TIME}, which Debian's package "time" installs`, { cause: error });

  const tail = readTail(path.join(output.path, 'stdout'));
  const outcome = command.statuses.includes(status!) ? command.outcome(tail) : undefined;
  if (outcome === undefined) {
    const errorOutput = readTail(path.join(output.path, 'stderr'));
    const name = `\`${command.argv.join(' ')}\` in ${command.cwd}`;
    throw new Error(`${name} did not finish its job (status ${status}):\n${tail}\n${errorOutput}`);
  }
  const [seconds, user, system, peakKibibytes] = stderr.trim().split(/\s+/).map(Number);
  return { seconds: seconds!, cpuSeconds: user! + system!, peakBytes: peakKibibytes! * 1024, outcome };
}

const TICKS_PER_SECOND = Number(execFileSync('getconf', ['CLK_TCK'], { encoding: 'utf8' }));

/** What a running process has used so far. The fields are those of proc(5). */
export function parseUsage(pid: number): Pick<Sample, 'cpuSeconds' | 'peakBytes'> {
  const stat = fs.readFileSync(`/proc/${pid}/stat`, 'utf8');
  const [userTicks, systemTicks] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12, 14).map(Number);
  const [, peakKibibytes] = /^VmHWM:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, 'utf8'))!;
  return { cpuSeconds: (userTicks! + systemTicks!) / TICKS_PER_SECOND, peakBytes: Number(peakKibibytes) * 1024 };
}
