// The service returns plain data, so that its results can cross a thread boundary.
import assert from 'node:assert/strict';
import { openSelection } from '../../server/src/node/open-selection.ts';
import { checkSources } from '../../server/src/service/check.ts';
import { listLinks } from '../../server/src/service/list-links.ts';
import { describeSites } from '../../server/src/service/list-sites.ts';
import { planConversion } from '../../server/src/service/plan-conversion.ts';
import { planFixes } from '../../server/src/service/plan-fixes.ts';
import { planMove } from '../../server/src/service/plan-move.ts';
import { createTemporaryWorkspace } from '../support/directory.js';

const FILES = {
  'index.html': '<!doctype html><a href="a.html#x"></a><a href="A.html"></a><a href="{{ x }}"></a><img src="gone.png">',
  'a.html': '<!doctype html>',
  'notes.txt': 'See a.html.',
};

/** Each returns a non-empty list. */
const OPERATIONS = {
  check: (selection) => [...checkSources(selection, { level: 'hint', detail: 'full', useBaseline: true }).results],
  links: (selection) => [...listLinks(selection)].flat(),
  sites: describeSites,
  fixes: (selection) => [planFixes(selection)],
  conversion: (selection) => [planConversion(selection, 'rootRelative')],
  move: ({ cwd }) => [
    planMove(openSelection({ cwd: cwd.path, paths: ['a.html'], access: 'move' }), {
      operand: 'b.html',
      realPath: `${cwd.path}/b.html`,
    }),
  ],
};

/** `structuredClone` turns a `Buffer` into a `Uint8Array`, and drops the prototype of any other class. */
function normalizeBytes(value) {
  if (value instanceof Uint8Array) return [...value];
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, normalizeBytes(item)]);
  return { prototype: Object.getPrototypeOf(value), entries };
}

describe("the service's results survive structuredClone", () => {
  for (const [name, runOperation] of Object.entries(OPERATIONS)) {
    it(name, () => {
      using site = createTemporaryWorkspace(FILES);
      const results = runOperation(openSelection({ cwd: site.directory }));
      assert.notEqual(results.length, 0);
      assert.deepEqual(normalizeBytes(structuredClone(results)), normalizeBytes(results));
    });
  }
});
