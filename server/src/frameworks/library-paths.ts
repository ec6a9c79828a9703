// Paths that a library serves on any site, whatever its framework is.
import type { UrlPath } from '../url/path.ts';

/** Returns the library's name. `sitePath` is `urlPath` without the site's subpath. */
export function findServingLibrary(urlPath: UrlPath, sitePath: UrlPath, isRouted: boolean): string | undefined {
  if (urlPath.length > 1 && urlPath[0] === 'socket.io') return 'Socket.IO';
  return isRouted && sitePath.length > 1 && /^_?pagefind$/.test(sitePath[0]!) ? 'Pagefind' : undefined;
}
