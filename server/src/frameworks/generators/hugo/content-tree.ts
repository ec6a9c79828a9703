// Hugo's content files by logical path: https://gohugo.io/content-management/page-bundles/
import { getBaseName } from '../../../fs/file-system.ts';
import type { File } from '../../../fs/tree.ts';
import { memoizeByProject } from '../../content/queries.ts';
import { getDirectoryPath, listContentFiles, removeExtension } from '../../content/route-collector.ts';
import type { ProjectReader } from '../../project-reader.ts';
import { readSettings } from './config.ts';

export const CONTENT_EXTENSION = /\.(?:md|markdown|mdown|html?|adoc|asciidoc|ad|org|rst|pdc|pandoc)$/i;

export interface ContentEntry {
  file: File;
  /** `page` is a single file, `leaf` an index.md and `branch` an _index.md. */
  kind: 'page' | 'leaf' | 'branch' | 'resource' | 'adapter';
  language: string;
  /** The path in the content tree as written. A page's has no extension, and a bundle's is that of its directory. */
  path: string;
  /** `path` in lower case, with hyphens for spaces. */
  logicalPath: string;
}

export interface ContentTree {
  entries: ContentEntry[];
  entriesByFile: Map<File, ContentEntry>;
  /** The pages and bundles, by `getPageKey`. */
  pages: Map<string, ContentEntry>;
  /** The pages and bundles, by `getPageKey` of the last segment of their logical path. */
  pagesByName: Map<string, ContentEntry[]>;
}

export const toLogicalPath = (path: string): string => path.toLowerCase().replaceAll(' ', '-');
export const getPageKey = (language: string, logicalPath: string): string => `${language}:${logicalPath}`;
export const getParentPath = (path: string): string => getDirectoryPath(path).slice(0, -1);

/** Returns `path` and each path above it, ending with `''`. */
export function listAncestorPaths(path: string): string[] {
  const paths = [path];
  while (paths.at(-1) !== '') paths.push(getParentPath(paths.at(-1)!));
  return paths;
}

function createEntry(file: File, fullPath: string, mountLanguage: string, languages: string[]): ContentEntry {
  const suffix = /\.([\w-]+)(?=\.\w+$)/.exec(fullPath);
  const hasLanguage = suffix !== null && languages.includes(suffix[1]!.toLowerCase());
  const language = hasLanguage ? suffix[1]!.toLowerCase() : mountLanguage;
  const stem = removeExtension(hasLanguage ? removeExtension(fullPath) : fullPath);
  const name = getBaseName(stem);
  const toEntry = (kind: ContentEntry['kind'], path: string) => ({
    file,
    kind,
    language,
    path,
    logicalPath: toLogicalPath(path),
  });
  if (name === '_content') return toEntry('adapter', getParentPath(stem));
  if (!CONTENT_EXTENSION.test(fullPath)) return toEntry('resource', fullPath);
  if (name === '_index' || stem === 'index') return toEntry('branch', getParentPath(stem));
  return name === 'index' ? toEntry('leaf', getParentPath(stem)) : toEntry('page', stem);
}

export const readContentTree = memoizeByProject((project: ProjectReader): ContentTree => {
  const { mounts, languages } = readSettings(project);
  const contentMounts = mounts.filter(({ component }) => component === 'content');
  const roots = new Set(contentMounts.flatMap(({ source }) => project.findDirectories(source)));
  const entries = contentMounts.flatMap(({ source, target, language = languages[0]! }) => {
    const [root] = project.findDirectories(source);
    const single = root ? undefined : project.findFile(source);
    if (single) return [createEntry(single, target, language, languages)];
    // The directory of another language may lie inside this one.
    const isOtherRoot = (_: string, path: string) =>
      roots.size > 1 && !path.includes('/') && roots.has(root!.find([path]) as never);
    return listContentFiles(root, isOtherRoot).map(({ file, path }) =>
      createEntry(file, target === '' ? path : `${target}/${path}`, language, languages),
    );
  });

  const leafPaths = new Set(entries.filter(({ kind }) => kind === 'leaf').map(({ logicalPath }) => logicalPath));
  const isInLeaf = ({ logicalPath }: ContentEntry) =>
    listAncestorPaths(logicalPath)
      .slice(1)
      .some((path) => leafPaths.has(path));
  const pages = new Map<string, ContentEntry>();
  for (const entry of entries) {
    const key = getPageKey(entry.language, entry.logicalPath);
    const isPage = entry.kind !== 'resource' && entry.kind !== 'adapter' && languages.includes(entry.language);
    if (isPage && !pages.has(key) && !isInLeaf(entry)) pages.set(key, entry);
  }
  return {
    entries,
    entriesByFile: new Map(entries.toReversed().map((entry) => [entry.file, entry])),
    pages,
    pagesByName: Map.groupBy(pages.values(), ({ language, logicalPath }) =>
      getPageKey(language, getBaseName(logicalPath)),
    ),
  };
});
