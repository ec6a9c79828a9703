// What a page says stays text, and stays inside the workspace.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { runCommand } from '../support/command.js';
import { Editor, toUri } from '../support/editor.js';
import { createScratchDirectory } from '../support/scratch.js';

const WHOLE = { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } };
const OUTPUTS = [
  ...['text', 'json', 'sarif', 'github'].map((format) => ['check', '--level', 'hint', '--format', format]),
  ['links'],
  ['links', '--format', 'json'],
  ['sites'],
  ['orphans'],
];
const collectOutputs = (directory) =>
  Promise.all(OUTPUTS.map((args) => runCommand(directory, ...args).then(({ stdout, stderr }) => stdout + stderr)));

describe('a file outside the workspace', () => {
  const SETTINGS = { mounts: { '/m/': '../out' }, aliases: { '@/': '../out' } };
  let toPath;
  before(() => {
    toPath = createScratchDirectory({
      'out/p.html': '<title>SECRET</title><h1 id="x">SECRET</h1><p id="SECRET">',
      'out/SECRET.txt': '',
      'out/i.svg': '<svg width="7" height="7"></svg>',
      'w/hreflens.json': JSON.stringify(SETTINGS),
      'w/directory': { linksTo: '../out' },
      'w/file/p.html': { linksTo: '../../out/p.html' },
      'w/file/i.svg': { linksTo: '../../out/i.svg' },
      'w/in/p.html': '<title>SECRET</title><p id="x">',
    });
  });
  after(() => toPath[Symbol.dispose]());

  async function shownThrough(directory) {
    await using editor = await Editor.start([toPath('w')]);
    const ask = (method, link) => editor.requestAt(method, toPath('w/a.html'), `<a href="${directory}/${link}‸">`);
    const answers = [];
    for (const link of ['p.html', 'p.html#x', 'i.svg']) answers.push(await ask('hover', link));
    for (const link of ['', 'p.html#']) answers.push(await ask('completion', link));
    return JSON.stringify(answers);
  }

  it('is unlike one inside, which shows', async () => assert.match(await shownThrough('in'), /SECRET/));

  for (const way of [
    '../out',
    '%2e%2e/out',
    '..%2Fout',
    '..\\out',
    'directory',
    'directory/../../out',
    'file',
    '/m',
    '@',
  ]) {
    it(`does not show through ${way}`, async () => assert.doesNotMatch(await shownThrough(way), /SECRET|!\[/));
  }

  it('does not show through its absolute path', async () => {
    for (const way of [toPath('out'), toUri(toPath('out'))]) assert.doesNotMatch(await shownThrough(way), /SECRET|!\[/);
  });
});

describe('the network', () => {
  it('is not used, and a hover asks the editor for no remote picture', async () => {
    let connections = 0;
    await using server = net
      .createServer((socket) => {
        connections++;
        socket.destroy();
      })
      .listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}`;
    const page = `<img src="${url}/i.png‸"><link rel=stylesheet href="${url}/s.css"><a href="${url}/#x">`;
    using toPath = createScratchDirectory({
      'a.html': page,
      'hreflens.json': JSON.stringify({ $schema: `${url}/schema.json` }),
    });
    await collectOutputs(toPath());
    await using editor = await Editor.start([toPath()]);
    assert.doesNotMatch((await editor.requestAt('hover', toPath('a.html'), page)).contents.value, /!\[/);
    await editor.waitUntilSettled();
    assert.equal(connections, 0);
  });
});

describe("a page's text and a file's name", () => {
  const CONTROLS = '\x1b[2J\x07\x9b\u202e';
  const MARKUP = '[x](command:y) <b>`**';

  it('hold no control character and start no line in any output', async () => {
    const name = `${CONTROLS}\n::error::x.html`;
    using toPath = createScratchDirectory({
      [name]: `<a href="${CONTROLS}a"><a href="#${CONTROLS}&#10;::error::">`,
      [`${name}.css`]: '\0',
    });
    for (const output of await collectOutputs(toPath())) assert.doesNotMatch(output, /[^\P{Cc}\n]|\u202e|^::error::/mu);
  });

  it('make no link and no placeholder in SARIF', async () => {
    using toPath = createScratchDirectory({ 'a.html': '<a href="#[x](1)}">' });
    const { runs } = JSON.parse((await runCommand(toPath(), 'check', '--format', 'sarif')).stdout);
    assert.ok(runs[0].results[0].message.text.includes('\\[x\\](1)}}'));
  });

  it('make no markup in a hover', async () => {
    const text = MARKUP.replace('<', '&lt;') + CONTROLS;
    using toPath = createScratchDirectory({ [`${MARKUP}.html`]: `<title>T ${text}</title><h1 id=x>${text}</h1>` });
    await using editor = await Editor.start([toPath()]);
    for (const link of [
      `${encodeURIComponent(MARKUP)}.html#x`,
      `mailto:a@b.test?subject=${text}`,
      `//b.test/?q=${text}`,
    ]) {
      const { value } = (await editor.requestAt('hover', toPath('a.html'), `<a href="‸${link}">`)).contents;
      assert.match(value, /command/);
      assert.doesNotMatch(value.replace(/\\.|(`+).*?(?<!`)\1(?!`)/g, ''), /[[<`]/);
      assert.doesNotMatch(value, /[^\P{Cc}\n]|\u202e/u);
    }
  });
});

describe('a password', () => {
  for (const link of [
    'https://me:hunter2@a.test/gone.html',
    'https://me:hunter2@b.test/#x',
    '//me:hunter2@b.test/',
    'HTTP:\\\\me:hunter2@b.test',
    'ftp://me:hunter2@x@b.test/',
    'https://me:hunter2@b.test:port/',
    'https://me:hunter2@{{ host }}/',
    'https://me&#58;hunter2&#64;b.test/',
    'ht&#9;tps://me:hunter2@b.test/',
  ]) {
    it(`is masked in ${link}`, async () => {
      const page = `<a href="‸${link}"><base href="${link}"><a href="x.html"><a href="#y">`;
      using toPath = createScratchDirectory({
        'a.html': page.replace('‸', ''),
        'hreflens.json': '{"url": "https://a.test/"}',
      });
      await using editor = await Editor.start([toPath()], { settings: () => ({ inlayHints: true }) });
      const textDocument = { uri: toUri(toPath('a.html')) };
      const actions = await editor.requestAt('codeAction', toPath('a.html'), page, { range: WHOLE, context: {} });
      const shown = [
        actions.map(({ title }) => title),
        await editor.request('textDocument/inlayHint', { textDocument, range: WHOLE }),
        await editor.request('hreflens/fileLinks', textDocument),
        await editor.request('hreflens/brokenLinks', {}),
        editor.received,
        await editor.requestAt('hover', toPath('a.html'), page),
        await editor.requestAt('hover', toPath('a.html'), page.replace('‸', '').replace('x.html', 'x‸.html')),
        (await runCommand(toPath(), 'check', '--level', 'hint', '--format', 'json')).stdout,
        (await runCommand(toPath(), 'links')).stdout,
      ];
      for (const part of shown) assert.doesNotMatch(JSON.stringify(part), /hunter2/);
    });
  }
});
