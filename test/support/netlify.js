// Netlify's own parser, as the oracle for redirect rules.
import assert from 'node:assert/strict';
import path from 'node:path';
import { parseAllRedirects } from '@netlify/redirect-parser';

/** Parses `www/_redirects` and `netlify.toml` in `directory`, and asserts that both are valid. */
export async function parseNetlifyRedirects(directory) {
  const { redirects, errors } = await parseAllRedirects({
    redirectsFiles: [path.join(directory, 'www/_redirects')],
    netlifyConfigPath: path.join(directory, 'netlify.toml'),
    configRedirects: [],
    minimal: false,
  });
  assert.deepEqual(errors, []);
  return redirects;
}
