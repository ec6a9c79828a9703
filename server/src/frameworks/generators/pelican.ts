// https://docs.getpelican.com/en/latest/settings.html
import { getEntries, getString } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import { joinUrlPaths } from '../project-reader.ts';

export const pelican: Framework = {
  id: 'pelican',
  name: 'Pelican',
  markers: { files: ['pelicanconf.py'] },
  readConfig(project) {
    const { variables } = project.evaluatePython(project.findFile('pelicanconf.py'));
    const theme = getString(variables, 'THEME') ?? 'notmyidea';
    const themePrefix = joinUrlPaths(getString(variables, 'THEME_STATIC_DIR') ?? 'theme');
    return {
      mounts: [
        ['/', getString(variables, 'PATH') ?? 'content'],
        [themePrefix, project.resolvePath(theme, 'static')],
      ],
      templateDirectories: [project.resolvePath(theme, 'templates')],
      outputDirectories: [getString(variables, 'OUTPUT_PATH') ?? 'output'],
      generatedPrefixes: getEntries(variables, 'EXTRA_PATH_METADATA').map(([, metadata]) =>
        joinUrlPaths(getString(metadata, 'path') ?? getString(metadata, 'save_as')),
      ),
      themePrefixes: project.hasDirectory(theme) ? [] : [themePrefix],
    };
  },
};
