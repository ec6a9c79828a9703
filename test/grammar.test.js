// The injection grammars, run with VS Code's own HTML, CSS and template grammars as their hosts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { unpackCodeServer } from '../scripts/workbench/code-server.ts';

const HOST_EXTENSIONS = ['html', 'css', 'scss', 'less', 'javascript', 'php', 'handlebars', 'razor', 'csharp'];
const [HTML, CSS, PHP] = ['text.html.derivative', 'source.css', 'text.html.php'];

function listGrammars(extension) {
  const { contributes } = JSON.parse(fs.readFileSync(path.join(extension, 'package.json'), 'utf8'));
  return contributes.grammars.map((grammar) => ({ ...grammar, path: path.join(extension, grammar.path) }));
}

function createRegistry(grammars) {
  // As in VS Code, what is injected into `text.html` is injected into `text.html.php` too.
  const isInjectedInto = (grammar, scope) => grammar.injectTo?.some((host) => `${scope}.`.startsWith(`${host}.`));
  return new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    getInjections: (scope) =>
      grammars.filter((grammar) => isInjectedInto(grammar, scope)).map(({ scopeName }) => scopeName),
    async loadGrammar(scope) {
      const file = grammars.find(({ scopeName }) => scopeName === scope)?.path;
      return file && textmate.parseRawGrammar(fs.readFileSync(file, 'utf8'), file);
    },
  });
}

async function tokenize(registry, scope, text) {
  const grammar = await registry.loadGrammar(scope);
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens.map(({ startIndex, endIndex, scopes }) => ({ text: line.slice(startIndex, endIndex), scopes }));
  });
}

describe('URL grammars', () => {
  let hostAlone, injected;

  before('load the grammars', async function () {
    this.timeout(0);
    await oniguruma.loadWASM(fs.readFileSync(new URL(import.meta.resolve('vscode-oniguruma/release/onig.wasm'))));
    const builtIn = path.join(unpackCodeServer(), 'lib/vscode/extensions');
    const hosts = HOST_EXTENSIONS.flatMap((name) => listGrammars(path.join(builtIn, name)));
    hostAlone = createRegistry(hosts);
    injected = createRegistry([...hosts, ...listGrammars(path.join(import.meta.dirname, '..'))]);
  });

  /** Each run of a URL as `part:text`, where the part is the last word of its innermost scope before `.url`. */
  async function listUrlParts(scope, text) {
    const runs = [];
    for (const token of await tokenize(injected, scope, text)) {
      const part = token.scopes.includes('meta.url') && token.scopes.at(-1).split('.').at(-2);
      if (part && runs.at(-1)?.part === part) runs.at(-1).text += token.text;
      else runs.push({ part, text: token.text });
    }
    return runs.flatMap((run) => (run.part ? `${run.part}:${run.text}` : [])).join(' ');
  }

  /** Each character with the scopes that it has outside the URL scopes, and whether it is in a URL. */
  async function listHostScopes(registry, scope, text) {
    return (await tokenize(registry, scope, text)).flatMap(({ text: characters, scopes }) => {
      const urlScopeIndex = scopes.findIndex((name) => name === 'meta.url' || name === 'meta.srcset');
      const outer = (urlScopeIndex < 0 ? scopes : scopes.slice(0, urlScopeIndex)).join(' ');
      return characters.split('').map((character) => ({ character, outer, isInUrl: urlScopeIndex >= 0 }));
    });
  }

  async function assertHostUnchanged(scope, text) {
    const expected = await listHostScopes(hostAlone, scope, text);
    const actual = await listHostScopes(injected, scope, text);
    assert.equal(actual.length, expected.length);
    for (const [at, { character, outer, isInUrl }] of actual.entries()) {
      // Inside a URL, our scope for a character reference replaces the host's.
      const host = isInUrl ? expected[at].outer.replace(/ constant\.character\.entity\..*/, '') : expected[at].outer;
      assert.equal(outer, host, `${character} at ${at} of ${text}`);
    }
  }

  const CASES = [
    [
      HTML,
      '<a href="https://me@example.com:8080/a%20b.html?q=1&amp;r=%C3%A9#top" class="x">a</a>',
      'scheme:https: authority:// userinfo:me@ host:example.com port::8080 path:/a escape:%20 path:b.html ' +
        'query:? parameter:q query:=1 entity:&amp; parameter:r query:= escape:%C3%A9 fragment:#top',
    ],
    [HTML, '<a href="a.html#id:~:text=one-,two">', 'path:a.html fragment:#id text-directive::~:text=one-,two'],
    [HTML, '<a href="//[::1]:80/">', 'authority:// host:[::1] port::80 path:/'],
    [HTML, '<a href="a&#38;b#c">', 'path:a entity:&#38; path:b fragment:#c'],
    [HTML, `<a href="it's.html" title='b.html'>`, "path:it's.html"],
    [HTML, "<a href='mailto:a@example.com'>", 'scheme:mailto: path:a@example.com'],
    [HTML, '<a href=docs/#x>a</a><img src=a.png/>', 'path:docs/ fragment:#x path:a.png'],
    [HTML, '<video\n  poster = "a.png"\n  src="b.mp4">', 'path:a.png path:b.mp4'],
    [
      HTML,
      '<form action="/send"><q cite="a"><object data="b"><body background="c">',
      'path:/send path:a path:b path:c',
    ],
    [
      HTML,
      '<img srcset="a.png 1x, b,c.png?v 2x,\n  d.png 640w">',
      'path:a.png path:b,c.png query:? parameter:v path:d.png',
    ],
    [HTML, '<svg><use xlink:href="s.svg#i"/><use href="#j"/></svg>', 'path:s.svg fragment:#i fragment:#j'],
    [HTML, '<style>a { background: url(a.png#b) }</style>', 'path:a.png fragment:#b'],
    [HTML, '<a title="a.html" data-href="b.html" hreflang="en">c.html</a><!-- <a href="d"> -->', ''],
    [HTML, '<script>link.href = "a.html"; html = \'<a href="b">\'</script>', ''],
    [HTML, '<a href="{{ url "a" }}/b"><a href="/a/{% b %}"><a href="<%= a %>"><a href=${a}>', ''],
    [PHP, '<a href="<?php echo "a.html" ?>"><a href="/a/<?=$b?>"><a href=<?=$c?>><a href="d">', 'path:d'],
    ['text.html.handlebars', '<a href="{{link "a"}}">', ''],
    ['text.html.cshtml', '<a href="@Model.Url">', ''],
    [CSS, 'a { background: url(/a.png?v#b), URL( c.png ) }', 'path:/a.png query:? parameter:v fragment:#b path:c.png'],
    [CSS, `a { mask: url("//a.example/b"), url('#c') }`, 'authority:// host:a.example path:/b fragment:#c'],
    [CSS, 'a { background: url(data:image/png;base64,AA==) }', 'scheme:data: path:image/png;base64,AA=='],
    [CSS, '@import "a.css" screen;\n@import url("b.css");', 'path:a.css path:b.css'],
    [CSS, 'a { content: "a.png"; background: url("b\\"c"), url(d\\)e) } /* url(f) */', ''],
    ['source.css.scss', 'a { background: url("#{$a}/b.png") }', ''],
    ['source.css.less', 'a { background: url("@{a}/b.png") }', ''],
  ];

  for (const [scope, text, parts] of CASES) {
    describe(JSON.stringify(text), () => {
      it('has its parts coloured', async () => assert.equal(await listUrlParts(scope, text), parts));

      it("keeps the host's scopes at each keystroke", async () => {
        const nextLine = scope.startsWith(CSS) ? '\nb { color: red }' : '\n<p class="next">text</p>';
        for (let typed = 1; typed <= text.length; typed++) {
          await assertHostUnchanged(scope, text.slice(0, typed) + nextLine);
        }
      });
    });
  }

  it('colours a value that is still being typed', async () => {
    assert.equal(await listUrlParts(HTML, '<a href="https://exa'), 'scheme:https: authority:// host:exa');
  });
});
