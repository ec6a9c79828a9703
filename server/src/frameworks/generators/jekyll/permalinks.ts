// Jekyll's permalinks: https://jekyllrb.com/docs/permalinks/
import { getBaseName } from '../../../fs/file-system.ts';
import { parseDate, type CalendarDate } from '../../content/dates.ts';
import { getDirectoryPath, removeExtension } from '../../content/route-collector.ts';
import { getSetting, getString, isKnown, UNKNOWN, type Setting } from '../../evaluation/values.ts';
import { getPath, type JekyllSettings } from './config.ts';

const STYLES = new Map([
  ['date', '/:categories/:year/:month/:day/:title:output_ext'],
  ['pretty', '/:categories/:year/:month/:day/:title/'],
  ['ordinal', '/:categories/:year/:y_day/:title:output_ext'],
  ['weekdate', '/:categories/:year/W:week/:short_day/:title:output_ext'],
  ['none', '/:categories/:title:output_ext'],
]);
export const MARKDOWN_EXTENSION = /\.(?:md|markdown|mkdown|mkdn|mkd)$/i;
export const DATED_NAME = /^(\d{2,4}-\d\d?-\d\d?)-(.*)\.[^.]+$/;
const PLACEHOLDER =
  /:(collection|path|name|basename|output_ext|title|slugified_categories|slug|categories|short_year|year|i_month|month|i_day|day|[a-z_]*[a-z])/g;

export interface JekyllPage {
  /** The path from the source directory; for a collection's document, from that collection's directory. */
  path: string;
  /** `pages`, or the name of its collection. */
  type: string;
  /** The front matter, with the defaults applied. */
  data: unknown;
  /** For a post, the directories above `_posts`. */
  directoryCategories?: string[];
}

const slugify = (text: string, separators: RegExp) => text.replace(separators, '-').replace(/^-|-$/g, '');
const slugifyDefault = (text: string) => slugify(text, /[^\p{M}\p{L}\p{Nd}]+/gu).toLowerCase();
const slugifyPretty = (text: string) => slugify(text, /[^\p{M}\p{L}\p{Nd}._~!$&'()+,;=@]+/gu);

function getOutputExtension(path: string): string {
  if (MARKDOWN_EXTENSION.test(path)) return '.html';
  return (/\.[^./]+$/.exec(path)?.[0] ?? '').replace(/^\.s[ac]ss$/, '.css').replace('.coffee', '.js');
}

export function getPageDate({ config }: JekyllSettings, { path, data }: JekyllPage): CalendarDate | undefined {
  const timeZone = [getString(config, 'timezone')].find(isKnown) ?? 'UTC';
  return parseDate(getSetting(data, 'date'), timeZone, true) ?? parseDate(DATED_NAME.exec(getBaseName(path))?.[1]);
}

function getTemplate({ config, collections }: JekyllSettings, { path, type }: JekyllPage): Setting {
  const style = getPath(config, 'permalink', 'date');
  const postTemplate = STYLES.get(style) ?? style;
  const suffix = /\/$|:output_ext$/.exec(postTemplate)?.[0] ?? '';
  if (type !== 'pages') {
    return (
      getString(collections.get(type), 'permalink') ?? (type === 'posts' ? postTemplate : `/:collection/:path${suffix}`)
    );
  }
  if (!/^\.x?html?$/.test(getOutputExtension(path))) return '/:path/:basename:output_ext';
  return removeExtension(getBaseName(path)) === 'index' ? '/:path/' : `/:path/:basename${suffix}`;
}

function listCategories({ data, directoryCategories = [] }: JekyllPage): string[] {
  const plural = getSetting(data, 'categories');
  const values = [
    directoryCategories,
    getSetting(data, 'category'),
    typeof plural === 'string' ? plural.split(/\s+/) : plural,
  ].flat();
  const names = values.filter((value) => typeof value === 'string' || typeof value === 'number');
  return [...new Set(names.map((name) => String(name).toLowerCase()))];
}

function listPlaceholders(settings: JekyllSettings, page: JekyllPage): Record<string, string | undefined> {
  const { path, type, data } = page;
  const name = removeExtension(getBaseName(path));
  const common = { output_ext: getOutputExtension(path), basename: name };
  if (type === 'pages') return { ...common, path: getDirectoryPath(path) };
  const date = getPageDate(settings, page);
  const slug = [getString(data, 'slug')].find(isKnown) ?? DATED_NAME.exec(getBaseName(path))?.[2] ?? name;
  return {
    ...common,
    collection: type,
    path: removeExtension(path),
    name: slugifyDefault(name),
    title: slugifyPretty(slug),
    slug: slugifyDefault(slug),
    categories: listCategories(page).join('/'),
    slugified_categories: listCategories(page).map(slugifyDefault).join('/'),
    year: date?.year,
    short_year: date?.year.slice(2),
    month: date?.month,
    i_month: date?.month.replace(/^0/, ''),
    day: date?.day,
    i_day: date?.day.replace(/^0/, ''),
  };
}

/** Returns the path of the file that Jekyll writes for `page`. That of a directory's index ends with `/`. */
export function getOutputPath(settings: JekyllSettings, page: JekyllPage): Setting {
  const template = getString(page.data, 'permalink') ?? getTemplate(settings, page);
  if (template === UNKNOWN) return UNKNOWN;
  const values = new Map(Object.entries(listPlaceholders(settings, page)));
  let isExpanded = true;
  const url = template.replace(PLACEHOLDER, (placeholder, key: string) => {
    // A page keeps the placeholders that only documents have.
    if (!values.has(key) && page.type === 'pages') return placeholder;
    const value = values.get(key);
    isExpanded &&= value !== undefined;
    return value ?? '';
  });
  if (!isExpanded) return UNKNOWN;
  const extension = getOutputExtension(page.path);
  if (url.endsWith('/')) return extension === '.html' ? url : `${url}index${extension}`;
  const hasOwnExtension =
    getString(page.data, 'permalink') !== undefined &&
    /\.(?:x?html?|xml|json|txt|php|css|js|ics|webmanifest)$/.test(url);
  return url.endsWith(extension) || hasOwnExtension ? url : url + extension;
}
