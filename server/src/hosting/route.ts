// The routes that a framework or a generator adds to a site. Every path is decoded and relative to the site's subpath.
import type { File } from '../fs/tree.ts';
import type { UrlPath } from '../url/path.ts';

/** A literal segment, or a parameter with optional literal text around it. */
export type RouteSegment =
  | string
  | { kind: 'dynamic' | 'optional' | 'rest' | 'optional-rest'; prefix?: string; suffix?: string };

export interface StaticRoute {
  kind: 'static';
  /** Names the output: `['guide', '']` is served as `guide/index.html` would be, and `['a.html']` as that file. */
  urlPath: UrlPath;
  /** `undefined` for a generated page, such as a tag list or a feed. */
  source?: File | undefined;
  /** It is not the address of `source`. */
  isAlias?: boolean;
}

export interface PatternRoute {
  kind: 'pattern';
  segments: RouteSegment[];
  /** It may answer with anything, such as an image. Otherwise its parameters match the names of pages only. */
  isEndpoint?: boolean;
  source?: File | undefined;
}

export type Route = StaticRoute | PatternRoute;

export interface RouteRedirect {
  /** In the syntax of path-to-regexp 6, such as `/old/:slug*`, unless `isLiteral`. */
  source: string;
  destination: string;
  /** 200 is a rewrite. */
  status: number;
  isLiteral?: boolean;
  /** It depends on the request's headers, cookies or query. */
  isConditional?: boolean;
  /** It applies only where no file or route answers. */
  afterFiles?: boolean;
  file: File;
}

/** URL paths at which a plugin, a hook or a setting may add pages that `routes` lacks. */
export interface RouteGap {
  /** What may add them, such as "the plugin gen-files". */
  origin: string;
  /** Matches the decoded path, which starts with `/`. */
  pattern: RegExp;
  /** It may add an image, a stylesheet or a script too. */
  includesAssets?: boolean;
}

export interface RouteList {
  routes: Route[];
  /** Whether a page link that matches no route and no file is broken. */
  isComplete: boolean;
  /** The exceptions to `isComplete`. */
  gaps?: RouteGap[];
  redirects?: RouteRedirect[];
  /** With `ignore`, `/a` and `/a/` match the same route. The default is `strict`. */
  trailingSlash?: 'strict' | 'ignore';
}
