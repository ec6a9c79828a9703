// https://www.getzola.org/documentation/getting-started/configuration/
import { getEntries, getString, isKnown } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';

export const zola: Framework = {
  id: 'zola',
  name: 'Zola',
  markers: { contents: [['config.toml', 'zola.toml'], /^base_url\s*=/m], requiredPaths: ['templates', 'content'] },
  readConfig(project) {
    const config = project.readData(project.findFile('zola.toml', 'config.toml'));
    const theme = getString(config, 'theme');
    return {
      mounts: [['/', 'static', 'content', 'sass', 'themes/*/static', 'themes/*/sass']],
      templateDirectories: ['templates', 'themes/*/templates'],
      nestedDirectories: ['themes/*'],
      outputDirectories: [getString(config, 'output_dir') ?? 'public'],
      generatedPrefixes: [
        '/elasticlunr.min.js',
        '/processed_images/',
        ...[getString(config, 'default_language') ?? 'en', ...getEntries(config, 'languages').map(([code]) => code)]
          .filter(isKnown)
          .map((language) => `/search_index.${language}.js`),
      ],
      themePrefixes: theme && !project.hasDirectory(project.resolvePath('themes', theme, 'templates')) ? ['/'] : [],
      url: getString(config, 'base_url'),
    };
  },
  templateHelpers: [
    { base: 'root', pattern: String.raw`\{\{ get_url\( path = 'PATH' (?:, \w+ = \w+ )*\) (?:\| safe )?\}\}` },
  ],
};
