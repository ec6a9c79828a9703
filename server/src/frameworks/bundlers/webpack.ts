// https://webpack.js.org/configuration/. Rspack has the same configuration.
import { posix } from 'node:path';
import type { File } from '../../fs/tree.ts';
import { isCode } from '../../url/content-types.ts';
import { readAliasTable } from '../aliases.ts';
import {
  getEntries,
  getList,
  HAS_UNKNOWN_KEYS,
  isPlainObject,
  isUnknown,
  getReturnValue,
  getSetting,
  getString,
  getStrings,
  isKnown,
  UNKNOWN,
  type Call,
  type Setting,
} from '../evaluation/values.ts';
import type { CopySetting, Framework, FrameworkConfig, MountSetting } from '../framework.ts';
import { listScriptNames, type ProjectReader } from '../project-reader.ts';

const CONFIG_NAME = /^(?:webpack|rspack)\b.*\.[cm]?[jt]s$/;
const FLATTENING_TEMPLATE = /\[name\]\.?\[ext\]$/;

/** Reads one pattern of copy-webpack-plugin. https://webpack.js.org/plugins/copy-webpack-plugin/ */
function readCopyPattern(project: ProjectReader, pattern: unknown, context: Setting, outputPath: Setting): CopySetting {
  const base = project.resolvePath(context, getString(pattern, 'context'));
  const from = project.resolvePath(
    base,
    typeof pattern === 'string' ? pattern : (getString(pattern, 'from') ?? UNKNOWN),
  );
  let to = getString(pattern, 'to') ?? '.';
  if (isKnown(to) && to.startsWith('/')) {
    const [destination, output] = [project.toRelativePath(to), project.resolvePath(outputPath)];
    to = output === UNKNOWN ? UNKNOWN : posix.relative(output, destination) || '.';
  }
  if (to === UNKNOWN) return { from, to };
  if (FLATTENING_TEMPLATE.test(to) && !to.includes('[path]')) {
    return { from, to: to.replace(FLATTENING_TEMPLATE, ''), isFlattened: true };
  }
  if (to.includes('[')) return { from: UNKNOWN, to: to.replace(/[^/]*\[.*/, '') };
  const isFile =
    getString(pattern, 'toType') === 'file' || (/\.\w+$/.test(to) && getString(pattern, 'toType') !== 'dir');
  if (isFile && !project.hasDirectory(from)) return { from, to: posix.dirname(to), name: posix.basename(to) };
  return { from, to, base, isFlattened: getSetting(pattern, 'flatten') === true };
}

/** Since version 6 the plugin takes `{ patterns }`, and before that the list itself. */
export function readWebpackCopies(
  project: ProjectReader,
  calls: Call[],
  context: Setting,
  outputPath: Setting,
): CopySetting[] {
  return calls
    .filter(({ module, name }) => module === 'copy-webpack-plugin' || name === 'CopyRspackPlugin')
    .flatMap(({ args: [options] }) => (Array.isArray(options) ? options : getList(options, 'patterns')))
    .map((pattern) => readCopyPattern(project, pattern, context, outputPath));
}

/** `static` is a path, an object or a list of either. Version 3 of the server calls it `contentBase`. */
function readDevServerMounts(config: unknown): MountSetting[] {
  return [...getList(config, 'devServer', 'static'), ...getList(config, 'devServer', 'contentBase')].flatMap(
    (entry): MountSetting[] => {
      const directory = getString(entry, 'directory') ?? getString(entry);
      const [prefix = '/'] = getStrings(entry, 'publicPath');
      return isKnown(directory) ? [[prefix, directory]] : [];
    },
  );
}

/** Returns the names of the entries, or `UNKNOWN` among them. A single entry is called `main`. */
function listEntryNames(config: unknown): Setting[] {
  const entry = getReturnValue(getSetting(config, 'entry'));
  if (!isPlainObject(entry)) return [isUnknown(entry) ? UNKNOWN : 'main'];
  const chunkNames = getEntries(config, 'optimization', 'splitChunks', 'cacheGroups').map(
    ([key, group]) => getString(group, 'name') ?? key,
  );
  return [...Object.keys(entry), ...chunkNames, ...(entry[HAS_UNKNOWN_KEYS] ? [UNKNOWN] : [])];
}

/** Returns a pattern for the last segment of each bundle's path. */
function listBundlePatterns(project: ProjectReader): RegExp[] {
  const scripts = listConfigFiles(project).map((file) => project.evaluateScript(file));
  const configs = scripts.flatMap(({ config }) => getList(config).map(getReturnValue));
  const styleTemplates = scripts
    .flatMap(({ calls }) => calls)
    .filter(({ module, name }) => module === 'mini-css-extract-plugin' || name === 'CssExtractRspackPlugin')
    .map(({ args }) => getString(args[0], 'filename') ?? '[name].css');
  // A configuration that is not found here may give the bundle its customary name.
  const scriptTemplates =
    configs.length > 0
      ? configs.map((config) => getString(config, 'output', 'filename') ?? '[name].js')
      : ['[name].js', 'bundle.js'];
  const names = ['main', ...configs.flatMap(listEntryNames)].map((name) =>
    name === UNKNOWN ? '.+' : RegExp.escape(posix.basename(name)),
  );
  return [...new Set([...scriptTemplates, ...styleTemplates])].map((template) => {
    const parts = posix
      .basename(template === UNKNOWN ? '[name][suffix]' : template)
      .replace(/\?.*/, '')
      .split(/(\[[\w:]+\])/);
    const expand = (placeholder: string) => (placeholder === '[name]' ? `(?:${names.join('|')})` : '.+');
    return new RegExp(
      `^${parts.map((part, index) => (index % 2 === 1 ? expand(part) : RegExp.escape(part))).join('')}$`,
    );
  });
}

const listConfigFiles = (project: ProjectReader): File[] =>
  project.findFiles(CONFIG_NAME, '.', 'config', 'webpack', 'build');

function readConfigFile(project: ProjectReader, file: File): FrameworkConfig[] {
  const { config: exported, calls } = project.evaluateScript(file);
  return getList(exported)
    .map(getReturnValue)
    .map((config, index) => {
      const context = getString(config, 'context') ?? '.';
      const outputPath = getString(config, 'output', 'path') ?? 'dist';
      const publicPath = getString(config, 'output', 'publicPath');
      const isUnderPrefix = publicPath === UNKNOWN || /^\/\w/.test(publicPath ?? '');
      return {
        mounts: [
          ...readDevServerMounts(config).filter(
            ([, directory]) => project.resolvePath(directory) !== project.resolvePath(outputPath),
          ),
          ...(isUnderPrefix ? [[publicPath!, 'public', 'static', 'src'] satisfies MountSetting] : []),
        ],
        copies: index === 0 ? readWebpackCopies(project, calls, context, outputPath) : [],
        outputDirectories: [outputPath],
        aliases: readAliasTable(project, getSetting(config, 'resolve', 'alias')),
        loadPaths: getStrings(config, 'resolve', 'modules').filter((path) => path !== 'node_modules'),
      };
    });
}

export const webpack: Framework = {
  id: 'webpack',
  name: 'webpack',
  markers: {
    files: [
      ...listScriptNames('webpack.config'),
      ...listScriptNames('rspack.config'),
      'webpack.common.js',
      'webpack.mix.js',
    ],
    packages: ['webpack', '@rspack/core'],
  },
  readConfig(project) {
    const configs = listConfigFiles(project).flatMap((file) => readConfigFile(project, file));
    return {
      mounts: [['/', 'public', 'static', 'src', '.'], ...configs.flatMap(({ mounts }) => mounts!)],
      copies: configs.flatMap(({ copies }) => copies!),
      ownedDirectories: ['src', 'app', 'client', 'assets', 'public', 'static'],
      outputDirectories: ['dist', 'build', ...configs.flatMap(({ outputDirectories }) => outputDirectories!)],
      aliases: configs.flatMap(({ aliases }) => aliases!),
      loadPaths: configs.flatMap(({ loadPaths }) => loadPaths!),
      isBundler: true,
      hasScriptedBuild: true,
    };
  },
  explainMissingFile: ({ name }, project) =>
    isCode(name) && project.query(listBundlePatterns).some((pattern) => pattern.test(name))
      ? { code: 'build-output' }
      : undefined,
};
