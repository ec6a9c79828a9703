// https://create-react-app.dev/docs/using-the-public-folder
import { readAliasTable } from '../aliases.ts';
import { getSetting } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';

export const reactScripts: Framework = {
  id: 'react-scripts',
  name: 'react-scripts',
  markers: { packages: ['react-scripts'] },
  readConfig(project) {
    const { config } = project.evaluateScript(project.findScript('craco.config'));
    return {
      mounts: [['/', 'public']],
      ownedDirectories: ['src'],
      loadPaths: ['src'],
      outputDirectories: ['build'],
      aliases: readAliasTable(project, getSetting(config, 'webpack', 'alias')),
      isBundler: true,
    };
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`%PUBLIC_URL%PATH` }],
};
