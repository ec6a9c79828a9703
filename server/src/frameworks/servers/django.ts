// https://docs.djangoproject.com/en/stable/ref/settings/#static-files
import type { File } from '../../fs/tree.ts';
import { isCode } from '../../url/content-types.ts';
import {
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isUnknown,
  UNKNOWN,
  type Setting,
} from '../evaluation/values.ts';
import type { PythonModule } from '../evaluation/python.ts';
import type { Framework, MountSetting } from '../framework.ts';
import { joinUrlPaths, matchAnyDepth, type ProjectReader } from '../project-reader.ts';
import { PYTHON_APPLICATION, PYTHON_PROJECT_FILES } from './python.ts';

/** A project often has one settings module for each environment. */
function readSettingsModules(project: ProjectReader): PythonModule[] {
  const managed = /DJANGO_SETTINGS_MODULE['"]\s*(?:,|\]\s*=)\s*['"]([\w.]+)/.exec(
    project.readText(project.findFile('manage.py')),
  );
  const files = new Set([
    managed ? project.findPythonModule(managed[1]!) : undefined,
    ...project.findFiles(/^settings\.py$/, '.', '*', 'src/*'),
    ...project.findFiles(/\.py$/, 'settings', '*/settings'),
  ]);
  const isSettings = (file: File | undefined) =>
    /STATIC|MEDIA_URL|APPS\b|^from .* import \*/m.test(project.readText(file));
  return [...files].filter(isSettings).map((file) => project.evaluatePython(file, 'BASE_DIR'));
}

/** Returns the known values of a setting, or else `UNKNOWN` if it is computed. */
function listValues(modules: unknown[], name: string): unknown[] {
  const values = modules.map((variables) => getSetting(variables, name)).filter((value) => value !== undefined);
  const known = values.filter((value) => !isUnknown(value));
  return [...new Set(known.length > 0 ? known : values)];
}

/** A URL with a host, such as a CDN's, is no prefix of this site. */
const listUrlPrefixes = (modules: unknown[], name: string) =>
  getStrings(listValues(modules, name)).filter((url) => url === UNKNOWN || !url.includes('//'));

/** An entry is a directory, or a pair of a prefix and a directory. */
function readStaticDirectory(entry: unknown, verifyPath: (path: Setting) => Setting): MountSetting {
  const [prefix, path] = Array.isArray(entry) ? entry : ['/', entry];
  return [getString(prefix) ?? '/', ...getStrings(path).map(verifyPath)];
}

/** Such sources are built into a `static` directory beside them. */
const listStagedSources = (project: ProjectReader) =>
  project.findDirectories(...matchAnyDepth('static_src')).filter(({ parent }) => !parent!.entries.has('static'));

function listExternalApps(project: ProjectReader, modules: unknown[]): string[] {
  const names = modules
    .flatMap((variables) => getStrings(variables, 'INSTALLED_APPS'))
    .filter(isKnown)
    .map((app) => app.replace(/^django\.contrib\./, '').split('.')[0]!);
  return [...new Set([...names, 'rest_framework'])].filter(
    (name) => project.findDirectories(name, `*/${name}`).length === 0,
  );
}

export const django: Framework = {
  id: 'django',
  name: 'Django',
  markers: { files: ['manage.py'], contents: [PYTHON_PROJECT_FILES, /^[\s"']{0,8}django\b/im] },
  readConfig(project) {
    const settingsModules = readSettingsModules(project);
    const modules = settingsModules.map(({ variables }) => variables);
    const assumesRoot = settingsModules.some((module) => module.assumesRoot);
    const verifyPath = (path: Setting) => (assumesRoot && !project.hasDirectory(path) ? UNKNOWN : path);
    const urlPrefixes = listUrlPrefixes(modules, 'STATIC_URL');
    if (!urlPrefixes.some(isKnown)) urlPrefixes.unshift('/static/');
    const helperMounts: MountSetting[] = [
      ...listValues(modules, 'STATICFILES_DIRS').flatMap((entries) =>
        getList(entries).map((entry) => readStaticDirectory(entry, verifyPath)),
      ),
      ['/', ...matchAnyDepth('static'), ...listStagedSources(project).map((at) => project.getRelativePath(at))],
    ];
    const apps = ['admin', ...listExternalApps(project, modules)];
    const engines = listValues(modules, 'TEMPLATES').flatMap((value) => getList(value));
    return {
      ...PYTHON_APPLICATION,
      mounts: [
        ...urlPrefixes.flatMap((url) =>
          helperMounts.map(([prefix, ...paths]): MountSetting => [
            joinUrlPaths(url, prefix),
            ...(url === UNKNOWN ? paths.filter(isKnown) : paths),
          ]),
        ),
        ['/', ...getStrings(listValues(modules, 'WHITENOISE_ROOT').filter((value) => !isUnknown(value)))],
      ],
      helperMounts,
      templateDirectories: [
        ...PYTHON_APPLICATION.templateDirectories,
        ...engines.flatMap((engine) => getStrings(engine, 'DIRS')),
      ],
      generatedPrefixes: [
        '/media/',
        ...listUrlPrefixes(modules, 'MEDIA_URL').filter((url) => url !== '/'),
        ...urlPrefixes.flatMap((url) => apps.map((app) => joinUrlPaths(url, app))),
      ],
    };
  },
  explainMissingFile: ({ name }, project) =>
    isCode(name) && project.query(listStagedSources).length > 0 ? { code: 'possible-build-output' } : undefined,
  templateHelpers: [
    { base: 'static', pattern: String.raw`\{%-? static 'PATH' -?%\}` },
    { base: 'static', pattern: String.raw`\{% block \w+ %\}\{% static 'PATH' %\}\{% endblock \w* %\}` },
    { base: 'static', pattern: String.raw`\{\{ static\( 'PATH' \) \}\}` },
    { base: 'static', pattern: String.raw`(?:\{\{ STATIC_URL \}\}|\{% get_static_prefix %\})PATH` },
  ],
};
