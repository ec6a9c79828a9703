// https://laravel.com/docs/structure#the-public-directory
import { getString, UNKNOWN, type Setting } from '../evaluation/values.ts';
import type { Framework } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

const APPLICATION_DEPENDENCY = /"laravel\/framework"/;
const PUBLIC_PATH = /^[^#/\n]*\busePublicPath\((.*)/m;
/** `base_path('public_html')`, or `__DIR__.'/../public_html'` in bootstrap/app.php. */
const LITERAL_PATH = /^\s*(?:realpath\()?(?:base_path\(|\$app->basePath\(|(__DIR__)\s*\.\s*)['"]([^'"$]+)['"]/;

function readPublicDirectory(project: ProjectReader): Setting {
  const code = ['bootstrap/app.php', 'app/Providers/AppServiceProvider.php'].map((path) =>
    project.readText(project.findFile(path)),
  );
  const argument = PUBLIC_PATH.exec(code.join('\n'))?.[1];
  if (argument === undefined) return 'public';
  const [, isFromFile, path] = LITERAL_PATH.exec(argument) ?? [];
  return path === undefined ? UNKNOWN : `${isFromFile ? 'bootstrap' : '.'}/${path}`;
}

export const laravel: Framework = {
  id: 'laravel',
  name: 'Laravel',
  markers: { files: ['artisan'], contents: [['composer.json'], APPLICATION_DEPENDENCY] },
  readConfig(project) {
    const vitePlugin = project
      .evaluateScript(project.findScript('vite.config'))
      .calls.find(({ module }) => module === 'laravel-vite-plugin');
    return {
      mounts: [['/', readPublicDirectory(project)]],
      templateDirectories: ['resources/views'],
      ownedDirectories: ['resources'],
      generatedPrefixes: [
        '/storage/',
        '/livewire/',
        '/flux/',
        getString(vitePlugin?.args[0], 'buildDirectory') ?? '/build/',
      ],
      isBundler: true,
      isServer: true,
    };
  },
  templateHelpers: [
    { base: 'root', pattern: String.raw`\{\{ url\( (?=['"][^'"]*/)'PATH' \) \}\}` },
    { base: 'root', pattern: String.raw`(?:\{\{|\{!!) (?:URL::|secure_)?asset\( 'PATH' \) (?:\}\}|!!\})` },
  ],
};

/** Views that are installed into an application outside the workspace: a package's, or an overlay's. */
export const laravelViews: Framework = {
  id: 'laravel-views',
  name: 'views for a Laravel application',
  markers: { files: ['resources/views'] },
  detectProject: (project) =>
    !project.findFile('artisan', 'package.json') &&
    !APPLICATION_DEPENDENCY.test(project.readText(project.findFile('composer.json'))) &&
    project.findFiles(/\.blade\.php$/, 'resources/views', 'resources/views/*').length > 0,
  readConfig: () => ({
    mounts: [['/', 'public', UNKNOWN]],
    templateDirectories: ['resources/views'],
    ownedDirectories: ['resources'],
    isBundler: true,
    isServer: true,
  }),
  // An overlay has no manifest. It is merged with the application's `resources`, which has further directories.
  explainMissingFile: ({ directory, segments }, project) =>
    directory.name === 'resources' && segments.length > 1 && !project.findFile('composer.json')
      ? { code: 'theme-file' }
      : undefined,
};
