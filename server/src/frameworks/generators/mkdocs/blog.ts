// The blog plugin of Material for MkDocs: https://squidfunk.github.io/mkdocs-material/plugins/blog/
import { readFileText } from '../../../fs/project-files.ts';
import type { File } from '../../../fs/tree.ts';
import { parseMarkdown } from '../../../languages/markdown/parse.ts';
import { parseDate } from '../../content/dates.ts';
import { readFrontMatter } from '../../content/front-matter.ts';
import { memoizeByFile } from '../../content/queries.ts';
import { removeExtension } from '../../content/route-collector.ts';
import { getSetting, getString, getStrings, isKnown, UNKNOWN, type Setting } from '../../evaluation/values.ts';
import { ProjectReader } from '../../project-reader.ts';
import { slugifyLikePymdown } from './slugify.ts';

export interface Blog {
  options: unknown;
  /** Both paths are relative to the docs directory, and end with `/` unless they are empty. */
  blogPath: string;
  postsPath: string;
}

const toDirectoryPath = (path: string) => `${path}/`.replace(/^\.\/+/, '').replace(/\/+$/, '/');

export function createBlog(options: unknown): Blog {
  const getPath = (key: string, defaultPath: string) => [getString(options, key)].find(isKnown) ?? defaultPath;
  const blogPath = getPath('blog_dir', 'blog');
  const postsPath = getPath('post_dir', '{blog}/posts').replace('{blog}', blogPath);
  return { options, blogPath: toDirectoryPath(blogPath), postsPath: toDirectoryPath(postsPath) };
}

const readFirstHeading = memoizeByFile(
  (file: File) => parseMarkdown(readFileText(file), 'markdown').headings.find(({ level }) => level === 1)?.source,
);

/** Returns the path, without an extension, at which the post `file` is published; `undefined` for a draft. */
export function getPostPath({ options, blogPath }: Blog, file: File, project: ProjectReader): Setting | undefined {
  const frontMatter = readFrontMatter(file, project);
  if (getSetting(frontMatter, 'draft') === true && getSetting(options, 'draft') !== true) return undefined;
  const date = parseDate(getSetting(frontMatter, 'date', 'created') ?? getSetting(frontMatter, 'date'));
  const dateFormat = getString(options, 'post_url_date_format') ?? 'yyyy/MM/dd';
  const format = getString(options, 'post_url_format') ?? '{date}/{slug}';
  const title = getString(frontMatter, 'title') ?? readFirstHeading(file, project) ?? removeExtension(file.name);
  const hasCustomSlugs = ['post_slugify', 'post_slugify_separator'].some(
    (key) => getSetting(options, key) !== undefined,
  );
  const slug =
    getString(frontMatter, 'slug') ?? (isKnown(title) && !hasCustomSlugs ? slugifyLikePymdown(title) : UNKNOWN);
  if (!date || !isKnown(format) || !isKnown(slug) || !isKnown(dateFormat) || !/^(?:yyyy|MM|dd|\W)+$/.test(dateFormat)) {
    return UNKNOWN;
  }
  const categories = getStrings(frontMatter, 'categories').filter(isKnown);
  const values: Record<string, string> = {
    date: dateFormat.replace('yyyy', date.year).replace('MM', date.month).replace('dd', date.day),
    slug,
    file: removeExtension(file.name),
    categories: categories
      .slice(0, Number(getSetting(options, 'post_url_max_categories') ?? 1))
      .map((name) => slugifyLikePymdown(name))
      .join('/'),
  };
  return (
    blogPath + format.replace(/\{(date|slug|file|categories)\}/g, (_, key: string) => values[key]!).replace(/\/$/, '')
  );
}

/** Returns the path prefixes of the archive, category, author and pagination pages. */
export function listViewPrefixes({ options, blogPath }: Blog): string[] {
  const formats = {
    archive_url_format: 'archive/',
    categories_url_format: 'category/',
    authors_profiles_url_format: 'author/',
    pagination_url_format: 'page/',
  };
  return Object.entries(formats).map(([key, defaultFormat]) => {
    const format = getString(options, key) ?? defaultFormat;
    return blogPath + (isKnown(format) ? format.replace(/\{.*/, '') : '');
  });
}
