// Packs the built extension as hreflens.vsix.
import fs from 'node:fs';
import { createVSIX } from '@vscode/vsce';

const VSIX = 'hreflens.vsix';
const MAX_BYTES = 2_500_000;

await createVSIX({
  packagePath: VSIX,
  // Every library is in a bundle.
  dependencies: false,
  // With no repository to point them at, the README's links stay relative.
  allowMissingRepository: true,
  rewriteRelativeLinks: false,
});
const { size } = fs.statSync(VSIX);
if (size > MAX_BYTES) throw new Error(`${VSIX} has ${size} bytes, and the limit is ${MAX_BYTES}.`);
