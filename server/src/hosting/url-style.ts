// At which URLs a provider serves `file.html` and `dir/index.html`.
import type { UrlPath } from '../url/path.ts';

/**
 * | form      | of `file.html` | of `dir/index.html` |
 * | --------- | -------------- | ------------------- |
 * | extension | /file.html     | /dir/index.html     |
 * | bare      | /file          | /dir                |
 * | slash     | /file/         | /dir/               |
 * | stem      |                | /dir/index          |
 */
export type UrlForm = 'extension' | 'bare' | 'slash' | 'stem';

/** Maps a requested form to the one that the visitor ends at: itself, or a redirect. An absent form is not served. */
export type FormTable = Partial<Record<UrlForm, UrlForm>> & { extension: UrlForm };

export interface UrlStyle {
  page: FormTable;
  index: FormTable;
  /** The form of an index page's address, where that is not `index.extension`. */
  indexAddress?: UrlForm;
  /** Whether `/name` is `name/index.html` where `name.html` exists too. */
  prefersIndex?: boolean;
  /** The provider is not known, and some providers serve no page without its extension. */
  isAssumed?: boolean;
  /** Returns the path that the provider redirects `urlPath` to before any rule or file, or `undefined` if none. */
  normalizePath?(urlPath: UrlPath): UrlPath | undefined;
}

/** nginx, Apache and S3. */
export const PLAIN_URL_STYLE: UrlStyle = {
  page: { extension: 'extension' },
  index: { extension: 'extension', slash: 'slash', bare: 'slash' },
};

/** `/file` serves `file.html` as well. */
export const CLEAN_URL_STYLE: UrlStyle = {
  page: { extension: 'extension', bare: 'bare' },
  index: { ...PLAIN_URL_STYLE.index, stem: 'stem' },
};

/** For a site whose provider is not known. */
export const ASSUMED_URL_STYLE: UrlStyle = { ...CLEAN_URL_STYLE, prefersIndex: true, isAssumed: true };

/** A style that redirects every form of a page to `pageForm`, and of an index page to `indexForm`. */
export const createCanonicalUrlStyle = (pageForm: UrlForm, indexForm: UrlForm): UrlStyle => ({
  page: { extension: pageForm, bare: pageForm, slash: pageForm },
  index: { extension: indexForm, bare: indexForm, slash: indexForm, stem: indexForm },
});

/** Returns `form` of the page or the index page that is served at `filePath` with its extension. */
export function toUrlForm(filePath: UrlPath, isIndex: boolean, form: UrlForm): UrlPath {
  if (form === 'extension') return filePath;
  const stemPath = filePath.with(-1, filePath.at(-1)!.replace(/\.\w+$/, ''));
  if (form === 'stem') return stemPath;
  const barePath = isIndex ? filePath.slice(0, -1) : stemPath;
  return form === 'slash' || barePath.length === 0 ? [...barePath, ''] : barePath;
}

/** Among a directory's index names, it stands for the server's listing of that directory. */
export const LISTING_INDEX = 'listing';
