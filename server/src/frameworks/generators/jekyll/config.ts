// Reads Jekyll's configuration: https://jekyllrb.com/docs/configuration/
import type { Directory } from '../../../fs/tree.ts';
import { loadPicomatch } from '../../../libraries.ts';
import { splitSegments } from '../../../url/path.ts';
import { memoizeByProject } from '../../content/queries.ts';
import { listContentFiles } from '../../content/route-collector.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isPlainObject,
} from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';

export const CONFIG_NAMES = ['_config.yml', '_config.yaml', '_config.toml'];
/** https://docs.github.com/pages/setting-up-a-github-pages-site-with-jekyll/about-github-pages-and-jekyll#plugins */
const GITHUB_PAGES_PLUGINS = [
  'jekyll-optional-front-matter',
  'jekyll-readme-index',
  'jekyll-relative-links',
  'jekyll-default-layout',
];
const DEFAULT_EXCLUSIONS = [
  'Gemfile',
  'Gemfile.lock',
  'gemfiles',
  'vendor/bundle',
  'vendor/cache',
  'vendor/gems',
  'vendor/ruby',
];

export interface JekyllSettings {
  config: unknown;
  sourceDirectory: Directory | undefined;
  /** The gems that the configuration, the Gemfile or GitHub Pages load. */
  plugins: string[];
  /** The source code of the site's own plugins. */
  pluginCode: string;
  /** The options of each collection, `posts` included. */
  collections: Map<string, unknown>;
  /** `collections_dir` with a final slash, or `''`. */
  collectionsPath: string;
}

export const getPath = (config: unknown, key: string, defaultPath: string): string =>
  [getString(config, key)].find(isKnown) ?? defaultPath;

export const readSettings = memoizeByProject((project: ProjectReader): JekyllSettings => {
  const config = project.readData(project.findFile(...CONFIG_NAMES)) ?? {};
  const sourcePath = getPath(config, 'source', '.');
  const gemfile = project.readText(project.findFile('Gemfile', '../Gemfile')).replace(/#.*/g, '');
  const usesGitHubPages = !/\bjekyll\b|\bgemspec\b/.test(gemfile) || gemfile.includes('github-pages');
  const bundledLines = gemfile.match(/^group :jekyll_plugins[^]*?^end|^.*group.*:jekyll_plugins.*/gm) ?? [];
  const bundled = Array.from(bundledLines.join('\n').matchAll(/\bgem[ (]+['"]([\w-]+)/g), (match) => match[1]!);
  const listed = ['plugins', 'gems'].flatMap((key) => getStrings(config, key).filter(isKnown));
  const pluginFiles = project
    .findDirectories(`${sourcePath}/${getPath(config, 'plugins_dir', '_plugins')}`)
    .flatMap((directory) => listContentFiles(directory));
  const declared = getSetting(config, 'collections');
  const collections = Array.isArray(declared)
    ? declared.map((name): [string, unknown] => [String(name), {}])
    : getEntries(declared);
  return {
    config,
    sourceDirectory: project.findDirectories(sourcePath)[0],
    plugins: [...listed, ...bundled, ...(usesGitHubPages ? GITHUB_PAGES_PLUGINS : [])],
    pluginCode: pluginFiles
      .filter(({ path }) => path.endsWith('.rb'))
      .map(({ file }) => project.readText(file))
      .join('\n'),
    collections: new Map([['posts', {}], ...collections]),
    collectionsPath: splitSegments(getPath(config, 'collections_dir', ''))
      .map((segment) => `${segment}/`)
      .join(''),
  };
});

function createPathMatcher(patterns: string[]): (path: string) => boolean {
  const paths = patterns.map((pattern) => pattern.replace(/^\.?\/+/, '')).filter(Boolean);
  const globs = paths.filter((path) => /[*?[]/.test(path));
  const matchesGlob = globs.length > 0 ? loadPicomatch()(globs, { bash: true }) : undefined;
  return (path) => paths.some((prefix) => `${path}/`.startsWith(prefix)) || matchesGlob?.(path) === true;
}

/** Returns the test for whether Jekyll skips the entry `name` at `path`, which is relative to the source directory. */
export function createExclusionTest({
  config,
  collections,
  collectionsPath,
}: JekyllSettings): (name: string, path: string) => boolean {
  const included = getStrings(config, 'include').filter(isKnown);
  const isExcluded = createPathMatcher([...DEFAULT_EXCLUSIONS, ...getStrings(config, 'exclude').filter(isKnown)]);
  const isIncluded = createPathMatcher(included);
  const destination = splitSegments(getPath(config, 'destination', '_site')).join('/');
  return (name, path) => {
    if (included.includes(name) || isIncluded(path)) return false;
    const isCollection =
      name === '_posts' ||
      (path === collectionsPath + name && collections.has(name.slice(1))) ||
      `${path}/` === collectionsPath;
    return path === destination || (/^[_#~]|~$/.test(name) && !isCollection) || isExcluded(path);
  };
}

/** Returns the function that applies `defaults` to the front matter of the file at `path`, of the collection `type`. */
export function createDefaultsApplier({
  config,
  collectionsPath,
}: JekyllSettings): (frontMatter: unknown, path: string, type: string) => unknown {
  const rules = getList(config, 'defaults')
    .map((rule) => {
      const path = [getString(rule, 'scope', 'path')].find(isKnown)?.replace(/^\.$/, '') ?? '';
      const type = [getString(rule, 'scope', 'type')].find(isKnown)?.replace(/^(?:page|post)$/, '$&s');
      const matchesPath = path === '' || path === '/' ? () => true : createPathMatcher([path, collectionsPath + path]);
      return { path, type, matchesPath, values: getSetting(rule, 'values') };
    })
    // A longer path has precedence, and then a rule with a type.
    .sort((first, second) => first.path.length - second.path.length || Number(!!first.type) - Number(!!second.type));
  return (frontMatter, path, type) => {
    if (!isPlainObject(frontMatter)) return frontMatter;
    const matching = rules.filter((rule) => (rule.type ?? type) === type && rule.matchesPath(path));
    return Object.assign({}, ...matching.map(({ values }) => values), frontMatter);
  };
}
