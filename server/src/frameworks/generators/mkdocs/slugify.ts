// The slug functions of Python-Markdown and PyMdown Extensions.
import type { Slugify } from '../../content/sluggers.ts';
import { getSetting, getString, isKnown } from '../../evaluation/values.ts';

function slugifyLikePythonMarkdown(text: string, separator: string, keepsUnicode: boolean): string {
  const letters = keepsUnicode ? text : text.normalize('NFKD').replace(/\P{ASCII}/gu, '');
  const words = letters
    .replace(/[^\p{L}\p{N}_\s-]/gu, '')
    .trim()
    .toLowerCase();
  return words.replace(new RegExp(`[${RegExp.escape(separator)}\\s]+`, 'g'), separator);
}

export function slugifyLikePymdown(text: string, separator = '-', letterCase: unknown = 'lower'): string {
  let slug = text
    .replace(/<\/?[^<>]*>/g, '')
    .normalize('NFC')
    .trim();
  if (letterCase === 'lower' || letterCase === 'fold') slug = slug.toLowerCase();
  else if (letterCase === 'lower-ascii') slug = slug.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  return slug.replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', separator);
}

/** Returns the slug function that the `toc` extension's `options` select, or `undefined` for a custom one. */
export function selectSlugify(options: unknown): Slugify | undefined {
  const separator = getString(options, 'separator') ?? '-';
  if (!isKnown(separator)) return undefined;
  const setting = getSetting(options, 'slugify');
  const name = setting === undefined ? 'markdown.extensions.toc.slugify' : getString(setting, 'pythonName');
  const keywords = getSetting(setting, 'value', 'kwds');
  switch (name) {
    case 'markdown.extensions.toc.slugify':
    case 'markdown.extensions.toc.slugify_unicode':
      return (text) => slugifyLikePythonMarkdown(text, separator, name.endsWith('unicode'));
    case 'pymdownx.slugs.uslugify':
      return (text) => slugifyLikePymdown(text, separator);
    case 'pymdownx.slugs.slugify':
      if (getSetting(keywords, 'percent_encode') || getSetting(keywords, 'normalize')) return undefined;
      return (text) => slugifyLikePymdown(text, separator, getSetting(keywords, 'case') ?? 'none');
    default:
      return undefined;
  }
}
