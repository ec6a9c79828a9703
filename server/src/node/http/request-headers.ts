// The user's request headers, by origin.
import { validateHeaderName, validateHeaderValue } from 'node:http';
import { UserError } from '../../features/edits/change.ts';

export const HEADERS_VARIABLE = 'HREFLENS_HEADERS';

/**
 * Parses lines of the form `HOST=Name: value`. A `HOST` with no scheme is an `https:` origin, so that an `http:` link
 * cannot expose a token. An error never quotes a line, which may hold one.
 */
export function parseRequestHeaders(lines: string[]): Map<string, Record<string, string>> {
  const headersByOrigin = new Map<string, Record<string, string>>();
  for (const [index, line] of lines.filter((text) => text.trim() !== '').entries()) {
    try {
      const [, host, name, value] = /^([^=]+)=([^:]+):(.*)$/.exec(line.trim())!.map((part) => part.trim());
      const { origin } = new URL(/^https?:\/\//i.test(host!) ? host! : `https://${host}`);
      validateHeaderName(name!);
      validateHeaderValue(name!, value!);
      headersByOrigin.set(origin, { ...headersByOrigin.get(origin), [name!.toLowerCase()]: value! });
    } catch {
      throw new UserError(`request header ${index + 1} is not of the form "HOST=Name: value"`);
    }
  }
  return headersByOrigin;
}
