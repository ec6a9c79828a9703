// What the file-based routers share: listing a routes directory, and parsing bracketed parameters.
import { Directory, type File } from '../../fs/tree.ts';
import type { Route, RouteSegment } from '../../hosting/route.ts';
import { Call } from '../evaluation/values.ts';
import type { ProjectReader } from '../project-reader.ts';

export interface RouteFile {
  file: File;
  /** The names of the directories between the routes directory and `file`. */
  directoryNames: string[];
}

/** Lists the files below `directories`, except in directories whose name `isSkipped` accepts. */
export function listRouteFiles(
  directories: Directory[],
  isSkipped: (name: string) => boolean = () => false,
): RouteFile[] {
  const listBelow = (directory: Directory, directoryNames: string[]): RouteFile[] =>
    directory.listChildren().flatMap((entry) => {
      if (!(entry instanceof Directory)) return [{ file: entry, directoryNames }];
      const { name } = entry;
      return name === 'node_modules' || isSkipped(name) ? [] : listBelow(entry, [...directoryNames, name]);
    });
  return directories.flatMap((directory) => listBelow(directory, []));
}

/** Returns `name` without the longest of `extensions` that it ends with, or `undefined` if it has none. */
export function removeExtension(name: string, extensions: string[]): string | undefined {
  const lengths = extensions.filter((extension) => name.endsWith(`.${extension}`)).map(({ length }) => length);
  return lengths.length === 0 || name.endsWith('.d.ts') ? undefined : name.slice(0, -Math.max(...lengths) - 1);
}

export const isGroup = (name: string): boolean => /^\([^)]*\)$/.test(name);

/**
 * Parses `[id]`, `[[id]]`, `[...path]` and `[[...path]]`, with the literal text around them. Several parameters in one
 * name count as one. `restKind` is what `[...path]` means.
 */
export function parseSegment(name: string, restKind: 'rest' | 'optional-rest' = 'optional-rest'): RouteSegment {
  const [, prefix, parameter, suffix] = /^([^[]*)(\[.*\])([^\]]*)$/.exec(name) ?? [];
  if (parameter === undefined) return name;
  const affixes = { ...(prefix && { prefix }), ...(suffix && { suffix }) };
  if (parameter.includes('[[...')) return { kind: 'optional-rest', ...affixes };
  if (parameter.includes('[...')) return { kind: restKind, ...affixes };
  return { kind: /^\[\[[^\]]*\]\]$/.test(parameter) ? 'optional' : 'dynamic', ...affixes };
}

interface RouteOptions {
  isEndpoint?: boolean;
  /** The route's own URL ends with `/`. */
  hasTrailingSlash?: boolean;
}

export function createRoute(segments: RouteSegment[], source: File | undefined, options: RouteOptions = {}): Route {
  const { isEndpoint = false, hasTrailingSlash = false } = options;
  if (!segments.every((segment) => typeof segment === 'string')) {
    return { kind: 'pattern', segments, isEndpoint, source };
  }
  const endsWithSlash = segments.length === 0 || (hasTrailingSlash && !isEndpoint);
  return { kind: 'static', urlPath: endsWithSlash ? [...segments, ''] : segments, source };
}

/** The files that packages add to a build, by a pattern of the package's name. */
const GENERATED_FILES: [packagePattern: RegExp, urlPaths: string[]][] = [
  [/sitemap/, ['/sitemap.xml', '/sitemap-index.xml', '/sitemap_index.xml', '/sitemap-0.xml', '/robots.txt']],
  [/robots/, ['/robots.txt']],
  [/pwa|serwist/, ['/sw.js', '/manifest.webmanifest']],
];

/** The URL paths that the project's packages generate, beside its routes. */
export function listGeneratedPaths({ directory, files }: ProjectReader): string[] {
  const packages = files.listPackages(directory);
  return GENERATED_FILES.flatMap(([pattern, urlPaths]) =>
    packages.some((name) => pattern.test(name)) ? urlPaths : [],
  );
}

/** Whether `plugin` is a package's name, or a call of a package's function, and `packagePattern` matches that package. */
export function isFromPackage(plugin: unknown, packagePattern: RegExp): boolean {
  const name = plugin instanceof Call ? plugin.module : plugin;
  return typeof name === 'string' && packagePattern.test(name);
}
