// Compiles and ranks the patterns of file-based routes.
import type { RouteSegment } from '../route.ts';
import { createRegexPattern, escapeRegex, type PathPattern } from './path-pattern.ts';

const RANKS = { dynamic: 2, optional: 4, rest: 6, 'optional-rest': 8 };

/** Route segments are already decoded, so a `%` in one must not be decoded again. */
const escapeText = (text = '') => escapeRegex(text.replaceAll('%', '%25'));

function toSegmentRegex(segment: RouteSegment): string {
  if (typeof segment === 'string') return `/${escapeText(segment)}`;
  const { kind, prefix, suffix } = segment;
  const value = kind.endsWith('rest') ? '[^/].*' : '[^/]+';
  if (!kind.startsWith('optional')) return `/${escapeText(prefix)}${value}${escapeText(suffix)}`;
  return prefix || suffix ? `/${escapeText(prefix)}(?:${value})?${escapeText(suffix)}` : `(?:/${value})?`;
}

/** Matches with or without a trailing slash. */
export function createRoutePattern(segments: RouteSegment[]): PathPattern {
  const regexes = segments.filter((segment) => segment !== '').map(toSegmentRegex);
  return createRegexPattern(`^${regexes.join('')}/?$`);
}

function getRank(segment: RouteSegment | undefined): number {
  if (typeof segment !== 'object') return 0;
  return RANKS[segment.kind] - (segment.prefix || segment.suffix ? 1 : 0);
}

/** Orders the more specific pattern first, segment by segment. */
export function compareSpecificity(a: RouteSegment[], b: RouteSegment[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = getRank(a[index]) - getRank(b[index]);
    if (difference !== 0) return difference;
  }
  return b.length - a.length;
}
