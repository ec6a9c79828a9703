// Which ids the imported components of an MDX page may add.
import { findFileAt } from '../../fs/project-files.ts';
import type { File } from '../../fs/tree.ts';
import { Call, Reference } from '../evaluation/values.ts';
import type { ProjectReader } from '../project-reader.ts';
import { mayIncludeId } from './includes.ts';
import { isMarkdownPath, type ContentPage } from './renderer.ts';

const IMPORT = /^import\s+([^'";]{1,500}?)\s+from\s+['"]([^'"\n]+)['"]/gm;
/** The generators' own components. An id of theirs comes from an attribute, which the page then mentions. */
const BUILT_IN_MODULE =
  /^(?:@astrojs\/starlight\/components|astro:|@theme\/(?:Tabs|TabItem|CodeBlock|Admonition|Details|ThemedImage|IdealImage|DocCardList|TOCInline|Mermaid)$|@docusaurus\/|react$)/;
const COMPONENT_EXTENSIONS = ['', '.astro', '.tsx', '.jsx', '.js', '.ts', '/index.tsx', '/index.jsx', '/index.js'];
/** A component renders an id, a heading or another component that is not known. */
const RENDERS_ID =
  /\bid\s*=\s*\{|<(?:Anchor)?Heading\b|\.mdx?['"]|set:html|dangerouslySetInnerHTML|<Content\b|\bfrom\s+['"][.~][^'"]*\/[A-Z][\w-]*(?:\.\w+)?['"]/;

function findComponent(specifier: string, importer: File, project: ProjectReader): File | undefined {
  const directory = specifier.startsWith('.') ? importer.parent : project.directory;
  const path = specifier.replace(/^@site\//, '').replace(/^[~@]\/?/, 'src/');
  return COMPONENT_EXTENSIONS.values()
    .map((extension) => findFileAt(directory, path + extension))
    .find(Boolean);
}

/** Returns the specifier of an imported partial or component that may add the id `name` to `page`. */
export function findComponentAnchorSource(
  { file, prose }: ContentPage,
  name: string,
  project: ProjectReader,
): string | undefined {
  for (const [, bindings, specifier] of prose.matchAll(IMPORT)) {
    if (
      BUILT_IN_MODULE.test(specifier!) ||
      !/\b[A-Z]/.test(bindings!) ||
      /\.(?:svg|png|jpe?g|webp)$|\?raw$|^!/.test(specifier!)
    ) {
      continue;
    }
    const component = findComponent(specifier!, file, project);
    if (isMarkdownPath(specifier!)) {
      if (mayIncludeId(component, name, project)) return specifier;
      continue;
    }
    const code = project.readText(component);
    if (!component || RENDERS_ID.test(code) || code.includes(name)) return specifier;
  }
  return /<\w[^<>]*\sid=\{|\.map\(/.test(prose) ? 'an expression' : undefined;
}

/** Returns the name of a remark or rehype plugin, which is listed alone or with its options. */
export function getPluginName(entry: unknown): string {
  const plugin: unknown = Array.isArray(entry) ? entry[0] : entry;
  if (plugin instanceof Call || plugin instanceof Reference) return plugin.module ?? plugin.qualifiedName;
  return typeof plugin === 'string' ? plugin : 'a plugin';
}
