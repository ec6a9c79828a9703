// Jekyll, also as GitHub Pages runs it.
import { findMatchingFiles } from '../../../fs/project-files.ts';
import { getSetting, getString, isKnown, getStrings } from '../../evaluation/values.ts';
import type { Framework } from '../../framework.ts';
import { addFrontMatterRedirects } from '../../front-matter-edits.ts';
import { CONFIG_NAMES, getPath, readSettings } from './config.ts';
import { createRenderer } from './renderer.ts';
import { listRoutes } from './routes.ts';

export const jekyll: Framework = {
  id: 'jekyll',
  name: 'Jekyll',
  markers: { files: [...CONFIG_NAMES, '_layouts'], contents: [['Gemfile'], /^gem ['"](?:jekyll|github-pages)['"]/m] },

  readConfig(project) {
    const { config } = readSettings(project);
    const source = getString(config, 'source') ?? '.';
    const resolveInSource = (path: string) => project.resolvePath(source, path);
    const isThemeGem = findMatchingFiles(project.directory, /\.gemspec$/).length > 0;
    const hasTheme = !isThemeGem && ['theme', 'remote_theme'].some((key) => getSetting(config, key));
    const sassPaths = [
      [getString(config, 'sass', 'sass_dir')].find(isKnown) ?? '_sass',
      ...getStrings(config, 'sass', 'load_paths').filter(isKnown),
    ];
    return {
      mounts: [['/', source]],
      templateDirectories: [
        getPath(config, 'layouts_dir', '_layouts'),
        getPath(config, 'includes_dir', '_includes'),
      ].map(resolveInSource),
      outputDirectories: [getString(config, 'destination') ?? '_site'],
      loadPaths: sassPaths.map(resolveInSource),
      themePrefixes: hasTheme ? ['/assets/'] : [],
      generatedPrefixes: hasTheme ? ['/assets/minima-social-icons.svg'] : [],
      url: getString(config, 'url'),
      usesDirectoryUrls: /pretty|\/$/.test(getPath(config, 'permalink', '')),
      basePath: getString(config, 'baseurl'),
    };
  },

  listRoutes,
  createRenderer,
  addRedirects(project, redirects, getText) {
    // A file without front matter is copied, and would be rendered if it gained some.
    const areRendered = redirects.every(
      ({ source }) => project.readText(source).startsWith('---') || /\.(?:md|markdown)$/.test(source.name),
    );
    const isLoaded = readSettings(project).plugins.includes('jekyll-redirect-from');
    return isLoaded && areRendered ? addFrontMatterRedirects('redirect_from', redirects, getText) : undefined;
  },
  templateHelpers: [
    {
      base: 'root',
      pattern: String.raw`\{\{-? 'PATH' \| (?:relative_url|absolute_url|prepend: site\.baseurl(?: \| prepend: site\.url)?) -?\}\}`,
    },
    {
      base: 'source',
      pattern: String.raw`(?:\{\{ site\.(?:base)?url \}\}/?){0,2}\{%-? (?:link|post_url)\s+([^\s'"{}%]+(?:[ ][^\s'"{}%]+)*) -?%\}`,
    },
    { base: 'root', pattern: String.raw`(?:\{\{ site\.url \}\})?\{\{ (?:site\.baseurl \}\}|site\.url \}\}(?=/))PATH` },
  ],
};
