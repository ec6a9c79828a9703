// Keeps the manual in step with the settings and the commands.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { COMMANDS } from '../../server/src/cli/command-table.ts';
import { EDITOR_SETTINGS, SITE_SETTINGS } from '../../shared/settings.ts';
import { getReport } from '../support/command.js';
import { createScratchDirectory } from '../support/scratch.js';

const readManual = (name) => fs.readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
const findCaptures = (text, pattern) => Array.from(text.matchAll(pattern), ([, part]) => part);

describe('docs/settings.md', () => {
  const text = readManual('settings');
  const settings = { ...SITE_SETTINGS, ...EDITOR_SETTINGS };

  it('has a row for each key, with the values that it takes', () => {
    assert.deepEqual(findCaptures(text, /^\| `(\w+)`/gm), Object.keys(settings));
    for (const [key, { enum: values = [] }] of Object.entries(settings)) {
      const [cell] = findCaptures(text, new RegExp(`^\\| \`${key}\` *\\|([^|]*)`, 'gm'));
      assert.deepEqual(findCaptures(cell, /`(.+?)`/g), values);
    }
  });

  it('has examples that work', async () => {
    const [json, html, css] = findCaptures(text, /```\w+\n(.*?)```/gs);
    using toPath = createScratchDirectory({ 'hreflens.json': json, 'public/a.html': html, 'public/a.css': css });
    const { status, summary } = await getReport(toPath(), 'check');
    assert.deepEqual([status, summary.unchecked], [0, 2]);
  });
});

describe('docs/command-line.md', () => {
  it('names each command and flag of --help', () => {
    const words = Object.entries(COMMANDS).flatMap(([name, { flags }]) => [
      name,
      ...Object.keys(flags).map((flag) => `--${flag}`),
    ]);
    const named = new Set(findCaptures(readManual('command-line'), /`(.+?)`/g).flatMap((span) => span.split(/[ [\]]/)));
    assert.deepEqual(
      words.filter((word) => !named.has(word)),
      [],
    );
  });
});
