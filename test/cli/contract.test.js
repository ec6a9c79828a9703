// The command's flags, output and exit statuses.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { getReport, runCommand } from '../support/command.js';
import { createScratchDirectory } from '../support/scratch.js';

const BROKEN = '<a href="gone.html">';
const listLocations = ({ problems }) => problems.map(({ file, line, code }) => `${file}:${line} ${code}`);

describe('the command exits with 2', () => {
  for (const [line, message] of [
    ['chek', 'unknown command chek; did you mean check?'],
    ['check --formt json', 'unknown flag --formt; did you mean --format?'],
    ['convert -to relative', 'unknown flag -t; did you mean --to?'],
    ['check -x', 'unknown flag -x. See hreflens check --help.'],
    ['check --format', '--format needs a value'],
    ['check --root --fix', '--root needs a value'],
    ['check --fix=no', '--fix takes no value'],
    ['check --level loud', '--level must be one of error, warning, info, hint, not loud'],
    ['links --format sarif', '--format must be one of text, json, not sarif'],
    ['check --host iis', '--host must be one of'],
    ['check --url example.com', '--url must be an http or https URL'],
    ['check --root nowhere', '--root names'],
    ['check a.html nowhere', 'no such file or directory: nowhere'],
    ['check notes', 'no source found in notes (.rst files are not read)'],
    ['check bad', 'bad/hreflens.json:2: "rot" is not a known key'],
    ['check --dry-run', '--dry-run needs --fix'],
    ['check --watch --staged', '--watch cannot be combined with --staged'],
    ['links --target nowhere', '--target: no such file or directory: nowhere'],
    ['convert', '--to'],
    ['mv a.html', 'mv'],
    ['lsp --root .', 'unknown flag --root'],
  ]) {
    it(line, async () => {
      using toPath = createScratchDirectory({
        'a.html': '',
        'notes/a.rst': '',
        'bad/a.html': '',
        'bad/hreflens.json': '{\n"rot": 1}',
      });
      const { status, stdout, stderr } = await runCommand(toPath(), ...line.split(' '));
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /^hreflens: .*\n$/);
      assert.ok(stderr.includes(message), stderr);
    });
  }
});

describe('levels', () => {
  for (const [flags, codes, status] of [
    [[], ['missing-fragment'], 1],
    [['--level', 'error'], [], 1],
    [['--level', 'hint', '--fail-on', 'error'], ['missing-fragment', 'empty-url', 'placeholder-link'], 0],
    [['--fail-on=info'], ['missing-fragment', 'empty-url'], 1],
  ]) {
    it(flags.join(' ') || 'are warning by default', async () => {
      using toPath = createScratchDirectory({ 'a.html': '<a href="#x"><img src=""><a href="#">' });
      const report = await getReport(toPath(), 'check', ...flags);
      assert.deepEqual([report.problems.map(({ code }) => code), report.status], [codes, status]);
    });
  }
});

describe('PATH', () => {
  it('selects part of a site, or a built one, and paths are relative to the current directory', async () => {
    const page = `<a href="/index.html"><a href="/s.css">\n${BROKEN}`;
    const built = { '_site/index.html': page, '_site/s.css': '', '.gitignore': '_site' };
    using toPath = createScratchDirectory({ 'index.html': BROKEN, 's.css': '', 'docs/a.html': page, ...built });
    assert.deepEqual(listLocations(await getReport(toPath(), 'check', 'docs')), ['docs/a.html:2 missing-file']);
    assert.deepEqual(listLocations(await getReport(toPath(), 'check', '_site')), ['_site/index.html:2 missing-file']);
    assert.deepEqual(listLocations(await getReport(toPath('docs'), 'check')), ['a.html:2 missing-file']);
    assert.deepEqual(listLocations(await getReport(toPath('docs'), 'check', '.', '..')), [
      '../index.html:1 missing-file',
      'a.html:2 missing-file',
    ]);
  });
});

describe('output', () => {
  it('as text groups repeats, names what is not read, ends with counts, and has no colour in a pipe', async () => {
    using toPath = createScratchDirectory({
      'a.html': `${BROKEN}<a href=b.html><a href=https://a.test>`,
      'b.html': BROKEN,
      'c.pug': '',
    });
    const { stdout, stderr } = await runCommand(toPath(), 'check');
    assert.match(
      stdout,
      /^a\.html:1:10: error: .*\/gone\.html.* \[missing-file\]\n {2}written as "gone\.html"\n {2}also at b\.html:1:10\n\n/,
    );
    assert.match(stdout, /\nNot read: \.pug files\n2 errors\. 2 files, 4 links: 1 ok, 2 broken, 1 unchecked\n$/);
    assert.equal(stderr, '');
  });

  it('as JSON counts in UTF-16 units, and leaves out what does not apply', async () => {
    using toPath = createScratchDirectory({ 'a.html': '😀<a href="g&amp;.html">\n<a href=a.html><a href="{{ x }}">' });
    const { problems, summary } = await getReport(toPath(), 'check');
    const location = { file: 'a.html', line: 1, column: 12, link: 'g&amp;.html', resolved: '/g&.html' };
    const { message } = problems[0];
    assert.deepEqual(problems, [
      { ...location, endLine: 1, endColumn: 23, code: 'missing-file', severity: 'error', message },
    ]);
    assert.deepEqual(summary, { files: 1, links: 3, ok: 1, broken: 1, unchecked: 1 });
    const { links, status } = await getReport(toPath(), 'links');
    assert.equal(status, 0);
    assert.deepEqual(links.slice(1), [
      { file: 'a.html', line: 2, column: 9, link: 'a.html', resolved: '/a.html', verdict: 'ok', target: 'a.html' },
      {
        file: 'a.html',
        line: 2,
        column: 25,
        link: '{{ x }}',
        verdict: 'unchecked',
        reason: 'the link contains template syntax',
        reasonCode: 'template-syntax',
      },
    ]);
  });

  it('for GitHub is an annotation for each problem', async () => {
    using toPath = createScratchDirectory({ 'a,b:%.html': '<a href="%25.html">' });
    const { stdout, status } = await runCommand(toPath(), 'check', '--format', 'github');
    assert.match(
      stdout,
      /^::error file=a%2Cb%3A%25\.html,line=1,endLine=1,col=10,endColumn=18,title=missing-file::.*\/%2525\.html/,
    );
    assert.equal(status, 1);
  });

  it('as SARIF points each result at its rule and its location', async () => {
    using toPath = createScratchDirectory({ 'a b.html': BROKEN });
    const [{ tool, results, invocations }] = JSON.parse(
      (await runCommand(toPath(), 'check', '--format', 'sarif')).stdout,
    ).runs;
    assert.equal(tool.driver.rules[results[0].ruleIndex].id, 'missing-file');
    assert.deepEqual(results[0].locations[0].physicalLocation, {
      artifactLocation: { uri: 'a%20b.html' },
      region: { startLine: 1, startColumn: 10, endLine: 1, endColumn: 19 },
    });
    assert.deepEqual(invocations, [{ executionSuccessful: true, toolExecutionNotifications: [] }]);
  });

  it('of --dry-run is a diff, and nothing changes', async () => {
    using toPath = createScratchDirectory({ 'a.html': '<a href="b.html">\n', 'b.html': '', 'index.html': '' });
    const converted = await runCommand(toPath(), 'convert', '--to', 'root-relative', '--dry-run');
    const moved = await runCommand(toPath(), 'mv', 'b.html', 'c.html', '--dry-run');
    assert.match(converted.stdout, /^-<a href="b\.html">\n\+<a href="\/b\.html">$/m);
    assert.match(moved.stdout, /^\+<a href="c\.html">$/m);
    assert.deepEqual(
      [fs.readFileSync(toPath('a.html'), 'utf8'), fs.existsSync(toPath('b.html'))],
      ['<a href="b.html">\n', true],
    );
  });

  it('of sites shows that flags override hreflens.json', async () => {
    using toPath = createScratchDirectory({
      'out/a.html': '',
      'hreflens.json': '{"url": "https://a.test/", "host": "vercel"}',
    });
    const { stdout } = await runCommand(toPath(), 'sites', '--root', 'out', '--url', 'https://b.test/');
    assert.match(stdout, /root +out.*flags.*\n.*https:\/\/b\.test\/.*flags.*\n.*vercel.*hreflens\.json/);
  });
});
