// Routes that a server's code declares, and that a link could take for files.
import type { Call } from '../evaluation/values.ts';

/** Matches `/robots.txt`, or the literal prefix of `/uploads/:name`, `/uploads/<path:name>` and `/uploads/{name}`. */
const FILE_ROUTE = /^\/[\w./-]+\.\w+$|^(?:\/[\w.-]+)+\/(?=[\w.-]*[:<{*])/;

export function listFileRoutes(calls: Call[]): string[] {
  return calls
    .filter(({ name }) => name === 'get' || name === 'route' || name === 'all' || name === 'add_url_rule')
    .flatMap(({ args: [path] }) => (typeof path === 'string' ? (FILE_ROUTE.exec(path)?.[0] ?? []) : []));
}
