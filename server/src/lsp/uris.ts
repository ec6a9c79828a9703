import { URI } from 'vscode-uri';
import { normalizePath } from '../service/editor/editor-service.ts';

/** Returns `undefined` unless `uri` is a `file:` URI. Drives and UNC shares are parsed the same on every system. */
export function uriToPath(uri: string): string | undefined {
  if (!/^file:/i.test(uri)) return undefined;
  // Some clients write a share as `file:////server/share`.
  const { authority, path } = URI.parse(uri.replace(/^file:\/{4,}/i, 'file://'));
  const isShare = authority !== '' && authority !== 'localhost';
  return normalizePath(isShare ? `//${authority}${path}` : path.replace(/^\/(?=[a-z]:(?:\/|$))/i, ''));
}

export function pathToUri(path: string): string {
  const [, authority = '', rest = path] = /^\/\/([^/]+)(.*)$/s.exec(path) ?? [];
  return URI.from({ scheme: 'file', authority, path: rest.startsWith('/') ? rest : `/${rest}` }).toString();
}
