// https://symfony.com/doc/current/configuration/override_dir_structure.html
import { getString } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';

export const symfony: Framework = {
  id: 'symfony',
  name: 'Symfony',
  markers: { files: ['symfony.lock', 'config/bundles.php'] },
  readConfig(project) {
    const manifest = project.readData(project.findFile('composer.json'));
    return {
      mounts: [['/', getString(manifest, 'extra', 'public-dir') ?? 'public', 'assets']],
      templateDirectories: ['templates'],
      ownedDirectories: ['assets'],
      generatedPrefixes: ['/bundles/', '/build/'],
      isServer: true,
    };
  },
};
