// Heading ids, as each Markdown renderer computes them.
import type { Heading } from '../../languages/markdown/headings.ts';
import { loadGithubSlugger } from '../../libraries.ts';

/** Returns the id of the next heading of one page, or `undefined` if that heading gets none. */
export type Slugger = (heading: Heading) => string | undefined;
/** `source` is the heading as written, and `text` its text content. */
export type Slugify = (text: string, source: string) => string;

export interface SluggerOptions {
  slugify: Slugify;
  /** Where an attribute list may assign the id. By default it is part of the heading's text. */
  explicitIds?: 'sameLine' | 'sameOrNextLine' | undefined;
  /** Returns the id for the repeat number `count`, from 1, of `slug`. The default is `slug-count`. */
  formatRepeat?: (slug: string, count: number) => string;
  /** A generated id may equal an explicit one. */
  ignoresExplicitIds?: boolean;
  /** Headings that are written in HTML get an id too. */
  includesHtml?: boolean;
  /** The terms of definition lists get an id too. */
  includesTerms?: boolean;
  /** An empty slug counts as a repeat. */
  numbersEmptySlug?: boolean;
}

const formatHyphenatedRepeat = (slug: string, count: number) => `${slug}-${count}`;

export function createSlugger(options: SluggerOptions): Slugger {
  const { slugify, explicitIds, formatRepeat = formatHyphenatedRepeat } = options;
  /** For each id in use, the last repeat number that was tried. */
  const repeatCounts = new Map<string, number>(options.numbersEmptySlug ? [['', 0]] : []);
  return ({ syntax, source, text, suffix, explicitId }) => {
    if ((syntax === 'html' && !options.includesHtml) || (syntax === 'term' && !options.includesTerms)) return undefined;
    if (explicitId && explicitIds && (!explicitId.isOnNextLine || explicitIds === 'sameOrNextLine')) {
      if (!options.ignoresExplicitIds) repeatCounts.set(explicitId.name, repeatCounts.get(explicitId.name) ?? 0);
      return explicitId.name;
    }
    const slug = slugify(explicitIds || suffix.endsWith('-->') ? text : text + suffix, source);
    let id = slug;
    while (repeatCounts.has(id)) {
      const count = repeatCounts.get(slug)! + 1;
      repeatCounts.set(slug, count);
      id = formatRepeat(slug, count);
    }
    repeatCounts.set(id, 0);
    return id === '' ? undefined : id;
  };
}

export const slugifyLikeGitHub = (text: string, keepsCase = false): string => loadGithubSlugger().slug(text, keepsCase);

/** Removes emoji shortcodes such as `:tada:`, for a renderer that turns them into images before it computes ids. */
export const removeEmojiShortcodes = (text: string): string =>
  text.replace(/(?<![\w:]):[a-z+][\w+-]*:(?![a-z\d])/g, '');

/** Removes the hyphens that smart punctuation turns into dashes, which a slug then drops. */
export function removeSmartDashes(text: string, source: string): string {
  if (!text.includes('--')) return text;
  // The text has the runs of hyphens that its source has, in the same order. Those in code spans stay.
  const runs = source
    .split(/(`[^`]*`)/)
    .flatMap((part, index) => (part.match(/-{2,}/g) ?? []).map(() => index % 2 === 1));
  let runIndex = 0;
  return text.replace(/-{2,}/g, (run) => (runs[runIndex++] ? run : ''));
}

export const removeAccents = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '');

/** Returns what all slug functions keep of `text`: its letters and digits, in lower case. */
export const normalizeId = (text: string): string =>
  removeAccents(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
