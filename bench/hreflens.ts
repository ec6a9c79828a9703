// How to run the built hreflens.
import path from 'node:path';
import { LspClient } from './lsp-client.ts';
import { formatCount } from './markdown.ts';
import { measureCommand, parseUsage } from './process.ts';
import { measureDuration, type Sample } from './sampling.ts';

export const CLI = path.resolve(import.meta.dirname, '../dist/cli.js');
export const SERVER = [CLI, 'lsp', '--stdio'];

const TEXT_SUMMARY = /(?<ok>[\d,]+) ok\D+(?<broken>[\d,]+) broken/;
const JSON_SUMMARY = /"ok":\s*(?<ok>\d+),\s*"broken":\s*(?<broken>\d+)/;

export const formatVerdicts = (ok: number, broken: number): string =>
  `${formatCount(ok)} ok, ${formatCount(broken)} broken`;

/** Measures `hreflens check ...args`. */
export function measureCheck(cwd: string, ...args: string[]): Sample {
  return measureCommand({
    argv: [process.execPath, CLI, 'check', ...args],
    cwd,
    // An uncaught exception exits with 1 too, but leaves no summary.
    statuses: [0, 1],
    outcome(tail) {
      const summary = (TEXT_SUMMARY.exec(tail) ?? JSON_SUMMARY.exec(tail))?.groups;
      const number = (name: string) => Number(summary![name]!.replaceAll(',', ''));
      return summary && number('ok') + number('broken') > 0
        ? formatVerdicts(number('ok'), number('broken'))
        : undefined;
    },
  });
}

/** Measures a server from its start until `directory` is indexed and all its diagnostics have arrived. */
export async function measureIndex(directory: string): Promise<Sample> {
  const { seconds, result } = await measureDuration(async () => {
    const client = await LspClient.start(SERVER, directory);
    await client.settled();
    return client;
  });
  await using client = result;
  const diagnostics = [...client.diagnostics.values()].flat();
  if (diagnostics.length === 0) throw new Error(`The server found none of the broken links in ${directory}`);
  return { seconds, ...parseUsage(client.pid), outcome: `${formatCount(diagnostics.length)} diagnostics` };
}
