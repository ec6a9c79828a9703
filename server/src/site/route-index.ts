// Indexes a framework's route list for lookups by path and by source file.
import type { File } from '../fs/tree.ts';
import { createLiteralPattern, matchPattern, type PathPattern } from '../hosting/patterns/path-pattern.ts';
import { parsePathToRegexp } from '../hosting/patterns/path-to-regexp.ts';
import { PatternIndex } from '../hosting/patterns/pattern-index.ts';
import { compareSpecificity, createRoutePattern } from '../hosting/patterns/route-pattern.ts';
import type { RedirectRule } from '../hosting/redirect-rule.ts';
import type { PatternRoute, Route, RouteList, StaticRoute } from '../hosting/route.ts';
import type { UrlStyle } from '../hosting/url-style.ts';
import { mayBePage } from '../url/content-types.ts';
import type { UrlPath } from '../url/path.ts';
import { matchUrlForms, type FormMatch } from './match-url-forms.ts';

/** No segment of a route holds a null character, but a requested one may hold `/`. */
const toKey = (segments: UrlPath) => segments.join('\0');
const stripTrailingSlash = (path: UrlPath) => (path.at(-1) === '' ? path.slice(0, -1) : path);
const toOutputPath = (path: UrlPath) => (path.at(-1) === '' ? path.with(-1, 'index.html') : path);

/** Whether `route` can answer with something other than a page. */
function servesAnyType({ segments, isEndpoint }: PatternRoute): boolean {
  const last = segments.at(-1);
  return isEndpoint === true || typeof last === 'string' || Boolean(last?.suffix);
}

export class RouteIndex {
  /** The framework's own redirects and rewrites. Like its routes, they are relative to the subpath. */
  readonly rules: PatternIndex<RedirectRule>;
  readonly #ignoresTrailingSlash: boolean;
  readonly #staticRoutes = new Map<string, StaticRoute>();
  readonly #routesBySource: Map<File | undefined, StaticRoute[]>;
  readonly #patternRoutesBySource: Map<File | undefined, PatternRoute[]>;
  readonly #patternRoutes: PatternIndex<{ pattern: PathPattern; route: PatternRoute }>;

  constructor({ routes, redirects = [], trailingSlash }: RouteList) {
    this.#ignoresTrailingSlash = trailingSlash === 'ignore';
    const staticRoutes = routes
      .filter((route) => route.kind === 'static')
      .sort((a, b) => Number(a.isAlias ?? false) - Number(b.isAlias ?? false));
    for (const route of staticRoutes) {
      const key = toKey((this.#ignoresTrailingSlash ? stripTrailingSlash : toOutputPath)(route.urlPath));
      if (!this.#staticRoutes.has(key)) this.#staticRoutes.set(key, route);
    }
    this.#routesBySource = Map.groupBy(staticRoutes, ({ source }) => source);
    const patternRoutes = routes.filter((route) => route.kind === 'pattern');
    this.#patternRoutesBySource = Map.groupBy(patternRoutes, ({ source }) => source);
    this.#patternRoutes = new PatternIndex(
      patternRoutes
        .sort((a, b) => compareSpecificity(a.segments, b.segments))
        .map((route) => ({ pattern: createRoutePattern(route.segments), route })),
    );
    this.rules = new PatternIndex(
      redirects.map(({ source, destination, status, isLiteral, isConditional = false, afterFiles, file }) => ({
        pattern: (isLiteral ? createLiteralPattern : parsePathToRegexp)(source, true),
        destination,
        status,
        isForced: !afterFiles,
        isConditional,
        file,
      })),
    );
  }

  /** `sitePath` is relative to the subpath, and so is the match's `redirect`. */
  findStaticRoute(style: UrlStyle, sitePath: UrlPath): FormMatch<Route> | undefined {
    const barePath = stripTrailingSlash(sitePath);
    const findRoute = (path: UrlPath) => this.#staticRoutes.get(toKey(path));
    if (this.#ignoresTrailingSlash) {
      const route = findRoute(barePath);
      return route && { target: route, added: 'nothing', redirect: undefined };
    }
    return matchUrlForms(style, sitePath, {
      findFile: (name) => (barePath.length > 0 ? findRoute(barePath.with(-1, name)) : undefined),
      findIndex: () => findRoute([...barePath, 'index.html']),
    });
  }

  findPatternRoute(sitePath: UrlPath): PatternRoute | undefined {
    const pathname = `/${sitePath.join('/')}`;
    const isPageName = mayBePage(sitePath.at(-1)!);
    return this.#patternRoutes
      .findCandidates(pathname)
      .find(({ pattern, route }) => (isPageName || servesAnyType(route)) && matchPattern(pattern, pathname))?.route;
  }

  listPatternRoutesOf(source: File): PatternRoute[] {
    return this.#patternRoutesBySource.get(source) ?? [];
  }

  /** The static routes of `source`, its address first. */
  listRoutesOf(source: File): StaticRoute[] {
    return this.#routesBySource.get(source) ?? [];
  }
}

const routeIndexes = new WeakMap<RouteList, RouteIndex>();

/** A route list is immutable, so its index is built once. */
export function getRouteIndex(routeList: RouteList): RouteIndex {
  if (!routeIndexes.has(routeList)) routeIndexes.set(routeList, new RouteIndex(routeList));
  return routeIndexes.get(routeList)!;
}
