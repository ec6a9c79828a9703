// https://vite.dev/config/shared-options
import { posix } from 'node:path';
import { splitSegments } from '../../url/path.ts';
import { readAliasTable } from '../aliases.ts';
import { listCommands } from '../build-scripts.ts';
import { mergeValues } from '../evaluation/javascript-builtins.ts';
import {
  getReturnValue,
  isPlainObject,
  isKnown,
  isUnknown,
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  UNKNOWN,
  type Setting,
} from '../evaluation/values.ts';
import type { CopySetting, Framework, FrameworkConfig } from '../framework.ts';
import { joinUrlPaths, listScriptNames, type ProjectReader } from '../project-reader.ts';

const STATIC_COPY = 'vite-plugin-static-copy';
const BUILD_COMMAND = /\bvite\s+build\b([^&|;]*)/;

/** Returns what the `vite build` command of package.json sets: the root, and the options that have a value. */
function readCommandLine(project: ProjectReader): { root?: string; options: Map<string, string> } {
  const text = listCommands(project.directory, project.files)
    .map(([, command]) => BUILD_COMMAND.exec(command)?.[1])
    .find((args) => args !== undefined);
  const options = new Map(
    Array.from(text?.matchAll(/(?:^|\s)--?(\w+)[= ]['"]?([^\s'"$-][^\s'"$]*)/g) ?? [], ([, name, value]) => [
      name!,
      value!,
    ]),
  );
  return { root: /^\s+([\w.][\w./-]*)/.exec(text ?? '')?.[1], options };
}

/** Since version 4, vite-plugin-static-copy keeps the directories of a source. Before, it drops them. */
function readStaticCopy(project: ProjectReader, target: unknown, root: Setting): CopySetting[] {
  const to = getString(target, 'dest') ?? '/';
  const rename = getSetting(target, 'rename');
  const stripBase = getSetting(rename, 'stripBase');
  const manifest = project.readData(project.findFile('package.json'));
  const range = getString(manifest, 'devDependencies', STATIC_COPY) ?? getString(manifest, 'dependencies', STATIC_COPY);
  const keepsDirectories = !(isKnown(range) && /^\D*[0-3]\./.test(range));
  return getStrings(target, 'src').map((source): CopySetting => {
    const from = project.resolvePath(root, source);
    const name = isPlainObject(rename) ? getString(rename, 'name') : getString(rename);
    if (from === UNKNOWN || root === UNKNOWN || isUnknown(stripBase)) return { from: UNKNOWN, to };
    const isGlob = /[*{]/.test(from);
    const isFile = !isGlob && /\.\w+$/.test(from);
    if (stripBase === true || (!keepsDirectories && isFile)) return { from, to, name, isFlattened: true };
    if (!keepsDirectories) {
      return { from: from.replace(/\/\*$/, ''), to: isGlob ? to : joinUrlPaths(to, name ?? posix.basename(from)) };
    }
    const segments = splitSegments(posix.relative(root, from)).filter((segment) => segment !== '..');
    const globIndex = segments.findIndex((segment) => /[*{]/.test(segment));
    const directories = segments.slice(Number(stripBase ?? 0), isGlob || isFile ? globIndex : undefined);
    return { from, to: joinUrlPaths(to, ...directories), name };
  });
}

/** Merges what the `config` hooks of inline plugins return. */
function applyPluginConfigs(config: unknown): unknown {
  const overrides = getList(config, 'plugins')
    .flat()
    .map((plugin) => getReturnValue(getSetting(plugin, 'config')));
  return overrides.filter(isPlainObject).reduce((base, override) => mergeValues(base, override), config);
}

/** Returns the settings that also apply where a framework embeds a Vite configuration. */
export function readViteResolution(
  project: ProjectReader,
  config: unknown,
  root: Setting = '.',
): Required<Pick<FrameworkConfig, 'aliases' | 'loadPaths'>> {
  const options = getSetting(config, 'css', 'preprocessorOptions');
  return {
    aliases: readAliasTable(project, getSetting(config, 'resolve', 'alias'), root),
    loadPaths: ['scss', 'sass', 'less'].flatMap((language) =>
      ['loadPaths', 'includePaths', 'paths'].flatMap((key) => getStrings(options, language, key)),
    ),
  };
}

export const vite: Framework = {
  id: 'vite',
  name: 'Vite',
  markers: { files: listScriptNames('vite.config'), packages: ['vite'] },
  readConfig(project) {
    const { root: rootArgument, options } = readCommandLine(project);
    const configPath = options.get('config') ?? options.get('c');
    const { config: ownConfig, calls } = project.evaluateScript(
      project.findScript('vite.config') ??
        project.findFile(configPath ?? '.') ??
        project.findScript(`${rootArgument}/vite.config`),
    );
    const config = applyPluginConfigs(ownConfig);
    const root = project.resolvePath(getString(config, 'root') ?? rootArgument);
    const publicDirectory =
      getSetting(config, 'publicDir') === false ? [] : [getString(config, 'publicDir') ?? 'public'];
    const directories = [root, ...publicDirectory.map((path) => project.resolvePath(root, path))];
    // Vite adds its base to a link that lacks it, so both forms work.
    const base = options.get('base') ?? getString(config, 'base') ?? '/';
    const prefixes = new Set(['/', ...(base === UNKNOWN || base.startsWith('/') ? [base] : [])]);
    const listPluginOptions = (module: string) =>
      calls.filter((call) => call.module === module).map(({ args }) => args[0]);
    return {
      mounts: [...prefixes].map((prefix) => [prefix, ...directories, ...(root === UNKNOWN ? ['.', 'public'] : [])]),
      copies: listPluginOptions(STATIC_COPY)
        .flatMap((plugin) => getList(plugin, 'targets'))
        .flatMap((target) => readStaticCopy(project, target, root)),
      outputDirectories: [
        project.resolvePath(root, options.get('outDir') ?? getString(config, 'build', 'outDir') ?? 'dist'),
      ],
      generatedPrefixes: [
        '/@vite/',
        '/@id/',
        '/@fs/',
        ...getEntries(config, 'server', 'proxy').flatMap(([key]) => /^\^?(\/[\w/-]+)/.exec(key)?.[1] ?? []),
        ...listPluginOptions('vite-plugin-pwa').flatMap(() => ['/sw.js', '/registerSW.js', '/manifest.webmanifest']),
      ],
      ...readViteResolution(project, config, root),
      isBundler: true,
    };
  },
};
