// Reads mkdocs.yml, with `INHERIT` and its YAML tags: https://www.mkdocs.org/user-guide/configuration/
import { findFileAt } from '../../../fs/project-files.ts';
import type { Directory, File } from '../../../fs/tree.ts';
import { loadYaml } from '../../../libraries.ts';
import { mergeSettings } from '../../content/merge-settings.ts';
import { MKDOCS_CONFIG_NAMES } from '../../../../../shared/sources.ts';
import { memoizeByProject } from '../../content/queries.ts';
import {
  getEntries,
  getList,
  getSetting,
  getString,
  isKnown,
  UNKNOWN,
  HAS_UNKNOWN_KEYS,
  getStrings,
} from '../../evaluation/values.ts';
import type { ProjectReader } from '../../project-reader.ts';

export const CONFIG_NAMES = MKDOCS_CONFIG_NAMES;
const PYTHON_TAG = /^tag:yaml\.org,2002:python\/[\w/]+:/;
const MAX_INHERITANCE_DEPTH = 8;

export interface MkDocsSettings {
  /** A `!!python/…` value is `{pythonName, value}`. */
  config: unknown;
  docsDirectory: Directory | undefined;
  /** Options by name, without the prefix `material/`. The name `UNKNOWN` stands for a list that is not known. */
  plugins: [name: string, options: unknown][];
  /** Options by name, without the prefix `markdown.extensions.`. */
  extensions: Map<string, unknown>;
  /** The source code of all hooks. */
  hookCode: string;
}

function parseConfig(text: string): unknown {
  const { parseDocument, visit, isSeq, Scalar } = loadYaml();
  const document = parseDocument(text, { logLevel: 'silent', uniqueKeys: false, merge: true });
  if (document.errors.length > 0) return UNKNOWN;
  visit(document, {
    Value(_, node) {
      // The last of several values of `!ENV` is the default.
      if (node.tag === '!ENV') {
        return isSeq(node) && node.items.length > 1 ? (node.items.at(-1) as typeof node) : new Scalar(UNKNOWN);
      }
      if (!node.tag || !PYTHON_TAG.test(node.tag)) return undefined;
      return document.createNode({ pythonName: node.tag.replace(PYTHON_TAG, ''), value: node.toJSON() as unknown });
    },
  });
  try {
    return document.toJS();
  } catch {
    return UNKNOWN;
  }
}

function readConfig(file: File | undefined, project: ProjectReader, depth = 0): unknown {
  if (!file || depth > MAX_INHERITANCE_DEPTH) return UNKNOWN;
  const config = parseConfig(project.readText(file));
  // This reports the syntax error.
  if (config === UNKNOWN) project.readData(file);
  const parentPath = getString(config, 'INHERIT');
  if (!isKnown(parentPath)) return config;
  const parent = readConfig(findFileAt(file.parent, parentPath), project, depth + 1);
  return parent === UNKNOWN ? { ...(config as object), [HAS_UNKNOWN_KEYS]: true } : mergeSettings(parent, config);
}

/** Plugins and extensions are a mapping, or a list of names and one-entry mappings. */
function listNamedOptions(list: unknown): [string, unknown][] {
  return getList(list).flatMap((entry): [string, unknown][] => {
    if (entry === UNKNOWN) return [['UNKNOWN', UNKNOWN]];
    return typeof entry === 'string' ? [[entry, {}]] : getEntries(entry);
  });
}

const listPlugins = (list: unknown): [string, unknown][] =>
  listNamedOptions(list).flatMap(([fullName, options]) => {
    const name = fullName.replace(/^material\//, '');
    return name === 'group' ? listPlugins(getSetting(options, 'plugins')) : [[name, options]];
  });

export const readSettings = memoizeByProject((project: ProjectReader): MkDocsSettings => {
  const config = readConfig(project.findFile(...CONFIG_NAMES), project);
  const docsPath = getString(config, 'docs_dir');
  const extensions = listNamedOptions(getSetting(config, 'markdown_extensions'));
  const hookFiles = getStrings(config, 'hooks')
    .filter(isKnown)
    .map((path) => project.findFile(path));
  return {
    config,
    docsDirectory: project.findDirectories(isKnown(docsPath) ? docsPath : 'docs')[0],
    plugins: listPlugins(getSetting(config, 'plugins')),
    extensions: new Map(extensions.map(([name, options]) => [name.replace(/^markdown\.extensions\./, ''), options])),
    hookCode: hookFiles.map((file) => project.readText(file)).join('\n'),
  };
});

/** Plugins that add no page, no file that a link would name, and no id, and that rewrite no link. */
const INERT_PLUGIN =
  /^(?:search|minify\w*|minify-html|meta|meta-descriptions|typeset|optimize|privacy|offline|info|social|tags|blog|redirects|glightbox|section-index|literate-nav|awesome-(?:pages|nav)|git-[\w-]+|mike|mermaid2|autorefs|open-in-new-tab|exclude|exclude-search|htmlproofer|spellcheck|panzoom|charts|table-reader|drawio|rss|llmstxt|i18n|ultralytics|link-marker|add-number|enumerate-headings|codeinclude|mkdocs-video|swagger-ui-tag|d2|kroki|plantuml)$/;
/** Plugins that fill a page where it has a marker, and that add no page. */
const CONTENT_PLUGIN =
  /^(?:mkdocstrings|macros|include-markdown|markdownextradata|markdown-exec|mkdocs-jupyter|bibtex)$/;

/** Returns the name of a plugin whose effects are not known. */
export const findUnknownPlugin = ({ plugins }: MkDocsSettings): string | undefined =>
  plugins.find(([name]) => !INERT_PLUGIN.test(name) && !CONTENT_PLUGIN.test(name))?.[0];

/** Returns the options of the plugin `name`, or `undefined` if it is not listed. */
export function findPlugin({ plugins }: MkDocsSettings, name: string): unknown {
  const plugin = plugins.find(([pluginName]) => pluginName === name);
  return plugin && (plugin[1] ?? {});
}
