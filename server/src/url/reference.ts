import { decodePath, type UrlPath } from './path.ts';

/** Stands in for the origin of a site whose URL is not known. It is never shown. */
export const NO_ORIGIN = 'https://site.invalid';

/** Some `../`, then a path that the URL parser would leave as it is. */
const PLAIN = /^((?:\.\.\/)*|\.\/|\/)((?:[\w~!$&()*+,;=@-][\w.~!$&()*+,;=@-]*(?:\/|$))*)$/;
const MAX_PLAIN_LENGTH = 4096;
const SCHEME = /^[a-z][a-z\d+.-]*(?=:)/i;
const PARENT_SEGMENT = /(?:\.|%2e){2}/i;
const NO_SEGMENTS: UrlPath = [];

/** The `#` keeps a final space, as a fragment would. */
const resolveInDirectory = (directory: string, link: string) =>
  decodePath(new URL(`${link}#`, `${NO_ORIGIN}/${directory}`).pathname);

/** The parsed part of a link before its `#`, independent of any base. */
export class Reference {
  readonly text: string;
  readonly form: 'relative' | 'rootRelative' | 'schemeRelative' | 'absolute';
  /** In lower case; empty if it has none. */
  readonly scheme: string = '';
  /** For a link with no host: the number of leading `..` segments, and the path from there. None if it has only a query. */
  readonly parentCount: number = 0;
  readonly segments: UrlPath = NO_SEGMENTS;
  /** It holds nothing that needs encoding, decoding or repair. */
  readonly plain: boolean;
  #url: URL | null | undefined;

  constructor(text: string) {
    this.text = text;
    const plain = text.length < MAX_PLAIN_LENGTH ? PLAIN.exec(text) : null;
    this.plain = plain !== null;
    if (plain) {
      this.form = plain[1] === '/' ? 'rootRelative' : 'relative';
      this.parentCount = Math.floor(plain[1]!.length / '../'.length);
      if (text !== '') this.segments = plain[2]!.split('/');
      return;
    }
    const clean = text.replace(/^[\0- ]+|[\t\r\n]/g, '');
    this.scheme = SCHEME.exec(clean)?.[0].toLowerCase() ?? '';
    if (this.scheme !== '') this.form = 'absolute';
    else if (/^[\\/]{2}/.test(clean)) this.form = 'schemeRelative';
    else {
      this.form = /^[\\/]/.test(clean) ? 'rootRelative' : 'relative';
      if (clean === '' || clean.startsWith('?')) return;
      // Resolves against two deep bases. The segments that differ between the results come from the base.
      const depth = this.form === 'relative' ? clean.split(PARENT_SEGMENT).length - 1 : 0;
      const path = resolveInDirectory('a/'.repeat(depth), clean);
      const other = depth === 0 ? path : resolveInDirectory('b/'.repeat(depth), clean);
      let kept = 0;
      while (kept < depth && path[kept] !== other[kept]) kept++;
      this.parentCount = depth - kept;
      this.segments = path.slice(kept);
    }
  }

  get hasHost(): boolean {
    return this.form === 'absolute' || this.form === 'schemeRelative';
  }

  /** It is empty or only a query, so it stays on its base. */
  get pathless(): boolean {
    return this.form === 'relative' && this.segments.length === 0;
  }

  /** The path that a link with no host leads to from a base's path. */
  resolvePath(base: UrlPath): UrlPath {
    const { segments } = this;
    if (this.form === 'rootRelative') return segments;
    if (segments.length === 0) return base;
    const path = base.slice(0, Math.max(0, base.length - 1 - this.parentCount));
    for (const segment of segments) path.push(segment);
    return path;
  }

  /** The URL of a link that has a host, or null if it is not valid. */
  resolveUrl(base: { href: string }): URL | null {
    if (this.#url !== undefined) return this.#url;
    // `//host` and `https:a.html` depend on the base.
    const standsAlone = this.form === 'absolute' && !/^https?:(?!\/\/)/i.test(this.text);
    return standsAlone ? (this.#url = URL.parse(this.text)) : URL.parse(this.text, base.href);
  }
}
