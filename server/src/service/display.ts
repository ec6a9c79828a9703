// Text helpers for entry points.
import { escapeControlCharacters, truncateText } from '../url/display.ts';
import { maskSecrets } from '../url/secrets.ts';

export { getErrorMessage } from '../fs/file-system.ts';
export { findSimilarName } from '../text/similar-names.ts';
export { truncateText };

export const MAX_DISPLAYED_LINK_LENGTH = 200;

/** Makes text from a workspace safe to print: masks secrets and escapes control characters. */
export const sanitizeText = (text: string): string => escapeControlCharacters(maskSecrets(text));

export const quoteText = (text: string): string => `"${truncateText(text, MAX_DISPLAYED_LINK_LENGTH)}"`;

export { maskSecrets } from '../url/secrets.ts';
