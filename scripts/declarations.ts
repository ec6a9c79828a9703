// Emits the API's type declarations. The listed files are all that its public types may refer to.
import { execFileSync } from 'node:child_process';

const PUBLIC_FILES = [
  'server/src/api/index.ts',
  'server/src/api/options.ts',
  'server/src/service/results.ts',
  'shared/problems.ts',
  'shared/default-levels.ts',
  'shared/external-links.ts',
];

export function emitDeclarations(outputDirectory: string): void {
  const flags = ['--ignoreConfig', '--noCheck', '--noResolve', '--declaration', '--emitDeclarationOnly'];
  const args = ['node_modules/typescript/bin/tsc', ...flags, '--rootDir', '.', '--outDir', outputDirectory];
  execFileSync(process.execPath, [...args, ...PUBLIC_FILES], { stdio: 'inherit' });
}
