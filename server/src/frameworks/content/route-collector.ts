// Builds a generator's route list from URL strings.
import { Directory, type File } from '../../fs/tree.ts';
import type { Route, RouteGap, RouteList } from '../../hosting/route.ts';
import { decodeName } from '../../url/path.ts';

/** Normalizes `url`, a path that may contain `.`, `..`, `//` and percent-escapes, to segments. */
function toUrlPath(url: string): string[] {
  const segments: string[] = [];
  for (const segment of url.split('/')) {
    if (segment === '..') segments.pop();
    else if (segment !== '' && segment !== '.') segments.push(decodeName(segment));
  }
  if (segments.at(-1) === 'index.html') return segments.with(-1, '');
  return segments.length === 0 || url.endsWith('/') ? [...segments, ''] : segments;
}

export class RouteCollector {
  /** Whether the generator copies a page that is no route. */
  hasStaticPages = false;
  readonly #routes: Route[] = [];
  readonly #aliases: Route[] = [];
  readonly #gaps: RouteGap[] = [];

  /** `url` is relative to the base path. A page without `source` is generated, such as a feed. */
  addPage(url: string, source?: File): void {
    this.#routes.push({ kind: 'static', urlPath: toUrlPath(url), ...(source && { source }) });
  }

  /** Adds a further URL of `source`. A page at the same URL has precedence. */
  addAlias(url: string, source: File): void {
    this.#aliases.push({ kind: 'static', urlPath: toUrlPath(url), source, isAlias: true });
  }

  /** Adds a page that only redirects. Its destination is not followed: the generator writes that link. */
  addRedirectPage(url: string): void {
    this.#aliases.push({ kind: 'static', urlPath: toUrlPath(url) });
  }

  /** Records that `origin`, a plugin or a setting, may add pages whose URL starts with `prefix` or matches it. A pattern that ends in `$` may match assets too. */
  addGap(origin: string, prefix: string | RegExp = '/'): void {
    if (typeof prefix !== 'string') {
      this.#gaps.push({ origin, pattern: prefix, includesAssets: prefix.source.endsWith('$') });
    } else {
      const [, literal, slash] = /^(.*?)(\/?)$/s.exec(`/${prefix}`.replace(/\/+/g, '/'))!;
      this.#gaps.push({ origin, pattern: new RegExp(`^${RegExp.escape(literal!)}${slash ? '(?:/|$)' : ''}`) });
    }
  }

  toRouteList(trailingSlash: 'strict' | 'ignore' = 'strict'): RouteList {
    // Such a project is a theme or a skeleton, whose layouts link to the pages of the site that uses it.
    if (!this.hasStaticPages && !this.#routes.some(({ source }) => source && !/\.s[ac]ss$/.test(source.name))) {
      this.addGap('content that is not in the workspace');
    }
    const routes = [...this.#routes, ...this.#aliases];
    return { routes, isComplete: true, gaps: this.#gaps, trailingSlash };
  }
}

export interface ContentFile {
  file: File;
  /** Its path from the content directory, with `/`. */
  path: string;
}

/** Lists the files below `root`, without hidden entries, `node_modules`, and the entries for which `isExcluded` holds. */
export function listContentFiles(
  root: Directory | undefined,
  isExcluded: (name: string, path: string) => boolean = () => false,
): ContentFile[] {
  const files: ContentFile[] = [];
  const ancestors = new Set<Directory>();
  const visit = (directory: Directory, prefix: string) => {
    ancestors.add(directory);
    for (const [name, entry] of directory.entries) {
      const path = prefix + name;
      if (name.startsWith('.') || name === 'node_modules' || isExcluded(name, path)) continue;
      if (!(entry instanceof Directory)) files.push({ file: entry, path });
      // A symbolic link may lead to an ancestor.
      else if (!ancestors.has(entry) && !entry.contains(root!)) visit(entry, `${path}/`);
    }
    ancestors.delete(directory);
  };
  if (root) visit(root, '');
  return files;
}

export const removeExtension = (path: string): string => path.replace(/\.[^./]+$/, '');

/** Returns the directory part of `path` with its final slash, or `''`. */
export const getDirectoryPath = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
