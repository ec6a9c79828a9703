// Every quick fix, in every escaping context: it removes its problem and causes no other.
import assert from 'node:assert/strict';
import { Site } from './site.js';

const URL_SETTINGS = { root: '.', url: 'https://example.com/' };
const SUBPATH = { root: '.', url: 'https://example.com/shop/' };
const NEIGHBOURS = {
  'about.html': '<!doctype html><h2 id="history">A family-run shop</h2>',
  'guide/index.html': '<!doctype html><h2 id="install"></h2>',
  'img/logo.png': '',
  'img/our team.png': '',
  'img/50%.png': '',
  'img/R&D (1).png': '',
  'lib/m.js': '',
  'site.css': '',
};

const createSite = (files, settings = URL_SETTINGS) =>
  new Site({ ...NEIGHBOURS, 'hreflens.json': JSON.stringify(settings), ...files });

/** Applies each fix of the site's one problem to a fresh copy. Returns the text of `name` after each fix that removes the problem. */
function applyEachFix(files, settings, name, code) {
  const repaired = [];
  for (let index = 0, count = 1; index < count; index++) {
    using site = createSite(files, settings);
    assert.deepEqual(site.codes(), [code]);
    const [problem] = site.problems();
    const fixes = site.analysis.getQuickFixes(site.page(name), problem);
    const linksBefore = site.page(name).linkCount;
    const { title, change } = fixes[index];
    const isRepair = index < problem.fixes().length;
    count = fixes.length;
    site.apply(change);
    assert.deepEqual(site.codes(), [], `after "${title}":\n${site.read(name)}`);
    if (isRepair) repaired.push(site.read(name));
    else assert.equal(site.page(name).linkCount, linksBefore, `"${title}" hid a link:\n${site.read(name)}`);
  }
  return repaired;
}

const html = (markup) => ['page.html', (url) => `<!doctype html>\n${markup(url.replaceAll('&', '&amp;'))}\n`];
const CONTEXTS = {
  'an attribute': html((url) => `<img src="${url}">`),
  'an unquoted attribute': html((url) => `<img src=${url} alt="">`),
  'a tag of many lines, with CRLF': html((url) => `<p>\r\n  <img\r\n    alt="é"\r\n    src='${url}'>\r`),
  'a srcset': html((url) => `<img srcset="img/logo.png 1x,\n  ${url} 2x">`),
  'a style attribute': html((url) => `<p style="color: red;\n background: url('${url}')">`),
  'a srcdoc': html((url) => `<iframe srcdoc="<p>\n<img src=&quot;${url.replaceAll('&', '&amp;')}&quot;>"></iframe>`),
  'a line that ends a comment': html((url) => `<!-- a\nb --><img src="${url}">`),
  'a line that ends a script': html((url) => `<script>\nf()</script><img src="${url}">`),
  'a style element': ['page.html', (url) => `<!doctype html><style>\na { background: url("${url}") }\n</style>`],
  'a bare url()': ['page.css', (url) => `a {\n  background: url(${url});\n}\n`],
  'a line that ends a CSS comment': ['page.css', (url) => `/* a\nb */ a { background: url("${url}") }\n`],
  'an SVG file': [
    'page.svg',
    (url) => `<?xml version="1.0"?><svg><image href="${url.replaceAll('&', '&amp;')}"/></svg>`,
  ],
  'a manifest': ['site.webmanifest', (url) => `{ "name": "a", "icons": [{ "src": "${url}" }] }`],
};

const ANYWHERE = [
  ['missing-file', 'img/lgoo.png?a&b', 'img/logo.png?a&b'],
  ['missing-file', 'logo.png', 'img/logo.png'],
  ['missing-file', '/our%20team.png', '/img/our%20team.png'],
  ['missing-file', 'www.example.org/a.png', 'https://www.example.org/a.png'],
  ['case-mismatch', 'IMG/Our%20team.png', 'img/our%20team.png'],
  ['malformed-link', 'img/50%.png?5%', 'img/50%25.png?5%'],
  ['outside-site', '/img/logo.png', '/shop/img/logo.png', SUBPATH],
  ['file-url', 'file:///C:/site/img/logo.png', 'img/logo.png'],
  ['credentials', 'https://:pw@example.org/a.png', 'https://example.org/a.png'],
  ['host-dependent', 'img//logo.png', 'img/logo.png'],
  ['host-dependent', 'img%2Flogo.png', 'img/logo.png'],
  ['above-root', '../../img/logo.png', 'img/logo.png'],
  ['scheme-relative', '//example.org/a.png', 'https://example.org/a.png'],
  ['absolute-self-link', 'https://example.com/shop/img/logo.png', '/shop/img/logo.png', SUBPATH],
];

/** A code, a page with that problem, and what its first fixes make of it. */
const IN_A_PAGE = [
  ['missing-file', '<a href="ann@example.com">', '<a href="mailto:ann@example.com">'],
  ['missing-file', '<a href="ann.lee@example.com">', '<a href="mailto:ann.lee@example.com">'],
  ['missing-file', '<a href="example.org">', '<a href="https://example.org">'],
  ['missing-file', '<a href="giude/">', '<a href="guide/">'],
  ['missing-file', '<a href="news/">', '<a href="news/">'],
  ['missing-file', '<a href="about.htm">', '<a href="about.html">'],
  ['missing-file', '<base href="/guide/"><a href="about.html">', '<base href="/guide/"><a href="../about.html">'],
  ['case-mismatch', '<a href="Guide/">', '<a href="guide/">'],
  [
    'case-mismatch',
    '<p style="background:url(img/r&amp;d%20%281%29.png)">',
    '<p style="background:url(img/R&amp;D%20\\(1\\).png)">',
  ],
  [
    'malformed-link',
    '<p style="background:url(img/R&amp;D%20(1).png)">',
    `<p style="background:url('img/R&amp;D%20(1).png')">`,
    '<p style="background:url(img/R&amp;D%20%281%29.png)">',
  ],
  ['malformed-link', '<style>a{b:url( img/R&D%20(1).png )}</style>', '<style>a{b:url( "img/R&D%20(1).png" )}</style>'],
  ['malformed-link', '<style>\na {}\n@import "site.css";\n</style>', '<style>\n@import "site.css";\na {}\n</style>'],
  [
    'malformed-link',
    '<style>a{}@import url(site.css) print</style>',
    '<style>@import url(site.css) print;\na{}</style>',
  ],
  ['missing-fragment', '<a href="about.html?a#History">', '<a href="about.html?a#history">'],
  ['missing-fragment', '<a href="about.html#install">', '<a href="guide/index.html#install">'],
  ['missing-fragment', '<a href="#history">', '<a href="about.html#history">'],
  ['missing-fragment', '<p id="café"><a href="#cafe">', '<p id="café"><a href="#caf%C3%A9">'],
  [
    'base-moves-fragment',
    '<base href="guide/">\n<a href="#x" id="x"><a href="./#install"><img src="../img/logo.png"><a href="/about.html">',
    '<base href="guide/">\n<a href="../page.html#x" id="x"><a href="./#install"><img src="../img/logo.png"><a href="/about.html">',
    '<a href="#x" id="x"><a href="./guide/#install"><img src="img/logo.png"><a href="/about.html">',
  ],
  [
    'base-moves-fragment',
    '<base href="guide/" target=_self><script type=importmap>{"imports":{"m":"../lib/m.js"}}</script><a href="#top">',
    '<base href="guide/" target=_self><script type=importmap>{"imports":{"m":"../lib/m.js"}}</script><a href="../page.html#top">',
    '<base target=_self><script type=importmap>{"imports":{"m":"./lib/m.js"}}</script><a href="#top">',
  ],
  [
    'base-moves-fragment',
    '<base href="https://example.org/x/"><a href="#top"><img src="a.png">',
    '<base href="https://example.org/x/"><a href="https://example.com/page.html#top"><img src="a.png">',
  ],
  ['base-duplicate', '<base href="/">\r\n  <base\r\n href="/guide/">\r\n<p>', '<base href="/">\r\n<p>'],
  ['base-duplicate', '<base href="/"><base href=a target=_self>', '<base href="/"><base target=_self>'],
  [
    'base-late',
    '  <style>@import "site.css";</style>\n  <base href="/guide/">\n',
    '  <base href="/guide/">\n  <style>@import "../site.css";</style>\n',
  ],
  ['base-no-slash', '<base href=guide>', '<base href=guide/>'],
  ['needs-absolute', '<link rel=canonical href="guide/">', '<link rel=canonical href="https://example.com/guide/">'],
  [
    'mixed-content',
    '<style>@import "HTTP://example.org:80/a.css";</style>',
    '<style>@import "https://example.org/a.css";</style>',
  ],
  [
    'file-url',
    '<meta property="og:image" content="file:///img/logo.png">',
    '<meta property="og:image" content="https://example.com/img/logo.png">',
  ],
  ['data-navigation', '<a\nHREF=data:,a>', '<a\ndownload HREF=data:,a>'],
  ['data-navigation', `<iframe srcdoc="<a href='data:,a'>"></iframe>`],
  ['credentials', '<a href="ftp://ann:p@ss@example.org/a@b">', '<a href="ftp://ann@example.org/a@b">'],
  ['redirected', '<a href="guide?a&amp;b#install">', '<a href="guide/?a&amp;b#install">'],
  ['host-dependent', '<a href="./about#history">', '<a href="./about.html#history">'],
  ['unencoded', '<a href="img\\our team.png?a b">', '<a href="img/our%20team.png?a b">'],
  ['unencoded', '<style>a{b:url("img\\\\logo.png")}</style>', '<style>a{b:url("img/logo.png")}</style>'],
  [
    'mailto-format',
    '<a href="mailto:a+b@example.com?subject=a+b&amp;body=c">',
    '<a href="mailto:a+b@example.com?subject=a%20b&amp;body=c">',
  ],
  [
    'non-canonical',
    '<link rel=canonical href="http://www.example.com/guide/index.html">',
    '<link rel=canonical href="https://example.com/guide/">',
  ],
  ['legacy-anchor', '<a NAME=x>text</a>', '<a id=x>text</a>'],
  ['legacy-anchor', '<a name="x"></a>\n<h2 class="a">T</h2>', '<h2 id="x" class="a">T</h2>'],
  ['legacy-anchor', '<a name="x" id="x"></a>', '<a id="x"></a>'],
  ['duplicate-id', '<p id=a>\n<p\n id=a>'],
  ['base-target', '<base target="_blank">'],
  ['empty-url', '<a href="">'],
  ['placeholder-link', '<a href="#">'],
  ['javascript-url', '<a href="javascript:f(\'a\', [1])">'],
  ['invalid-url', '<a href="http://[a">'],
  ['blob-url', '<img src="blob:https://example.com/1">'],
  ['tel-format', '<a href="tel:(555) 0100">'],
];

const createFeedCase = (link, markup) =>
  `<?xml version="1.0"?>\n<rss><channel><item>\n<link>${link}</link>\n<description>${markup}</description></item></channel></rss>`;
const ABOUT = 'https://example.com/about.html';
const IN_OTHER_FILES = [
  ['needs-absolute', 'feed.xml', createFeedCase('/about.html?a&amp;b', ''), createFeedCase(`${ABOUT}?a&amp;b`, '')],
  [
    'needs-absolute',
    'feed.xml',
    createFeedCase(ABOUT, '&lt;p>\n&lt;a href="about.html"&gt;'),
    createFeedCase(ABOUT, `&lt;p>\n&lt;a href="${ABOUT}"&gt;`),
  ],
  [
    'needs-absolute',
    'feed.xml',
    createFeedCase(ABOUT, '<![CDATA[\n<a href="/about.html">]]>'),
    createFeedCase(ABOUT, `<![CDATA[\n<a href="${ABOUT}">]]>`),
  ],
  ['missing-file', 'feed.xml', createFeedCase('https://example.com/abuot.html', ''), createFeedCase(ABOUT, '')],
  ['file-url', 'feed.xml', createFeedCase('file:///about.html', ''), createFeedCase(ABOUT, '')],
  [
    'malformed-link',
    'a.css',
    '@charset "utf-8";\r\na {}\r\n@import "site.css";\r\n',
    '@charset "utf-8";\r\n@import "site.css";\r\na {}\r\n',
  ],
  ['case-mismatch', 'a.scss', '@use "./Site.css";', '@use "./site.css";'],
  ['missing-file', 'a.scss', '@use "./stie";', '@use "./site";'],
  ['data-navigation', 'a.xhtml', '<html><a href="data:,a"/></html>', '<html><a download="" href="data:,a"/></html>'],
];

describe('quick fixes', () => {
  for (const [context, [name, createText]] of Object.entries(CONTEXTS)) {
    it(`work in ${context}`, () => {
      for (const [code, wrong, right, settings] of ANYWHERE) {
        assert.equal(applyEachFix({ [name]: createText(wrong) }, settings, name, code)[0], createText(right));
      }
    });
  }

  for (const [code, ...texts] of IN_A_PAGE) {
    it(`end ${code} in ${JSON.stringify(texts[0])}`, () => {
      const doctype = `<!doctype html>${texts[0].includes('\r') ? '\r\n' : '\n'}`;
      const [wrong, ...right] = texts.map((text) => doctype + text);
      const repaired = applyEachFix({ 'page.html': wrong }, undefined, 'page.html', code);
      assert.deepEqual(repaired.slice(0, right.length || undefined), right);
    });
  }

  for (const [code, name, wrong, right] of IN_OTHER_FILES) {
    it(`end ${code} in ${JSON.stringify(wrong)}`, () => {
      assert.equal(applyEachFix({ [name]: wrong }, undefined, name, code)[0], right);
    });
  }

  it('lead to the end of a redirect', () => {
    const files = { _redirects: '/old /about.html 301\n/gone /guide/#install 301', 'a.html': '<a href="old#history">' };
    assert.deepEqual(applyEachFix(files, undefined, 'a.html', 'redirected'), ['<a href="about.html#history">']);
    files['a.html'] = '<a href="/gone">';
    assert.deepEqual(applyEachFix(files, undefined, 'a.html', 'redirected'), ['<a href="/guide/#install">']);
  });
});

describe('fix all', () => {
  const fixed = (page, settings, files) => {
    using site = createSite({ 'page.html': page, ...files }, settings);
    site.apply(site.analysis.fixAll(site.sources));
    return site.read('page.html');
  };

  it('applies what needs no guess, and what that uncovers', () => {
    const page = '<a href="../Guide#install"><img src="img\\our team.png"><img src="/IMG/Our team.png">';
    assert.equal(fixed(page), '<a href="guide/#install"><img src="img/our%20team.png"><img src="/img/our%20team.png">');
  });

  it('leaves the rest', () => {
    const page = `<a href="abuot.html"><a href="about"><a href="//example.org/a b"><a href="no such.html"><a name=x>
      <img src="img/LOGO.png"><img src="../site.css"><a href="old"><a href="/guide/index.html">
      <!-- hreflens-ignore -->
      <a href="About.html">`;
    assert.equal(fixed(page, {}, { 'img/Logo.png': '', _redirects: '/old /guide/ 301' }), page);
  });

  it('leaves a rule that is off', () => {
    assert.equal(fixed('<a href="guide">', { rules: { redirected: 'off' } }), '<a href="guide">');
  });
});
