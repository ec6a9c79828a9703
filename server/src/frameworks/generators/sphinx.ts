// https://www.sphinx-doc.org/en/master/usage/configuration.html
import { getStrings, isKnown, UNKNOWN, type Setting } from '../evaluation/values.ts';
import type { CopySetting, Framework } from '../framework.ts';

/** The contents of a listed directory are copied, and a listed file is copied itself. */
const listCopies = (paths: Setting[], to: string): CopySetting[] =>
  paths.filter((from) => from === UNKNOWN || !from.includes('://')).map((from) => ({ from, to }));

export const sphinx: Framework = {
  id: 'sphinx',
  name: 'Sphinx',
  markers: { contents: [['conf.py'], /^(?:html_\w+|extensions|master_doc|root_doc|project)\s*=/m] },
  readConfig(project) {
    const { variables } = project.evaluatePython(project.findFile('conf.py'));
    const listPaths = (...names: string[]) => names.flatMap((name) => getStrings(variables, name));
    const themeDirectories = listPaths('html_theme_path');
    const themeStatic = themeDirectories.filter(isKnown).map((path) => `${path}/*/static`);
    return {
      mounts: [['/_static/', '_static', ...themeStatic]],
      copies: [
        ...listCopies(listPaths('html_static_path', 'html_logo', 'html_favicon'), '/_static/'),
        ...listCopies(listPaths('html_extra_path'), '/'),
      ],
      templateDirectories: [
        '_templates',
        '_themes',
        ...listPaths('templates_path'),
        ...themeDirectories.filter((path) => path !== '.'),
      ],
      outputDirectories: ['_build/html', '_build', 'build/html'],
      generatedPrefixes: ['/_images/', '/_downloads/'],
      themePrefixes: ['/_static/'],
    };
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`\{\{ pathto\( (?=._static/)'PATH' , (?:1|true|True) \) \}\}` }],
};

export const sphinxTheme: Framework = {
  id: 'sphinx-theme',
  name: 'Sphinx',
  markers: {
    files: ['theme.conf'],
    contents: [['theme.toml'], /^inherit\s*=/m],
    requiredPaths: ['layout.html', 'static'],
  },
  readConfig: () => ({ mounts: [['/_static/', 'static']], templateDirectories: ['.'], themePrefixes: ['/_static/'] }),
};
