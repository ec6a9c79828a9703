// The exact text that a move leaves, for each kind of link.
import assert from 'node:assert/strict';
import { getMovedName } from './generated-site.js';
import { Site } from './site.js';

const settings = (values) => ({ 'hreflens.json': JSON.stringify({ root: '.', ...values }) });
const VITE = {
  'package.json': '{"devDependencies": {"vite": "7"}}',
  'vite.config.js': '',
  'index.html': '<!doctype html>',
};

/** `{old|new}` in a file's text is what the moves must change. */
const MOVES = {
  'a page that comes up drops its ../': [
    { 'd/a.html': '<img src="{../|}x.png">', 'x.png': '' },
    { 'd/a.html': 'a.html' },
  ],
  'a page that becomes an index is still reached': [
    { 'i.html': '<a href="about"><a href="{about.html|about/index.html}">', 'about.html': '' },
    { 'about.html': 'about/index.html' },
  ],
  'an index that becomes a page is named in full': [
    { 'i.html': '<a href="{d/|d.html}#top"><a href="{d|d.html}">', 'd/index.html': '' },
    { 'd/index.html': 'd.html' },
  ],
  'a directory link stays one': [
    { 'i.html': '<a href="{d|x/e}/"><a href="/{d|x/e}">', 'd/index.html': '<a href="."><a href="{..|../..}/i.html">' },
    { d: 'x/e' },
  ],
  'a link that another file would take over is made exact': [
    { 'i.html': '<a href="d/{|index.htm}">', 'd/index.htm': '', 'new.html': '' },
    { 'new.html': 'd/index.html' },
  ],
  'a host that drops extensions gets none': [
    { ...settings({ host: 'cloudflare' }), 'i.html': '<a href="/{d/|b}">', 'd/index.html': '' },
    { 'd/index.html': 'b.html' },
  ],
  'a relative base follows its page': [
    { 'a.html': '<base href="{|../}img/"><img src="x.png">', 'img/x.png': '' },
    { 'a.html': 'd/a.html' },
  ],
  'a base follows its directory': [
    { 'a.html': '<base href="/{|a/}img/"><img src="x.png"><a href="{|../}../a.html">', 'img/x.png': '' },
    { img: 'a/img' },
  ],
  'an empty base is the page': [
    { 'a.html': '<base href=""><img src="{|../}x.png">', 'x.png': '' },
    { 'a.html': 'd/a.html' },
  ],
  'a fragment under a base follows the page that it reached': [
    { 'index.html': '<base href="/"><a href="{|home.html}#x" id="x">' },
    { 'index.html': 'home.html' },
  ],
  'links under a base on another host stay': [
    { 'a.html': '<base href="https://other.example/"><img src="x.png">', 'x.png': '' },
    { 'a.html': 'd/a.html', 'x.png': 'y.png' },
  ],
  'a broken link keeps its URL': [{ 'a.html': '<img src="{|../}gone.png">' }, { 'a.html': 'd/a.html' }],
  'a misplaced page that is put right keeps its links': [
    { 'a.html': '<img src="x.png">', 'd/x.png': '' },
    { 'a.html': 'd/a.html' },
  ],
  'a colon does not become a scheme': [{ 'a.html': '<img src="{x|./a:b}.png">', 'x.png': '' }, { 'x.png': 'a:b.png' }],
  'a Sass module keeps its short name and its namespace': [
    {
      'm.scss':
        '@use "{a|lib/b}"{| as a}; @use "{_a|lib/_b}" as x; @forward "{a|lib/b}.scss"; @use "{kit|ui}"{| as kit};',
      '_a.scss': '',
      'kit/_index.scss': '',
    },
    { '_a.scss': 'lib/_b.scss', kit: 'ui' },
  ],
  'a mounted directory stays served': [
    {
      'hreflens.json': '{"root": "www", "mounts": {"/s/": "{assets|lib/static}"} }',
      'www/a.html': '<img src="/s/x.png">',
      'assets/x.png': '',
    },
    { assets: 'lib/static' },
  ],
  'a file that enters a mount takes its prefix': [
    {
      ...settings({ root: 'www', mounts: { '/s/': 'assets' } }),
      'www/a.html': '<img src="/{|s/}x.png">',
      'www/x.png': '',
      'assets/y.png': '',
    },
    { 'www/x.png': 'assets/x.png' },
  ],
  'a file that enters public/ is served from the root': [
    { ...VITE, 'index.html': '<!doctype html><img src="/{src/|}x.png">', 'src/x.png': '', 'public/y.png': '' },
    { 'src/x.png': 'public/x.png' },
  ],
  'an alias is kept while it can be': [
    {
      ...VITE,
      ...settings({ aliases: { '@/': 'src' } }),
      'src/A.vue': '<template><img src="@/{|i/}x.png"><img src="{@|..}/y.png"><img src="./{|i/}x.png"></template>',
      'src/x.png': '',
      'src/y.png': '',
    },
    { 'src/x.png': 'src/i/x.png', 'src/y.png': 'y.png' },
  ],
  "Django's helper names the file as it is": [
    {
      'manage.py': 'import django',
      'app/templates/a.html': `<img src="{% static '{x|i/a b}.png' %}">`,
      'app/static/x.png': '',
    },
    { 'app/static/x.png': 'app/static/i/a b.png' },
  ],
  "Jekyll's filter leaves the subpath out": [
    {
      '_config.yml': 'baseurl: /blog',
      '_layouts/a.html': `<img src="{{ '/{|i/}x.png' | relative_url }}">`,
      'x.png': '',
    },
    { 'x.png': 'i/x.png' },
  ],
  'a file that leaves the root is listed': [
    { ...settings({ root: 'www' }), 'www/a.html': '<img src="/x.png"><img src="x.png">', 'www/x.png': '' },
    { 'www/x.png': 'x.png' },
    ['/x.png', 'x.png'],
  ],
  'a templated link is listed, and a redirect is updated': [
    {
      'a.html': '<a href="{{ root }}/b.html"><a href="{{ root }}/c.html"><a href="/old">',
      'b.html': '',
      _redirects: '/old /{|d/}b.html',
    },
    { 'b.html': 'd/b.html' },
    ['{{ root }}/b.html'],
  ],
  'an include of a file that moves is listed': [
    { 'a.php': '<?php include "inc/top.php"; include "inc/end.php"; ?>', 'inc/top.php': '', 'inc/end.php': '' },
    { 'inc/top.php': 'inc/head.php' },
    ['inc/top.php'],
  ],
  'an include in a page that moves is listed': [
    {
      'a.shtml': '<!--#include file="top.html" --><!--#include virtual="/end.html" -->',
      'top.html': '',
      'end.html': '',
    },
    { 'a.shtml': 'd/a.shtml' },
    ['top.html'],
  ],
  'a name with a space or an accent is found in each spelling': [
    {
      'notes.txt': 'img/café menu.pdf\nimg/caf%C3%A9%20menu.pdf\nimg/caf\\u00e9 menu.pdf\nimg\\café menu.pdf',
      'img/café menu.pdf': '',
    },
    { 'img/café menu.pdf': 'img/menu.pdf' },
    ['img/café menu.pdf', 'img/caf%C3%A9%20menu.pdf', 'img/caf\\u00e9 menu.pdf', 'img\\café menu.pdf'],
  ],
  'an include that moves along is not': [{ 'd/a.php': '<?php include "top.php"; ?>', 'd/top.php': '' }, { d: 'e' }],
};

const CHANGE = /\{([^{}|]*)\|([^{}|]*)\}(?!\})/g;

describe('moves', () => {
  for (const [name, [files, moves, unfixable = []]] of Object.entries(MOVES)) {
    it(name, () => {
      const entries = Object.entries(files);
      using site = new Site(Object.fromEntries(entries.map(([path, text]) => [path, text.replace(CHANGE, '$1')])));
      assert.deepEqual(site.move(moves), unfixable);
      for (const [path, text] of entries) {
        assert.equal(site.read(getMovedName(moves, path)), text.replace(CHANGE, '$2'));
      }
    });
  }
});
