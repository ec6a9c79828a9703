// A project's own generator. A directory that its script names, and that has layouts, holds the sources of pages.
import { splitSegments } from '../../url/path.ts';
import { readOwnBuildCode } from '../build-scripts.ts';
import type { Framework } from '../framework.ts';
import { listCaptures } from '../project-reader.ts';

export const buildScript: Framework = {
  id: 'build-script',
  name: 'a build script',
  markers: { contents: [['package.json'], /"build[\w:-]*"\s*:\s*"[^"]*\b(?:node|tsx|bun)\s/] },
  isFallback: true,
  readConfig(project) {
    const literals = listCaptures(readOwnBuildCode(project.directory, project.files), /['"]([^'"\n]*)['"]/g);
    const names = new Set(literals.flatMap(splitSegments));
    const sources = project
      .findDirectories('*')
      .filter(({ name, entries }) => names.has(name) && (entries.has('layouts') || entries.has('_layouts')))
      .map(({ name }) => name);
    return {
      mounts: sources.length > 0 ? [['/', '.', ...sources]] : [],
      ownedDirectories: sources,
      relocatedDirectories: sources,
    };
  },
};
