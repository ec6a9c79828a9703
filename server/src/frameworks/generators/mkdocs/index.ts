// MkDocs, with Material for MkDocs.
import { insertLines } from '../../../hosting/rule-edits.ts';
// Registers the readers of navigation, such as that of mkdocs.yml.
import '../../content/navigation.ts';
import { getString } from '../../evaluation/values.ts';
import type { Framework } from '../../framework.ts';
import { CONFIG_NAMES, readSettings } from './config.ts';
import { createRenderer } from './renderer.ts';
import { listRoutes } from './routes.ts';

export const mkdocs: Framework = {
  id: 'mkdocs',
  name: 'MkDocs',
  markers: { files: CONFIG_NAMES },
  isDocumentation: true,

  readConfig(project) {
    const { config } = readSettings(project);
    const docs = getString(config, 'docs_dir') ?? 'docs';
    const overrides = [getString(config, 'theme', 'custom_dir') ?? []].flat();
    return {
      mounts: [['/', docs, ...overrides]],
      ownedDirectories: [docs, ...overrides],
      templateDirectories: overrides,
      outputDirectories: [getString(config, 'site_dir') ?? 'site'],
      generatedPrefixes: ['/img/favicon.ico'],
      themePrefixes: ['/assets/', '/css/', '/js/', '/fonts/', '/webfonts/', '/search/'],
      url: getString(config, 'site_url'),
    };
  },

  listRoutes,
  createRenderer,

  /** https://github.com/mkdocs/mkdocs-redirects maps source paths. The map must be a block that already has an entry. */
  addRedirects(project, redirects, getText) {
    const file = project.findFile(...CONFIG_NAMES)!;
    const text = getText(file);
    const docsPath = readSettings(project).docsDirectory?.path;
    const map = /^( *)redirect_maps: *\r?\n(?=(\1 +)\S)/m.exec(text.bytes.toString('latin1'));
    if (!map || !docsPath) return undefined;
    const formatPath = (path: string) => JSON.stringify(path.slice(docsPath.length + 1));
    const lines = redirects.map(
      ({ source, newSourcePath }) => `${map[2]}${formatPath(source.path)}: ${formatPath(newSourcePath)}`,
    );
    return [insertLines(file, text, lines, map.index + map[0].length)];
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`\{\{ base_url \}\}(?=/)PATH` }],
};

export const mkdocsTheme: Framework = {
  id: 'mkdocs-theme',
  name: 'MkDocs',
  markers: { files: ['mkdocs_theme.yml'] },
  readConfig: () => ({ mounts: [['/', '.']], templateDirectories: ['.'], themePrefixes: ['/search/'] }),
};
