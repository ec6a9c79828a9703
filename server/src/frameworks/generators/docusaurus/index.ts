// Docusaurus.
import { getString, getStrings } from '../../evaluation/values.ts';
import type { Framework } from '../../framework.ts';
import { listScriptNames } from '../../project-reader.ts';
import { readSettings } from './config.ts';
import { createRenderer } from './renderer.ts';
import { listRoutes } from './routes.ts';

export const docusaurus: Framework = {
  id: 'docusaurus',
  name: 'Docusaurus',
  markers: { files: listScriptNames('docusaurus.config'), packages: ['@docusaurus/core'] },

  readConfig(project) {
    const { config, roots, localePrefixes } = readSettings(project);
    const listed = getStrings(config, 'staticDirectories');
    const staticDirectories = listed.length > 0 ? listed : ['static'];
    return {
      mounts: localePrefixes.map((prefix) => [prefix, ...staticDirectories]),
      ownedDirectories: [
        'src',
        ...roots.flatMap(({ directories }) => directories.map((directory) => project.getRelativePath(directory))),
      ],
      outputDirectories: ['build'],
      aliases: [['@site/', '.']],
      url: getString(config, 'url'),
      basePath: getString(config, 'baseUrl'),
      addsBasePathToStylesheets: true,
      avoidsRepeatedBasePath: true,
      isBundler: true,
    };
  },

  listRoutes,
  createRenderer,
};
