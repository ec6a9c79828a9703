// https://svelte.dev/docs/kit/configuration and https://svelte.dev/docs/kit/advanced-routing
import type { RouteList, RouteSegment } from '../../hosting/route.ts';
import { readAliasTable } from '../aliases.ts';
import { readViteResolution } from '../bundlers/vite.ts';
import {
  Call,
  getEntries,
  getSetting,
  getString,
  getStrings,
  isKnown,
  UNKNOWN,
  type Setting,
} from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';
import { createRoute, isGroup, listRouteFiles, parseSegment, removeExtension } from './file-router.ts';

const ESCAPE_SEQUENCE = /\[[xu]\+([\da-f]{2,5})\]/gi;

interface KitSettings {
  kit: unknown;
  /** The extensions of components. */
  extensions: Setting[];
  vite: unknown;
}

/** Options that are passed to the Vite plugin replace svelte.config.js. */
function readSettings(project: ProjectReader): KitSettings {
  const { config: vite, calls } = project.evaluateScript(project.findScript('vite.config'));
  const options = calls.find(({ module }) => module === '@sveltejs/kit/vite')?.args[0];
  const config = options ?? project.evaluateScript(project.findScript('svelte.config')).config;
  return { kit: options ?? getSetting(config, 'kit'), extensions: getStrings(config, 'extensions'), vite };
}

/** The path that `files` sets at `keys`, else `defaultName` among the sources. */
function getFilePath(project: ProjectReader, defaultName: string, ...keys: string[]): Setting {
  const files = getSetting(project.query(readSettings).kit, 'files');
  return getString(files, ...keys) ?? project.resolvePath(getString(files, 'src') ?? 'src', defaultName);
}

function parseName(name: string): RouteSegment {
  const unescaped = name.replace(ESCAPE_SEQUENCE, (_, code: string) => String.fromCodePoint(Number.parseInt(code, 16)));
  return name.replace(ESCAPE_SEQUENCE, '').includes('[') ? parseSegment(unescaped) : unescaped;
}

/** `handle` may answer any request, and `reroute` may map any path to a route. */
function hasRoutingHook(project: ProjectReader): boolean {
  const hooks = [
    [getFilePath(project, 'hooks.server', 'hooks', 'server'), /\bhandle\b|export\s*\*/],
    [getFilePath(project, 'hooks', 'hooks', 'universal'), /\breroute\b|export\s*\*/],
  ] as const;
  return hooks.some(
    ([path, pattern]) =>
      path === UNKNOWN ||
      pattern.test(project.readText(project.findFile(path) ?? project.findScript(path, `${path}/index`))),
  );
}

function listRoutes(project: ProjectReader): RouteList {
  const { extensions } = project.query(readSettings);
  const componentExtensions = ['svelte', ...extensions.filter(isKnown).map((extension) => extension.slice(1))];
  const files = listRouteFiles(project.findDirectories(getFilePath(project, 'routes', 'routes')));
  const routes = [...Map.groupBy(files, ({ file }) => file.parent).values()].flatMap((siblings) => {
    const findFile = (pattern: RegExp, fileExtensions: string[]) =>
      siblings.find(({ file }) => pattern.test(removeExtension(file.name, fileExtensions) ?? ''))?.file;
    // An extension that is computed, such as mdsvex's, still makes a page.
    const page =
      findFile(/^\+page(?:@.*)?$/, componentExtensions) ??
      siblings.find(({ file }) => file.name.startsWith('+page.'))?.file;
    const source = page ?? findFile(/^\+server$/, ['js', 'ts']);
    const segments = siblings[0]!.directoryNames.filter((name) => !isGroup(name)).map(parseName);
    return source ? [createRoute(segments, source, { isEndpoint: !page })] : [];
  });
  return { routes, trailingSlash: 'ignore', isComplete: routes.length > 0 && !project.query(hasRoutingHook) };
}

export const sveltekit: Framework = {
  id: 'sveltekit',
  name: 'SvelteKit',
  markers: { files: ['src/routes/+page.svelte', 'src/routes/+layout.svelte'], packages: ['@sveltejs/kit'] },
  readConfig(project) {
    const { kit, vite } = project.query(readSettings);
    const adapter = getSetting(kit, 'adapter');
    const adapterOptions = adapter instanceof Call ? adapter.args[0] : undefined;
    const libraryPath = getFilePath(project, 'lib', 'lib');
    const { aliases, loadPaths } = readViteResolution(project, vite);
    // `'$ui/*': 'src/ui/*'` is the same as `$ui: 'src/ui'`.
    const kitAliases = getEntries(kit, 'alias').map(([name, path]) => [
      name.replace(/\/\*$/, ''),
      typeof path === 'string' ? path.replace(/\/\*$/, '') : path,
    ]);
    return {
      mounts: [['/', getString(kit, 'files', 'assets') ?? 'static']],
      ownedDirectories: [getFilePath(project, '.', 'src'), getFilePath(project, 'routes', 'routes'), libraryPath],
      outputDirectories: [getString(adapterOptions, 'pages') ?? getString(adapterOptions, 'out') ?? 'build'],
      generatedPrefixes: [getString(kit, 'appDir') ?? '_app', '/service-worker.js'],
      aliases: [
        ['$lib/', libraryPath],
        ['#lib/', libraryPath],
        ...readAliasTable(project, Object.fromEntries(kitAliases)),
        ...aliases,
      ],
      loadPaths,
      basePath: getString(kit, 'paths', 'base'),
      addsBasePathToStylesheets: true,
      isBundler: true,
      isServer: true,
    };
  },
  listRoutes,
  templateHelpers: [{ base: 'root', pattern: String.raw`%sveltekit\.assets%PATH` }],
};
