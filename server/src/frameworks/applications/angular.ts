// https://angular.dev/reference/configs/workspace-config. An Nx project.json has the form of one project.
import { posix } from 'node:path';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  UNKNOWN,
  type Setting,
} from '../evaluation/values.ts';
import type { CopySetting, Framework } from '../framework.ts';
import { joinUrlPaths, type ProjectReader } from '../project-reader.ts';

interface AngularProject {
  sourceRoot: Setting;
  /** The options of the build target, then those of each of its configurations. */
  optionSets: unknown[];
}

/** Returns the projects, and the path of the workspace to which their paths are relative. */
function readProjects(project: ProjectReader): [projects: AngularProject[], workspacePath: string] {
  const workspaceFile = project.findFile('angular.json', '.angular.json');
  const nxDirectory = workspaceFile ? undefined : project.directory.getAncestors().find((at) => at.peek('nx.json'));
  const workspacePath = nxDirectory ? project.getRelativePath(nxDirectory) : '.';
  const workspace = project.readData(workspaceFile);
  const definitions = workspaceFile
    ? [
        ...getEntries(workspace, 'projects').map(([, definition]) => definition),
        ...(workspace === UNKNOWN ? [UNKNOWN] : []),
      ]
    : getList(project.readData(project.findFile('project.json')));
  const projects = definitions.map((definition) => {
    const build = getSetting(definition, 'architect', 'build') ?? getSetting(definition, 'targets', 'build');
    const sourceRoot = getString(definition, 'sourceRoot');
    return {
      sourceRoot: sourceRoot
        ? project.resolvePath(workspacePath, sourceRoot)
        : project.resolvePath(getString(definition, 'root'), 'src'),
      optionSets: [getSetting(build, 'options'), ...getEntries(build, 'configurations').map(([, options]) => options)],
    };
  });
  return [projects.length > 0 ? projects : [{ sourceRoot: 'src', optionSets: [] }], workspacePath];
}

/** A string names a file or a directory in `sourceRoot`, and keeps its path below that. */
function readAsset(project: ProjectReader, asset: unknown, sourceRoot: Setting, workspacePath: string): CopySetting {
  if (typeof asset !== 'string') {
    const input = project.resolvePath(workspacePath, getString(asset, 'input'));
    const from = project.resolvePath(input, getString(asset, 'glob'));
    const isGlob = from === UNKNOWN || /[*{]/.test(from);
    const output = getString(asset, 'output') ?? '/';
    return isGlob
      ? { from, to: output, base: input }
      : { from, to: joinUrlPaths(output, posix.dirname(String(getString(asset, 'glob')))) };
  }
  const from = project.resolvePath(workspacePath, asset);
  if (from === UNKNOWN || sourceRoot === UNKNOWN) return { from, to: UNKNOWN };
  const path = posix.relative(sourceRoot, from);
  return { from, to: /\.\w+$/.test(path) && !project.hasDirectory(from) ? posix.dirname(path) : path };
}

export const angular: Framework = {
  id: 'angular',
  name: 'Angular',
  markers: {
    files: ['angular.json'],
    packages: ['@angular/core'],
    contents: [
      ['project.json'],
      /"(?:@angular(?:-devkit)?\/build[\w-]*|@nx\/angular):(?:application|browser|webpack-browser)/,
    ],
  },
  readConfig(project) {
    const [projects, workspacePath] = readProjects(project);
    const sourceRoots = projects.map(({ sourceRoot }) => sourceRoot);
    const listOptions = (...keys: string[]) =>
      projects.flatMap(({ optionSets }) => optionSets.flatMap((options) => getList(options, ...keys)));
    const resolvePaths = (paths: unknown[]) =>
      getStrings(paths).map((path) => project.resolvePath(workspacePath, path));
    const copies = projects.flatMap(({ sourceRoot, optionSets }) =>
      optionSets.flatMap((options) =>
        getList(options, 'assets').map((asset) => readAsset(project, asset, sourceRoot, workspacePath)),
      ),
    );
    const listBundles = (key: string, extension: string) =>
      listOptions(key).flatMap((entry) =>
        getStrings(entry, 'bundleName')
          .filter(isKnown)
          .map((name) => `/${name}.${extension}`),
      );
    return {
      // Without a list of assets, another builder decides what is copied.
      mounts: copies.length > 0 ? [] : [['/', ...sourceRoots, 'public']],
      copies: [...copies, ...sourceRoots.map((root) => ({ from: project.resolvePath(root, 'index.html'), to: '/' }))],
      ownedDirectories: sourceRoots,
      templateDirectories: sourceRoots.flatMap((root) => [
        project.resolvePath(root, 'app'),
        project.resolvePath(root, 'lib'),
      ]),
      hasRootBasedTemplates: true,
      outputDirectories: [
        'dist',
        ...resolvePaths(listOptions('outputPath').map((path) => getSetting(path, 'base') ?? path)),
      ],
      loadPaths: [
        ...resolvePaths(listOptions('stylePreprocessorOptions', 'includePaths')),
        ...sourceRoots,
        workspacePath,
      ],
      generatedPrefixes: [
        '/ngsw-worker.js',
        '/styles.css',
        ...listBundles('styles', 'css'),
        ...listBundles('scripts', 'js'),
      ],
      // The build replaces the page's <base>, so the sources do not show which links lie under it.
      basePath: listOptions('baseHref').some((href) => href !== '/' && href !== './' && href !== '')
        ? UNKNOWN
        : undefined,
      isBundler: true,
    };
  },
};
