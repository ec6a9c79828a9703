// Whether the server keeps answering while thousands of files change under it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { DidChangeWatchedFilesNotification, FileChangeType } from 'vscode-languageserver/node';
import { flush, listPages } from '../files.ts';
import { toUri } from '../lsp-client.ts';
import { formatCount, type Comparison } from '../markdown.ts';
import { computeMedian, getMedianSample, measureDuration, type Sample } from '../sampling.ts';
import type { Editor } from './editor.ts';
import { PAGE, PROBE_LINK } from './workspaces.ts';

const CHANGED_FILES = 10_000;
/** Some changes break a link, which proves that the server has read the files again. */
const BROKEN_EVERY = 100;
const PAUSE_BETWEEN_HOVERS_MS = 10;

function listFilesToChange(directory: string): string[] {
  const pages = listPages(directory).filter((page) => page !== path.join(directory, PAGE));
  return Array.from(
    { length: CHANGED_FILES },
    (_, index) => pages[Math.floor((index * pages.length) / CHANGED_FILES)]!,
  );
}

async function hoverUntil(editor: Editor, done: Promise<unknown>): Promise<number[]> {
  const latencies = [];
  do latencies.push((await measureDuration(() => editor.hover())).seconds);
  while (await Promise.race([done.then(() => false), setTimeout(PAUSE_BETWEEN_HOVERS_MS, true)]));
  return latencies;
}

async function switchBranch(editor: Editor, files: string[], branch: string): Promise<Record<string, Sample>> {
  const { client } = editor;
  const missing = `missing-on-${branch}.html`;
  files.forEach((file, index) => {
    fs.appendFileSync(file, index % BROKEN_EVERY === 0 ? `<a href="${missing}"></a>\n` : `<p>${branch}</p>\n`);
  });
  flush(editor.directory);
  const before = await hoverUntil(editor, setTimeout(20 * PAUSE_BETWEEN_HOVERS_MS));

  const changes = files.map((file) => ({ uri: toUri(file), type: FileChangeType.Changed }));
  await client.notify(DidChangeWatchedFilesNotification.type, { changes });
  const settling = measureDuration(() => client.settled());
  const during = await hoverUntil(editor, settling);

  const diagnostics = [...client.diagnostics.values()].flat();
  const found = diagnostics.filter(({ message }) => JSON.stringify(message).includes(missing)).length;
  assert.equal(found, CHANGED_FILES / BROKEN_EVERY);
  return {
    'median hover before': { seconds: computeMedian(before), outcome: `${before.length} hovers` },
    'median hover during': { seconds: computeMedian(during), outcome: `${during.length} hovers` },
    'slowest hover during': { seconds: Math.max(...during), outcome: '' },
    'until settled': { seconds: (await settling).seconds, outcome: `${found} new diagnostics` },
  };
}

/** Changes the files of the editor's workspace for good. */
export async function measureBranchSwitch(editor: Editor, runs: number): Promise<Comparison> {
  const files = listFilesToChange(editor.directory);
  await editor.typeLink(PROBE_LINK);
  await editor.idle();
  const rounds: Record<string, Sample>[] = [];
  for (let run = 0; run < runs; run++) rounds.push(await switchBranch(editor, files, `branch-${run}`));
  const samples = Object.fromEntries(
    Object.keys(rounds[0]!).map((name) => [name, getMedianSample(rounds.map((round) => round[name]!))]),
  );
  return { work: `${formatCount(CHANGED_FILES)} files change`, samples, reference: 'median hover before' };
}
