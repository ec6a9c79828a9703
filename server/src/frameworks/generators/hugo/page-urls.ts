// A page's URL, from its path, its front matter and `permalinks`: https://gohugo.io/content-management/urls/
import { getBaseName } from '../../../fs/file-system.ts';
import { loadPicomatch } from '../../../libraries.ts';
import { isFutureDate, isPastDate, parseDate } from '../../content/dates.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { removeAccents } from '../../content/sluggers.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isPlainObject,
  UNKNOWN,
  type Setting,
} from '../../evaluation/values.ts';
import { ProjectReader } from '../../project-reader.ts';
import { getLanguageSetting, lowerCaseKeys, type HugoSettings, readSettings } from './config.ts';
import { getPageKey, listAncestorPaths, type ContentEntry, type ContentTree, readContentTree } from './content-tree.ts';

export interface HugoPage {
  kind: 'home' | 'section' | 'page' | 'taxonomy' | 'term';
  language: string;
  path: string;
  logicalPath: string;
  /** The front matter with lower-case keys, over the values that cascade to the page. */
  parameters: unknown;
}

const DATE_PREFIX = /^(\d{4}-\d\d-\d\d)(?:-\d\d-\d\d-\d\d)?[-_ ]*(.*)/;

/** Computes the URLs of one site's pages, for one listing of its routes. */
export class PageUrls {
  readonly #project: ProjectReader;
  readonly #settings: HugoSettings;
  readonly #tree: ContentTree;
  readonly #globs = new Map<string, (value: string) => boolean>();
  readonly #frontMatters = new Map<ContentEntry, unknown>();

  constructor(project: ProjectReader) {
    this.#project = project;
    this.#settings = readSettings(project);
    this.#tree = readContentTree(project);
  }

  /** Returns the page at `path`, which has no file unless `entry` is given. */
  createPage(
    kind: HugoPage['kind'],
    language: string,
    path: string,
    logicalPath: string,
    entry?: ContentEntry,
  ): HugoPage {
    const own = entry ? this.#getFrontMatter(entry) : {};
    const page = { kind, language, path, logicalPath, parameters: own };
    if (!isPlainObject(own)) return page;
    const owners = listAncestorPaths(logicalPath).flatMap(
      (ancestor) => this.#tree.pages.get(getPageKey(language, ancestor)) ?? [],
    );
    const cascades = [
      ...owners.flatMap((owner) => getList(this.#getFrontMatter(owner), 'cascade')),
      ...getList(getLanguageSetting(this.#settings, language, 'cascade')),
    ].filter((cascade) => this.#matchesTarget(getSetting(cascade, 'target') ?? getSetting(cascade, '_target'), page));
    return cascades.length === 0 ? page : { ...page, parameters: Object.assign({}, ...cascades.toReversed(), own) };
  }

  isPublished({ parameters, language }: HugoPage): boolean {
    const isEnabled = (key: string) => getLanguageSetting(this.#settings, language, key) === true;
    const getDate = (...keys: string[]) => keys.map((key) => parseDate(getSetting(parameters, key))).find(Boolean);
    const render = getSetting(parameters, 'build', 'render') ?? getSetting(parameters, '_build', 'render');
    const hasDefaultDates = getSetting(this.#settings.config, 'frontmatter', 'publishdate') === undefined;
    return !(
      (['true', true].includes(getSetting(parameters, 'draft') as boolean) && !isEnabled('builddrafts')) ||
      getSetting(parameters, 'headless') === true ||
      [false, 'false', 'never', 'link'].includes(render as string) ||
      (hasDefaultDates &&
        isFutureDate(getDate('publishdate', 'pubdate', 'published', 'date')) &&
        !isEnabled('buildfuture')) ||
      (isPastDate(getDate('expirydate', 'unpublishdate')) && !isEnabled('buildexpired'))
    );
  }

  getLanguagePrefix(language: string): string {
    const { config, languages } = this.#settings;
    const isAtRoot = language === languages[0] && getSetting(config, 'defaultcontentlanguageinsubdir') !== true;
    return isAtRoot ? '/' : `/${language}/`;
  }

  /** Hugo's `urlize`. */
  sanitizePath(path: string): string {
    const { config } = this.#settings;
    const sanitized = (getSetting(config, 'removepathaccents') === true ? removeAccents(path).normalize() : path)
      .replace(/%(?![\da-f]{2})|[^\p{L}\p{Nd}\p{M}\s./\\_#+~@%-]/giu, '')
      .trim()
      .replace(/\s+/g, (spaces, index: number, text: string) =>
        text[index - 1] === '-' || text[index + spaces.length] === '-' ? '' : '-',
      );
    return getSetting(config, 'disablepathtolower') === true ? sanitized : sanitized.toLowerCase();
  }

  getUrl(page: HugoPage): Setting {
    const prefix = this.getLanguagePrefix(page.language);
    const customUrl = getString(page.parameters, 'url');
    if (customUrl === UNKNOWN) return UNKNOWN;
    if (customUrl !== undefined) {
      const url = customUrl.includes(':') ? this.#expandPattern(customUrl, page) : customUrl;
      return isKnown(url) ? (url.startsWith('/') ? '' : prefix) + url + (/\.\w+$|\/$/.test(url) ? '' : '/') : UNKNOWN;
    }
    const pattern = this.#findPattern(page);
    const slug = page.kind === 'page' ? this.#getSlug(page) : undefined;
    const defaultPath = this.sanitizePath(slug === undefined ? page.path : page.path.replace(/[^/]*$/, () => slug));
    const path = pattern === undefined ? defaultPath : this.#expandPattern(pattern, page);
    if (path === UNKNOWN) return UNKNOWN;
    const uglyUrls = getLanguageSetting(this.#settings, page.language, 'uglyurls');
    const isUgly = uglyUrls === true || getSetting(uglyUrls, page.logicalPath.split('/', 1)[0]!) === true;
    const isFile = isUgly && (page.kind === 'page' || page.kind === 'term');
    if (pattern?.endsWith('.html')) return prefix + path;
    return prefix + (isFile ? `${path.replace(/\/$/, '')}.html` : `${path}/`);
  }

  #getFrontMatter(entry: ContentEntry): unknown {
    if (!this.#frontMatters.has(entry)) {
      this.#frontMatters.set(entry, lowerCaseKeys(readFrontMatter(entry.file, this.#project) ?? {}));
    }
    return this.#frontMatters.get(entry);
  }

  #matchesTarget(target: unknown, { kind, language, logicalPath }: HugoPage): boolean {
    return Object.entries({ path: `/${logicalPath}`, kind, lang: language, environment: 'production' }).every(
      ([key, value]) => {
        const glob = getString(target, key);
        if (!isKnown(glob)) return true;
        // A group of one alternative is valid in Hugo's globs, and `/**` needs a further segment.
        const source = glob
          .toLowerCase()
          .replace(/\{([^{},]*)\}/g, '$1')
          .replaceAll('/**', '/?*');
        if (!this.#globs.has(glob)) this.#globs.set(glob, loadPicomatch()(source, { bash: true }));
        return this.#globs.get(glob)!(value);
      },
    );
  }

  #findPattern(page: HugoPage): string | undefined {
    const permalinks = getLanguageSetting(this.#settings, page.language, 'permalinks');
    const section = page.logicalPath.includes('/') || page.kind !== 'page' ? page.logicalPath.split('/', 1)[0]! : '/';
    const pattern = Array.isArray(permalinks)
      ? getString(
          permalinks.find((rule) => this.#matchesTarget(getSetting(rule, 'target'), page)),
          'pattern',
        )
      : (getString(permalinks, page.kind, section) ??
        (page.kind === 'page' || page.kind === 'term' ? getString(permalinks, section) : undefined));
    return isKnown(pattern) && page.kind !== 'home' ? pattern : undefined;
  }

  /** Returns the date and the slug in a file name, if `frontmatter.date` reads them from there. */
  #matchDatedName({ path }: HugoPage): RegExpExecArray | null {
    const sources = getEntries(this.#settings.config, 'frontmatter').flatMap(([, keys]) => getStrings(keys));
    return sources.includes(':filename') ? DATE_PREFIX.exec(getBaseName(path)) : null;
  }

  #getSlug(page: HugoPage): string | undefined {
    const slug = getSetting(page.parameters, 'slug');
    const text = typeof slug === 'string' || typeof slug === 'number' ? String(slug) : '';
    return text || this.#matchDatedName(page)?.[2] || undefined;
  }

  #expandPattern(pattern: string, page: HugoPage): Setting {
    const { parameters, path, language, kind } = page;
    const dates = ['date', 'publishdate', 'pubdate', 'published', 'lastmod'].map((key) => getSetting(parameters, key));
    const date = [...dates, this.#matchDatedName(page)?.[1]].map((value) => parseDate(value)).find(Boolean);
    const name = getBaseName(path);
    const slug = this.#getSlug(page);
    const title = getSetting(parameters, 'title') ?? (kind === 'page' ? '' : name);
    const titleText = typeof title === 'string' || typeof title === 'number' ? String(title) : undefined;
    const sections = listAncestorPaths(page.logicalPath)
      .slice(kind === 'page' || kind === 'term' ? 1 : 0)
      .find(
        (ancestor) =>
          !ancestor.includes('/') || this.#tree.pages.get(getPageKey(language, ancestor))?.kind === 'branch',
      )!;
    const values = new Map([
      ['year', date?.year],
      ['2006', date?.year],
      ['06', date?.year.slice(2)],
      ['month', date?.month],
      ['01', date?.month],
      ['day', date?.day],
      ['02', date?.day],
      ['section', sections.split('/', 1)[0]],
      ['sections', sections],
      ['title', titleText],
      ['slug', slug ?? titleText],
      ['filename', name],
      ['contentbasename', name],
      ['slugorfilename', slug ?? name],
      ['slugorcontentbasename', slug ?? name],
    ]);
    let isExpanded = true;
    const expanded = pattern.replace(
      /(?<!\\):(\w+)(?:\[(\d*)(:?)(\d*|last)\])?/g,
      (_, key: string, from?: string, colon?: string, to?: string) => {
        let value = values.get(key);
        if (from !== undefined) {
          const segments = value?.split('/') ?? [];
          const end = to ? Number(to.replace('last', '-1')) : undefined;
          value = (colon ? segments.slice(Number(from), end) : [segments.at(end ?? Number(from))]).join('/');
        }
        isExpanded &&= value !== undefined;
        return this.sanitizePath(value ?? '');
      },
    );
    return isExpanded ? expanded.replaceAll('\\:', ':') : UNKNOWN;
  }
}
