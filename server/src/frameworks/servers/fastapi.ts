// https://fastapi.tiangolo.com/tutorial/static-files/ and https://www.starlette.io/staticfiles/
import { posix } from 'node:path';
import { Call, getString, getStrings, type Setting } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import { matchAnyDepth, type ProjectReader } from '../project-reader.ts';
import { listFileRoutes } from './file-routes.ts';
import { getArgument, listApplicationCalls, PYTHON_APPLICATION, PYTHON_PROJECT_FILES } from './python.ts';

const RELEVANT_CODE = /StaticFiles\(|\.frontend\(|Jinja2Templates\(|\.get\(['"]\/[^'"\n]*(?:\.|:path\}|name\})/;

/** A relative directory is resolved from where the server is started: the project, or beside the module. */
const listDirectories = (project: ProjectReader, call: Call): Setting[] =>
  getStrings(getArgument(call, 'directory', 0)).flatMap((path) => [
    path,
    project.resolvePath(posix.dirname(call.filePath), path),
  ]);

export const fastapi: Framework = {
  id: 'fastapi',
  name: 'FastAPI',
  markers: { contents: [PYTHON_PROJECT_FILES, /\b(?:fastapi|starlette)\b/i] },
  readConfig(project) {
    const calls = listApplicationCalls(project, RELEVANT_CODE);
    const mounts = calls.flatMap((call): MountSetting[] => {
      const urlPrefix = getString(getArgument(call, 'path', 0)) ?? '/';
      if (call.name === 'frontend') return [[urlPrefix, ...listDirectories(project, call)]];
      const app = call.name === 'mount' || call.name === 'Mount' ? getArgument(call, 'app', 1) : undefined;
      if (!(app instanceof Call && app.name.endsWith('StaticFiles'))) return [];
      return [[urlPrefix, ...listDirectories(project, app)]];
    });
    return {
      ...PYTHON_APPLICATION,
      mounts: mounts.length > 0 ? mounts : [['/static/', ...matchAnyDepth('static')]],
      templateDirectories: [
        ...PYTHON_APPLICATION.templateDirectories,
        ...calls.filter(({ name }) => name === 'Jinja2Templates').flatMap((call) => listDirectories(project, call)),
      ],
      generatedPrefixes: listFileRoutes(calls),
    };
  },
};
