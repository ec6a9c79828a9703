// https://nextjs.org/docs/app/api-reference/file-conventions and …/config/next-config-js
import type { Directory, File } from '../../fs/tree.ts';
import type { Route, RouteList, RouteRedirect, RouteSegment } from '../../hosting/route.ts';
import { readAliasTable } from '../aliases.ts';
import {
  getList,
  getReturnValue,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isUnknown,
  UNKNOWN,
} from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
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

const DEFAULT_EXTENSIONS = ['tsx', 'ts', 'jsx', 'js'];
/** The plugins that add no page, redirect or rewrite. */
const ROUTELESS_PLUGIN =
  /^(?:@next\/(?:mdx|bundle-analyzer)|@sentry\/nextjs|@serwist\/next|(?:@ducanh2912\/)?next-pwa|next-contentlayer2?|@content-collections\/next|fumadocs-mdx\/next|@vanilla-extract\/next-plugin|@plaiceholder\/next|next-transpile-modules)$/;
const METADATA_IMAGE = /^(?:icon|apple-icon|opengraph-image|twitter-image)\d?$/;
const METADATA_FILE =
  /^(?:favicon\.ico|robots\.txt|sitemap\.xml|manifest\.(?:json|webmanifest)|(?:icon|apple-icon|opengraph-image|twitter-image)\d?\.(?:ico|jpe?g|png|svg|gif))$/;
const GENERATED_METADATA_NAMES = new Map([
  ['robots', 'robots.txt'],
  ['sitemap', 'sitemap.xml'],
  ['manifest', 'manifest.webmanifest'],
]);

const evaluateConfig = (project: ProjectReader) => project.evaluateScript(project.findScript('next.config'));

/** A router's directory at the top of the project hides the one in `src`. */
const findRouterDirectory = (project: ProjectReader, name: string): Directory[] =>
  project.findDirectories(name, `src/${name}`).slice(0, 1);

const parseName = (name: string): RouteSegment => parseSegment(name.replace(/^%5F/i, '_'), 'rest');

/** The routes of one file of the App Router, in the directory that is served at `segments`. */
function listAppRoutes(file: File, segments: RouteSegment[], extensions: string[], hasTrailingSlash: boolean): Route[] {
  if (METADATA_FILE.test(file.name)) return [createRoute([...segments, file.name], file, { isEndpoint: true })];
  const stem = removeExtension(file.name, extensions) ?? '';
  if (stem === 'page' || stem === 'route') {
    return [createRoute(segments, file, { isEndpoint: stem === 'route', hasTrailingSlash })];
  }
  const name = METADATA_IMAGE.test(stem) ? stem : GENERATED_METADATA_NAMES.get(stem);
  if (name === undefined) return [];
  // `generateImageMetadata` and `generateSitemaps` add an id.
  const paths: RouteSegment[][] = [[name], [stem, { kind: 'dynamic' }]];
  return paths.map((path) => createRoute([...segments, ...path], file, { isEndpoint: true }));
}

function listFileRoutes(project: ProjectReader, extensions: string[], hasTrailingSlash: boolean): Route[] {
  const isSlot = (name: string) => name.startsWith('@');
  // A private directory has no route. An intercepting route only shows another one in place.
  const appRoutes = listRouteFiles(findRouterDirectory(project, 'app'), (name) => /^_|^\(\.{1,3}\)/.test(name))
    .sort((a, b) => Number(a.directoryNames.some(isSlot)) - Number(b.directoryNames.some(isSlot)))
    .flatMap(({ file, directoryNames }) => {
      const segments = directoryNames.filter((name) => !isGroup(name) && !isSlot(name)).map(parseName);
      return listAppRoutes(file, segments, extensions, hasTrailingSlash);
    });
  const pageRoutes = listRouteFiles(findRouterDirectory(project, 'pages')).flatMap(({ file, directoryNames }) => {
    const stem = removeExtension(file.name, extensions);
    if (stem === undefined || (directoryNames.length === 0 && /^_(?:app|document|error)$/.test(stem))) return [];
    const names = stem === 'index' ? directoryNames : [...directoryNames, stem];
    return [createRoute(names.map(parseName), file, { isEndpoint: names[0] === 'api', hasTrailingSlash })];
  });
  return [...appRoutes, ...pageRoutes];
}

/** Returns `undefined` for each rule that is computed. */
function readRules(config: unknown, file: File): (RouteRedirect | undefined)[] {
  const readRule = (rule: unknown, status: number, afterFiles: boolean): (RouteRedirect | undefined)[] => {
    const [source, destination] = [getString(rule, 'source'), getString(rule, 'destination')];
    if (!isKnown(source) || !isKnown(destination)) return [undefined];
    // The rule applies outside the base path.
    if (getSetting(rule, 'basePath') === false && getSetting(config, 'basePath')) return [];
    const isConditional = getSetting(rule, 'has') !== undefined || getSetting(rule, 'missing') !== undefined;
    return [{ source, destination, status, isConditional, afterFiles, file }];
  };
  const redirects = getList(getReturnValue(getSetting(config, 'redirects'))).flatMap((rule) => {
    const statusCode = getSetting(rule, 'statusCode');
    const defaultStatus = getSetting(rule, 'permanent') === true ? 308 : 307;
    return readRule(rule, typeof statusCode === 'number' ? statusCode : defaultStatus, false);
  });
  const rewrites = getReturnValue(getSetting(config, 'rewrites'));
  const phases = Array.isArray(rewrites) ? { afterFiles: rewrites } : rewrites;
  return [
    ...redirects,
    ...['beforeFiles', 'afterFiles', 'fallback'].flatMap((phase) =>
      getList(phases, phase).flatMap((rule) => readRule(rule, 200, phase !== 'beforeFiles')),
    ),
  ];
}

function listRoutes(project: ProjectReader): RouteList {
  const { config, wrappers } = project.query(evaluateConfig);
  const configFile = project.findScript('next.config');
  const configured = getStrings(config, 'pageExtensions');
  const hasUnknownExtension = configured.includes(UNKNOWN);
  const extensions = [
    ...configured.filter(isKnown),
    ...(configured.length === 0 || hasUnknownExtension ? DEFAULT_EXTENSIONS : []),
  ];
  const routes = listFileRoutes(project, extensions, getSetting(config, 'trailingSlash') === true);
  const rules = configFile ? readRules(config, configFile) : [];
  const middlewareNames = ['middleware', 'proxy', 'src/middleware', 'src/proxy'].flatMap((stem) =>
    extensions.map((extension) => `${stem}.${extension}`),
  );
  const customServer = project.findScript('server', 'server/index', 'src/server', 'src/server/index');
  return {
    routes,
    redirects: rules.filter((rule) => rule !== undefined),
    trailingSlash: 'ignore',
    isComplete:
      routes.length > 0 &&
      !isUnknown(config) &&
      !hasUnknownExtension &&
      !rules.includes(undefined) &&
      !getSetting(config, 'i18n') &&
      !getSetting(config, 'exportPathMap') &&
      wrappers.every((wrapper) => isFromPackage(wrapper, ROUTELESS_PLUGIN)) &&
      !project.findFile(...middlewareNames) &&
      !/['"]next['"]/.test(project.readText(customServer)),
  };
}

export const next: Framework = {
  id: 'next',
  name: 'Next',
  markers: { files: listScriptNames('next.config'), packages: ['next'] },
  readConfig(project) {
    const { config } = project.query(evaluateConfig);
    const isExported = getSetting(config, 'output') === 'export';
    const hasOwnApi = project.findDirectories('pages/api', 'app/api', 'src/pages/api', 'src/app/api').length > 0;
    return {
      mounts: [['/', 'public']],
      outputDirectories: [(isExported ? getString(config, 'distDir') : undefined) ?? 'out'],
      // Without endpoints of its own, an application is usually deployed beside a server that answers `/api/`.
      generatedPrefixes: ['/_next/', ...(hasOwnApi ? [] : ['/api/']), ...listGeneratedPaths(project)],
      aliases: readAliasTable(project, getSetting(config, 'turbopack', 'resolveAlias')),
      loadPaths: ['loadPaths', 'includePaths'].flatMap((key) => getStrings(config, 'sassOptions', key)),
      basePath: getString(config, 'basePath'),
      isBundler: true,
      isServer: true,
    };
  },
  listRoutes,
};
