// https://cli.emberjs.com/release/basic-use/assets-and-dependencies/
import { getString, isKnown } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import { listScriptNames, type ProjectReader } from '../project-reader.ts';

/** The application's own bundles are named after its package. */
function listBundlePaths(project: ProjectReader): string[] {
  const packageName = getString(project.readData(project.findFile('package.json')), 'name');
  const names = ['vendor', 'test-support', 'tests', ...(isKnown(packageName) ? [packageName] : [])];
  return names.flatMap((name) => [`/assets/${name}.js`, `/assets/${name}.css`]);
}

export const ember: Framework = {
  id: 'ember',
  name: 'Ember',
  markers: { files: listScriptNames('ember-cli-build') },
  readConfig: (project) => ({
    mounts: [['/', 'public']],
    templateDirectories: ['app', 'tests'],
    ownedDirectories: [],
    outputDirectories: ['dist'],
    generatedPrefixes: ['/testem.js', '/@embroider/', ...listBundlePaths(project)],
    hasScriptedBuild: true,
  }),
};
