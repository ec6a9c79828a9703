import { decodeLeniently } from './decode-leniently.ts';

/** The decoded segments of a URL's path. A directory's path ends with an empty one, so `/` is `['']`. */
export type UrlPath = readonly string[];

export const decodeName = (segment: string): string => (segment.includes('%') ? decodeLeniently(segment) : segment);

export const decodePath = (pathname: string): string[] => pathname.slice(1).split('/').map(decodeName);

const percentEncode = (text: string) => encodeURIComponent(text.toWellFormed()).replaceAll("'", '%27');

/** Encodes what a URL's path cannot hold, and what would end a link early in an attribute or a `srcset`. */
export const encodeName = (name: string): string => name.replace(/[^\w.~!$&()*+,;=:@-]+|^,|,$/g, percentEncode);

export const encodePath = (path: UrlPath): string => `/${path.map(encodeName).join('/')}`;

export function startsWith(path: UrlPath, prefix: UrlPath): boolean {
  if (prefix.length > path.length) return false;
  for (let index = 0; index < prefix.length; index++) if (path[index] !== prefix[index]) return false;
  return true;
}

/** The names in a prefix or a directory as settings write them: `/static/`, `./src`. */
export const splitSegments = (path: string): string[] =>
  path.split(/[\\/]/).filter((name) => name !== '' && name !== '.');

/** How to get from the directory `from` to `to`. The last segment of `to` is a file's name, or empty. */
export function getRelativeSegments(from: UrlPath, to: UrlPath): string[] {
  let shared = 0;
  while (shared < from.length && shared < to.length - 1 && from[shared] === to[shared]) shared++;
  return [...Array<string>(from.length - shared).fill('..'), ...to.slice(shared)];
}

/** An id as a fragment that any URL can hold. */
export const encodeFragment = (id: string): string => id.replace(/[^\w.~!$&()*+,;=:@/?-]+|:(?=~:)/g, percentEncode);
