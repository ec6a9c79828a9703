// https://expressjs.com/en/starter/static-files.html
import { Call, getString, getStrings, UNKNOWN, type Setting } from '../evaluation/values.ts';
import type { Framework, FrameworkConfig } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';
import { listFileRoutes } from './file-routes.ts';

const ENTRY_FILES = ['app.js', 'server.js', 'index.js'];
const ENTRY_NAME = /^(?:app|server|index|main|express)\.[cm]?[jt]s$/;
const SOURCE_DIRECTORIES = ['.', 'src', 'server'];

const isStaticHandler = (value: unknown): value is Call =>
  value instanceof Call && (value.module === 'serve-static' || /^express\.static$/.test(value.qualifiedName));

function listCalls(project: ProjectReader): Call[] {
  const manifest = project.readData(project.findFile('package.json'));
  const files = new Set([
    project.findFile(...getStrings(manifest, 'main')),
    ...project.findFiles(ENTRY_NAME, ...SOURCE_DIRECTORIES, 'config'),
  ]);
  return [...files].flatMap((file) =>
    file && project.readText(file).includes('express') ? project.evaluateProgram(file).calls : [],
  );
}

/** `app.use(handler)` mounts at the root, and `app.use(path, handler)` at each given path. */
function listMounts({ name, args }: Call): [prefix: Setting, directory: Setting][] {
  if (name !== 'use') return [];
  const paths = args[0] instanceof Call || args.length === 1 ? ['/'] : getStrings(args[0] || '/');
  return args
    .filter(isStaticHandler)
    .flatMap((handler) => paths.map((path): [Setting, Setting] => [path, getString(handler.args[0]) ?? UNKNOWN]));
}

function readConfig(project: ProjectReader): FrameworkConfig {
  const calls = project.query(listCalls);
  const mounts = calls.flatMap(listMounts);
  return {
    mounts: mounts.length > 0 ? mounts : [['/', 'public', 'static', '*/public']],
    hasGuessedMounts: mounts.length === 0,
    templateDirectories: [
      'views',
      '*/views',
      ...calls
        .filter(({ name, args }) => name === 'set' && args[0] === 'views')
        .flatMap(({ args }) => getStrings(args[1])),
    ],
    ownedDirectories: [],
    nestedDirectories: SOURCE_DIRECTORIES.slice(1).filter((path) => !project.findFile(`${path}/package.json`)),
    generatedPrefixes: listFileRoutes(calls),
    isServer: true,
  };
}

export const express: Framework = {
  id: 'express',
  name: 'Express',
  markers: {
    packages: ['express'],
    contents: [ENTRY_FILES, /\bexpress\(\)/],
    requiredPaths: ['views', 'public', 'static', 'src/views', 'src/public', 'app/views', 'server/views'],
  },
  readConfig,
};

/** A server of files that nothing builds. One that serves its own directory is only for previews. */
export const expressFileServer: Framework = {
  id: 'express-file-server',
  name: 'Express',
  markers: { packages: ['express'], contents: [ENTRY_FILES, /\bexpress\.static\(/] },
  detectProject: (project) =>
    project
      .query(listCalls)
      .flatMap(listMounts)
      .some(([, path]) => project.resolvePath(path) !== '.'),
  isFallback: true,
  readConfig,
};
