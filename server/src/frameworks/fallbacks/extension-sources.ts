// A browser extension's sources. With no manifest among them, the build combines them with each browser's files.
import type { Framework } from '../framework.ts';

export const extensionSources: Framework = {
  id: 'extension-sources',
  name: "a browser extension's sources",
  markers: { files: ['src/_locales'] },
  isFallback: true,
  readConfig: (project) => ({
    ownedDirectories: [],
    hasStaticPages: true,
    ...(!project.findFile('src/manifest.json') && { mounts: [['/', 'src']], relocatedDirectories: ['src'] }),
  }),
};
