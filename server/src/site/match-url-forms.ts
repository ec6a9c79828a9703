// Applies a provider's URL style to one source of files: a mounted directory, or a framework's static routes.
import { toUrlForm, type UrlForm, type UrlStyle } from '../hosting/url-style.ts';
import type { UrlPath } from '../url/path.ts';

const INDEX_PAGE = 'index.html';

export interface OutputFiles<Target> {
  /** Returns the file `name` in the directory that holds the last segment of the requested path. */
  findFile(name: string): Target | undefined;
  /** Returns the index page of the directory that the requested path names. */
  findIndex(): Target | undefined;
}

export interface FormMatch<Target> {
  target: Target;
  /** What the provider appended to the path to find the target. */
  added: 'nothing' | 'index' | 'extension';
  /** The path that the provider redirects to. */
  redirect: UrlPath | undefined;
}

export function matchUrlForms<Target>(
  style: UrlStyle,
  urlPath: UrlPath,
  files: OutputFiles<Target>,
): FormMatch<Target> | undefined {
  const form = urlPath.at(-1) === '' ? 'slash' : 'bare';
  const barePath = form === 'slash' ? urlPath.slice(0, -1) : urlPath;
  const name = barePath.at(-1) ?? '';

  function createMatch(target: Target, added: FormMatch<Target>['added'], filePath: UrlPath, requestedForm: UrlForm) {
    const isIndex = filePath.at(-1) === INDEX_PAGE;
    const finalForm = (isIndex ? style.index : style.page)[requestedForm];
    // The root has no bare form.
    const isFinal = finalForm === requestedForm || barePath.length === 0;
    return finalForm && { target, added, redirect: isFinal ? undefined : toUrlForm(filePath, isIndex, finalForm) };
  }

  const file = form === 'bare' ? files.findFile(name) : undefined;
  if (file) {
    if (!name.endsWith('.html')) return { target: file, added: 'nothing', redirect: undefined };
    return createMatch(file, 'nothing', urlPath, 'extension');
  }
  const [index, page] = [files.findIndex(), files.findFile(`${name}.html`)];
  const indexMatch = index && createMatch(index, 'index', [...barePath, INDEX_PAGE], form);
  const pageForm = name === 'index' && form === 'bare' ? 'stem' : form;
  const isPageForm = page && (name !== 'index' || form === 'bare');
  const pageMatch = isPageForm
    ? createMatch(page, 'extension', barePath.with(-1, `${name}.html`), pageForm)
    : undefined;
  return (form === 'slash' || style.prefersIndex ? (indexMatch ?? pageMatch) : (pageMatch ?? indexMatch)) || undefined;
}

/** Returns the address of the output file at `filePath`: the form of its URL that does not redirect. */
export function toAddress(style: UrlStyle, filePath: UrlPath): UrlPath {
  const name = filePath.at(-1)!;
  if (!name.endsWith('.html')) return filePath;
  const isIndex = name === INDEX_PAGE;
  const path = toUrlForm(
    filePath,
    isIndex,
    isIndex ? (style.indexAddress ?? style.index.extension) : style.page.extension,
  );
  return style.normalizePath?.(path) ?? path;
}
