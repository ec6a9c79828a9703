// Builds small sites with the real generators, and compares the builds with what hreflens predicts from the sources.
// It needs mkdocs (with mkdocs-material and mkdocs-redirects), hugo, jekyll, mdbook and vitepress on PATH.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'parse5';
import { Editor } from '../support/cases/editor.js';
import { parseCases } from '../support/cases/parse.js';
import { getReport, runCommand } from '../support/command.js';
import { createTemporaryWorkspace } from '../support/directory.js';

const OUTPUT = '_built';
const BUILD_ARGUMENTS = {
  mkdocs: ['build', '--quiet', '--site-dir', OUTPUT],
  hugo: ['--quiet', '--destination', OUTPUT],
  jekyll: ['build', '--quiet', '--destination', OUTPUT],
  mdbook: ['build', '--dest-dir', OUTPUT],
  vitepress: ['build', '--outDir', OUTPUT],
};
const THEME_HEADING_ID = /ModalLabel$/;
const ORIGIN = 'https://example.org';
const readFixture = (name) => fs.readFileSync(path.join(import.meta.dirname, name), 'utf8');

function runGenerator(directory, command, args = BUILD_ARGUMENTS[command]) {
  if (command === 'vitepress') {
    // A site imports Vue from its own directory.
    const binary = execFileSync('which', [command], { encoding: 'utf8' }).trim();
    fs.symlinkSync(path.resolve(binary, '../..'), path.join(directory, 'node_modules'));
  }
  const env = { ...process.env, LANG: 'C.UTF-8', JEKYLL_NO_BUNDLER_REQUIRE: 'true' };
  execFileSync(command, args, { cwd: directory, env, stdio: 'pipe' });
}

const listElements = (node) =>
  (node.childNodes ?? []).flatMap((child) => (child.tagName ? [child, ...listElements(child)] : []));
const getAttribute = (element, name) => element.attrs.find((attribute) => attribute.name === name)?.value;

/** A build's output, read as a static server would serve it under `basePath`. */
class BuiltSite {
  constructor(directory, basePath) {
    this.root = path.join(directory, OUTPUT);
    this.basePath = basePath;
  }

  findFile(urlPath) {
    if (!urlPath.startsWith(this.basePath)) return undefined;
    const file = path.join(this.root, decodeURIComponent(urlPath.slice(this.basePath.length)));
    return [file, path.join(file, 'index.html')].find((candidate) =>
      fs.statSync(candidate, { throwIfNoEntry: false })?.isFile(),
    );
  }

  readElements(urlPath) {
    return listElements(parse(fs.readFileSync(this.findFile(urlPath), 'utf8')));
  }

  /** Returns the verdict of each link that has an `L` label on the page at `urlPath`. */
  checkLabelledLinks(urlPath) {
    return this.readElements(urlPath).flatMap((element) => {
      const label = element.tagName === 'a' ? element.childNodes[0]?.value : getAttribute(element, 'alt');
      if (!/^L\d+$/.test(label)) return [];
      const { pathname, hash } = new URL(
        getAttribute(element, 'href') ?? getAttribute(element, 'src'),
        ORIGIN + urlPath,
      );
      const hasId = () =>
        this.readElements(pathname).some((target) => `#${getAttribute(target, 'id')}` === decodeURIComponent(hash));
      return [[label, this.findFile(pathname) && (hash === '' || hasId()) ? 'ok' : 'broken']];
    });
  }
}

describe('predictions against real builds', () => {
  for (const { name, files } of parseCases(
    readFixture('sites.txt').replaceAll('HEADINGS\n', readFixture('headings.md')),
  )) {
    it(name, async () => {
      using workspace = createTemporaryWorkspace(
        Object.fromEntries(files.map((file) => [file.path, file.bytes.toString().replace('TAB', '===')])),
      );
      const { directory } = workspace;
      const { routes } = await getReport(directory, 'routes');
      const { links } = await getReport(directory, 'links');
      runGenerator(directory, name.split(' ', 1)[0]);
      const site = new BuiltSite(directory, routes[0].url.startsWith('/tides/') ? '/tides/' : '/');
      const pages = routes.filter(({ source }) => source?.endsWith('.md'));

      for (const { url, source, anchors = [] } of pages) {
        assert.ok(site.findFile(url), `${source}: the build has no page at ${url}`);
        const headings = site.readElements(url).filter(({ tagName }) => /^(?:h\d|dt)$/.test(tagName));
        const builtIds = headings
          .flatMap((heading) => getAttribute(heading, 'id') || [])
          .filter((id) => !THEME_HEADING_ID.test(id));
        // The blog's index lists the headings of its posts, and `mark` is no heading.
        if (!url.endsWith('/blog/')) {
          assert.deepEqual(
            anchors.filter((id) => id !== 'mark'),
            builtIds,
            source,
          );
        }
      }

      const readLine = ({ file, line }) => fs.readFileSync(path.join(directory, file), 'utf8').split('\n')[line - 1];
      const predicted = links.flatMap((link) =>
        (/\bL\d+\b/.exec(readLine(link)) ?? []).map((label) => [label, link.verdict]),
      );
      const built = pages.flatMap(({ url }) => site.checkLabelledLinks(url));
      assert.deepEqual(Object.fromEntries(predicted), Object.fromEntries(built));
    });
  }

  it('keeps `mkdocs build --strict` passing after a move and the rename of a heading', async () => {
    using workspace = createTemporaryWorkspace({
      'mkdocs.yml':
        'site_name: Tides\nvalidation: {anchors: warn, omitted_files: warn}\nnav: [index.md, guide/setup.md]\n',
      'docs/index.md': '[a](guide/setup.md#sso-rbac) ![b](guide/map.png)\n\n[c][d]\n\n[d]: guide/setup.md#sso-rbac_1\n',
      'docs/guide/setup.md': '## SSO & RBAC\n\n## SSO & RBAC\n\n[e](../index.md) [f](#sso-rbac) ![g](map.png)\n',
      'docs/guide/map.png': '',
    });
    const { directory } = workspace;
    assert.equal((await runCommand(directory, 'mv', 'docs/guide/setup.md', 'docs/start/deep/install.md')).status, 0);
    assert.equal((await runCommand(directory, 'mv', 'docs/guide/map.png', 'docs/images/map.png')).status, 0);
    await using editor = await Editor.start(directory);
    const location = await editor.openAt('docs/start/deep/install.md ## SS‸O');
    await editor.apply(await editor.request('textDocument/rename', { ...location, newName: 'Single sign-on' }));

    assert.match(fs.readFileSync(path.join(directory, 'docs/index.md'), 'utf8'), /install\.md#single-sign-on/);
    runGenerator(directory, 'mkdocs', ['build', '--strict']);
  });
});
