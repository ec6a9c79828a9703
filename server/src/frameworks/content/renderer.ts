// How a generator renders its Markdown: which links it rewrites, and which ids it creates.
import type { Directory, File } from '../../fs/tree.ts';
import type { Slugger } from './sluggers.ts';

/** A link without a host, in a page's source. */
export interface ContentLink {
  /** The source that contains the link. */
  file: File;
  /** `reference` is the argument of a helper that names a source, such as Hugo's `relref`, or a navigation entry. */
  syntax: 'markdownLink' | 'markdownImage' | 'htmlLink' | 'htmlAsset' | 'reference';
  /** The path as written, percent-decoded, without query and fragment. */
  path: string;
}

/** What a generator does with a link. The empty object leaves it to the browser. */
export interface LinkHandling {
  /** The directories from which the generator resolves the path to a source file, in order. */
  sourceDirectories?: Directory[];
  /** The start of the path that stands for the source directory, such as `@site/`. */
  prefix?: string;
  /** Returns the file that `segments` names from `directory`. The default is the file at exactly that path. */
  findSource?: (directory: Directory, segments: readonly string[]) => File | undefined;
  /** Returns the name by which `findSource` finds `target`, if that is not its path. */
  getSourceName?: (target: File) => string | undefined;
  /** A path that names no source file is broken. Otherwise it is then resolved as a URL. */
  requiresSource?: boolean;
  /** The generator prepends the site's base path to a root-relative URL. */
  addsBasePath?: boolean;
  /** The segments of the page's locale, which the generator appends to the base path. */
  localePath?: readonly string[];
  /** The generator treats `page`, `page.md` and `page.html` as one URL. */
  infersPageExtension?: boolean;
  /** The hook or plugin that may rewrite this link. A miss is then unchecked. */
  rewrittenBy?: string | undefined;
}

export interface ContentPage {
  file: File;
  frontMatter: unknown;
  /** Its Markdown and HTML, without code. */
  prose: string;
}

export interface MarkdownRenderer {
  /** Whether the generator reads the Markdown file `file`, as a page or as part of one. */
  isContent(file: File): boolean;
  /** Returns a slugger for one page. It is `undefined` if code computes the heading ids. */
  createSlugger: (() => Slugger) | undefined;
  /** An attribute list assigns an id to any element, not only to a heading. */
  hasAttributeIds?: boolean;
  /** A bare URL becomes a link. */
  linksBareUrls?: boolean;
  /** Its content is also read on GitHub, so a README's link that works there is not reported. */
  sharesReadmes?: boolean;
  /** Returns the ids that precede the content of the page `file`. */
  listLayoutAnchors?(file: File): string[];
  getLinkHandling(link: ContentLink): LinkHandling;
  /** Returns the include, plugin or hook that may add the id `name` to `page`. */
  findAnchorSource?(page: ContentPage, name: string): string | undefined;
}

/** As the name of an id, it matches only what may add arbitrary ones. */
export const ANY_ID = '\0';

export const isMarkdownPath = (path: string): boolean => /\.(?:md|markdown|mdx|mdown|mkdn?)$/i.test(path);

export const hasFileExtension = (path: string): boolean => /\.[a-z][a-z\d]*$/i.test(path);
