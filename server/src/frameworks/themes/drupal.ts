// https://www.drupal.org/docs/develop/theming-drupal/theme-folder-structure
import { getString } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';

const INFO_FILE = /\.info\.yml$/;
const MAX_INSTALL_DEPTH = 6;

/** A theme or a module. Outside an installation, it is mounted at each path where it may be installed. */
export const drupal: Framework = {
  id: 'drupal',
  name: 'Drupal',
  markers: { extension: '.info.yml', requiredPaths: ['templates', 'css', 'components'] },
  readConfig(project) {
    const [infoFile] = project.findFiles(INFO_FILE);
    const kind = getString(project.readData(infoFile), 'type') === 'theme' ? 'themes' : 'modules';
    const name = infoFile?.name.replace(INFO_FILE, '');
    const { directory } = project;
    const webRoot = directory
      .getAncestors()
      .take(MAX_INSTALL_DEPTH)
      .find((ancestor) => ancestor.peek('autoload.php') && ancestor.peek('index.php'));
    const prefixes = webRoot
      ? [webRoot.getSegmentsTo(directory).join('/')]
      : ['contrib/', 'custom/', ''].map((group) => `/${kind}/${group}${name}/`);
    return {
      mounts: [
        ...prefixes.map((prefix): MountSetting => [prefix, '.']),
        ...(webRoot ? [['/', project.getRelativePath(webRoot)] satisfies MountSetting] : []),
      ],
      conventionalFiles: ['{logo,screenshot}.*', 'components/**'],
      helperMounts: [['/', '.']],
      templateDirectories: ['templates'],
      generatedPrefixes: ['/core/', '/libraries/', '/modules/', '/profiles/', '/sites/', '/themes/'],
      isServer: true,
    };
  },
  templateHelpers: [
    {
      base: 'static',
      pattern: String.raw`/?(?:\{\{ base_path \}\})?\{\{ (?:base_path ~ )?(?:directory|active_theme_path\(\)) \}\}/PATH`,
    },
  ],
};
