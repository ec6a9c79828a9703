// https://docs.astro.build/en/reference/configuration-reference/ and …/guides/routing/
import type { File } from '../../fs/tree.ts';
import type { Route, RouteList, RouteRedirect } from '../../hosting/route.ts';
import { splitSegments } from '../../url/path.ts';
import { readViteResolution } from '../bundlers/vite.ts';
import { getEntries, getList, getSetting, getString, isKnown, UNKNOWN, type Setting } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import { joinUrlPaths, listScriptNames, type ProjectReader } from '../project-reader.ts';
import {
  createRoute,
  isFromPackage,
  listGeneratedPaths,
  listRouteFiles,
  parseSegment,
  removeExtension,
} from './file-router.ts';

const PAGE_EXTENSIONS = ['astro', 'html', 'md', 'mdx', 'mdoc', 'markdown', 'mdown', 'mkdn', 'mkd', 'mdwn'];
const ENDPOINT_EXTENSIONS = ['js', 'ts'];
/** The integrations that add no page, or whose pages another framework lists. */
const ROUTELESS_INTEGRATION =
  /^(?:@astrojs\/(?:mdx|markdoc|sitemap|react|preact|vue|svelte|solid-js|alpinejs|lit|tailwind|partytown|prefetch|image|starlight)|astro-(?:icon|compress|compressor|expressive-code|robots-txt|pagefind|auto-import|mermaid)|@playform\/compress|unocss\/astro|@unocss\/astro)$/;

const evaluateConfig = (project: ProjectReader) => project.evaluateScript(project.findScript('astro.config')).config;

/** The path that the setting `key` names, which is relative to `root`. */
function getDirectoryPath(project: ProjectReader, key: string, defaultPath: string): Setting {
  const config = project.query(evaluateConfig);
  return project.resolvePath(getString(config, 'root'), getString(config, key) ?? defaultPath);
}

const parseNames = (names: string[]) => names.map((name) => parseSegment(name));

function listPageRoutes(project: ProjectReader, sourcePath: Setting): Route[] {
  const format = getString(project.query(evaluateConfig), 'build', 'format') ?? 'directory';
  const isSkipped = (name: string) => /^[_.]/.test(name) && name !== '.well-known';
  const files = listRouteFiles(project.findDirectories(project.resolvePath(sourcePath, 'pages')), isSkipped);
  return files.flatMap(({ file, directoryNames }): Route[] => {
    const pageStem = removeExtension(file.name, PAGE_EXTENSIONS);
    const stem = pageStem ?? removeExtension(file.name, ENDPOINT_EXTENSIONS);
    if (stem === undefined || isSkipped(file.name)) return [];
    const names = stem === 'index' ? directoryNames : [...directoryNames, stem];
    if (pageStem === undefined) return [createRoute(parseNames(names), file, { isEndpoint: true })];
    const isErrorPage = names.length === 1 && /^(?:404|500)$/.test(stem);
    const isOwnFile = isErrorPage || format === 'file' || (format === 'preserve' && stem !== 'index');
    if (!isOwnFile || names.length === 0) return [createRoute(parseNames(names), file, { hasTrailingSlash: true })];
    // The development server and most hosts also answer without the extension.
    const withExtension = createRoute(parseNames(names.with(-1, `${names.at(-1)}.html`)), file);
    return [withExtension, { ...createRoute(parseNames(names), file), isAlias: true } as Route];
  });
}

/** A literal redirect is followed. One with parameters is a route with no source. */
function readRedirects(config: unknown, file: File): { routes: Route[]; redirects: RouteRedirect[] } {
  const result = { routes: [] as Route[], redirects: [] as RouteRedirect[] };
  for (const [source, rule] of getEntries(config, 'redirects')) {
    const destination = getString(rule) ?? getString(rule, 'destination');
    const status = getSetting(rule, 'status');
    // The base path applies to a redirect's source, but not to its destination.
    if (
      isKnown(destination) &&
      !source.includes('[') &&
      splitSegments(String(getString(config, 'base') ?? '')).length === 0
    ) {
      result.redirects.push({
        source,
        destination,
        status: typeof status === 'number' ? status : 301,
        isLiteral: true,
        file,
      });
    } else {
      result.routes.push(createRoute(parseNames([...splitSegments(source)]), undefined, { hasTrailingSlash: true }));
    }
  }
  return result;
}

function listRoutes(project: ProjectReader): RouteList {
  const config = project.query(evaluateConfig);
  const configFile = project.findScript('astro.config');
  const sourcePath = getDirectoryPath(project, 'srcDir', 'src');
  const { routes, redirects } = configFile ? readRedirects(config, configFile) : { routes: [], redirects: [] };
  const integrations = getList(config, 'integrations').flat().filter(Boolean);
  const pageRoutes = listPageRoutes(project, sourcePath);
  return {
    routes: [...pageRoutes, ...routes],
    redirects,
    trailingSlash: 'ignore',
    isComplete:
      sourcePath !== UNKNOWN &&
      (pageRoutes.length > 0 || integrations.length > 0) &&
      getSetting(config, 'redirects', '') !== UNKNOWN &&
      getSetting(config, 'i18n') === undefined &&
      integrations.every((integration) => isFromPackage(integration, ROUTELESS_INTEGRATION)) &&
      !project.findScript(...['middleware', 'middleware/index', 'fetch'].map((stem) => `${sourcePath}/${stem}`)),
  };
}

export const astro: Framework = {
  id: 'astro',
  name: 'Astro',
  markers: { files: listScriptNames('astro.config'), packages: ['astro'] },
  readConfig(project) {
    const config = project.query(evaluateConfig);
    return {
      mounts: [['/', getDirectoryPath(project, 'publicDir', 'public')]],
      ownedDirectories: [getDirectoryPath(project, 'srcDir', 'src')],
      outputDirectories: [getDirectoryPath(project, 'outDir', 'dist')],
      generatedPrefixes: [
        joinUrlPaths(getString(config, 'build', 'assets') ?? '_astro'),
        '/_image',
        '/~partytown/',
        ...listGeneratedPaths(project),
      ],
      ...readViteResolution(project, getSetting(config, 'vite')),
      url: getString(config, 'site'),
      basePath: getString(config, 'base'),
      // The `image()` fields of content entries, and the fonts of the configuration.
      fileRelativeValueSources: /\.(?:mdx?|mdoc|ya?ml|json)$|^astro\.config\./,
      addsBasePathToStylesheets: true,
      isBundler: true,
    };
  },
  listRoutes,
};
