// https://parceljs.org/features/dependency-resolution/
import { readAliasTable } from '../aliases.ts';
import { getEntries, getList, getSetting, getStrings } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';

export const parcel: Framework = {
  id: 'parcel',
  name: 'Parcel',
  markers: { files: ['.parcelrc'], packages: ['parcel', 'parcel-bundler'] },
  readConfig(project) {
    const manifest = project.readData(project.findFile('package.json'));
    const staticPaths = getList(manifest, 'staticFiles').flatMap((entry) => getStrings(entry, 'staticPath'));
    return {
      mounts: [['/', '.', 'src', 'static', ...staticPaths]],
      aliases: [['~/', '.'], ...readAliasTable(project, getSetting(manifest, 'alias'))],
      outputDirectories: [
        'dist',
        ...getEntries(manifest, 'targets').flatMap(([, target]) => getStrings(target, 'distDir')),
      ],
      isBundler: true,
    };
  },
};
