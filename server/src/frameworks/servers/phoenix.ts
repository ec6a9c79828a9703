// https://hexdocs.pm/phoenix/asset_management.html
import { isCode } from '../../url/content-types.ts';
import { UNKNOWN } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

const STATIC_PLUG =
  /^\s*plug[\s(]+Plug\.Static\s*,\s*at:\s*"([^"]*)"\s*,\s*from:\s*(?:(:\w+)\s*[,\n)]|(?:\{:\w+,\s*)?"([^"#]+)")?/gm;

/** `from:` is an application, whose files are in priv/static, or a path. */
function readStaticPlugs(project: ProjectReader): MountSetting[] {
  return project
    .findFiles(/^endpoint\.ex$/, 'lib/*', 'lib/*/web')
    .flatMap((file) => [...project.readText(file).matchAll(STATIC_PLUG)])
    .map(([, prefix, application, path]) => [prefix!, application ? 'priv/static' : (path ?? UNKNOWN)]);
}

export const phoenix: Framework = {
  id: 'phoenix',
  name: 'Phoenix',
  markers: { contents: [['mix.exs'], /\{:phoenix\s*,/] },
  readConfig(project) {
    const plugs = readStaticPlugs(project);
    return {
      mounts: [...(plugs.length > 0 ? plugs : [['/', 'priv/static'] satisfies MountSetting]), ['/', 'assets/static']],
      templateDirectories: ['lib'],
      ownedDirectories: ['assets'],
      nestedDirectories: ['assets'],
      loadPaths: ['deps'],
      generatedPrefixes: ['/assets/', '/phoenix/', '/live/'],
      isBundler: true,
      isServer: true,
    };
  },
  explainMissingFile({ directory, segments, name }, project) {
    if (directory === project.directory && segments[0] === 'deps') return { code: 'build-output' };
    // Before version 1.6, the bundles are /css/app.css and /js/app.js.
    const hasSource =
      segments.length <= 2 && isCode(name) && project.findFile(`assets/css/${name}`, `assets/js/${name}`);
    return hasSource ? { code: 'build-output' } : undefined;
  },
  templateHelpers: [
    { base: 'root', pattern: String.raw`(?:\{|<%=) ~p'PATH' (?:\}|%>)` },
    { base: 'root', pattern: String.raw`(?:\{|<%=) (?:Routes\.)?static_(?:path|url)\( @\w+ , 'PATH' \) (?:\}|%>)` },
    { base: 'root', opener: /^\{|^<%/, keyword: /~p"/, role: 'related', pattern: String.raw`~p'PATH'` },
  ],
};
