// The language server: `hreflens lsp`.
import { createConnection, ProposedFeatures } from 'vscode-languageserver/node';
import { nodeFileSystem } from '../node/file-system.ts';
import { sanitizeText } from '../service/display.ts';
import { logError } from './messages.ts';
import { serve } from './serve.ts';

const SLICE_MS = 4;
const TRANSPORT_FLAG = /^--(?:stdio|node-ipc|socket|pipe)\b/;

// The library reads its transport, and the client's process id, from the arguments.
const flags = process.argv.slice(2).filter((argument) => argument.startsWith('-'));
const unknownFlag = flags.find((flag) => !TRANSPORT_FLAG.test(flag) && !flag.startsWith('--clientProcessId'));
if (unknownFlag !== undefined) {
  process.stderr.write(
    `hreflens: unknown flag ${sanitizeText(unknownFlag)}; lsp reads its settings from hreflens.json\n`,
  );
  process.exit(2);
}
if (!flags.some((flag) => TRANSPORT_FLAG.test(flag))) process.argv.push('--stdio');
const connection = createConnection(ProposedFeatures.all);

process.on('unhandledRejection', (error) => logError(connection, error));
serve(connection, { fileSystem: nodeFileSystem, sliceMs: SLICE_MS });
