// The pages, bundle resources and aliases that Hugo publishes.
import type { RouteList } from '../../../hosting/route.ts';
import { getDirectoryPath, RouteCollector } from '../../content/route-collector.ts';
import { getEntries, getList, getSetting, getString, getStrings, isKnown, UNKNOWN } from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { getLanguageSetting, readSettings, type HugoSettings } from './config.ts';
import {
  getPageKey,
  listAncestorPaths,
  readContentTree,
  toLogicalPath,
  type ContentEntry,
  type ContentTree,
} from './content-tree.ts';
import { PageUrls, type HugoPage } from './page-urls.ts';

const DEFAULT_TAXONOMIES = { tag: 'tags', category: 'categories' };

class RouteLister {
  readonly routes = new RouteCollector();
  readonly #settings: HugoSettings;
  readonly #tree: ContentTree;
  readonly #urls: PageUrls;
  /** The directory in which each bundle's resources are published, by `getPageKey`. */
  readonly #bundleUrls = new Map<string, string>();
  readonly #generatedKeys = new Set<string>();

  constructor(project: ProjectReader) {
    this.#settings = readSettings(project);
    this.#tree = readContentTree(project);
    this.#urls = new PageUrls(project);
  }

  addAll(): void {
    const { config, languages } = this.#settings;
    for (const entry of this.#tree.pages.values()) this.#addEntry(entry);
    for (const entry of this.#tree.entries) {
      if (entry.kind === 'resource') this.#addResource(entry);
      else if (entry.kind === 'adapter') {
        for (const language of languages) {
          this.routes.addGap('a content adapter', this.#urls.getLanguagePrefix(language) + entry.logicalPath);
        }
      }
    }
    for (const language of languages) {
      this.#addGeneratedPage('home', language, '');
      for (const taxonomy of this.#listTaxonomies(language)) this.#addGeneratedPage('taxonomy', language, taxonomy);
    }
    for (const url of ['/', `/${languages[0]}/`]) this.routes.addRedirectPage(url);
    const pagerPath =
      [getString(config, 'pagination', 'path'), getString(config, 'paginatepath')].find(isKnown) ?? 'page';
    this.routes.addGap('pagination', new RegExp(`/${RegExp.escape(pagerPath)}/\\d+(?:/|\\.html)?$`));
    this.routes.addGap(
      'an output format',
      /\.(?:xml|ics|rss|atom|webmanifest)$|\/(?:index\.\w+|robots\.txt|404\.html|amp\/.*|_print\/.*)$/,
    );
    for (const [name, format] of getEntries(config, 'outputformats')) {
      const marks = [getString(format, 'path'), getString(format, 'basename') ?? 'index'].filter(isKnown);
      this.routes.addGap(`the output format ${name}`, new RegExp(`/${RegExp.escape(marks[0]!)}(?:[./]|$)`));
    }
  }

  #listTaxonomies(language: string): string[] {
    const taxonomies = getLanguageSetting(this.#settings, language, 'taxonomies') ?? DEFAULT_TAXONOMIES;
    return getEntries(taxonomies).flatMap(([, plural]) =>
      typeof plural === 'string' && plural !== '' ? plural.toLowerCase() : [],
    );
  }

  #isKindDisabled({ kind }: HugoPage): boolean {
    return getStrings(this.#settings.config, 'disablekinds').some(
      (name) => isKnown(name) && name.toLowerCase() === kind,
    );
  }

  #addEntry(entry: ContentEntry): void {
    const { file, language, path, logicalPath } = entry;
    const section = logicalPath.split('/', 1)[0]!;
    const taxonomies = this.#listTaxonomies(language);
    let kind: HugoPage['kind'] = entry.kind === 'branch' ? 'section' : 'page';
    if (logicalPath === '') kind = 'home';
    if (kind === 'section' && taxonomies.includes(section)) kind = section === logicalPath ? 'taxonomy' : 'term';
    const page = this.#urls.createPage(kind, language, path, logicalPath, entry);
    const url = this.#urls.getUrl(page);
    if (url === UNKNOWN) return this.routes.addGap(`the URL of ${file.name}, which is not known`);
    if (entry.kind !== 'page') this.#bundleUrls.set(getPageKey(language, logicalPath), url.replace(/\.html$/, '/'));
    if (section !== logicalPath) this.#addGeneratedPage('section', language, path.split('/', 1)[0]!);
    if (!this.#urls.isPublished(page) || this.#isKindDisabled(page)) return;

    this.routes.addPage(url, file);
    for (const alias of getStrings(page.parameters, 'aliases').filter(isKnown)) {
      const suffix = /\.html$|\/$/.test(alias) ? '' : '/';
      // Whether an alias gets the language prefix depends on Hugo's version.
      const bases = alias.startsWith('/')
        ? ['', this.#urls.getLanguagePrefix(language)]
        : [getDirectoryPath(url.replace(/\/$/, ''))];
      for (const base of new Set(bases.map((base) => base.replace(/^\/$/, '')))) {
        this.routes.addAlias(`${base}/${alias}${suffix}`, file);
      }
    }
    for (const taxonomy of taxonomies) {
      for (const term of getList(
        getSetting(page.parameters, taxonomy) ?? getSetting(page.parameters, 'params', taxonomy),
      )) {
        if (typeof term === 'string' || typeof term === 'number') {
          this.#addGeneratedPage('term', language, `${taxonomy}/${term}`);
        }
      }
    }
  }

  /** Adds a list page that has no file of its own. */
  #addGeneratedPage(kind: HugoPage['kind'], language: string, path: string): void {
    const key = getPageKey(language, toLogicalPath(path));
    if (this.#tree.pages.has(key) || this.#generatedKeys.has(key)) return;
    this.#generatedKeys.add(key);
    const page = this.#urls.createPage(kind, language, path, toLogicalPath(path));
    const url = this.#urls.getUrl(page);
    if (url === UNKNOWN) this.routes.addGap(`the URL of ${path}, which is not known`);
    else if (this.#urls.isPublished(page) && !this.#isKindDisabled(page)) this.routes.addPage(url);
  }

  /** A resource is published below its nearest bundle. The translations of that bundle share it. */
  #addResource({ file, language, path, logicalPath }: ContentEntry): void {
    for (const bundlePath of listAncestorPaths(logicalPath).slice(1)) {
      const languages = new Set([language, ...this.#settings.languages]);
      const [url, ...otherUrls] = languages
        .values()
        .flatMap((name) => [this.#bundleUrls.get(getPageKey(name, bundlePath)) ?? []].flat());
      if (url === undefined) continue;
      const relativePath = path.slice(bundlePath.length);
      this.routes.addPage(`${url}/${relativePath}`, file);
      for (const otherUrl of otherUrls) this.routes.addAlias(`${otherUrl}/${relativePath}`, file);
      return;
    }
  }
}

export function listRoutes(project: ProjectReader): RouteList {
  const { config, mounts, missingModules } = readSettings(project);
  const lister = new RouteLister(project);
  const { routes } = lister;
  lister.addAll();
  const ownContent = mounts.filter(
    ({ component, source }) => component === 'content' && !/^(?:themes|_vendor)\//.test(source),
  );
  if (config === UNKNOWN || !ownContent.some(({ source }) => project.findDirectories(source).length > 0)) {
    routes.addGap('content that is not in the workspace');
  }
  for (const { source, target } of ownContent) {
    if (target !== '' && !project.directory.find(source.split('/'))) {
      routes.addGap(`the mount ${source}`, new RegExp(`/${RegExp.escape(toLogicalPath(target).replace(/\.md$/, ''))}`));
    }
  }
  for (const entry of getList(config, 'module', 'imports')) {
    const name = getString(entry, 'path');
    if (!isKnown(name) || !missingModules.includes(name)) continue;
    const targets = getList(entry, 'mounts')
      .map((mount) => getString(mount, 'target'))
      .filter(isKnown);
    if (targets.length === 0 && /\b(?:docs|content)\b/.test(name)) targets.push('content');
    for (const target of targets.filter((path) => /^content\b/.test(path))) {
      routes.addGap(
        `the module ${name}`,
        new RegExp(RegExp.escape(toLogicalPath(target).replace(/^content|(?:\/_?index)?\.md$/g, ''))),
      );
    }
  }
  if (getEntries(config, 'languages').some(([, language]) => getSetting(language, 'baseurl') !== undefined)) {
    routes.addGap('the host of each language');
  }
  return routes.toRouteList();
}
