// Random sequences of changes to a small site. They use few names, so that the changes often interact.
import * as fc from 'fast-check';
import { pickConstant } from '../languages/markup.js';

const DIRECTORIES = ['docs', 'docs/deep', 'public', 'partials', 'lib'];
const prefixDirectory = (name) =>
  fc.tuple(pickConstant('', '', 'docs/', ...DIRECTORIES.map((f) => `${f}/`)), name).map((p) => p.join(''));

const LINKS = `a.html a.html#x b.html#y b B.html ../a.html#y docs docs/ docs/a.html#x deep/b.html lib/a.html#x #x ./
  /a.html#x /b.html /docs/ /docs/b.html#y /p/a.html /p/b.html /old i.png /i.png a.html#:~:text=hello
  https://example.com/b.html#x https://example.com/gone`;
const link = pickConstant(...LINKS.split(/\s+/));
const part = fc.oneof(
  { weight: 5, arbitrary: link.map((url) => `<a href="${url}">link</a>`) },
  pickConstant('<p id="x">hello</p>', '<p id="y">bye</p>', '<img src="i.png">', '<link rel=stylesheet href="s.css">'),
  pickConstant('<p id="x">bye</p>', '<script src="m.js"></script>', '<img src="/i.png">', '<base href="/docs/">'),
  pickConstant(
    '{% include "partials/a.html" %}',
    '{% include "b.html" %}',
    '<!--#include file="a.html" -->',
    '<link rel="canonical" href="https://example.com/">',
    '<meta http-equiv="refresh" content="0; url=b.html">',
  ),
);
const html = fc
  .tuple(pickConstant(true, true, false), fc.array(part, { maxLength: 5, size: 'max' }))
  .map(([isWhole, parts]) => (isWhole ? `<!doctype html><html>\n${parts.join('\n')}\n</html>` : parts.join('\n')));

export const SETTINGS = [
  {},
  { url: 'https://example.com/' },
  { url: 'https://example.com/p/' },
  { root: 'docs' },
  { root: 'docs/deep' },
  { host: 'netlify' },
  { routed: true },
  { exclude: ['docs'] },
  { ignore: ['**/b.html'] },
  { index: ['a.html', 'index.html'] },
  { mounts: { '/p/': 'lib' } },
  { rules: { 'missing-file': 'off', redirected: 'error' } },
];

const generateFile = (name, content) => fc.tuple(prefixDirectory(name), content);
const page = generateFile(pickConstant('a.html', 'b.html', 'index.html'), html);
const stylesheet = generateFile(
  pickConstant('s.css'),
  pickConstant('', 'a { background: url(i.png) }', '@import "/s.css";'),
);
const settings = generateFile(
  pickConstant('hreflens.json'),
  pickConstant('{', ...SETTINGS.map((values) => JSON.stringify(values))),
);
const other = fc.oneof(
  generateFile(pickConstant('i.png', 'm.js', 'b', 's.scss'), pickConstant('', '"x"', '"y"')),
  generateFile(pickConstant('.gitignore'), pickConstant('', 'docs/', 'b.html', 'public\n*.png')),
  generateFile(
    pickConstant('package.json'),
    pickConstant('{}', '{"devDependencies":{"vite":"1"}}', '{"homepage":"https://example.com/"}'),
  ),
  generateFile(pickConstant('_redirects'), pickConstant('', '/old /a.html', '/old /gone.html', '/* /index.html 200')),
  generateFile(pickConstant('CNAME'), pickConstant('example.com', 'other.example')),
);
const anyFile = fc.oneof({ weight: 6, arbitrary: page }, stylesheet, settings, { weight: 3, arbitrary: other });
const anyPath = fc.oneof(
  pickConstant(...DIRECTORIES),
  anyFile.map(([name]) => name),
);
const createAction = (name, ...args) => fc.tuple(fc.constant(name), ...args);
/** Picks one of the paths that exist by then. */
const existing = fc.nat(50);

const action = fc.oneof(
  { weight: 4, arbitrary: anyFile.map((written) => ['write', ...written]) },
  { weight: 3, arbitrary: fc.oneof(page, page, page, stylesheet, settings).map((typed) => ['type', ...typed]) },
  { weight: 2, arbitrary: createAction('rewrite', existing, html) },
  { weight: 2, arbitrary: createAction('retype', existing, html) },
  createAction('save', existing),
  createAction('close', existing),
  { weight: 2, arbitrary: createAction('remove', existing) },
  { weight: 2, arbitrary: createAction('move', existing, anyPath) },
  { weight: 2, arbitrary: createAction('symlink', fc.oneof(existing, anyPath), anyPath) },
  createAction('configure', pickConstant(...SETTINGS)),
  createAction('directories', pickConstant([''], ['', 'docs'], ['docs', 'public'], ['docs/deep', ''], [])),
);

/** After each action, the server gets that many turns of background work, or all that it needs. */
const pause = fc.oneof(pickConstant('settle'), pickConstant(0), fc.nat(30));

export const history = fc.record({
  files: fc.array(anyFile, { minLength: 4, maxLength: 16, size: 'max' }),
  /** Puts the pages of the top directory beyond the sample that inference reads. */
  hasManyPages: pickConstant(false, false, true),
  /** Some watchers report a directory alone, some all that is in it. */
  reportsContents: fc.boolean(),
  steps: fc.array(fc.tuple(action, pause), { minLength: 1, maxLength: 14, size: 'max' }),
});
