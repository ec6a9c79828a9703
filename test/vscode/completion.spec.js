import assert from 'node:assert/strict';
import { waitUntil, createPage, PNG, getText, getTexts, useWindow } from './window.js';

/** A file's name and its text, with the cursor in a path. VS Code's own servers complete only some of these. */
const COMPLETION_POSITIONS = [
  ['link.html', '<a href="images/|">'],
  ['bare.html', "<A\n  title='1 > 0'\n  HREF = 'images/lo|go.png'>"],
  ['rooted.html', '<img src="/images/|">'],
  ['deep/up.html', '<img src="../images/|">'],
  ['escaped.html', '<img src="my%20images/|">'],
  ['based.html', '<base href="images/"><img src="|">'],
  ['http.html', '<img src="http-images/|">'],
  ['poster.html', '<video poster="images/|">'],
  ['body.html', '<body background="images/|">'],
  ['cell.html', '<table><tr><td background="images/|">'],
  ['social.html', '<meta property="og:image" content="/images/|">'],
  ['inner.html', `<iframe srcdoc="<img src='images/|'>"></iframe>`],
  ['svg.html', '<svg><image xlink:href="images/|"/></svg>'],
  ['attribute.html', `<p style="background: url('images/|')">`],
  ['element.html', '<style>p { background: url(images/|) }</style>'],
  ['template.hbs', '<img src="/images/|">'],
  ['unquoted.css', 'p { background: url(images/|) }'],
  ['font.css', '@font-face { src: url("images/|") format("woff") }'],
  ['property.css', 'p { --logo: url("images/|") }'],
  ['ended.css', 'p { --logo: url("images/|"); }'],
  ['unended.css', 'p {\n  color: red\n  background: url("images/|");\n}'],
  ['call.css', 'p {\n  color: var(--red)\n  background: url("images/|");\n}'],
  ['hack.css', 'p { *background: url("images/|"); }'],
  ['remark.scss', "p {\n  // It's a logo: keep it.\n  background: url('images/|');\n}"],
  ['templated.html', '<p style="width: {{ width }}px; background: url(images/|)">'],
  ['inline.html', '<p style="--logo: url(images/|)">&nbsp;</p>'],
  ['counter.css', '@counter-style logo { symbols: url("images/|"); }'],
  ['selector.css', 'p:: { background: url("images/|"); }'],
  ['set.css', 'p { background: image-set("images/|" 1x) }'],
  ['import.css', '@import "images/|";'],
  ['use.scss', '@use "images/|";'],
  ['second.scss', '@import "use", "images/|";'],
  ['variable.scss', '$logo: url("images/|");'],
  ['options.less', '@import (reference) "images/|";'],
];

const files = {
  'index.html': createPage(
    'Home',
    '<img src="images/">\n<img srcset="images/">\n<img src="images" alt="typed">\n<a href="guide.html#"></a>\n' +
      '<img src=images/logo alt=unquoted>',
  ),
  'guide.html': createPage('Guide', '<h2 id="install">Install</h2>\n<h2 id="usage">Usage</h2>'),
  'style.css': 'a { background: url("images/"); }\n',
  'page.njk': createPage('Template', '<img src="/images/">'),
  'images/logo.png': PNG,
  'images/my photo.png': PNG,
  'images/small/logo.png': PNG,
  'my images/logo.png': PNG,
  'http-images/logo.png': PNG,
  'modules/_colors.scss': '',
  'typed/sheet.css': 'a { background: ; }',
  'typed/page.html': createPage('Typed', '<img src=>'),
  'typed/link.html': createPage('Typed', '<a href="../">'),
  'typed/big-logo.png': PNG,
  'typed/big-map.png': PNG,
  'main.scss': '@use "modules/";',
  ...Object.fromEntries(COMPLETION_POSITIONS.map(([file, marked]) => [file, marked.replace('|', '')])),
};

/** What each path of every provider would insert at the cursor. */
async function listPathCompletions(vscode) {
  const { document, selection } = vscode.window.activeTextEditor;
  const command = 'vscode.executeCompletionItemProvider';
  const { items } = await vscode.commands.executeCommand(command, document.uri, selection.active);
  const { File, Folder } = vscode.CompletionItemKind;
  return items.filter(({ kind }) => kind === File || kind === Folder).map(({ insertText }) => insertText);
}

describe('completion', () => {
  let workbench;
  useWindow({ files, settings: { 'editor.wordBasedSuggestions': 'off' } }, (started) => (workbench = started));

  const getLabels = () => workbench.page.locator('.suggest-widget.visible .monaco-list-row .label-name');
  const assertOffers = (expected) =>
    waitUntil(async () => assert.deepEqual((await getTexts(getLabels())).toSorted(), expected));

  async function triggerSuggestions(file, markedText) {
    await workbench.open(file, markedText);
    await workbench.runCommand('editor.action.triggerSuggest');
  }

  for (const [file, marked] of COMPLETION_POSITIONS) {
    it(`lists a file exactly once in ${marked.replaceAll('\n', '')}`, async () => {
      await workbench.open(file, marked);
      const paths = await workbench.evaluate(listPathCompletions);
      assert.equal(paths.filter((path) => path === 'logo.png').length, 1, paths.join());
    });
  }

  it('lists a Sass partial once, by the name of its module', async () => {
    await workbench.open('main.scss', 'modules/|');
    assert.deepEqual(await workbench.evaluate(listPathCompletions), ['colors']);
  });

  it("lists no path twice beside VS Code's own in HTML, and still offers the encoded one", async () => {
    await triggerSuggestions('index.html', 'src="images/|"');
    await assertOffers(['logo.png', 'my photo.png', 'my%20photo.png', 'small/']);
    await getLabels().getByText('my%20photo.png').click();
    await waitUntil(async () => assert.match(await getText(workbench), /src="images\/my%20photo\.png"/));
  });

  it('lists no path twice after a typed slash', async () => {
    await workbench.open('index.html', 'images|" alt="typed"');
    await workbench.page.keyboard.type('/');
    await assertOffers(['logo.png', 'my photo.png', 'my%20photo.png', 'small/']);
  });

  it("lists no path twice beside VS Code's own in CSS", async () => {
    await triggerSuggestions('style.css', 'images/|"');
    await assertOffers(['logo.png', 'my photo.png', 'my\\ photo.png', 'small/']);
  });

  for (const [file, markedText, opener, more, ...left] of [
    ['sheet.css', ': |;', 'url(', 'big-', 'big-logo.png', 'big-map.png'],
    ['sheet.css', ': |;', 'url("', 'big-', 'big-logo.png', 'big-map.png'],
    ['page.html', 'src=|', "'", 'big-logo.', 'big-logo.png'],
  ]) {
    it(`opens after ${opener} and lists no path twice as the name is typed`, async () => {
      await workbench.open(`typed/${file}`, markedText);
      await workbench.page.keyboard.type(opener);
      await getLabels().getByText('big-map.png').waitFor();
      await workbench.page.keyboard.type(more);
      await assertOffers(left);
    });
  }

  it('makes no request of its own to other providers, which would double their paths', async () => {
    await workbench.open('index.html', 'src="images/|"');
    const requests = await workbench.evaluate(async (vscode) => {
      let count = 0;
      const counter = vscode.languages.registerCompletionItemProvider('html', {
        provideCompletionItems() {
          count++;
        },
      });
      const { document, selection } = vscode.window.activeTextEditor;
      await vscode.commands.executeCommand('vscode.executeCompletionItemProvider', document.uri, selection.active);
      counter.dispose();
      return count;
    });
    assert.equal(requests, 1);
  });

  for (const [file, markedText] of [
    ['index.html', 'srcset="images/|"'],
    ['page.njk', '/images/|"'],
  ]) {
    it(`completes where VS Code does not, in ${file}`, async () => {
      await triggerSuggestions(file, markedText);
      await assertOffers(['logo.png', 'my photo.png', 'small/']);
    });
  }

  it('completes an attribute without quotes', async () => {
    await triggerSuggestions('index.html', 'src=images/logo| ');
    await assertOffers(['logo.png']);
  });

  it('switches from paths to ids when # is typed after a whole file name', async () => {
    await workbench.open('typed/link.html', 'href="../|"');
    await workbench.runCommand('editor.action.triggerSuggest');
    await getLabels().first().waitFor();
    await workbench.page.keyboard.type('guide.html');
    await assertOffers(['guide.html']);
    await workbench.page.keyboard.type('#');
    await assertOffers(['install', 'usage']);
  });

  it('completes the ids of another page', async () => {
    await triggerSuggestions('index.html', 'guide.html#|');
    await waitUntil(async () => assert.match((await getTexts(getLabels())).join(' '), /install.*usage/));
  });
});
