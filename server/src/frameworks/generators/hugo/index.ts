// Hugo.
import { isCode } from '../../../url/content-types.ts';
import { getString } from '../../evaluation/values.ts';
import type { Framework } from '../../framework.ts';
import { addFrontMatterRedirects } from '../../front-matter-edits.ts';
import { ProjectReader, listCaptures } from '../../project-reader.ts';
import { listConfigNames, readSettings, findComponentDirectories } from './config.ts';
import { createRenderer } from './renderer.ts';
import { listRoutes } from './routes.ts';

const GENERATED_RESOURCE =
  /(?:"targetPath"|resources\.(?:Concat|Copy|FromString|ExecuteAsTemplate))\s+"(?:[^"\n]*\/)?([^"/\n]+)"/g;

/** Returns the names of the styles and scripts that the templates assemble. */
function listGeneratedResources(project: ProjectReader): Set<string> {
  const layouts = findComponentDirectories(readSettings(project), 'layouts', project);
  const templates = [...layouts, ...project.findDirectories('themes/*/layouts')].flatMap((directory) =>
    project.listFilesBelow(directory),
  );
  return new Set(templates.flatMap((file) => listCaptures(project.readText(file), GENERATED_RESOURCE)));
}

export const hugo: Framework = {
  id: 'hugo',
  name: 'Hugo',
  markers: {
    files: [
      ...listConfigNames('hugo'),
      ...listConfigNames('config/_default/hugo'),
      ...listConfigNames('config/_default/config'),
      'theme.toml',
      'archetypes',
    ],
    contents: [listConfigNames('config'), /^[\s{]*"?baseURL\b/im],
    requiredPaths: [
      'layouts',
      'content',
      'themes',
      'static',
      'src',
      'site',
      'config/_default',
      'assets',
      'content.en',
      'go.mod',
    ],
  },

  readConfig(project) {
    const { config, mounts, missingModules } = readSettings(project);
    const listMounts = (component: string) => mounts.filter((mount) => mount.component === component);
    const listSources = (component: string) => listMounts(component).map(({ source }) => source);
    const served = ['static', 'content', 'assets'].flatMap(listMounts);
    return {
      mounts: [
        ...served.map(({ target, source }): [string, string] => [`/${target}`, source]),
        // A theme is developed against its example site.
        ['/', 'static', 'content/en', 'themes/*/static', 'themes/*/assets', 'exampleSite/static', 'exampleSite/assets'],
      ],
      templateDirectories: [...listSources('layouts'), 'themes/*/layouts'],
      nestedDirectories: ['themes/*'],
      relocatedDirectories: ['assets', 'themes/*/assets'],
      outputDirectories: [getString(config, 'publishdir') ?? 'public'],
      themePrefixes:
        missingModules.length > 0 || /^require\b/m.test(project.readText(project.findFile('go.mod'))) ? ['/'] : [],
      url: getString(config, 'baseurl'),
      // A template finds a page bundle's resources by type or by pattern.
      conventionalFiles: ['content/**', 'exampleSite/content/**', 'images/{screenshot,tn}.*'],
      usesDirectoryUrls: true,
    };
  },

  listRoutes,
  createRenderer,
  addRedirects: (_, redirects, getText) => addFrontMatterRedirects('aliases', redirects, getText),
  explainMissingFile: ({ name }, project) =>
    isCode(name) && project.query(listGeneratedResources).has(name) ? { code: 'build-output' } : undefined,
  templateHelpers: [
    { base: 'root', pattern: String.raw`\{\{-? 'PATH' \| (?:relURL|absURL) -?\}\}` },
    { base: 'source', pattern: String.raw`\{\{[<%] (?:rel)?ref (?:path=)?'PATH' /?[>%]\}\}` },
    { base: 'source', pattern: String.raw`\{\{-? (?:rel)?ref [.$][\w.]* 'PATH' -?\}\}` },
    { base: 'root', pattern: String.raw`\{\{-? (?:relURL|absURL) 'PATH' -?\}\}` },
    { base: 'root', pattern: String.raw`\{\{ \$?\.Site\.BaseURL \}\}PATH` },
  ],
};
