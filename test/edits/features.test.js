// What an editor asks at a cursor, in small sites.
import assert from 'node:assert/strict';
import { applyEdits } from '../../server/src/text/splice.ts';
import { Site } from './site.js';

const SHOP = {
  'hreflens.json':
    '{"root": ".", "url": "https://example.com/shop/", "mounts": {"/cdn/": "lib"}, "aliases": {"@/": "img"}}',
};
const FILES = {
  'guide.html': '<!doctype html><h2 id="install"></h2><p id="a&amp;b c">',
  'docs/index.html': '<!doctype html><h2 id="intro"></h2>',
  'img/my logo.png': '',
  'img/icons.svg': '<svg><g id="star"/></svg>',
  'lib/m.js': '',
  'lib/_vars.scss': '',
};

describe('completion', () => {
  const listCompletions = (name, text, more) => {
    using site = new Site({ ...FILES, ...more, [name]: text });
    const { page, offset } = site.cursor;
    return site.analysis
      .getCompletions(page, offset)
      .toSorted((a, b) => a.rank - b.rank)
      .map(({ span, text: inserted }) => applyEdits(page.text.bytes, [{ ...span, text: inserted }]));
  };

  /** A file, its text, what one item puts at the cursor, and further files. */
  const CONTEXTS = [
    ...[
      '<a href="‸">',
      "<a href='‸",
      '<a href=‸',
      '<a href=‸>',
      '<a href="‸\n<a href="x">',
      '<a\n href="‸>a</a>',
      '<form action="‸">',
      '<q cite="‸">',
      '<a ping="x ‸">',
      '<object data="‸">',
      '<meta http-equiv="refresh" content="0; url=‸">',
      '<iframe srcdoc="<a href=&quot;‸&quot;>">',
    ].map((text) => ['a.html', text, 'guide.html']),
    ...[
      '<img srcset="x.png 1x, img/‸',
      '<video poster="img/‸">',
      '<p style="background: url(img/‸)">',
      `<p style="background: url('img/‸`,
      '<style>a { b: url(img/‸</style>',
      '<meta property="og:image" content="/img/‸">',
      '<link rel=preload imagesrcset="img/‸ 2x">',
      '<svg><image xlink:href="img/‸"/></svg>',
    ].map((text) => ['a.html', text, 'my%20logo.png']),
    ...[
      'a { b: url(img/‸) }',
      'a { b: url("img/‸\n}',
      'a { b: image-set("img/‸" 1x) }',
      'a { b: src("img/‸") }',
      'a { b: url(img/‸\n}',
    ].map((text) => ['a.css', text, 'my%20logo.png']),
    ['a.css', '@import "‸', 'lib/'],
    ['a.scss', '@use "lib/‸";', 'vars'],
    ['a.scss', 'a { b: url(img/‸) }', 'my%20logo.png'],
    ['a.html', '<script type="importmap">{"imports": {"m": "./lib/‸"}}</script>', 'm.js'],
    ['a.html', '<a href="guide.html#‸">', 'a&amp;b%20c'],
    ['a.html', '<a href="docs/?x#‸', 'intro'],
    ['a.html', '<p id="here"><a href="#‸">', 'here'],
    ['a.html', '<a href="#‸\n<p id="later">', 'later'],
    ['a.html', '<svg><use href="img/icons.svg#‸"/></svg>', 'star'],
    ['a.svg', '<svg><g id="g"/><path fill="url(#‸)"/></svg>', 'g'],
    ['a.html', '<base href="/img/"><img src="‸">', 'icons.svg'],
    ['docs/a.html', '<!doctype html><a href="../‸">', 'guide.html'],
    ['a.html', '<a href="/‸">', 'shop/', SHOP],
    ['a.html', '<a href="/shop/‸">', 'cdn/', SHOP],
    ['a.html', '<script src="/shop/cdn/‸">', 'm.js', SHOP],
    ['a.html', '<a href="https://example.com/shop/‸">', 'docs/', SHOP],
    ['a.css', 'a { b: url(@/‸) }', 'icons.svg', SHOP],
    ['sitemap.xml', '<urlset><url><loc>https://example.com/shop/‸</loc></url></urlset>', 'guide.html', SHOP],
    ['site.webmanifest', '{"icons": [{"src": "img/‸"}]}', 'my%20logo.png'],
    [
      'app/templates/a.html',
      `<img src="{% static '‸' %}">`,
      'a b.png',
      { 'manage.py': 'import django', 'app/static/a b.png': '' },
    ],
  ];
  for (const [name, text, inserted, more] of CONTEXTS) {
    it(`offers ${JSON.stringify(inserted)} in ${JSON.stringify(text)}`, () => {
      const offered = listCompletions(name, text, more);
      assert.ok(offered.includes(text.replace('‸', inserted)), offered.join('\n'));
    });
  }

  it('replaces the whole name at the cursor, and keeps what follows', () => {
    assert.ok(listCompletions('a.html', '<a href="gu‸x.html?a/b#c">').includes('<a href="guide.html?a/b#c">'));
    assert.ok(listCompletions('a.html', '<a href="d‸x/index.html">').includes('<a href="docs/index.html">'));
  });

  it('puts files of the fitting type first', () => {
    assert.equal(listCompletions('a.html', '<script src="lib/‸">')[0], '<script src="lib/m.js">');
  });

  it('offers nothing outside a link, or on another site', () => {
    for (const text of [
      '<a title="‸">',
      '<!-- <a href="‸"> -->',
      'a = "‸',
      '<a href="https://example.org/‸">',
      '<a href="mailto:‸">',
      '<a href="{{ a }}/‸">',
    ]) {
      assert.deepEqual(listCompletions('a.html', text), []);
    }
  });
});

describe('rename', () => {
  function renamed(files, newName) {
    const site = new Site(files).settle();
    try {
      const { page, offset } = site.cursor;
      site.apply(site.analysis.rename(site.analysis.prepareRename(page, offset), newName));
      return Object.fromEntries(site.sources.map((file) => [site.getName(file), site.read(site.getName(file))]));
    } finally {
      site[Symbol.dispose]();
    }
  }

  it('follows every use of an id in its page', () => {
    const page = (
      id,
      cursor = '',
    ) => `<input id=${cursor}${id}><label for='${id}'><td headers="a ${id} old2"><input list=${id} FORM="${id}">
      <button popovertarget="${id}" commandfor="${id}" aria-controls="${id}" aria-label="old" class="old" name="old">
      <svg><path fill="url(#${id})" style="mask: url('#${id}')"/><use href="#${id}"/></svg><a href="#${id}:~:text=old">old</a>
      <style>@media print { a#${id}:not(#${id}) > .old, #old2 { content: "#old"; filter: url(#${id}) } }</style>
      <!-- <a href="#old"> --><iframe srcdoc="<a id=old><label for=old>"></iframe>`;
    assert.deepEqual(renamed({ 'a.html': page('old', '‸') }, 'new'), { 'a.html': page('new') });
  });

  it('escapes an odd name for each context', () => {
    const { 'a.html': page } = renamed(
      { 'a.html': '<p id="‸a"><a href="#a"><label for=a><style>#a {}</style>' },
      '1"&.%',
    );
    assert.equal(
      page,
      '<p id="1&quot;&amp;.%"><a href="#1%22&amp;.%25"><label for=1&quot;&amp;.%><style>#\\31 \\"\\&\\.\\% {}</style>',
    );
    const back = renamed({ 'a.html': page.replace('#1', '#‸1') }, 'a');
    assert.equal(back['a.html'], '<p id="a"><a href="#a"><label for=a><style>#a {}</style>');
  });

  it('reaches imported stylesheets, keeps both ids in a shared one, and leaves the stylesheets of others', () => {
    const files = {
      'a.html': '<link rel=stylesheet href=own.css><link rel=stylesheet href=shared.css><p id="‸abc">',
      'b.html': '<link rel=stylesheet href=shared.css><link rel=stylesheet href=other.css><p id="abc">',
      'own.css': '@import "deep.css"; #abc { color: #abc }',
      'deep.css': '#abc { mask: url(#abc) }',
      'shared.css': 'p, #abc a {}',
      'other.css': '#abc {}',
    };
    assert.deepEqual(renamed(files, 'x'), {
      ...files,
      'a.html': files['a.html'].replace('‸abc', 'x'),
      'own.css': '@import "deep.css"; #x { color: #abc }',
      'deep.css': '#x { mask: url(#x) }',
      'shared.css': 'p, :is(#abc, #x) a {}',
    });
  });

  it('starts from a use of an id too', () => {
    assert.deepEqual(renamed({ 'a.html': '<label for="‸a"><input id="a">' }, 'b'), {
      'a.html': '<label for="b"><input id="b">',
    });
  });

  it('refuses an id that is taken or cannot be one', () => {
    for (const name of ['b', 'x y', '']) {
      assert.throws(() => renamed({ 'a.html': '<p id="‸a"><p id="b">' }, name), /id/);
    }
  });

  it("refuses an id that an animation's timing cannot name", () => {
    const files = { 'a.svg': '<svg><set id="‸a" begin="a.end"/></svg>' };
    for (const name of ['b-c', 'b.c', '1b']) assert.throws(() => renamed(files, name), /timing/);
  });

  for (const [link, file, newName, newLink, newFile] of [
    ['b.html#top', 'b.html', 'c #1.html', 'c%20%231.html#top', 'c #1.html'],
    ['b.html', 'b.html', 'B.html', 'B.html', 'B.html'],
    ['b.html', 'b.html', 'd/', 'd/b.html', 'd/b.html'],
    ['/b', 'b.html', '/v1.2', '/v1.2', 'v1.2.html'],
    ['d/', 'd/index.html', 'v1.2/', 'v1.2/', 'v1.2/index.html'],
    ['d/', 'd/index.html', 'e.html', 'e.html', 'e.html'],
  ]) {
    it(`makes ${newFile} of ${link}`, () => {
      const after = renamed({ 'a.html': `<a href="‸${link}">`, [file]: '' }, newName);
      assert.deepEqual(after, { 'a.html': `<a href="${newLink}">`, [newFile]: '' });
    });
  }

  it("keeps a partial's underscore", () => {
    assert.deepEqual(renamed({ 'm.scss': '@use "‸s";', '_s.scss': '' }, 'd/t'), {
      'm.scss': '@use "d/t" as s;',
      'd/_t.scss': '',
    });
  });

  it('refuses to overwrite, or to leave the site', () => {
    const files = { 'a.html': '<a href="‸b.html">', 'b.html': '', 'B.html': '' };
    for (const name of ['a.html', 'B.html']) assert.throws(() => renamed(files, name), /already exists/);
    assert.throws(() => renamed(files, 'https://example.org/b.html'), /not a path/);
  });
});

describe('a hover', () => {
  const getHover = (files) => {
    using site = new Site(files);
    const { page, offset } = site.cursor;
    return site.analysis.getLinkHover(site.analysis.findSymbol(page, offset), String);
  };

  it('does not say of a link outside the subpath that it resolves under the root', () => {
    const files = { 'hreflens.json': '{"url": "https://example.com/shop/"}', 'guide.html': '' };
    assert.match(getHover({ ...files, 'a.html': '<a href="‸/shop/guide.html">' }), /\*\*Site\*\* root/);
    const outside = getHover({ ...files, 'a.html': '<a href="‸/guide.html">' });
    assert.match(outside, /does not start with `\/shop\/`/);
    assert.doesNotMatch(outside, /\*\*Site\*\*/);
  });

  for (const [bytes, shown] of [
    [1, '1 byte'],
    [1500, '1.5 kB'],
    [999_999, '1.0 MB'],
  ]) {
    it(`formats a file size as ${shown}`, () => {
      const hover = getHover({ 'a.html': '<a href="‸a.txt">', 'a.txt': 'x'.repeat(bytes) });
      assert.equal(/`a\.txt` · (.*\S)/.exec(hover)[1], shown);
    });
  }
});

describe('references', () => {
  const listReferences = (files) => {
    using site = new Site(files).settle();
    const { page, offset } = site.cursor;
    return site.analysis
      .findReferences(site.analysis.findSymbol(page, offset))
      .links.map(({ text }) => text)
      .sort();
  };

  it('of a file are its links by any address, without its own lone fragments', () => {
    const files = {
      'a.html': '<a href="‸d/"><a href="/d/index.html#x"><a href="d"><a href="a.html">',
      'd/index.html': '<a id=x href="#x">',
    };
    assert.deepEqual(listReferences(files), ['/d/index.html#x', 'd', 'd/']);
  });

  it('of an id in an SVG file come from pages and stylesheets', () => {
    const files = {
      'i.svg': '<svg><g id="‸s"/><use href="#s"/></svg>',
      'a.css': 'a { mask: url(i.svg#s), url(i.svg#t) }',
      'a.html': '<img src="/i.svg#%73">',
    };
    assert.deepEqual(listReferences(files), ['#s', '/i.svg#%73', 'i.svg#s']);
  });
});

describe('conversion', () => {
  const converted = (text, form, more) => {
    using site = new Site({ ...FILES, ...SHOP, ...more, 'docs/a.html': `<html>${text}` });
    const { page, span } = site.cursor;
    return applyEdits(page.text.bytes, site.analysis.convertSpan(page, span, form)).slice('<html>'.length);
  };

  for (const [relative, rootRelative] of [
    ["<a href='‸../guide.html?a=1&amp;b=é#x'>", "<a href='‸/shop/guide.html?a=1&amp;b=é#x'>"],
    ['<a href=‸./>', '<a href=‸/shop/docs/>'],
    ['<a href="‸../">', '<a href="‸/shop/">'],
    ['<img src="‸../img/my logo.png">', '<img src="‸/shop/img/my logo.png">'],
    ['<a href="‸./a:b">', '<a href="‸/shop/docs/a:b">'],
    ['<a href="‸caf%c3%a9%7e">', '<a href="‸/shop/docs/caf%c3%a9%7e">'],
    ['<a href="‸../../other/">', '<a href="‸/other/">'],
    ['<base href="/shop/img/"><img src="‸icons.svg">', '<base href="/shop/img/"><img src="‸/shop/img/icons.svg">'],
    ['<p style="b: url(‸a\\(1\\).png)">', '<p style="b: url(‸/shop/docs/a\\(1\\).png)">'],
  ]) {
    it(`takes ${relative} through every form`, () => {
      const texts = { relative, rootRelative, absolute: rootRelative.replace('‸', '‸https://example.com') };
      for (const from of Object.values(texts)) {
        for (const [form, to] of Object.entries(texts)) assert.equal(converted(from, form), to.replace('‸', ''));
      }
    });
  }

  it('skips in a selection what must stay', () => {
    const staying = `<base href="/shop/docs/"><link rel=canonical href="https://example.com/shop/"><a href="#top">
      <a href="https://example.org/"><a href="https://example.com/other/"><a href="/{{ a }}"><a href="mailto:a@b.c">`;
    assert.equal(
      converted(`‸${staying}<a href="/shop/">‸<a href="/shop/">`, 'relative'),
      `${staying}<a href="../"><a href="/shop/">`,
    );
  });

  it("takes a routed site's own absolute links", () => {
    const routed = { 'hreflens.json': '{"root": ".", "url": "https://example.com/", "routed": true}' };
    assert.equal(converted('‸<a href="https://example.com/cart">‸', 'rootRelative', routed), '<a href="/cart">');
  });
});

describe('paste', () => {
  const pasted = (name, text, to, toText = '<!doctype html>') => {
    using site = new Site({ ...FILES, [name]: text, [to]: toText });
    const { page, span } = site.cursor;
    return site.analysis.rebase(page, span, site.page(to));
  };
  const MARKUP =
    '<!doctype html>‸<a href="guide.html#install"><a href="/docs/"><a href="#x"><img srcset="img/icons.svg 2x">‸';

  it('rebases relative links only', () => {
    assert.equal(
      pasted('a.html', MARKUP, 'docs/b.html'),
      '<a href="../guide.html#install"><a href="/docs/"><a href="#x"><img srcset="../img/icons.svg 2x">',
    );
    assert.equal(pasted('a.html', MARKUP, 'b.html'), undefined);
  });

  it('is relative to a base, and root-relative in a partial', () => {
    assert.match(pasted('a.html', MARKUP, 'b.html', '<!doctype html><base href="/img/">'), /"\.\.\/guide.*"icons/);
    assert.match(pasted('a.html', MARKUP, '_includes/b.html', '<p>'), /"\/guide.*"\/img/);
  });

  it('rebases CSS and Sass modules', () => {
    assert.equal(pasted('docs/a.css', '‸a { b: url(../img/icons.svg) }‸', 'b.html'), 'a { b: url(img/icons.svg) }');
    assert.equal(pasted('a.scss', '‸@use "lib/vars";‸', 'lib/b.scss', ''), '@use "vars";');
  });
});

describe('links to a file', () => {
  it('come in each form', () => {
    using site = new Site({ ...FILES, ...SHOP, 'img/a.html': '<!doctype html>' });
    assert.deepEqual(site.analysis.getAddresses(site.file('docs/index.html'), undefined, site.page('img/a.html')), {
      relative: '../docs/',
      rootRelative: '/shop/docs/',
      absolute: 'https://example.com/shop/docs/',
    });
  });

  it('fit the context where the file is dropped', () => {
    const getDropText = (name, text, file) => {
      using site = new Site({ ...FILES, [name]: text });
      return site.analysis.createLinkSnippet(site.cursor.page, site.cursor.offset, [site.file(file)]);
    };
    assert.equal(
      getDropText('docs/a.html', '<!doctype html>‸', 'img/my logo.png'),
      '<img src="../img/my%20logo.png" alt="$1">',
    );
    assert.equal(getDropText('a.html', '<!doctype html><a href="‸">', 'guide.html'), 'guide.html');
    assert.equal(getDropText('a.css', 'a { b: ‸ }', 'img/icons.svg'), 'url("img/icons.svg")');
  });

  it('reach exactly a selected passage', () => {
    using site = new Site({ 'a.html': '<!doctype html><p>é one two</p><p>three ‸two‸</p>' });
    assert.equal(site.analysis.createTextFragmentUrl(site.cursor.page, site.cursor.span), '/a.html#:~:text=three-,two');
  });

  it('are missing for orphans only', () => {
    using site = new Site({
      ...FILES,
      'index.html': '<!doctype html><a href="docs">',
      'favicon.ico': '',
      'package.json': '{}',
      'robots.txt': '',
      'a.css': 'a { b: url(img/icons.svg) }',
    });
    const files = site.analysis.listFiles(site.root, () => true);
    const orphans = site.analysis.findOrphans(files, site.sources).map((file) => site.getName(file));
    assert.deepEqual(orphans, ['a.css', 'guide.html', 'img/my logo.png']);
  });
});
