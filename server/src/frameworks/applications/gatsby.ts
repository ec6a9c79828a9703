// https://www.gatsbyjs.com/docs/how-to/images-and-media/static-folder/
import type { Framework } from '../framework.ts';

export const gatsby: Framework = {
  id: 'gatsby',
  name: 'Gatsby',
  markers: { packages: ['gatsby'] },
  readConfig: () => ({
    mounts: [['/', 'static']],
    ownedDirectories: ['src'],
    outputDirectories: ['public'],
    isBundler: true,
  }),
};
