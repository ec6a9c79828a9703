// GitHub Pages. Unless it is switched off, Jekyll runs on what is published from a branch.
import {
  asArray,
  asString,
  findDirectories,
  findFileAt,
  findMatchingFiles,
  getProperty,
} from '../../fs/project-files.ts';
import type { Directory } from '../../fs/tree.ts';
import type { HostingConfig, HostingContext, HostingProvider } from '../provider.ts';
import { CLEAN_URL_STYLE, PLAIN_URL_STYLE } from '../url-style.ts';

/** Jekyll's entry filter and its default `exclude`. */
const JEKYLL_EXCLUSIONS = ['_*', '.*', '\\#*', '~*', '*~', '/node_modules', '/Gemfile', '/Gemfile.lock'];
const VENDOR_EXCLUSIONS = ['bundle', 'cache', 'gems', 'ruby'].map((name) => `/vendor/${name}`);
/** Actions and commands that publish an artifact or another branch. */
const DEPLOYMENT_STEP = /pages-artifact|deploy-pages|gh-pages|github-pages|ghaction-github|gh-deploy/;

const isRepositoryRoot = (directory: Directory | undefined) => directory?.entries.has('.git') ?? false;

/** A branch is published from its root or from `docs/`. Any other directory gets there by some other step. */
function runsJekyll({ root, files, isBuilt }: HostingContext): boolean {
  if ((isBuilt && !root.entries.has('_config.yml')) || root.entries.has('.nojekyll')) return false;
  const repository = root.getAncestors().find(isRepositoryRoot) ?? (root.name === 'docs' ? root.parent! : root);
  if (root !== repository && !(root.name === 'docs' && root.parent === repository)) return false;
  const workflows = findDirectories(repository, '.github/workflows').flatMap((at) => findMatchingFiles(at, /\.ya?ml$/));
  return !workflows.some(
    (workflow) => DEPLOYMENT_STEP.test(files.readText(workflow)) && !files.readText(workflow).includes('jekyll-build'),
  );
}

function readConfig(context: HostingContext): HostingConfig {
  const { root, files, cleanUrls } = context;
  const urlStyle = cleanUrls === false ? PLAIN_URL_STYLE : CLEAN_URL_STYLE;
  if (!runsJekyll(context)) return { urlStyle, rules: [] };
  const listEntries = (key: string) =>
    asArray(getProperty(files.readData(root.peek('_config.yml')), key)).flatMap((entry) => asString(entry) ?? []);
  const patterns = [
    ...JEKYLL_EXCLUSIONS,
    ...VENDOR_EXCLUSIONS,
    ...listEntries('exclude').map((entry) => `/${entry}`),
    ...listEntries('include').map((entry) => `!${entry}`),
  ];
  const cause = 'GitHub Pages, with no .nojekyll file,';
  return { urlStyle, rules: [], unpublished: { directory: root, patterns, cause } };
}

export const githubPages: HostingProvider = {
  id: 'github-pages',
  markerFileNames: ['CNAME', '.nojekyll'],
  servesBothPageForms: true,
  domainSuffixes: ['.github.io'],
  reservedSegments: ['cdn-cgi'],
  readConfig,
  explainMissingFile(directory, segments, { root }) {
    if (root.entries.has('.nojekyll')) return undefined;
    const stem = segments.join('/').replace(/\.html$|\/$/, '') || '.';
    const pagePaths = segments.at(-1) === '' ? [] : [`${stem}.md`, `${stem}.markdown`];
    const indexPaths = ['index.md', 'README.md'].map((name) => `${stem.replace(/(?:^|\/)index$/, '') || '.'}/${name}`);
    const hasMarkdown = [...pagePaths, ...indexPaths].some((path) => findFileAt(directory, path));
    return hasMarkdown ? { code: 'rendered-by-provider' } : undefined;
  },
};
