// Reads Eleventy's configuration file and the flags of its build script: https://www.11ty.dev/docs/config/
import type { Directory } from '../../../fs/tree.ts';
import { memoizeByProject } from '../../content/queries.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  getStrings,
  isKnown,
  isPlainObject,
  type Setting,
  Call,
  Reference,
  UNKNOWN,
  isUnknown,
} from '../../evaluation/values.ts';
import { type ProjectReader, listScriptNames } from '../../project-reader.ts';

export const CONFIG_NAMES = ['.eleventy.js', '.eleventy.cjs', ...listScriptNames('eleventy.config')];
const DEFAULT_FORMATS = [
  'html',
  'md',
  'liquid',
  'njk',
  '11ty.js',
  '11ty.cjs',
  '11ty.mjs',
  'ejs',
  'hbs',
  'mustache',
  'haml',
  'pug',
  'webc',
];

export interface EleventySettings {
  /** Every call in the configuration file and in the local modules that it imports. */
  calls: Call[];
  /** The configuration function was evaluated to its end. */
  isComplete: boolean;
  input: Setting;
  output: Setting;
  inputDirectory: Directory | undefined;
  /** Paths from the input directory. */
  includesPath: string;
  layoutsPath: string;
  dataPath: string;
  pathPrefix: Setting | undefined;
  templateFormats: string[];
  /** The names of the plugins that it adds, and of those of its Markdown library. */
  pluginNames: string[];
}

export const findCalls = (calls: Call[], ...names: string[]): Call[] =>
  calls.filter(({ name }) => names.includes(name));

/** Returns the value of `--name` in the script of package.json that builds the site. */
function findFlag(project: ProjectReader, name: string): string | undefined {
  const scripts = getEntries(project.readData(project.findFile('package.json')), 'scripts').map(([, script]) =>
    String(script),
  );
  const commands = scripts.filter((script) => /\beleventy\b/.test(script));
  return new RegExp(`\\beleventy\\b[^&|;\\n]*\\s--${name}[= ]["']?([^\\s"']+)`).exec(commands.join('\n'))?.[1];
}

export const readSettings = memoizeByProject((project: ProjectReader): EleventySettings => {
  const file = project.findFile(findFlag(project, 'config') ?? UNKNOWN, ...CONFIG_NAMES);
  const { config, exports, calls } = project.evaluateScript(file);
  const exported = isPlainObject(exports) ? exports.config : undefined;
  const getArgument = (method: string) => findCalls(calls, method).at(-1)?.args[0];
  const getOption = (...keys: string[]) => getSetting(exported ?? config, ...keys);
  const getDirectory = (key: string, method: string) =>
    findFlag(project, key) ?? getString(getArgument(method) ?? getOption('dir', key));
  const toFormats = (value: unknown) =>
    getStrings(value)
      .filter(isKnown)
      .flatMap((formats) => formats.split(/\s*,\s*/));
  const formats = toFormats(
    findFlag(project, 'formats') ?? getArgument('setTemplateFormats') ?? getOption('templateFormats'),
  );
  const input = getDirectory('input', 'setInputDirectory') ?? '.';
  const includesPath = [getDirectory('includes', 'setIncludesDirectory')].find(isKnown) ?? '_includes';
  return {
    calls,
    isComplete: !isUnknown(config),
    input,
    output: getDirectory('output', 'setOutputDirectory') ?? '_site',
    inputDirectory: isKnown(input) ? project.findDirectories(input)[0] : undefined,
    includesPath,
    layoutsPath: [getDirectory('layouts', 'setLayoutsDirectory')].find(isKnown) ?? includesPath,
    dataPath: [getDirectory('data', 'setDataDirectory')].find(isKnown) ?? '_data',
    pathPrefix: findFlag(project, 'pathprefix') ?? getString(getOption('pathPrefix')),
    templateFormats: [
      ...(formats.length > 0 ? formats : DEFAULT_FORMATS),
      ...findCalls(calls, 'addTemplateFormats').flatMap(({ args }) => toFormats(args[0])),
    ],
    pluginNames: findCalls(calls, 'addPlugin', 'use')
      .flatMap(({ args }) => getList(args[0]))
      .flatMap((plugin) => (plugin instanceof Call || plugin instanceof Reference ? plugin.qualifiedName : [])),
  };
});
