// https://hexo.io/docs/configuration
import { getString } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';

export const hexo: Framework = {
  id: 'hexo',
  name: 'Hexo',
  markers: { packages: ['hexo'] },
  readConfig(project) {
    const config = project.readData(project.findFile('_config.yml', '_config.json'));
    const theme = project.resolvePath('themes', getString(config, 'theme') ?? 'landscape', 'layout');
    return {
      mounts: [['/', getString(config, 'source_dir') ?? 'source', 'themes/*/source']],
      nestedDirectories: ['themes/*'],
      outputDirectories: [getString(config, 'public_dir') ?? 'public'],
      themePrefixes: project.hasDirectory(theme) ? [] : ['/'],
      basePath: getString(config, 'root'),
    };
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`<%[-=] url_for\( (?=./)'PATH' \) %>` }],
};
