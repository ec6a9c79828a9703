// https://nuxt.com/docs/api/nuxt-config and https://nuxt.com/docs/guide/directory-structure/pages
import type { File } from '../../fs/tree.ts';
import type { Route, RouteList, RouteRedirect, RouteSegment } from '../../hosting/route.ts';
import { splitSegments } from '../../url/path.ts';
import { readAliasTable } from '../aliases.ts';
import { readViteResolution } from '../bundlers/vite.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  isKnown,
  isUnknown,
  UNKNOWN,
  type Setting,
} from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import { listScriptNames, type ProjectReader } from '../project-reader.ts';
import {
  createRoute,
  isFromPackage,
  isGroup,
  listGeneratedPaths,
  listRouteFiles,
  parseSegment,
  removeExtension,
} from './file-router.ts';

const PAGE_EXTENSIONS = ['vue', 'js', 'jsx', 'mjs', 'ts', 'tsx'];
/** The modules that add no page. */
const ROUTELESS_MODULE =
  /^(?:@nuxt\/(?:eslint|ui(?:-pro)?|image|fonts|icon|scripts|content|devtools|hints|a11y|test-utils\/module)|@nuxtjs\/(?:tailwindcss|color-mode|google-fonts|sitemap|robots|mdc|device|plausible|fontaine|html-validator)|@(?:pinia|vueuse|unocss|vite-pwa)\/nuxt|nuxt-(?:icon|svgo|swiper|gtag|og-image|headlessui)|shadcn-nuxt|@primevue\/nuxt-module|vuetify-nuxt-module)$/;
/** Page metadata that gives a page another path, and code that adds routes at run time. */
const ROUTE_CODE = /\bdefinePageMeta\([^]{0,2000}?\b(?:alias|path)\s*:|\baddRoutes?\(/;
const METHOD_SUFFIX = /\.(?:connect|delete|get|head|options|patch|post|put|trace)$/;

const evaluateConfig = (project: ProjectReader) => project.evaluateScript(project.findScript('nuxt.config')).config;

/** Since version 4 the sources are in `app`, if that holds more than what version 3 kept there. */
function getSourceDirectory(project: ProjectReader): Setting {
  const hasAppSources = project
    .findDirectories('app')
    .some((directory) =>
      directory.entries.keys().some((name) => !/^(?:router\.options|spa-loading-template)\./.test(name)),
    );
  return project.resolvePath(getString(project.query(evaluateConfig), 'srcDir') ?? (hasAppSources ? 'app' : '.'));
}

/** The path of the conventional directory `name` among the sources. */
const getSourcePath = (project: ProjectReader, name: string): Setting =>
  project.resolvePath(getSourceDirectory(project), getString(project.query(evaluateConfig), 'dir', name) ?? name);

/** Version 2 writes a parameter as `_id`, and a catch-all as `_`. */
function parsePageName(name: string, isVersion2: boolean): RouteSegment {
  if (isVersion2 && name.startsWith('_')) return { kind: name === '_' ? 'optional-rest' : 'optional' };
  return parseSegment(name);
}

function listPageRoutes(project: ProjectReader): Route[] {
  const manifest = project.readData(project.findFile('package.json'));
  const isVersion2 = ['dependencies', 'devDependencies'].some((key) =>
    /^\D*2\b/.test(String(getString(manifest, key, 'nuxt'))),
  );
  const pageFiles = listRouteFiles(project.findDirectories(getSourcePath(project, 'pages')));
  // A page beside a directory of its name is the parent of that directory's pages, so the index comes first.
  return pageFiles
    .sort((a, b) => b.directoryNames.length - a.directoryNames.length)
    .flatMap(({ file, directoryNames }) => {
      const stem = removeExtension(file.name, PAGE_EXTENSIONS)?.replace(/\.(?:client|server)$/, '');
      if (stem === undefined || stem.startsWith('-')) return [];
      const names = [...directoryNames, stem].filter((name) => !isGroup(name) && name !== 'index');
      return [
        createRoute(
          names.map((name) => parsePageName(name, isVersion2)),
          file,
        ),
      ];
    });
}

const listServerPaths = (project: ProjectReader, name: string): Setting[] => {
  const configured = getString(project.query(evaluateConfig), 'serverDir');
  const parents = configured ? [configured] : ['server', project.resolvePath(getSourceDirectory(project), 'server')];
  return [...new Set(parents.map((parent) => project.resolvePath(parent, name)))];
};

function listServerRoutes(project: ProjectReader): Route[] {
  return ['api', 'routes'].flatMap((kind) =>
    listRouteFiles(project.findDirectories(...listServerPaths(project, kind))).flatMap(({ file, directoryNames }) => {
      const stem = removeExtension(file.name, PAGE_EXTENSIONS)?.replace(METHOD_SUFFIX, '');
      if (stem === undefined) return [];
      const names = [...(kind === 'api' ? [kind] : []), ...directoryNames, ...(stem === 'index' ? [] : [stem])];
      const segments = names.filter((name) => !isGroup(name)).map((name) => parseSegment(name));
      return [createRoute(segments, file, { isEndpoint: true })];
    }),
  );
}

/** A literal redirect is followed. Any other rule that answers a request is a route with no source. */
function readRouteRules(rules: unknown, file: File): { routes: Route[]; redirects: RouteRedirect[] } {
  const result = { routes: [] as Route[], redirects: [] as RouteRedirect[] };
  for (const [source, rule] of getEntries(rules)) {
    const redirect = getSetting(rule, 'redirect');
    if (!redirect && !getSetting(rule, 'proxy')) continue;
    const destination = getString(redirect) ?? getString(redirect, 'to');
    const statusCode = getSetting(redirect, 'statusCode');
    if (isKnown(destination) && !/[*:]/.test(source)) {
      result.redirects.push({
        source,
        destination,
        status: typeof statusCode === 'number' ? statusCode : 307,
        isLiteral: true,
        file,
      });
    } else {
      const names = splitSegments(source).map((name) =>
        name.replace(/^\*\*.*/, '[...path]').replace(/^[*:].*/, '[id]'),
      );
      result.routes.push(
        createRoute(
          names.map((name) => parseSegment(name)),
          undefined,
          { isEndpoint: true },
        ),
      );
    }
  }
  return result;
}

/** A query of its own, so that editing a page recomputes the routes only if the answer changes. */
function hasRouteCode(project: ProjectReader): boolean {
  const directories = project.findDirectories(getSourcePath(project, 'pages'), getSourcePath(project, 'plugins'));
  const routerOptions = project.findScript(
    'app/router.options',
    `${String(getSourceDirectory(project))}/router.options`,
  );
  return (
    listRouteFiles(directories).some(({ file }) => ROUTE_CODE.test(project.readText(file))) ||
    /\broutes\b/.test(project.readText(routerOptions))
  );
}

function listRoutes(project: ProjectReader): RouteList {
  const config = project.query(evaluateConfig);
  const configFile = project.findScript('nuxt.config');
  const pageRoutes = listPageRoutes(project);
  const ruleTables = [getSetting(config, 'routeRules'), getSetting(config, 'nitro', 'routeRules')];
  const rules = configFile ? ruleTables.map((table) => readRouteRules(table, configFile)) : [];
  const modules = ['modules', 'buildModules'].flatMap((key) => getList(config, key));
  const extensionPoints = [
    ['extends'],
    ['hooks'],
    ['serverMiddleware'],
    ['serverHandlers'],
    ['nitro', 'handlers'],
    ['router', 'extendRoutes'],
    ['router', 'middleware'],
  ];
  return {
    routes: [...pageRoutes, ...listServerRoutes(project), ...rules.flatMap(({ routes }) => routes)],
    redirects: rules.flatMap(({ redirects }) => redirects),
    trailingSlash: 'ignore',
    isComplete:
      // Without pages, app.vue answers every path.
      pageRoutes.length > 0 &&
      !ruleTables.some((table) => isUnknown(table) || getSetting(table, '') === UNKNOWN) &&
      extensionPoints.every((keys) => getSetting(config, ...keys) === undefined) &&
      modules.every((module) => isFromPackage(Array.isArray(module) ? module[0] : module, ROUTELESS_MODULE)) &&
      project.findDirectories('layers', 'modules', ...listServerPaths(project, 'middleware')).length === 0 &&
      project.findFiles(/\.global\./, getSourcePath(project, 'middleware')).length === 0 &&
      !project.query(hasRouteCode),
  };
}

export const nuxt: Framework = {
  id: 'nuxt',
  name: 'Nuxt',
  markers: { files: listScriptNames('nuxt.config'), packages: ['nuxt'] },
  readConfig(project) {
    const config = project.query(evaluateConfig);
    const sourceDirectory = getSourceDirectory(project);
    // Version 4 resolves `dir.public` against the project, and earlier versions against the sources.
    const publicPaths = ['public', 'static'].flatMap((key) => {
      const path = getString(config, 'dir', key) ?? key;
      return [path, project.resolvePath(sourceDirectory, path)];
    });
    const publicAssets = getList(config, 'nitro', 'publicAssets').map((assets): MountSetting => {
      const path = getString(assets, 'dir') ?? UNKNOWN;
      return [getString(assets, 'baseURL') ?? '/', path, project.resolvePath('server', path)];
    });
    const layers = getList(config, 'extends').map((layer) => getString(Array.isArray(layer) ? layer[0] : layer));
    const localLayers = layers.filter(isKnown).filter((layer) => layer.startsWith('.'));
    const { aliases, loadPaths } = readViteResolution(project, getSetting(config, 'vite'));
    const outputDirectory = getString(config, 'nitro', 'output', 'dir') ?? '.output';
    return {
      mounts: [
        ['/', ...publicPaths, 'layers/*/public', ...localLayers.map((layer) => `${layer}/public`)],
        ...publicAssets,
      ],
      themePrefixes: localLayers.length < layers.length ? ['/'] : [],
      outputDirectories: [
        getString(config, 'nitro', 'output', 'publicDir') ?? project.resolvePath(outputDirectory, 'public'),
        getString(config, 'generate', 'dir') ?? 'dist',
      ],
      generatedPrefixes: [
        getString(config, 'app', 'buildAssetsDir') ?? '/_nuxt/',
        '/_ipx/',
        '/api/',
        ...listGeneratedPaths(project),
      ],
      aliases: [
        ...readAliasTable(project, getSetting(config, 'alias')),
        ...aliases,
        ['~/', sourceDirectory],
        ['@/', sourceDirectory],
        ['~~/', '.'],
        ['@@/', '.'],
        ['assets/', getSourcePath(project, 'assets')],
        ['#shared/', getString(config, 'dir', 'shared') ?? 'shared'],
        ['#server/', listServerPaths(project, '.')[0]!],
      ],
      loadPaths,
      basePath: getString(config, 'app', 'baseURL') ?? getString(config, 'router', 'base'),
      addsBasePathToStylesheets: true,
      isBundler: true,
      isServer: true,
    };
  },
  listRoutes,
};
