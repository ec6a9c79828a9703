// https://guides.rubyonrails.org/asset_pipeline.html
import type { TemplateHelper } from '../../languages/templates/helpers.ts';
import { isKnown, UNKNOWN } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import { listCaptures } from '../project-reader.ts';

/** The path is the whole argument: no operator or method follows it. */
const WHOLE_ARGUMENT = String.raw` \(? 'PATH'(?= (?:[,)]|-?%>|if\b|unless\b))`;
/** `user.image_url` is a model's method. */
const NO_RECEIVER = String.raw`(?<!(?<!\b(?:helpers|h|view_context))\.)`;
const TAG_HELPERS = [
  ['(?:image|picture|favicon_link|image_submit)_tag', 'image'],
  ['image_(?:path|url)', 'image'],
  ['(?:video|audio)_(?:tag|path|url)', 'media'],
  ['(?:preload_link_tag|(?:asset|font)_(?:path|url))', 'preload'],
  ['stylesheet_(?:link_tag|path|url)', 'stylesheet'],
  ['javascript_(?:include_tag|path|url)', 'script'],
] as const;
const ASSET_DIRECTORIES = ['app/assets/*', 'vendor/assets/*', 'lib/assets/*', 'app/javascript', 'vendor/javascript'];
const ASSET_PREFIX = /^[^#\n]*\bassets\.prefix\s*=\s*(.+)/gm;
const ASSET_PATH = /^[^#\n]*\bassets\.paths(?:\s*<<|\s*\+=|\.(?:push|append|prepend|unshift))(.+)/gm;
const STRING_LITERAL = /['"]([^'"\n]*)['"]/g;

/** Reads `"a/b"`, `Rails.root.join("a", "b")` and `"#{Rails.root}/a/b"`. Any other path is a gem's. */
const readPath = (expression: string): string =>
  listCaptures(expression, STRING_LITERAL).join('/').replace('#{Rails.root}', '.');

export const rails: Framework = {
  id: 'rails',
  name: 'Rails',
  markers: { files: ['config/routes.rb'], contents: [['Gemfile'], /^gem ['"]rails['"]/m] },
  readConfig(project) {
    const files = ['config/application.rb', 'config/environments/production.rb', 'config/initializers/assets.rb'];
    const code = files.map((path) => project.readText(project.findFile(path))).join('\n');
    const prefixes = listCaptures(code, ASSET_PREFIX).map((value) => /^['"]([\w/.-]*)['"]/.exec(value)?.[1] ?? UNKNOWN);
    const assetPrefix = prefixes.findLast(isKnown) ?? '/assets/';
    const assetDirectories = [
      ...ASSET_DIRECTORIES,
      ...listCaptures(code, ASSET_PATH).map(readPath).filter(Boolean),
    ].filter((path) => !path.includes('node_modules'));
    return {
      mounts: [
        ['/', 'public'],
        ...[...new Set([assetPrefix, ...prefixes])].map((prefix): MountSetting => [prefix, ...assetDirectories]),
      ],
      helperMounts: [['/', ...assetDirectories, 'public']],
      stylesheetUrlRoots: [...assetDirectories, 'public'],
      templateDirectories: ['app/views', 'app/components'],
      ownedDirectories: ['app'],
      bundleDirectories: ['app/assets/builds'],
      // `require_tree` and `stylesheet_link_tag :all` load a whole directory.
      conventionalFiles: ['app/assets/{stylesheets,builds}/**'],
      loadPaths: ['app/assets/stylesheets', 'vendor/assets/stylesheets'],
      generatedPrefixes: ['/rails/', '/packs/', '/vite/'],
      themePrefixes: [assetPrefix],
      isServer: true,
    };
  },
  templateHelpers: [
    { base: 'static', pattern: String.raw`<%= (?:asset|image|font)_(?:path|url|data_uri) \(? 'PATH' \)? %>` },
    ...TAG_HELPERS.map(([names, role]): TemplateHelper => ({
      base: 'static',
      opener: /^<%/,
      keyword: /_(?:tag|path|url)\b/,
      role,
      pattern: String.raw`\b${NO_RECEIVER}${names}${WHOLE_ARGUMENT}`,
    })),
  ],
};
