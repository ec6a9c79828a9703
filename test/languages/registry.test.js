import assert from 'node:assert/strict';
import { LANGUAGES } from '../../server/src/languages/registry.ts';
import { SOURCE_EXTENSIONS } from '../../shared/sources.ts';

describe('the language registry', () => {
  it('has the extensions that shared/sources.ts lists for the client, which cannot import it', () => {
    assert.deepEqual(new Set(LANGUAGES.flatMap(({ extensions }) => extensions)), new Set(SOURCE_EXTENSIONS));
  });
});
