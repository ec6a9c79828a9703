// https://learn.microsoft.com/aspnet/core/fundamentals/static-files. Blazor follows the same rules.
import { hasGit } from '../../fs/git/repository.ts';
import type { Directory } from '../../fs/tree.ts';
import { getList, getStrings, isKnown, UNKNOWN } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import { listCaptures, type ProjectReader } from '../project-reader.ts';

const PROJECT_FILE = /\.csproj$/;
const PROJECT_REFERENCE = /<ProjectReference\s+Include="([^"]+)[\\/][^"\\/]+"/g;
const WEB_ROOT = /^[^/\n]*\b(?:WebRootPath\s*=|UseWebRoot\()\s*(?:"([^"]+)"\s*[,;)}\r\n])?/m;
const REQUEST_PATH = /^[^/\n]*\bRequestPath\s*=\s*(?:new\s*\w*\()?"([^"]+)"/gm;

const readProjectFile = (project: ProjectReader, directory: Directory) =>
  project.files.readCode(directory, PROJECT_FILE);

const listReferences = (project: ProjectReader, directory: Directory): Directory[] =>
  listCaptures(readProjectFile(project, directory), PROJECT_REFERENCE).flatMap((path) =>
    project.findDirectories(project.resolvePath(project.getRelativePath(directory), path)),
  );

/** Returns the names under which a project's bundles and static files may be published. */
const listNames = (project: ProjectReader, directory: Directory): string[] => [
  ...project
    .findFiles(PROJECT_FILE, project.getRelativePath(directory))
    .map(({ name }) => name.replace(PROJECT_FILE, '')),
  ...listCaptures(readProjectFile(project, directory), /<(?:AssemblyName|PackageId)>([^<]+)/g),
];

/** Returns the web projects that show the views of this class library. */
function listHostProjects(project: ProjectReader): Directory[] {
  const { directory } = project;
  if (
    hasGit(directory) ||
    !/Sdk="Microsoft\.NET\.Sdk\.(?:Razor|BlazorWebAssembly)"/.test(readProjectFile(project, directory))
  ) {
    return [];
  }
  const patterns = directory.parent && hasGit(directory.parent) ? ['../*'] : ['../*', '../../*'];
  return project
    .findDirectories(...patterns)
    .filter((other) => other.entries.has('wwwroot') && listReferences(project, other).includes(directory));
}

/** LibMan and the bundler write these into the web root when the project is built. */
function listBuiltPaths(project: ProjectReader, webRoot: string): string[] {
  const libman = project.readData(project.findFile('libman.json'));
  return [
    ...getStrings(libman, 'defaultDestination'),
    ...getList(libman, 'libraries').flatMap((library) => getStrings(library, 'destination')),
    ...getList(project.readData(project.findFile('bundleconfig.json'))).flatMap((bundle) =>
      getStrings(bundle, 'outputFileName'),
    ),
  ]
    .filter(isKnown)
    .filter((path) => path.startsWith(`${webRoot}/`) && !project.hasDirectory(path))
    .map((path) => path.slice(webRoot.length));
}

export const aspNet: Framework = {
  id: 'aspnet',
  name: 'ASP.NET',
  markers: {
    extension: '.csproj',
    requiredPaths: ['wwwroot', 'Views', 'Pages', 'Areas', 'Components', '_Imports.razor'],
  },
  readConfig(project) {
    const { directory } = project;
    const code = ['Program.cs', 'Startup.cs'].map((name) => project.readText(project.findFile(name))).join('\n');
    const webRootMatch = WEB_ROOT.exec(code);
    const webRoot = webRootMatch ? (webRootMatch[1] ?? UNKNOWN) : 'wwwroot';
    const references = listReferences(project, directory);
    const getWebRoot = (other: Directory) => `${project.getRelativePath(other)}/wwwroot`;
    return {
      mounts: [
        // ASP.NET 4 serves the project's own directory, and keeps its assets in Content.
        ['/', webRoot, ...(project.hasDirectory('Content') ? ['.'] : [])],
        ['/', ...[...references, ...listHostProjects(project)].map(getWebRoot)],
        ...[directory, ...references].flatMap((other) =>
          listNames(project, other).map((name): MountSetting => [`/_content/${name}/`, getWebRoot(other)]),
        ),
      ],
      generatedPrefixes: [
        '/_framework/',
        '/_content/',
        '/Identity/',
        ...listNames(project, directory).map((name) => `/${name}.styles.css`),
        ...(webRoot === UNKNOWN ? [] : listBuiltPaths(project, webRoot)),
        ...listCaptures(code, REQUEST_PATH),
      ],
      // Blazor shows every component in one page, which has a `<base>` at the root.
      hasRootBasedTemplates: project.findFile('_Imports.razor', 'Components/_Imports.razor') !== undefined,
      isServer: true,
    };
  },
  explainMissingFile: ({ name }) =>
    /\.bundle\.scp\.css$|\.(?:razor|cshtml)\.js$/.test(name) ? { code: 'build-output' } : undefined,
  templateHelpers: [
    { base: 'root', dialect: 'razor', pattern: String.raw`~(/[^@"]*)$` },
    { base: 'root', dialect: 'razor', pattern: String.raw`@Url\.Content\("~(/[^@"]*)"\)$` },
    { base: 'root', dialect: 'razor', pattern: String.raw`@Assets\["([^@"]+)"\]$` },
  ],
};
