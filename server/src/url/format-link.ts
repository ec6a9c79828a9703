// Gives a link a new path or form, and keeps the rest as its author wrote it.
import type { Form } from '../../../shared/protocol.ts';
import { decodeName, encodeName, getRelativeSegments, type UrlPath } from './path.ts';

const PARTS = /^[\0- ]*((?:[a-z][a-z\d+.-]*:)?[\\/]{2,}[^\\/?#]*|[a-z][a-z\d+.-]*:)?([^?#]*)([^]*)$/i;

export interface LinkParts {
  /** The scheme and the host, if it has them. */
  origin: string;
  path: string;
  /** The query and the fragment. */
  suffix: string;
}

export function splitLink(link: string): LinkParts {
  const [, origin = '', path, suffix] = PARTS.exec(link)!;
  return { origin, path: path!, suffix: suffix! };
}

/** Joins names into a path. A name that `written` has is spelled as it is there. */
export function formatSegments(names: UrlPath, written: string, encode = encodeName): string {
  const spellings = new Map(written.split(/[\\/]/).map((segment) => [decodeName(segment), segment]));
  spellings.set('..', '..');
  return names.map((name) => spellings.get(name) ?? encode(name)).join('/');
}

/** A relative path must not read as a scheme or a root, and cannot be empty. */
export const disambiguateRelativePath = (path: string): string =>
  /^$|^\/|^[^/]*:|^[\0- ]/.test(path) ? `./${path}` : path;

export interface LinkDestination {
  path: UrlPath;
  form: Form;
  /** The base's path, for the relative form. */
  base?: UrlPath | undefined;
  /** For the absolute form; by default the link's own. */
  origin?: string | undefined;
}

export function replaceLinkPath(link: string, { path, form, base = [''], origin }: LinkDestination): string {
  const written = splitLink(link);
  if (form === 'relative') {
    const relative = formatSegments(getRelativeSegments(base.slice(0, -1), path), written.path);
    const keepsDot = written.path.startsWith('./') && !relative.startsWith('../');
    return (keepsDot ? `./${relative}` : disambiguateRelativePath(relative)) + written.suffix;
  }
  const fromRoot = `/${formatSegments(path, written.path)}${written.suffix}`;
  if (form === 'absolute') return (origin ?? written.origin) + fromRoot;
  // `//a` would name a host.
  return fromRoot.startsWith('//') ? `/.${fromRoot}` : fromRoot;
}
