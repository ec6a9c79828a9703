import { formatCount } from '../../../shared/wording.ts';
import { NO_ORIGIN } from './reference.ts';
import { maskSecrets } from './secrets.ts';

/** Masking reads this much past the truncation, so that it sees the end of a secret that starts before it. */
const MAX_SECRET_LENGTH = 8192;

/** Formats `href` for display: secrets are masked, and it starts at the root if the site's URL is not known. */
export const formatUrl = (href: string): string =>
  maskSecrets(href.startsWith(`${NO_ORIGIN}/`) ? href.slice(NO_ORIGIN.length) : href);

/** Masks the secrets in `text`, then shortens it to at most `length` code units. */
export function truncateText(text: string, length: number): string {
  const masked = maskSecrets(text.slice(0, length + MAX_SECRET_LENGTH));
  return masked.length > length ? `${masked.slice(0, length - 1).toWellFormed()}…` : masked;
}

/** Escapes control and bidirectional characters, which a terminal or a hover would otherwise interpret. */
export const escapeControlCharacters = (text: string): string =>
  text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

export function formatSize(bytes: number): string {
  if (bytes < 1000) return formatCount(bytes, 'byte');
  // A larger size would round to 1000.0 kB.
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
