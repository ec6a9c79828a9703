import { isSiteHostname, type Site } from '../site/site.ts';
import type { File } from '../fs/tree.ts';
import { decodePath, encodePath, type UrlPath } from '../url/path.ts';
import type { Link } from './link.ts';

/** The URL that a link is resolved against. */
export class Base {
  /** `undefined` if the base is on another host. */
  readonly path: UrlPath | undefined;
  /** The file whose address this is, or was before a `<base>` moved it. */
  readonly file: File;
  /** The `<base href>` that set it. */
  readonly element: Link | undefined;
  readonly #site: Site;
  #href: string | undefined;

  constructor(site: Site, file: File, at: UrlPath | URL, element?: Link) {
    this.#site = site;
    this.file = file;
    this.element = element;
    if (at instanceof URL) {
      this.#href = at.href;
      this.path = isSiteHostname(site, at) ? decodePath(at.pathname) : undefined;
    } else this.path = at;
  }

  get href(): string {
    return (this.#href ??= this.#site.origin + encodePath(this.path!));
  }

  /** Returns the base that the `<base href>` `element` sets, resolved against this one. */
  applyBaseElement(element: Link): Base {
    const url = URL.parse(element.reference.text, this.href);
    // Browsers ignore such a base.
    if (!url || url.protocol === 'data:' || url.protocol === 'javascript:') return this;
    return new Base(this.#site, this.file, url, element);
  }
}
