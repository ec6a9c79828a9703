// The layout of a scan's integers. Plain constants, so that the bundler inlines them in hot loops.

/** A link is six integers. Its path (all before `#`) and its fragment are interned, with escapes decoded. */
export const LINK_SIZE = 6;
export const LINK_PATH = 0;
export const LINK_FRAGMENT = 1;
/** Its usage: the index of its role in `ROLE_LIST`, how it is written, and flags. */
export const LINK_BITS = 2;
export const LINK_START = 3;
export const LINK_END = 4;
/** The escaping layers around it, as `withLayer` packs them. */
export const LINK_LAYERS = 5;
export const NO_FRAGMENT = -1;

/** An id is three integers: twice its interned name, plus 1 for an `<a name>`; then the range that defines it. */
export const ID_SIZE = 3;
export const ID_START = 1;
export const ID_END = 2;

// The fields of `LINK_BITS`: 256 roles, 256 ways of writing and 15 flags. roles.ts checks that its table fits.
export const ROLE_MASK = 0xff;
export const WRITING_MASK = 0xff00;
export const LITERAL = 0;
export const TEMPLATED = 0x100;
/** The literal path in a helper that names a static file, such as `{% static %}`. */
export const STATIC_HELPER = 0x200;
/** The literal path in a helper that is resolved against the site's root, such as `relative_url`. */
export const ROOT_HELPER = 0x300;
export const BAD_CSS_URL = 0x400;
export const SPACE_IN_SRCSET = 0x500;
export const LATE_IMPORT = 0x600;
/** In an inner document or feed with a base of its own. */
export const INNER_BASE = 0x700;
/** A `srcset` candidate whose descriptors the browser rejects. */
export const BAD_DESCRIPTOR = 0x1000;
/** A `usemap` value without a `#`. */
export const BAD_MAP_NAME = 0x1100;
/** The literal path in a helper that names a page's source, such as `{% link %}` or `relref`. */
export const SOURCE_HELPER = 0x2000;
export const BEFORE_BASE = 0x10000;
/** In a sitemap or a feed. */
export const SYNDICATED = 0x20000;
export const IN_SRCDOC = 0x40000;
/** The browser ignores the attribute, as it does `src` beside `srcdoc`. */
export const NEVER_FETCHED = 0x1000000;
export const USAGE_MASK = 0x7fffffff;

// Traits of a file.
export const HAS_DOCTYPE = 0x1;
export const OPENS_HTML = 0x2;
export const CLOSES_HTML = 0x4;
export const QUIRKS_MODE = 0x8;
export const HAS_SCRIPTS = 0x10;
/** Template code, front matter or an include may add markup. */
export const HAS_TEMPLATE_CODE = 0x20;
export const REDIRECTS = 0x40;
export const HAS_FRONT_MATTER = 0x80;
/** XML or JSON that proved to be no sitemap, feed or manifest. */
export const NOT_A_SOURCE = 0x100;
export const HAS_BASE = 0x200;
/** Its front matter gives it an address of its own. */
export const HAS_PERMALINK = 0x400;
export const HAS_ROOT_RELATIVE_LINK = 0x800;
/** Its own security policy turns `http:` requests into `https:` ones. */
export const UPGRADES_REQUESTS = 0x1000;
/** It has a `<head>`, an HTML `<title>` or a `<body>`. */
export const HAS_DOCUMENT_ELEMENT = 0x2000;
