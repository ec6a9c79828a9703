// Sites with every kind of link, made from a seed. Links are written without the engine's help.
import path from 'node:path/posix';

const STEMS = [
  'a',
  'b',
  'c',
  'docs',
  'v1.2',
  'a b',
  '50%',
  'c#',
  'q?',
  'R&D',
  "it's",
  '"x"',
  '(1)',
  '[2]',
  'a:b',
  'é',
  '日本',
  'x,y',
];
const HOSTS = [undefined, 'static', 'github-pages', 'netlify', 'cloudflare', 'vercel'];
const ORIGIN = 'https://example.com';

export class SeededRandom {
  #state;

  constructor(seed) {
    this.#state = seed;
  }

  nextInteger(limit) {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % limit;
  }

  isOneIn(count) {
    return this.nextInteger(count) === 0;
  }

  pick(items) {
    return items[this.nextInteger(items.length)];
  }

  repeat(maxCount, create) {
    return Array.from({ length: 1 + this.nextInteger(maxCount) }, create);
  }
}

const encode = (names) => names.split('/').map(encodeURIComponent).join('/').replace(/['()]/g, escape);
const getRelativePath = (directory, to) =>
  path.relative(`/${directory}`, `/${to}`) + (to === '' || to.endsWith('/') ? '/.' : '');

const PAGE_MARKUP = [
  (url) => `<a href="${url}">`,
  (url) => `<a\n  href='${url}?x=1&amp;y=2#top'>`,
  (url) => `<a href=${url}>`,
  (url) => `<iframe srcdoc="<a href=&quot;${url}&quot;>"></iframe>`,
];
const IMAGE_MARKUP = [
  (url) => `<img src="${url}">`,
  (url) => `<img srcset="${url} 1x, ${url} 2x">`,
  (url) => `<p style="background: url(${url})">`,
  (url) => `<style>p { background: image-set("${url}" 1x) }</style>`,
  (url) => `<svg><image href="${url}"/></svg>`,
];

class SiteGenerator {
  files = {};

  constructor(random) {
    this.random = random;
    this.subpath = random.pick(['', '', 'project/']);
    this.host = random.pick(HOSTS);
    this.directories = ['', ...random.repeat(4, () => random.repeat(2, () => `${random.pick(STEMS)}/`).join(''))];
    const generateNames = (maxCount, name) => [
      ...new Set(random.repeat(maxCount, () => random.pick(this.directories) + name())),
    ];
    this.pages = generateNames(6, () =>
      random.isOneIn(3) ? random.pick(['index.html', 'index.htm']) : `${random.pick(STEMS)}.html`,
    );
    this.images = generateNames(3, () => `${random.pick(STEMS)}.png`);
    this.stylesheets = generateNames(2, () => `${random.pick(STEMS)}.css`);
    this.scripts = generateNames(1, () => 'm.js');
  }

  /** One of the paths at which a page may be served. */
  pickAddress(page) {
    if (/(?:^|\/)index\.html?$/.test(page) && !this.random.isOneIn(3)) return page.replace(/index\.html?$/, '');
    return this.random.isOneIn(3) ? page.replace(/\.html$/, '') : page;
  }

  createUrl(directory, to, forms = ['plain', 'plain', 'dot', 'root', 'absolute']) {
    const form = this.random.pick(forms);
    if (form === 'root' || form === 'absolute') return `${form === 'root' ? '' : ORIGIN}/${this.subpath}${encode(to)}`;
    const url =
      encode(getRelativePath(directory, to))
        .replace(/^\/\.$/, './')
        .replace(/\/\.$/, '/') || '.';
    return form === 'dot' && !url.startsWith('.') ? `./${url}` : url;
  }

  createImageUrl(directory) {
    return this.createUrl(directory, this.random.pick([...this.images, 'cdn/logo.png', 'shortcut/real.png']));
  }

  page(name) {
    const { random } = this;
    const own = path.dirname(`/${name}`).slice(1);
    const base = random.isOneIn(4) ? random.pick(this.directories) : undefined;
    const directory = base ?? own;
    const isLegacy = random.isOneIn(5);
    const lines = [
      `<!doctype html><html>${isLegacy ? '<meta charset="iso-8859-1">' : ''}<title>café</title>`,
      base === undefined ? '' : `<base href="${this.createUrl(own, base)}">`,
      `<link rel="stylesheet" href="${this.createUrl(directory, random.pick(this.stylesheets))}">`,
      `<script type="importmap">{"imports": {"m": "${this.createUrl(directory, this.scripts[0], ['dot', 'root'])}"}}</script>`,
      ...random.repeat(4, () =>
        random.pick(PAGE_MARKUP)(this.createUrl(directory, this.pickAddress(random.pick(this.pages)))),
      ),
      ...random.repeat(3, () => random.pick(IMAGE_MARKUP)(this.createImageUrl(directory))),
      '<a href="#top"><a href="https://other.example/a.html"></html>',
    ];
    const text = lines.join(random.pick(['\n', '\r\n']));
    if (isLegacy) return Buffer.from(text, 'latin1');
    return random.isOneIn(8) ? Buffer.from(`\ufeff${text}`, random.pick(['utf8', 'utf16le'])) : text;
  }

  modules() {
    const { random } = this;
    const sass = random.pick(['lib/vars', 'lib/_vars', './lib/vars.scss', 'kit', '@/lib/vars']);
    return {
      'src/main.scss': `@use "${sass}";\n@forward "kit";\n`,
      'src/lib/_vars.scss': '@use "../kit/index";\n',
      'src/kit/_index.scss': '',
      'src/main.less': `@import "${random.pick(['lib/mix', 'lib/mix.less'])}";\n`,
      'src/lib/mix.less': '',
    };
  }

  create() {
    const { random, files } = this;
    const settings = { root: '.', url: `${ORIGIN}/${this.subpath}`, host: this.host, aliases: { '@/': 'src' } };
    files['hreflens.json'] = JSON.stringify({ ...settings, mounts: { '/cdn/': 'mounted' } });
    for (const name of [...this.images, ...this.scripts, 'mounted/logo.png', 'store/real.png']) files[name] = '';
    files.shortcut = { linksTo: 'store' };
    for (const name of this.pages) files[name] = this.page(name);
    for (const name of this.stylesheets) {
      const directory = path.dirname(`/${name}`).slice(1);
      const imported = this.createUrl(directory, random.pick(this.stylesheets));
      files[name] =
        `@import "${imported}";\na { background: url(${this.createImageUrl(directory)}), url('${this.createImageUrl(directory)}') }`;
    }
    const listed = this.pages.map(
      (page) => `<url><loc>${this.createUrl('', this.pickAddress(page), ['absolute'])}</loc></url>`,
    );
    files['sitemap.xml'] = `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${listed.join('')}</urlset>`;
    return { ...files, ...this.modules() };
  }
}

export const generateSite = (random) => new SiteGenerator(random).create();

const isWithin = (name, directory) => `${name}/`.startsWith(`${directory}/`);

/** Where a path ends up after `moves`, which map old paths to new. */
export function getMovedName(moves, name) {
  const [from] = Object.keys(moves)
    .filter((moved) => isWithin(name, moved))
    .sort((a, b) => b.length - a.length);
  return from === undefined ? name : moves[from] + name.slice(from.length);
}

/** A batch that loses no file. Its moves may nest, and two files may swap. */
export function generateMoves(random, files) {
  const names = Object.keys(files).filter((name) => name !== 'hreflens.json' && name !== 'sitemap.xml');
  const listAncestors = (name) =>
    name.includes('/') ? [path.dirname(name), ...listAncestors(path.dirname(name))] : [];
  const directories = [...new Set(names.flatMap(listAncestors))];
  const isFree = (name) => !names.includes(name) && !directories.includes(name);
  const moves = {};
  for (const from of random.repeat(3, () => random.pick(random.isOneIn(3) ? directories : names))) {
    const extension = directories.includes(from) ? '' : path.extname(from);
    const stems = /\.(?:scss|less)$/.test(from) ? ['index', '_b', 'vars', 'a b'] : ['index', ...STEMS];
    const name = random.isOneIn(2) ? path.basename(from) : random.pick(stems) + extension;
    const to = path.join(random.pick(['', 'new', 'new/deep', ...directories]), name);
    const others = [...Object.keys(moves), ...Object.values(moves)];
    const overlaps = others.some((other) => isWithin(to, other) || isWithin(other, to));
    const receives = Object.values(moves).some((other) => isWithin(other, from));
    // Less has no escapes for these.
    if (isWithin(from, 'src') && /[#?]/.test(to)) continue;
    if (isFree(to) && !isWithin(to, from) && !overlaps && !receives) moves[from] = to;
  }
  const [first, second] = names.filter((name) => name.endsWith('.html') && getMovedName(moves, name) === name);
  return second && random.isOneIn(4) ? { ...moves, [first]: second, [second]: first } : moves;
}
