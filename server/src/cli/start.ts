#!/usr/bin/env node
// The `hreflens` executable. It enables Node's compile cache, which applies only to the bundles that are loaded later.
declare const require: (path: string) => unknown;

process.getBuiltinModule('node:module').enableCompileCache();
const isHelpRequested = process.argv.includes('--help') || process.argv.includes('-h');
if (process.argv[2] === 'lsp' && !isHelpRequested) require('./server.js');
else require('./main.js');
