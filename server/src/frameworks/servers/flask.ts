// https://flask.palletsprojects.com/en/stable/api/#flask.Flask. Quart has the same interface.
import { posix } from 'node:path';
import { getString, getStrings, UNKNOWN, Call, type Setting } from '../evaluation/values.ts';
import type { Framework, FrameworkConfig, MountSetting } from '../framework.ts';
import { joinUrlPaths, matchAnyDepth, type ProjectReader } from '../project-reader.ts';
import { listFileRoutes } from './file-routes.ts';
import { getArgument, listApplicationCalls, PYTHON_APPLICATION, PYTHON_PROJECT_FILES } from './python.ts';

const RELEVANT_CODE = /\b(?:Flask|Quart|Blueprint)\(|\.(?:route|get)\(['"]\/[^'"\n]*(?:\.|<path:|name>)/;

/** A directory is relative to the module that creates the application or the blueprint. */
function resolveDirectory(project: ProjectReader, call: Call, path: unknown): Setting[] {
  const rootPath = getString(getArgument(call, 'root_path')) ?? posix.dirname(call.filePath);
  return getStrings(path).map((directory) => project.resolvePath(rootPath, directory));
}

/** The URL path defaults to the name of the directory, below a blueprint's prefix. */
function readStaticMounts(project: ProjectReader, call: Call, calls: Call[]): MountSetting[] {
  const isBlueprint = call.name === 'Blueprint';
  const assigned = calls.findLast(
    ({ name, args }) => name === 'setattr' && args[0] === call && args[1] === 'static_folder',
  );
  const argument = assigned ? assigned.args[2] : getArgument(call, 'static_folder', 2);
  const directory = argument === undefined && !isBlueprint ? 'static' : argument;
  const urlPath = getArgument(call, 'static_url_path', isBlueprint ? 3 : 1);
  const defaultPath = typeof directory === 'string' ? posix.basename(directory) : UNKNOWN;
  // A blueprint that another module imports may be any of those that it registers.
  const registrations = calls.filter(
    ({ name, args }) =>
      isBlueprint && name === 'register_blueprint' && (args[0] === call || !(args[0] instanceof Call)),
  );
  const urlPrefixes = [call, ...registrations].map((other) => getString(getArgument(other, 'url_prefix')));
  return [...new Set(urlPrefixes)].map((urlPrefix) => [
    joinUrlPaths(urlPrefix, urlPath === '' ? '/' : (getString(urlPath) ?? defaultPath)),
    ...resolveDirectory(project, call, directory),
  ]);
}

function readConfig(project: ProjectReader): FrameworkConfig {
  const calls = listApplicationCalls(project, RELEVANT_CODE);
  const constructors = calls.filter(({ name }) => name === 'Flask' || name === 'Quart' || name === 'Blueprint');
  const mounts = constructors.flatMap((call) => readStaticMounts(project, call, calls));
  const mounted = project.findDirectories(...mounts.flatMap(([, ...paths]) => paths));
  const unclaimed = project
    .findDirectories(...matchAnyDepth('static'))
    .filter((directory) => !mounted.includes(directory));
  return {
    ...PYTHON_APPLICATION,
    mounts: [...mounts, ['/static/', ...unclaimed.map((directory) => project.getRelativePath(directory))]],
    templateDirectories: [
      ...PYTHON_APPLICATION.templateDirectories,
      ...constructors.flatMap((call) => resolveDirectory(project, call, getArgument(call, 'template_folder'))),
    ],
    generatedPrefixes: listFileRoutes(calls),
  };
}

export const flask: Framework = {
  id: 'flask',
  name: 'Flask',
  markers: { contents: [PYTHON_PROJECT_FILES, /\b(?:flask|quart)\b/i] },
  readConfig,
  templateHelpers: [
    {
      base: 'static',
      pattern: String.raw`\{\{ url_for\( ['"]\w*\.?static['"] , (?:filename|path) = 'PATH' (?:, _external = True )?\) \}\}`,
    },
  ],
};

/** A package with templates follows Flask's conventions, whatever serves it. */
export const pythonPackage: Framework = {
  id: 'python-package',
  name: 'a Python package',
  markers: { files: ['__init__.py', 'app.py'], requiredPaths: ['templates'] },
  isFallback: true,
  readConfig,
};
